"""Ways to every kind of page and panel. Each takes the Inspector of test_accessibility.py."""

from urllib.parse import quote

from playwright.sync_api import expect

from tests.browser.server import Game

# What the editor's template lacks of the panels that a file can ask for.
MORE_TO_WRITE = """
[[options]]
id = "fog"
label = "Fog"

[[tables]]
id = "light"
title = "Light"
steps = ["red_turn"]
rows = [{ range = "1-4", text = "Good" }, { range = "5+", text = "Poor" }]

[[cups]]
id = "fate"
label = "Fate"
steps = ["red_turn"]
kinds = [{ id = "luck", name = "Luck", count = 2 }, { id = "doom", name = "Doom" }]
"""


def jump(game, turn, step):
    game.act("correct", what="position", turn=turn, step=step)


def walk(to, game, turns):
    """Follows the big button, looking on the way."""
    while (view := game.view())["turn"] <= turns:
        to.look()
        game.act(next(action["name"] for action in view["actions"] if action["primary"]), rev=view["rev"])


def finish(to, game):
    game.act("call_time")
    game.act("end_game")
    to.look()


def causeway(to):
    game = to.start("causeway")
    game.act("pick_rubble")
    to.look()
    game.play_to("german_plans")
    to.look(always=True)
    game.act("plot", fake_tigers=True)
    walk(to, game, turns=0)
    game.act("lose_stand", stand="s15")
    game.act("pull_lever", lever="stray_p47")
    game.act("pull_lever", lever="partisans")
    game.act("occupy_checkpoint")
    jump(game, 10, "us_start")
    walk(to, game, turns=11)
    game.act("seal", text="At dawn")
    game.act("note", text="A note")
    game.act("undo")
    for page in ("forces", "roster", "log", "tray", "tables", "briefings", "rulings", "corrections"):
        to.look(page)
    for page in (
        "page-score",
        "page-levers",
        "page-secrets",
        "page-drop",
        "plots",
        "seats?_seat=us",
        "clock",
    ):
        to.look(page)
    to.look("form?_do=add_element")
    to.open("dice?_do=roll_dice&sides=20&count=3").inspect()
    to.open("more")
    expect(to.phone.find("#offline-help")).not_to_contain_text("needs JavaScript")
    to.inspect()
    to.look("print/dispersal")
    finish(to, game)
    to.look("report")
    to.sit(game, "table").look()
    to.sit(game, "us").look("curtain")


def airborne(to):
    game = to.start("airborne")
    walk(to, game, turns=0)
    to.look()
    game.act("drop")
    units = [each["value"] for each in to.fields(game, "come_down")["unit"]["options"]]
    game.act("come_down", unit=units[2], ground="jungle", koni="next")
    game.act("come_down", unit=units[3], ground="water")
    game.act("come_down", unit=units[4], ground="boat")
    game.act("board_boat", dice=[6])
    game.act("capture_airstrip", airstrip="north")
    walk(to, game, turns=1)
    to.look()
    for page in ("page-missions", "page-weapons", "page-objectives", "tables"):
        to.look(page)
    jump(game, 8, "us_air")
    game.act("plan_mission", kind="drop", planes=1)
    game.act("load", unit="lgop")
    game.act("launch")
    to.look()
    jump(game, 8, "us_combat")
    game.act("attack", column="2")
    to.open()
    to.phone.find("[name=column][value='3']").check()
    expect(to.phone.find(".odds")).to_be_visible()
    to.inspect()


def bridgehead(to):
    game = to.start("bridgehead")
    walk(to, game, turns=3)
    # All but the officer, without whom the morale check is not even taken.
    game.play_to("attacker_action")
    for stand in to.fields(game, "lose_stand")["stand"]["options"][1:5]:
        game.act("lose_stand", stand=stand["value"])
    game.play_to("attacker_start")
    to.look()


def commando_raid(to):
    game = to.start("commando_raid")
    game.play_to("commandos")
    to.look()
    game.act("contact")
    walk(to, game, turns=3)
    finish(to, game)


def france_1940(to):
    game = to.start("france_1940")
    walk(to, game, turns=1)
    to.look()
    to.look("tables")


def a_written_scenario(to):
    game = to.start("my_scenario")
    walk(to, game, turns=1)
    game.act("roll_table", table="morale")
    game.act("draw_from_cup", cup="fate")
    walk(to, game, turns=2)
    to.look("form?_do=roll_table&table=morale")
    to.look("tables")


def outside_a_game(to):
    for address in ("/", "/join", "/help", "/host", "/nowhere", "/away"):
        to.look(address)
    to.phone.context.request.get(f"/host/{quote(to.host_key)}")
    to.look("/", always=True)


def an_event(to):
    slot = {"name": "Morning", "starts": "2030-06-01T09:00", "ends": "2030-06-01T13:00"}
    tables = [{"scenario": "causeway", "players": {"us": "Sam"}}, {"scenario": "airborne"}]
    event = to.server.api("events", {"name": "Open day", "slots": [slot], "tables": tables}, to.host_key)
    table = event["tables"][1]
    game = Game(to.server, table["id"], table["seats"]).play_to("us_air")
    desk = f"/events/{event['id']}/"
    to.open(f"/organise/{event['token']}")
    to.phone.find("[name=notice]").fill("Lunch is at one")
    to.phone.find("#notice button").click()
    expect(to.phone.find("#take-down")).to_be_visible()
    to.sit(game, "referee").look()
    to.look("event")
    for page in (
        "",
        "board",
        "players",
        "results",
        "more",
        "pack",
        "codes",
        "share/board",
        f"tables/{table['id']}",
    ):
        to.look(desk + page)
    for address in ("/events/", "/events/new", "/host"):
        to.look(address, always=True)


def the_editor(to):
    find = to.phone.find
    to.open("/editor/").inspect()
    to.phone.control("Start from the template").click()
    find("#text").fill(find("#text").input_value().replace("turns = 6", "turnz = 6"))
    find("#check").click()
    expect(find("#problems")).to_be_visible()
    for tab in ("text", "paste", "keys", "file"):
        find(f"[name=tab][value={tab}]").check()
        if tab == "keys":
            find("#find-key").fill("sudden")  # they are hundreds, all alike
        to.inspect()


TOURS = [
    causeway,
    airborne,
    bridgehead,
    commando_raid,
    france_1940,
    a_written_scenario,
    outside_a_game,
    an_event,
    the_editor,
]

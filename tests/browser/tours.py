"""Tours that together reach every kind of page and panel, for the Inspector of test_accessibility.py."""

from urllib.parse import quote

from playwright.sync_api import expect

from tests.browser.server import Game

# This adds the panels that a scenario file can ask for and the editor's template lacks.
MORE_TO_WRITE = """
[[options]]
id = "fog"
label = "Fog"

[[tables]]
id = "light"
title = "Light"
steps = ["red_turn"]
rows = [{ range = "1-4", text = "Good" }, { range = "5+", text = "Poor" }]

[[weather]]
id = "sea"
label = "Sea"
levels = ["Smooth", "Rough"]
tables = ["swell"]

[[tables]]
id = "swell"
title = "Swell"
dice = "D6"
rows = [{ range = "1-4", text = "Smooth" }, { range = "5-6", text = "Rough" }]

[[cups]]
id = "fate"
label = "Fate"
steps = ["red_turn"]
kinds = [{ id = "luck", name = "Luck", count = 2 }, { id = "doom", name = "Doom" }]
"""


def jump(game, turn, step):
    game.act("correct", what="position", turn=turn, step=step)


def play_through(inspector, game, turns):
    """Take the big button's actions to the end of a turn, inspecting each page on the way."""
    while (view := game.view())["turn"] <= turns:
        inspector.look()
        game.act(next(action["name"] for action in view["actions"] if action["primary"]), rev=view["rev"])


def finish(inspector, game):
    game.act("call_time")
    game.act("end_game")
    inspector.look()


def mend(inspector, game):
    inspector.open("mend?_latest=disperse&_about=Fox+1").inspect()
    for address in ("mend?_latest=lose_stand", "mend?_latest=correct"):
        inspector.look(address, always=True)
    move = [entry["rev"] for entry in game.log() if entry["kind"] == "step"][-12]
    inspector.look(f"changes?_do=strike&_of={move}")
    inspector.look(f"past-{move}")


def commanders(inspector, game):
    ann, bob = (game.add_commander("us", name) for name in ("Ann", "Bob"))
    jump(game, 11, "us_start")
    smallest = sorted((e for e in game.facts["elements"] if e["paratroops"]), key=lambda e: len(e["stands"]))
    pair = [each["id"] for each in smallest[:2]]
    for seat, id in zip((ann, bob), pair, strict=True):
        game.assign(seat, id)
    game.act("combine", seat=ann, elements=pair)
    inspector.look("commanders")
    inspector.sit(game, bob).look(always=True)
    inspector.look("print/forces")
    inspector.sit(game, "referee").look(always=True)


def causeway(inspector):
    game = inspector.start("causeway")
    game.act("pick_rubble")
    inspector.look()
    game.play_to("german_plans")
    inspector.look(always=True)
    game.act("plot", fake_tigers=True, mortar_point="The crossroads")
    play_through(inspector, game, turns=0)
    game.act("lose_stand", stand="s15")
    game.act("pull_lever", lever="stray_p47")
    game.act("pull_lever", lever="partisans")
    jump(game, 10, "us_start")
    inspector.look()
    game.act("occupy_checkpoint", earlier=True)
    play_through(inspector, game, turns=11)
    game.act("seal", text="At dawn")
    game.act("note", text="A note")
    game.act("undo")
    for page in ("forces", "roster", "log", "tray", "tables", "briefings", "rulings", "corrections"):
        inspector.look(page)
    for page in (
        "page-score",
        "page-levers",
        "page-secrets",
        "page-drop",
        "plots",
        "seats?_seat=us",
        "clock",
    ):
        inspector.look(page)
    inspector.look("form?_do=add_element")
    inspector.look("form?_do=set_last_turn")
    commanders(inspector, game)
    mend(inspector, game)
    inspector.open("dice?_do=roll_dice&sides=20&count=3").inspect()
    inspector.open("more")
    expect(inspector.phone.find("#offline-help")).not_to_contain_text("needs JavaScript")
    inspector.inspect()
    inspector.look("print/dispersal")
    finish(inspector, game)
    for page in ("report", "report-edit", "report-share"):
        inspector.look(page)
    inspector.open("report-share").phone.tap("Publish a read-only link")
    inspector.open("/reports/" + inspector.phone.find("[readonly]").input_value().split("/")[-1]).inspect()
    inspector.open()  # That page allows none of the styles of those that `look` writes over it.
    inspector.sit(game, "table").look()
    inspector.sit(game, "us").look("curtain")
    inspector.open("/").phone.find(f"form[action$='{game.id}/delete']").evaluate("(form) => form.submit()")
    expect(inspector.phone.find("main")).to_contain_text("Deleted “")
    inspector.look()


def airborne(inspector):
    game = inspector.start("airborne")
    play_through(inspector, game, turns=0)
    inspector.look()
    game.act("drop")
    units = [each["value"] for each in inspector.fields(game, "come_down")["unit"]["options"]]
    game.act("come_down", unit=units[2], ground="jungle", koni="next")
    game.act("come_down", unit=units[3], ground="water")
    game.act("come_down", unit=units[4], ground="boat")
    game.act("board_boat", dice=[6])
    game.act("capture_airstrip", airstrip="north")
    play_through(inspector, game, turns=1)
    inspector.look()
    for page in ("page-missions", "page-weapons", "page-objectives", "tables"):
        inspector.look(page)
    jump(game, 8, "us_air")
    game.act("plan_mission", kind="drop", planes=1)
    game.act("load", unit="lgop")
    game.act("launch")
    inspector.look()
    jump(game, 8, "us_combat")
    game.act("attack", column=">5", dice=[6])
    inspector.open()
    inspector.phone.find("[name=column][value='3']").check()
    expect(inspector.phone.find(".odds")).to_be_visible()
    inspector.inspect()


def bridgehead(inspector):
    game = inspector.start("bridgehead")
    play_through(inspector, game, turns=3)
    # Every stand is lost but the officer, without whom the morale check is not even taken.
    game.play_to("attacker_action")
    for stand in inspector.fields(game, "lose_stand")["stand"]["options"][1:5]:
        game.act("lose_stand", stand=stand["value"])
    game.play_to("attacker_start")
    inspector.look()


def commando_raid(inspector):
    game = inspector.start("commando_raid")
    game.play_to("commandos")
    inspector.look()
    game.act("contact")
    play_through(inspector, game, turns=3)
    finish(inspector, game)


def france_1940(inspector):
    game = inspector.start("france_1940")
    play_through(inspector, game, turns=1)
    game.act("choose", flag="france", choice="Vichy")
    inspector.look()
    inspector.look("tables")


def a_written_scenario(inspector):
    game = inspector.start("my_scenario")
    play_through(inspector, game, turns=1)
    game.act("roll_table", table="morale")
    game.act("draw_from_cup", cup="fate")
    play_through(inspector, game, turns=2)
    inspector.look("form?_do=roll_table&table=morale")
    inspector.look("tables")


def units_that_roll(inspector):
    game = inspector.start("hedgerow_lane")
    ann, bob = game.add_commander("red", "Ann"), game.add_commander("blue", "Bob")
    game.assign(ann, "able", "baker", "charlie")
    game.assign(bob, "north")
    jump(game, 1, "red_fire")
    game.act("roll_table", seat=ann, table="fire", elements=["able"], against="north", dice=[10])
    inspector.sit(game, ann).look()
    inspector.look("form?_do=roll_table&table=fire&elements[]=baker&elements[]=charlie", always=True)
    inspector.sit(game, bob).look()


def an_air_landing(inspector):
    inspector.start("drop_zone")
    inspector.look("tables")


def a_rehearsal(inspector):
    inspector.look("/rehearse/causeway?lever=more_tanks&games=10000")
    inspector.look("/rehearse/airborne?games=3", always=True)


def outside_a_game(inspector):
    for address in (
        "/",
        "/join",
        "/help",
        "/licences",
        "/host",
        "/nowhere",
        "/away",
        "/manual/",
        "/manual/seats",
    ):
        inspector.look(address)
    inspector.phone.context.request.get(f"/host/{quote(inspector.host_key)}")
    inspector.look("/", always=True)


def a_paste(inspector, text):
    inspector.phone.find("[name=text]").fill(text)
    inspector.phone.control("Show how it reads").click()
    expect(inspector.phone.find("#paste-preview")).to_be_visible()
    inspector.inspect()


def pasting(inspector):
    inspector.open("/editor/")
    inspector.phone.follow("An air landing")
    key = inspector.phone.page.url.partition("/editor/")[2][:12]
    inspector.look(f"/editor/{key}/paste?kind=table")
    a_paste(inspector, "Fire\n1-2\tIt falls back at once.\nthree\tPinned\n4-6\tNo effect.\nPage 2")


def an_event(inspector):
    slot = {"name": "Morning", "starts": "2030-06-01T09:00", "ends": "2030-06-01T13:00"}
    tables = [{"scenario": "causeway", "players": {"us": "Sam"}}, {"scenario": "airborne"}]
    tables += [{"scenario": "causeway"}] * 2
    event = inspector.server.api(
        "events", {"name": "Open day", "slots": [slot], "tables": tables}, inspector.host_key
    )
    for finished in event["tables"][2:]:
        Game(inspector.server, finished["id"], finished["seats"]).act("end_game")
    table = event["tables"][1]
    game = Game(inspector.server, table["id"], table["seats"]).play_to("us_air")
    desk = f"/events/{event['id']}/"
    inspector.open(f"/organise/{event['token']}")
    inspector.phone.find("[name=notice]").fill("Lunch is at one")
    inspector.phone.find("#notice button").click()
    expect(inspector.phone.find("#take-down")).to_be_visible()
    inspector.sit(game, "referee").look()
    inspector.look("event")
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
        inspector.look(desk + page)
    inspector.open(f"{desk}players")
    inspector.phone.find("#table-1 .tile:not(.free, .more)").click()
    expect(inspector.phone.find("#seating-bar")).to_be_visible()
    inspector.inspect()
    inspector.open(f"{desk}players")
    inspector.phone.find("[name=text]").evaluate("box => box.closest('details').open = true")
    a_paste(inspector, "Name,Status,Side\nAl,Maybe,Allies\nBo,Cancelled,US")
    for address in ("/events/", "/events/new", "/host"):
        inspector.look(address, always=True)


def the_editor(inspector):
    find = inspector.phone.find
    inspector.open("/editor/").inspect()
    inspector.phone.follow("An air landing")
    home = inspector.phone.page.url
    for page in (
        "",
        "/forces",
        "/forces?new=paratroops",
        "/edit?part=turn",
        "/edit?at=tables.0",
        "/edit?at=groups.0",
    ):
        inspector.open(home + page).inspect()
    inspector.open(f"{home}/text")
    find("#text").fill(find("#text").input_value().replace("turns = 8", "turnz = 8"))
    find("#check").click()
    expect(find("#problems")).to_be_visible()
    for tab in ("text", "keys"):
        find(f"[name=tab][value={tab}]").check()
        if tab == "keys":
            find("#find-key").fill("sudden")  # There are hundreds of keys, all alike.
        inspector.inspect()


def sharing(inspector):
    requests = inspector.phone.context.request
    headers = {"Authorization": f"Bearer {inspector.host_key}"}
    text = 'id = "shared"\ntitle = "Shared"\nextends = "causeway"'
    made = requests.post("/api/v1/scenarios", data=text, headers=headers).json()
    inspector.look(f"/shared/{made['id']}")
    inspector.open(f"/shared/{made['token']}").phone.follow("Edit it here too")
    inspector.look(f"{inspector.phone.page.url.partition('?')[0]}/share?link=edit")


TOURS = [
    causeway,
    airborne,
    bridgehead,
    commando_raid,
    france_1940,
    a_written_scenario,
    units_that_roll,
    an_air_landing,
    a_rehearsal,
    outside_a_game,
    an_event,
    the_editor,
    sharing,
    pasting,
]

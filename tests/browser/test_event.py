"""An event's desk and a table's phones, each following the other with no reload."""

from playwright.sync_api import expect

from tests.browser.layout import faults
from tests.browser.server import Game

NARROW = {"viewport": {"width": 320, "height": 640}}


def test_the_desk_and_a_table_follow_each_other(server, new_phone):
    players = {"us": "Maximiliana Featherstonehaugh-Cholmondeley", "german": "W" * 120}
    event = server.api("events", {"name": "W" * 60, "scenario": "causeway", "tables": [{"players": players}]})
    game = Game(server, event["tables"][0]["id"], event["tables"][0]["seats"])
    referee, desk = new_phone(**NARROW).join(game), new_phone(**NARROW)
    desk.page.goto(f"/organise/{event['token']}")
    referee.visit("event")
    referee.find("[name=text]").fill("Rules dispute")
    desk.find("[name=notice]").fill("Lunch at one")

    desk.find(".ending summary").click()
    desk.find("[name=notice]").focus()
    game.act("quick_start")
    expect(desk.find(".table")).to_contain_text("The drop")
    expect(desk.find("[name=notice]")).to_be_focused()
    expect(desk.control("Call time")).to_be_visible()
    desk.tap("Send")
    expect(referee.find("main")).to_contain_text("Lunch at one")
    referee.tap("Call the desk for help")
    expect(referee.find("#game")).to_contain_text("The desk has your call")
    expect(desk.find(".calls")).to_contain_text("Rules dispute")
    assert faults(desk) + faults(referee) == []

    referee.tab("Play")
    referee.tap(referee.find("[data-notice] button"))
    expect(referee.find("#time-line")).to_contain_text("Desk called")
    desk.tap("Done")
    expect(referee.find("#time-line")).to_contain_text("Call the desk")
    expect(referee.find("[data-notice]")).to_be_hidden()

    desk.find(".ending summary").click()
    desk.tap("Call time")
    expect(referee.find("[data-notice]")).to_contain_text("Time is called")
    expect(referee.find("main .eyebrow")).to_have_text("The end")
    expect(desk.find(".table .badge")).to_have_text("Time called")

    for page in ("board", "players", "results", "more", "share/desk", f"tables/{game.id}"):
        desk.page.goto(f"/events/{event['id']}/{page}")
        assert faults(desk) == []
    desk.page.goto(f"/events/{event['id']}/results")
    lines = (
        "tab => { const all = new Range(); all.selectNodeContents(tab); return all.getClientRects().length }"
    )
    assert desk.find("header [aria-current]").evaluate(lines) == 1


def test_times_are_those_of_the_phones_own_zone(game, new_phone):
    phone = new_phone(timezone_id="America/St_Johns", **NARROW).join(game)
    phone.visit("clock")
    phone.find("#end-time").fill("18:45")
    phone.act("Set the end")
    expect(phone.find("main")).to_contain_text("The game is to end at 18:45")
    ends = game.server.api(f"games/{game.id}/export", token=game.seats["referee"])["history"][-1]["args"][
        "ends"
    ]
    assert ends[10:] in ("T18:45-03:30", "T18:45-02:30")
    assert faults(phone) == []

    phone.tap("Choose the last turn")
    phone.find("[name=turn]").fill("6")
    expect(phone.find(".cut-off")).to_contain_text("US: reinforcements turns 7–12")
    assert faults(phone) == []

    phone.page.goto("/events/new")
    expect(phone.find("[name=zone]")).to_have_value("America/St_Johns")
    phone.find("[data-source]").select_option(label="Bridgehead")
    expect(phone.find("summary")).to_have_text("Options of Bridgehead")
    phone.find("[name=name]").fill("Rock Con")
    phone.find("[name=name]").press("Enter")
    expect(phone.find("[name=zone]")).to_be_focused()
    phone.tap("Make the event")
    expect(phone.find(".table")).to_contain_text("Bridgehead")


def test_a_restore_shows_its_progress_and_ends_at_the_desk(server, new_phone):
    event = server.api("events", {"name": "Salute", "scenario": "commando_raid", "tables": 2})
    desk, held = new_phone(real_time=True, **NARROW), []
    desk.allow("status of (422|504)")
    desk.page.goto(f"/organise/{event['token']}")
    file = desk.page.request.get(f"/events/{event['id']}/export").body()
    desk.page.goto("/events/")

    def restore(content):
        desk.find("[name=file]").set_input_files({"name": "Salute", "mimeType": "x/y", "buffer": content})
        desk.control("Restore").press("Enter")

    restore(file[:-40])
    expect(desk.find("#restore .error")).to_contain_text("cut short")
    # A proxy that tires of waiting does not stop the restore.
    desk.page.route("**/events/import", lambda route: route.fulfill(status=504, body="Time-out"), times=1)
    restore(file)
    expect(desk.find("#restore .error")).to_contain_text("to see whether the event is restored")
    desk.page.route("**/events/import", lambda route: held.append(route))
    desk.page.route("**/import/progress", lambda route: route.fulfill(json={"done": 1, "of": 2}))
    restore(file)
    expect(desk.find("#restore")).to_contain_text("1 of 2 tables")
    assert faults(desk) == []
    desk.until(lambda: held)
    held[0].continue_()
    expect(desk.find("main")).to_contain_text("this is a copy with new codes")

"""Several seats at one table: players, the display, no referee, and a change of referee."""

import re

import pytest
from playwright.sync_api import expect

from companion import scenario_files
from tests.browser.conftest import INSECURE
from tests.browser.finger import Finger
from tests.browser.layout import faults
from tests.browser.network import Network
from tests.browser.offline_profile import ready
from tests.browser.server import Server
from tests.browser.test_awake import LOCKS

SMALL = {"viewport": {"width": 320, "height": 640}, "color_scheme": "dark"}


@pytest.fixture
def stoppable(tmp_path):
    """Yield a `Network` that leads to a server for this test alone."""
    network = Network(Server(tmp_path))
    yield network
    network.close()
    network.server.kill()


def code_for(phone, seat):
    phone.follow(phone.find(f"a[href='seats?_seat={seat}']"))
    return phone.find(".code").inner_text()


def join_by(phone, code):
    phone.page.goto("/")
    phone.tap("Join a game by its code")
    phone.find("#code").fill(code.lower())
    phone.follow(phone.page.get_by_role("button", name="Join", exact=True))
    return phone


def start_without_referee(phone, how):
    phone.page.goto("/")
    card = phone.find("section").filter(has=phone.page.get_by_role("heading", name="Causeway", exact=True))
    phone.tap(card.get_by_text("I am playing too"))
    phone.follow(card.get_by_text(how))
    return phone


def test_players_land_on_their_briefings_follow_and_do_their_own_setting_up(new_phone, server):
    game, fetched = server.new_game(), []
    us, german = new_phone(offline=True), new_phone(host=INSECURE, offline=True, **SMALL)
    for phone, seat in ((us, "us"), (german, "german")):
        phone.context.on("request", lambda request: fetched.append(request.url))
        phone.join(game, seat)
        assert phone.page.url.endswith(f"/{seat}/briefings")
        assert phone.page.evaluate("document.referrer") == ""
    expect(us.find("main")).to_contain_text("You are Lt. Col. Strayer")
    us.follow("To the game")
    german.follow("To the game")

    game.play_to("german_plans")
    german.find("textarea").first.fill("Behind the dairy")
    german.act("Save the plans")
    german.visit("page-secrets")
    expect(german.find("main")).to_contain_text("Behind the dairy")
    german.tab("Play")
    us.shows(game.rev)
    assert "Behind the dairy" not in us.page.content()
    expect(us.find("main")).to_contain_text("The German side is getting ready")

    game.play_to("sticks")
    us.tap("Dog leader")
    us.act("Dog para 3")
    expect(us.find(".row").filter(has_text="Dog 2")).to_contain_text("Dog leader")

    game.play_to("us_start", turn=2)
    german.shows(game.rev)
    expect(german.find(".where")).to_contain_text("Turn 2")
    expect(german.big).to_have_count(0)
    assert faults(german) == []
    assert not [address for address in fetched if "/runtime/" in address]
    assert us.page.workers == german.page.workers == []


def test_a_players_losses_arrive_while_the_referee_types_and_no_phone_undoes_anothers(
    new_phone, game, network
):
    referee = new_phone(host=INSECURE).join(game)
    player = new_phone(host=INSECURE, through=network).join(game, "us")
    referee.tab("Log")
    note = referee.find("textarea")
    referee.tap(note)
    referee.page.keyboard.type("Half a")
    player.tab("Forces")
    player.stop_clock()
    before, finger = game.rev, Finger(player).aim(player.control("Easy para 3"))
    finger.tap()
    player.shows(before + 1)
    finger.tap()  # A double tap must not bring the stand back.
    player.context.clock.resume()
    expect(referee.find(".log").first).to_contain_text("Easy para 3")
    referee.page.keyboard.type(" thought")
    expect(note).to_have_value("Half a thought")

    # A player whose phone has slept marks a loss on an old page.
    player.set_hidden(True)
    referee.act("Add the note")
    referee.tab("Play")
    referee.press()
    player.act("Easy para 2")
    expect(player.error).to_be_empty()
    player.set_hidden(False)
    assert (game.view()["step"]["title"], game.facts["elements"][0]["losses"]) == ("Indirect fire", 2)

    player.tab("Log")
    player.find("textarea").fill("Not sent yet")
    network.fault = "502"
    expect(player.find(".out-of-touch")).to_be_visible()
    referee.shows(game.rev)
    referee.act("↶ Undo")
    network.fault = None
    player.shows(game.rev)
    expect(player.find(".in-touch")).to_be_visible()
    expect(player.find("textarea")).to_have_value("Not sent yet")
    assert (game.view()["step"]["title"], game.facts["elements"][0]["losses"]) == ("Indirect fire", 1)

    player.tab("Forces")
    game.act("allow_players", allowed=False)
    expect(player.find("#stands button:enabled")).to_have_count(0)


def test_two_phones_play_with_no_referee_and_agree_on_an_undo(new_phone):
    us = start_without_referee(new_phone(host=INSECURE), "As US player")
    code, seat = code_for(us, "german"), us.find("a.row").filter(has_text="German player")
    expect(seat).to_contain_text("Nobody yet")
    german = join_by(new_phone(host=INSECURE, **SMALL), code)
    expect(seat).to_contain_text("1 phone")
    german.follow("To the game")
    us.tab("Play")

    us.press()
    rolled = us.find("#panel-rubble").inner_text()
    us.act("↶ Undo?")
    german.shows(us.rev)
    german.act(german.find("[value=decline]"))
    expect(us.find("#said")).to_have_text("German player says no.")
    us.act("↶ Undo?")
    expect(us.find("#panel-rubble")).to_have_text(rolled, use_inner_text=True)
    expect(us.control("Never mind")).to_be_visible()
    expect(german.find("#asked-of-us")).to_contain_text("undo")
    assert faults(german) == []
    german.act(german.find("[value=agree]"))
    us.shows(german.rev)
    expect(us.find("#asked-of-us")).to_have_count(0)
    assert rolled not in us.find("main").inner_text()

    # This step belongs to both sides, and both press at once.
    us.press()
    german.shows(us.rev)
    german.allow("status of 409")
    german.set_hidden(True)
    us.press()
    german.press()
    expect(german.error).to_contain_text("moved on")
    german.set_hidden(False)
    expect(german.heading).to_have_text("German plans")
    expect(us.find("#big")).to_have_text("Waiting for the German side")
    german.press()
    german.tab("More")
    expect(us.heading).to_have_text("US companies")
    expect(us.big).to_be_visible()

    expect(german.control("Save the game as a file").and_(german.find("a"))).to_have_count(0)
    german.act("Ask to save")
    us.shows(german.rev)
    us.act(us.find("[value=agree]"))
    expect(german.find("a[href=export]")).to_be_visible()


def test_one_phone_passes_behind_a_curtain_with_or_without_the_server(new_phone, stoppable):
    network, server = stoppable, stoppable.server
    phone = start_without_referee(new_phone(through=network, offline=True), "Both sides")

    def pass_to(name, *, step_ended=False):
        if not step_ended:
            phone.follow(f"Pass the phone to {name}")
        expect(phone.find("main")).to_contain_text("rests on trust")
        assert "Behind the dairy" not in phone.page.content()
        phone.follow(f"I am {name}")
        expect(phone.find(".seat")).to_contain_text(name)

    ready(phone).press()
    phone.press()
    phone.tap("Not yet")
    expect(phone.heading).to_have_text("German plans")
    pass_to("German player")
    ready(phone)
    server.kill()

    phone.find("textarea").first.fill("Behind the dairy")
    phone.press()
    pass_to("US player", step_ended=True)
    assert "Behind the dairy" not in phone.page.content()
    phone.press()
    phone.press()
    phone.press()
    phone.act("↶ Undo?")
    pass_to("German player")
    phone.act(phone.find("[value=agree]"))
    expect(phone.find("#phone-state")).to_contain_text("6 actions waiting")
    shown, rev = phone.find("main").inner_text(), phone.rev

    server.start()
    expect(phone.find("#phone-state")).not_to_contain_text("On this phone")
    served = phone.context.request.get(phone.page.url + "log").text()
    assert f'data-rev="{rev}"' in served
    phone.page.reload()
    assert phone.find("main").inner_text() == shown
    pass_to("US player")
    phone.press()
    assert f'data-rev="{rev + 1}"' in phone.context.request.get(phone.page.url).text()


def test_the_display_follows_every_scenario_in_large_type_and_says_when_it_cannot(new_phone, server, network):
    display = new_phone(through=network, is_mobile=False)
    display.page.add_init_script(LOCKS)
    for id in sorted(scenario_files.installed(), key=lambda id: id == "airborne"):
        game = server.new_game(id)
        if id == "airborne":
            game.act("quick_start")
            game.play_to(scenario_files.installed()[id].phases[-1].id)
        display.join(game, "table")
        game.act("roll_dice", count=2, sides=20, dice=[17, 4])
        expect(display.find(".roll .die")).to_have_text(["17", "4"])
        expect(display.heading).to_contain_text(game.view()["step"]["title"])
        expect(display.find("button")).to_have_count(0)
        for width, height in ((1024, 768), (1920, 1080)):
            display.page.set_viewport_size({"width": width, "height": height})
            assert display.page.evaluate("document.documentElement.scrollHeight") <= height, id
            assert display.heading.bounding_box()["height"] > height / 10

    wind = display.find(".display .now-badge")
    expect(wind).to_contain_text(re.compile("Wind|Calm"))
    upper, lower = (line.bounding_box() for line in wind.locator("text").all())
    assert lower["y"] > upper["y"] + upper["height"] / 2
    assert display.page.evaluate("locks.map((lock) => !lock.released)") == [True]
    network.fault = "cut"
    expect(display.find(".display .out-of-touch")).to_be_visible()


def test_the_referee_hands_over_and_the_new_one_shuts_the_old_phone_out(new_phone, game):
    old, player = new_phone(host=INSECURE).join(game), new_phone().join(game, "us")
    old.press()
    old.tab("More")
    old.follow("Seats and QR codes")
    new = join_by(new_phone(host=INSECURE, **SMALL), code_for(old, "referee"))
    new.act("↶ Undo")
    old.tab("Play")
    expect(old.heading).to_have_text("Start of turn")

    new.visit("seats")
    before = code_for(new, "referee")
    new.tap("Replace this link")
    expect(new.find(".code")).not_to_have_text(before)
    assert faults(new) == []
    expect(old.find("#notices")).to_contain_text("no seat in this game")
    old.allow("status of 403")
    old.tap(old.big)
    expect(old.error).to_contain_text("no seat in this game")

    new.tab("Play")
    assert new.rev == old.rev
    new.press()
    player.shows(new.rev)

"""More than one phone, game or seat at a time."""

import pytest
from playwright.sync_api import expect

from tests.browser.finger import Finger


def test_two_phones_pressing_at_once_advance_once(new_phone, game, plain_http):
    one, other = new_phone().join(game), new_phone().join(game)
    before = game.rev
    other.allow("status of 409")
    other.set_hidden(True)  # It must not hear of the first tap before its own.
    one.press()
    other.press()
    expect(other.error).to_contain_text("moved on")
    assert game.rev == before + 1
    expect(other.heading).to_have_text("Indirect fire")


@pytest.mark.parametrize(
    ("step", "action", "button"),
    [
        ("us_start", "next", "[data-primary]"),
        ("drop", "disperse", "[data-primary]"),
        ("us_start", "undo", "#undo"),
        ("us_start", "skip", "[value=skip]"),
    ],
)
def test_a_tap_on_its_way_does_not_repeat_what_another_phone_just_did(phone, server, step, action, button):
    game = server.new_game().play_to(step)
    phone.join(game).stop_clock()
    after = game.act(action)["rev"]
    phone.shows(after)
    Finger(phone).aim(phone.find(button)).tap()
    phone.tab("Log")
    assert game.rev == after


def test_a_players_note_does_not_hold_up_the_big_button(phone, game):
    phone.join(game).stop_clock()
    after = game.act("note", seat="us", text="Ready")["rev"]
    phone.shows(after)
    Finger(phone).aim(phone.big).tap()
    phone.shows(after + 1)
    expect(phone.heading).to_have_text("Indirect fire")


def test_a_second_referee_undoes_each_action_back_to_the_start(new_phone, server, plain_http):
    game = server.new_game()
    one = new_phone().join(game)
    states = []

    def state():
        view = game.view()
        return view["turn"], view["step"], view["facts"], one.find("main").text_content().split()

    big = one.big
    for target in (
        big,
        big,
        big,
        one.control("Fox Company"),
        big,
        big,
        big,
        big,
        big,
        one.control("Skip to"),
    ):
        states.append(state())
        one.act(target)
    last = state()

    other = new_phone().join(game)
    for earlier in reversed(states):
        other.act("↶ Undo")
        one.shows(other.rev)
        assert state() == earlier
    expect(other.find("#undo")).to_be_disabled()
    for _ in states:
        other.act("Redo")
    one.shows(other.rev)
    assert state() == last


def test_a_stale_phone_never_reverts_newer_actions(phone, game, plain_http):
    phone.allow("status of 409")
    phone.join(game).set_hidden(True)
    game.act("lose_stand", stand="s15")
    newer = game.view()
    phone.act("↶ Undo")
    expect(phone.error).to_contain_text("moved on")
    assert game.view() == newer

    phone.tab("Forces")
    game.act("lose_stand", stand="s16")
    phone.act("Easy para 3")
    assert game.facts["elements"][0]["losses"] == 3
    expect(phone.find("#element-easy .is-lost")).to_have_count(3)


def test_someone_elses_change_keeps_input_focus_scroll_and_open_panels(new_phone, game, plain_http):
    phone = new_phone(viewport={"width": 390, "height": 600}).join(game)
    phone.tab("Log")
    note = phone.find("textarea")
    note.fill("Half")
    phone.tap("unless you share it")
    phone.tap(phone.find("[name='audience[]'][value=us]"))
    phone.tap(note)
    phone.page.keyboard.press("End")
    phone.page.keyboard.type(" a ht")
    phone.page.keyboard.press("ArrowLeft")
    phone.page.keyboard.press("ArrowLeft")
    phone.page.evaluate("scrollTo(0, 40)")

    game.act("lose_stand", stand="s15")
    phone.shows(game.act("next")["rev"])

    expect(phone.find(".log").first).to_contain_text("Easy para 1")
    assert phone.page.evaluate("scrollY") == 40
    expect(phone.find("details")).to_have_attribute("open", "")
    expect(phone.find("[name='audience[]'][value=us]")).to_be_checked()
    phone.page.keyboard.type("thoug")
    expect(note).to_have_value("Half a thought")


def test_someone_elses_change_leaves_the_keypad_alone(new_phone, server):
    game = server.new_game().play_to("drop")
    phone = new_phone(viewport={"width": 390, "height": 600}).join(game)
    phone.visit("dice?_do=disperse")
    phone.tap(phone.find("[data-face='4']"))
    phone.find("[data-face='9']").focus()
    phone.page.evaluate("scrollTo(0, 300)")
    phone.shows(game.act("note", seat="us", text="Hurry")["rev"])
    assert phone.page.evaluate("scrollY") == 300
    expect(phone.find("[data-face='9']")).to_be_focused()
    expect(phone.find("#die-1")).to_have_value("4")
    expect(phone.find(".face.now #die-2")).to_be_attached()


def test_two_games_in_one_browser_never_touch(phone, server, plain_http):
    first, second = server.new_game(), server.new_game()
    phone.join(first).find("[name=buildings]").fill("17")
    first_tab = phone.page
    phone.page = phone.context.new_page()
    phone.join(second)
    expect(phone.find("[name=buildings]")).not_to_have_value("17")
    phone.press()
    phone.press()
    phone.page = first_tab
    phone.press()
    assert (first.rev, second.rev) == (1, 2)
    assert "out of 17" in first.log()[0]["text"]


def test_two_seats_in_one_browser_never_touch(phone, game, plain_http):
    game.act("note", text="For the referee alone", audience=[])
    phone.join(game).tab("Log")
    phone.find("textarea").fill("A secret draft")
    referee = phone.page.url

    phone.join(game, "german").tab("Log")
    expect(phone.find("textarea")).to_have_value("")
    expect(phone.find("main")).not_to_contain_text("For the referee alone")
    phone.find("textarea").fill("Hello")
    phone.act("Add the note")
    assert game.log()[-1]["text"].startswith("Note from German")

    phone.page.goto(referee)
    expect(phone.find("textarea")).to_have_value("A secret draft")
    expect(phone.find("main")).to_contain_text("For the referee alone")

"""Double taps, quick taps and swipes, as raw touch input in real time."""

import time

import pytest
from playwright.sync_api import expect

from tests.browser.finger import Finger


@pytest.fixture
def phone(new_phone):
    return new_phone(real_time=True)


def counted(phone, game, before):
    """Return how many actions the taps came to, once all of them are answered."""
    phone.tab("Log")
    return game.rev - before


@pytest.mark.parametrize("apart_ms", [50, 150, 400])
def test_a_double_tap_advances_once(phone, game, plain_http, apart_ms):
    before = phone.join(game).rev
    Finger(phone).aim(phone.big).taps(2, apart_ms)
    assert counted(phone, game, before) == 1


@pytest.mark.parametrize("target", ["[data-primary]", "#undo", "[value=skip]"])
def test_a_double_tap_counts_once_on_a_phone_too_busy_to_hear_it_in_time(phone, game, target):
    before = phone.join(game).rev
    finger = Finger(phone).aim(phone.find(target))
    first = finger.tap()
    phone.shows(before + 1)
    phone.until(lambda: time.time() > first + 0.7)
    finger.tap(at=first + 0.4)
    assert counted(phone, game, before) == 1


def test_a_double_tap_on_a_stand_does_not_take_the_loss_back(phone, game):
    phone.join(game).visit("forces")
    before = phone.rev
    finger = Finger(phone).aim(phone.control("Easy para 3"))
    first = finger.tap()
    phone.shows(before + 1)
    finger.tap(at=first + 0.4)
    assert counted(phone, game, before) == 1


def test_a_double_tap_on_the_only_die_does_not_reach_the_next_page(phone, game):
    phone.join(game).visit("dice?_do=roll_dice&sides=20&_back=forces")
    before = phone.rev
    finger = Finger(phone).aim(phone.find("[data-face='18']"))
    first = finger.tap()
    expect(phone.heading).to_have_text("Forces")
    # Whatever the layout, a stand is now under the finger.
    phone.control("Fox para 9").evaluate(
        "(stand, [x, y]) => Object.assign(stand.style, { position: 'fixed', zIndex: 9, left: x, top: y })",
        [f"{finger.x - 10}px", f"{finger.y - 10}px"],
    )
    finger.tap(at=first + 0.4)
    assert counted(phone, game, before) == 1


def test_a_double_tap_on_quick_start_starts_one_game(phone):
    phone.page.goto("/")
    finger = Finger(phone).aim(phone.control("Quick start").first)
    finger.taps(2, 50)
    expect(phone.big).to_have_text("Roll the drop")
    phone.page.goto("/")
    expect(phone.find(".game")).to_have_count(1)


def test_a_deliberate_second_tap_does_count(phone, game):
    before = phone.join(game).rev
    finger = Finger(phone).aim(phone.big)
    first = finger.tap()
    phone.shows(before + 1)
    expect(phone.big).to_be_enabled()
    finger.tap(at=max(first + 0.7, time.time()))
    assert counted(phone, game, before) == 2


def test_five_quick_taps_on_a_stepper_give_five(phone, server, plain_http):
    phone.join(server.new_game())
    number = phone.find("[name=buildings]")
    before = int(number.input_value())
    Finger(phone).aim(phone.find("[data-step='1']")).taps(5, 90)
    expect(number).to_have_value(str(before + 5))
    assert phone.page.evaluate("visualViewport.scale") == 1


def test_a_swipe_from_a_control_only_scrolls(phone, game):
    phone.join(game).visit("rulings")
    before, finger = phone.rev, Finger(phone)
    stepper = phone.find(".stepper").first
    number = stepper.locator("input").input_value()

    def swipe_from(target):
        finger.aim(target)
        top = phone.page.evaluate("scrollY")
        finger.swipe(-90)
        phone.until(lambda: phone.page.evaluate("scrollY") > top, "the page to scroll")

    swipe_from(stepper.locator("[data-step='1']"))
    swipe_from(stepper.locator("input"))
    assert stepper.locator("input").input_value() == number
    phone.visit("forces")
    swipe_from(phone.control("Easy para 3"))
    phone.visit("")
    finger.aim(phone.big).swipe(-90)
    phone.visit("")
    assert game.rev == before

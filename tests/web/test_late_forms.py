"""A form from an earlier screen counts if it still makes sense, does no harm, and is never lost unseen."""

import pytest

from tests.web.clients import ok, stands
from tests.web.forms import Browser


def go_to(referee, step, turn=None):
    return referee.press_until(lambda view: view["step"]["id"] == step and turn in (None, view["turn"]))


def joined(server, seat):
    browser = Browser(server, f"/join/{seat.token}")
    browser.open("./")
    return browser


def dismiss_buttons(browser):
    return [tag["value"] for tag in browser.page.all(name="_do") if "dismiss_notice" in tag["value"]]


@pytest.fixture
def player(server, game):
    """Return the German player's browser, on the step of the secret plans."""
    go_to(game.referee, "german_plans")
    return joined(server, game.german)


def test_a_players_loss_counts_two_steps_later(server, game, referee):
    stand = stands(go_to(referee, "us_start"))[0]
    player = joined(server, game.us)
    player.open("forces")
    referee.do("next")
    referee.do("next")
    ok(player.submit("stands", stand=stand))
    assert referee.view["facts"]["elements"][0]["losses"] == 1
    assert dismiss_buttons(player) == []


def test_late_plans_are_shown_to_player_and_referee_until_each_dismisses_them(server, game, phone, player):
    game.referee.do("plot")
    form = player.filled("plot-0", wolfgang_route="<b>By the mill</b>")
    for _ in range(2):
        ok(player.send(*form))
    assert player.error == ""
    assert player.page.text.count("<b>By the mill</b>") == 1
    for page in ("./", "forces", "more", "form?_do=set_options"):
        phone.open(page)
        assert "<b>By the mill</b>" in phone.page.text
    assert "By the mill" not in joined(server, game.us).open("log").text

    (request,) = dismiss_buttons(phone)
    ok(phone.submit("act", _do=request))
    assert (dismiss_buttons(phone), phone.address.endswith("form?_do=set_options")) == ([], True)
    player.open("./")
    assert dismiss_buttons(player) == [request]


@pytest.mark.parametrize("step", ["rubble", "german_plans", "drop", "us_start"])
def test_two_phones_pressing_the_big_button_act_once_and_leave_no_notice(server, referee, step):
    before = go_to(referee, step)["rev"]
    one, other = joined(server, referee), joined(server, referee)
    ok(one.press())
    assert other.press().status_code == 409
    assert referee.view["rev"] == before + 1


def test_the_referees_old_screen_does_not_blank_a_players_plans(server, game, player):
    phone = joined(server, game.referee)
    ok(player.submit("plot-0", wolfgang_route="By the mill"))
    assert phone.press().status_code == 409
    assert dict(phone.filled(phone.big_form)[1])["wolfgang_route"].strip() == "By the mill"


@pytest.mark.parametrize("moves_on", [False, True])
def test_an_old_form_does_not_put_back_a_value_that_has_changed(phone, referee, moves_on):
    phone.open("form?_do=set_options")
    referee.do("set_options", {"first_band": 30})
    if moves_on:
        referee.do("next")
    ok(phone.submit("asked", second_band="55"))
    assert len(dismiss_buttons(phone)) == 1
    assert "55" in phone.page.text and "has changed since" in phone.page.text
    phone.open("form?_do=set_options")
    values = phone.filled("asked")[1]
    assert (values["first_band"], values["second_band"]) == ("30", "50")


def test_an_old_correction_does_not_put_back_the_step(phone, referee):
    go_to(referee, "us_start")
    phone.open("form?_do=correct&what=position")
    form = phone.filled("asked", turn="2", step="us_start")
    step = referee.do("next")["step"]
    ok(phone.send(*form))
    assert (referee.view["turn"], referee.view["step"]) == (1, step)
    assert len(dismiss_buttons(phone)) == 1


def test_a_value_that_the_user_did_change_counts_over_a_newer_one(phone, referee):
    phone.open("form?_do=set_options")
    referee.do("set_options", {"first_band": 30})
    ok(phone.submit("asked", first_band="35"))
    assert "35 (was 30)" in referee.log[-1]["text"]


def skip_to_the_next_call(referee):
    """Go on to the German call for reinforcements of a later turn, without making this one."""
    turn = referee.view["turn"]
    referee.do("correct", {"what": "position", "turn": turn + 1, "step": "german_start"})


@pytest.fixture
def caller(server, referee):
    """Return the referee's browser, with a roll on its big button that is due again in later turns."""
    referee.press_until(
        lambda view: {"name": "call_german", "primary": True}.items() <= primary(view).items()
    )
    return joined(server, referee)


def primary(view):
    return next(action for action in view["actions"] if action["primary"])


@pytest.mark.parametrize("dice", ["app", "real"])
def test_a_late_roll_does_not_become_another_turns(caller, referee, dice):
    skip_to_the_next_call(referee)
    ok(caller.press(_dice=dice))
    assert "/dice" not in caller.address
    assert primary(referee.view)["name"] == "call_german"
    assert len(dismiss_buttons(caller)) == 1


def test_a_keypad_that_was_opened_for_one_turn_does_not_serve_another(caller, referee):
    ok(caller.press(_dice="real"))
    keypad = caller.address
    skip_to_the_next_call(referee)
    ok(caller.submit("asked", _die="2", _rev=str(referee.view["rev"])))
    assert "Dice: 2" in caller.page.text
    assert primary(referee.view)["name"] == "call_german"
    caller.open(keypad)
    assert "/dice" not in caller.address


def test_a_keypad_outlasts_other_changes_and_a_bad_die_gets_no_notice(caller, referee):
    ok(caller.press(_dice="real"))
    referee.do("note", {"text": "Hurry"})
    assert caller.submit("asked", _die="99").status_code == 422
    assert dismiss_buttons(caller) == []
    ok(caller.submit("asked", _die="2"))
    assert [roll["face"] for entry in referee.log[-2:] for roll in entry["rolls"]] == [2]

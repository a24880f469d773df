"""Amending, striking and late taps through the API."""

from tests.web.clients import error, stands


def lost(view):
    return sum(element["losses"] for element in view["facts"]["elements"])


def test_a_mend_lists_what_it_would_change_until_it_is_accepted(referee):
    first, second = stands(referee.go_to_turn(1))[:2]
    wrong = referee.do("lose_stand", {"stand": first})["rev"]
    later = referee.do("lose_stand", {"stand": second})["rev"]
    args = {"of": wrong, "args": {"stand": second}}

    (change,) = error(referee.send("amend", args), 422)["changes"]
    assert change.keys() == {"rev", "text"} and change["rev"] == later == referee.view["rev"]
    view = referee.do("amend", args | {"accept": True})
    assert (view["rev"], lost(view), first in stands(view)) == (later + 1, 1, True)
    assert [entry["undone"] for entry in referee.log if entry["rev"] in (wrong, later)] == [True, False, True]
    assert lost(referee.do("undo")) == 2


def test_a_long_game_is_mended_on_the_worker_thread(referee, monkeypatch):
    monkeypatch.setattr("companion.store.games._FEW_ROWS", 2)
    wrong = referee.do("lose_stand", {"stand": stands(referee.go_to_turn(1))[0]})["rev"]
    referee.go_to_turn(2)
    assert lost(referee.do("strike", {"of": wrong})) == 0


def test_a_mend_sent_twice_counts_once(referee):
    rev = referee.do("note", {"text": "Wrong"})["rev"]
    for _ in range(2):
        assert referee.do("strike", {"of": rev}, rev=rev, key="once")["rev"] == rev + 1


def test_a_late_tap_is_judged_on_the_present_state(game, referee):
    then = referee.go_to_turn(1)
    ours = next(each for each in then["facts"]["elements"] if each["side"] == "us")["stands"][0]["id"]
    referee.do("next")
    error(game.us.send("lose_stand", {"stand": ours}, rev=then["rev"]), 409)
    assert lost(game.us.do("lose_stand", {"stand": ours}, rev=then["rev"], late=True)) == 1
    assert (
        "is lost"
        in error(game.us.send("lose_stand", {"stand": ours}, rev=then["rev"], late=True), 422)["message"]
    )
    error(referee.send("next", rev=then["rev"], late=True), 409)

"""A result falls on a default stand at once, and the unit's owner may move it to another."""

import pytest

from companion.engine.errors import NotYourSeat
from tests.mechanics.formulas.skirmish import with_event
from tests.mechanics.tables.hedgerow import ANN, BOB, DEE, hurt, lane, roll
from tests.support.playing import lose, stand

KILL, PIN = [10], [5]


def move(table, name, to, by=DEE):
    table.do("choose_stand", by=by, stand=stand(table, name), to=stand(table, to))


def owed(table, seat=DEE):
    """Return the names of each open choice's options, by that of its default."""
    return {
        e["name"]: [one.name for one in e["options"]] for e in table.view(seat).panel("stand_choices") or ()
    }


def fired_on(target, dice):
    table = lane("red_fire")
    roll(table, "fire", "able", against=target, by=ANN, dice=dice)
    return table


@pytest.mark.parametrize(("dice", "result"), [(KILL, "lost"), (PIN, "pinned")])
def test_the_default_spares_the_leader_and_the_owner_can_move_the_result(dice, result):
    table = fired_on("north", dice)
    assert hurt(table) == {"North rifles 3": result}
    move(table, "North rifles 3", "North leader")
    assert (hurt(table), owed(table)) == ({"North leader": result}, {})


def test_keeping_the_default_closes_the_choice():
    table = fired_on("north", KILL)
    move(table, "North rifles 3", "North rifles 3")
    assert (hurt(table), owed(table)) == ({"North rifles 3": "lost"}, {})


def test_the_choice_is_the_owners_and_stays_within_the_unit():
    table = fired_on("north", KILL)
    assert [seat for seat in table.view().seats if owed(table, seat)] == [DEE]
    for seat, to in ((ANN, "North leader"), ("blue", "North leader"), (DEE, "South gun")):
        with pytest.raises(NotYourSeat):
            move(table, "North rifles 3", to, by=seat)
    assert list(owed(fired_on("south", KILL), "referee")) == ["South rifles 3"]


def test_the_referee_moves_on_regardless_and_the_choice_lasts_one_more_step():
    table = fired_on("north", KILL)
    table.press()
    assert table.state["step"] == "blue_move" and owed(table)
    table.press()
    assert (hurt(table), owed(table)) == ({"North rifles 3": "lost"}, {})


def test_two_results_cannot_be_put_on_one_stand():
    table = fired_on("north", PIN)
    roll(table, "fire", "baker", against="north", by=BOB, dice=PIN)
    assert owed(table) == {
        "North rifles 2": ["North rifles 1", "North rifles 2", "North leader"],
        "North rifles 3": ["North rifles 1", "North rifles 3", "North leader"],
    }


def test_a_last_stand_is_no_choice_and_one_that_is_brought_back_ends_its_own():
    table = lose(lane("red_fire"), "North rifles 1", "North rifles 2", "North rifles 3")
    roll(table, "fire", "able", against="north", dice=KILL)
    assert hurt(table)["North leader"] == "lost" and not owed(table)
    table = fired_on("north", KILL)
    table.do("restore_stand", stand=stand(table, "North rifles 3"))
    assert not owed(lose(table, "North rifles 3"))


def test_rolled_losses_give_a_choice_each():
    table = with_event('{ chosen_stand = "able", losses = "D3" }')
    table.press(dice=[2])
    assert owed(table, "red") == {"Able 2": ["Able 1", "Able 2"], "Able 3": ["Able 1", "Able 3"]}


def test_a_roll_that_the_owner_has_answered_is_the_referees_to_mend():
    table = fired_on("north", KILL)
    rev = table.head.rev
    move(table, "North rifles 3", "North leader")
    assert "only the referee" in table.refusal("take_back", by=ANN)
    table.do("amend", of=rev, dice=PIN, accept=True)
    assert hurt(table) == {"North leader": "pinned"}
    table.do("strike", of=rev, accept=True)
    assert hurt(table) == {}

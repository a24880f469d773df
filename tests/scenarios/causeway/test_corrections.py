"""The referee can overrule anything that Causeway tracks."""

import pytest

from tests.scenarios.causeway.positions import (
    barrage_falls,
    before_the_drop,
    commanders,
    dropped,
    element,
    elements,
    ids,
    jump,
    log,
    lose,
    playing,
    smoke,
    stand,
    strength,
)
from tests.support.table import Table


def test_a_misread_drop_point_moves_the_stick_and_keeps_its_fates():
    table = dropped((4, 20))
    landed = table.facts["sticks"][0]["stands"]
    table.do("correct", what="stick:0", d20=2)
    assert "Point 20" not in elements(table)
    assert (strength(table, "Point 2"), table.facts["sticks"][0]["stands"]) == ((5, 0), landed)


def test_a_misread_d8_lands_the_stick_again():
    table = dropped((8, 19), (1, 20))
    table.do("correct", what="stick:1", d8=5)
    assert [each["status"] for each in element(table, "Point 20")["stands"]] == ["suppressed"] * 2
    assert table.view().panel("drop")[0]["comparison"].startswith("A lucky drop. 0 of 26")
    table.do("correct", what="stick:1", d8=1)
    assert "Point 20" not in elements(table)


def in_turn_3(*rolls, **start):
    return jump(dropped(*rolls, **start), 3, "us_start")


def statuses(table, name):
    return {each["id"]: each["status"] for each in element(table, name)["stands"]}


def on_record(table, stick):
    return {each["id"]: each["status"] for each in table.facts["sticks"][stick]["stands"]}


@pytest.mark.parametrize("fate", [None, "ABCDEFGH"])
def test_in_play_the_roster_follows_the_record_through_every_landing(fate):
    table = before_the_drop(fate=fate)
    table.do("disperse")
    jump(table, 3, "us_start")
    for d8, d20 in [(1, 1), (8, 2), (2, 3), (3, 3), (1, 20), (6, 1)]:
        table.do("correct", what="stick:1", d8=d8, d20=d20)
        expected = {}
        for number, stick in enumerate(table.facts["sticks"]):
            if alive := {id: status for id, status in on_record(table, number).items() if status != "killed"}:
                expected[f"Point {stick['d20']}"] = expected.get(f"Point {stick['d20']}", {}) | alive
        assert {name: statuses(table, name) for name in elements(table) if "Point" in name} == expected


def test_a_corrected_stick_keeps_its_losses_states_and_commanders_from_play():
    table = in_turn_3((8, 20))
    first, second, third = on_record(table, 0)
    table.do("take_command", stand=second)
    table.do("set_status", stand=second, status="disordered")
    table.do("lose_stand", stand=third)
    table.do("correct", what="stick:0", d8=5, d20=19)
    assert statuses(table, "Point 19") == {first: "suppressed", second: "disordered"}
    assert strength(table, "Point 19") == (2, 1) and second in commanders(table, "Point 19")


@pytest.mark.parametrize("seed", range(5))
def test_a_stand_that_has_been_in_play_is_not_killed_in_place_of_one_that_was_dead(seed):
    table = in_turn_3((1, 20), seed=seed)
    (survivor,) = statuses(table, "Point 20")
    table.do("correct", what="stick:0", d8=2)
    assert survivor in statuses(table, "Point 20") and strength(table, "Point 20") == (2, 0)


def test_a_stand_that_died_in_the_drop_after_all_is_no_loss():
    table = in_turn_3((8, 20), (8, 20))
    table.do("lose_stand", stand=next(iter(on_record(table, 1))))
    table.do("correct", what="stick:1", d8=1)
    assert strength(table, "Point 20") == (3, 0)


@pytest.mark.parametrize(
    ("other", "host", "size"), [("Easy Company", "Easy Company", 16), ("Point 2", "Point 20", 5)]
)
def test_a_stick_that_has_combined_stays_and_its_revived_stand_joins_it(other, host, size):
    table = in_turn_3((2, 20))
    table.do("combine", elements=ids(table, "Point 20", other))
    table.do("correct", what="stick:0", d8=8, d20=19)
    assert strength(table, host) == (size, 0) and "Point 19" not in elements(table)
    assert f"stay with {host}" in log(table)


def test_a_stick_joins_the_group_that_has_taken_in_its_corrected_point():
    table = in_turn_3((8, 20))
    table.do("combine", elements=ids(table, "Easy Company", "Point 2"))
    table.do("correct", what="stick:0", d20=2)
    assert strength(table, "Easy Company") == (18, 0) and "Point 20" not in elements(table)


def test_a_stand_killed_in_the_drop_can_be_brought_back():
    table = jump(dropped((8, 19), (1, 20)), 1, "us_start")
    table.do("correct", what=f"stand:{stand(table, 'Dog para 3')}", element="easy", reason="found in a ditch")
    assert strength(table, "Easy Company") == (14, 0)
    assert "found in a ditch" in log(table)


def test_the_rubble_can_be_chosen():
    table = Table("causeway")
    table.do("correct", what="rubble", rubble=["8", "1"])
    assert table.view().panel("rubble")["rubble"] == [1, 8]


def test_the_checkpoints_turn_can_be_set_and_cleared():
    table = playing(7)
    table.do("correct", what="checkpoint", turn=6)
    assert "call_us" in table.offered()
    table.do("correct", what="checkpoint", turn=0)
    assert "call_us" not in table.offered()


def test_a_call_can_be_made_again():
    table = playing(7, "german_start")
    table.do("call_german", dice=[8])
    table.do("correct", what="call:german", called=False)
    assert table.view().primary.name == "call_german"


def test_a_german_arrival_can_be_brought_forward_or_called_off():
    table = playing(10, "german_start")
    table.do("call_german", element="german_tanks")
    table.do("correct", what="road:german_tanks", turn=0)
    table.do("correct", what="road:motorized", turn=10)
    assert "352nd motorized group" in elements(jump(table, 10, "german_maneuver"))
    assert "352nd tank platoon" not in elements(jump(table, 11, "german_maneuver"))


def test_a_spent_barrage_can_be_given_back():
    table = playing()
    table.do("call_barrage")
    table.do("cease_fire")
    table.do("correct", what="barrage", turn=0)
    table.do("call_barrage")
    assert barrage_falls(jump(table, 2, "us_start"))


def test_smoke_rounds_can_be_set():
    table = playing()
    mortar = stand(table, "Mortar team")
    table.do("correct", what=f"smoke:{mortar}", left=3)
    table.do("fire_smoke", stand=mortar)
    assert smoke(table, "us") == {"Mortar team": 2}


def test_a_loss_can_be_moved_to_another_group():
    table = playing()
    lose(table, "Point 2")
    table.do("correct", what=f"stand:{stand(table, 'Dog para 4')}", element="easy")
    assert (strength(table, "Point 2"), strength(table, "Easy Company")) == ((1, 0), (13, 1))

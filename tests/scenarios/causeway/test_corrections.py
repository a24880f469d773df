"""The referee can overrule anything that Causeway tracks."""

from tests.scenarios.causeway.positions import (
    dropped,
    element,
    elements,
    jump,
    log,
    lose,
    playing,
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
    assert table.view().panel("drop")["comparison"].startswith("A lucky night. 0 of 26")
    table.do("correct", what="stick:1", d8=1)
    assert "Point 20" not in elements(table)


def test_once_play_has_begun_a_corrected_stick_changes_only_the_record():
    table = playing()
    before = elements(table)
    table.do("correct", what="stick:0", d8=1, d20=20)
    assert (table.facts["sticks"][0]["d20"], elements(table)) == (20, before)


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
    assert jump(table, 2, "us_start").view().panel("german_support")["falling"]


def test_smoke_rounds_can_be_set():
    table = playing()
    mortar = stand(table, "Mortar team")
    table.do("correct", what=f"smoke:{mortar}", left=3)
    table.do("fire_smoke", stand=mortar)
    assert table.view().panel("us_support")["smoke"][0]["left"] == 2


def test_a_loss_can_be_moved_to_another_group():
    table = playing()
    lose(table, "Point 2")
    table.do("correct", what=f"stand:{stand(table, 'Dog para 4')}", element="easy")
    assert (strength(table, "Point 2"), strength(table, "Easy Company")) == ((1, 0), (13, 1))

"""Each balance lever changes the roster or the rule that it names."""

import pytest

from tests.scenarios.causeway.positions import (
    bring_on,
    element,
    elements,
    forces,
    ids,
    jump,
    log,
    lose,
    playing,
    screen,
    stand,
    strength,
)
from tests.support.table import Table

US = ["partisans", "more_tanks", "more_recon", "more_artillery", "call_from_nearby"]
GERMAN = ["stray_p47", "halftrack"]


@pytest.fixture
def table():
    return playing(10)


def armor(table, name):
    return [chip.name for chip in forces(table)[name][1] if "A" in chip.marks]


def test_the_us_has_five_levers_and_the_germans_two(table):
    assert [each["id"] for each in table.view("us").panel("levers")] == US
    assert [each["id"] for each in table.view("german").panel("levers")] == GERMAN


@pytest.mark.parametrize("lever", US + GERMAN)
def test_a_lever_can_be_pulled_at_any_time(lever):
    for table in (Table("causeway"), playing(3, "german_close_combat"), playing(12, "verdict")):
        table.do("pull_lever", lever=lever)
        assert [each["id"] for each in table.view().panel("levers") if each["pulled"]] == [lever]


@pytest.mark.parametrize(("variant", "stands"), [("one", 1), ("two", 2)])
def test_partisans_come_on_as_an_element_of_their_own_with_the_mine(table, variant, stands):
    table.do("pull_lever", lever="partisans", variant=variant)
    bring_on(table, "motorized")
    assert "Partisans" not in elements(table)
    table.do("spring_ambush", vehicle=stand(table, "Motorized 1"))
    assert (strength(table, "Partisans"), element(table, "Partisans")["side"]) == ((stands, 0), "us")
    assert strength(table, "352nd motorized group") == (8, 0)
    assert "spring_ambush" not in table.offered()


def test_the_mine_may_destroy_one_vehicle_of_the_352nd(table):
    table.do("pull_lever", lever="partisans")
    bring_on(table, "german_tanks")
    targets = [option.label for option in table.view().offer("spring_ambush").field("vehicle").offered]
    assert targets == ["Panzer 1", "Panzer 2", "Panzer 3"]
    table.do("spring_ambush", destroyed=True)
    assert strength(table, "352nd tank platoon") == (2, 1)


def test_the_ambush_needs_its_lever_and_the_352nd(table):
    assert "balance lever" in table.refusal("spring_ambush")
    table.do("pull_lever", lever="partisans")
    assert "wait for the 352nd" in table.refusal("spring_ambush")


def test_partisans_only_fire_defensively_and_withdraw(table):
    table.do("pull_lever", lever="partisans")
    bring_on(table, "motorized")
    table.do("spring_ambush")
    assert "Only paratroop groups" in table.refusal("combine", elements=ids(table, "Partisans", "Point 2"))
    assert "only defensive" in jump(table, 10, "us_offensive_fire").reminders()
    assert "withdraw" in jump(table, 10, "us_maneuver").reminders()
    assert not any(each["no_roll"] for each in table.view().panel("bands"))


def test_partisans_do_not_answer_a_call_for_reinforcements(table):
    for lever in ("partisans", "call_from_nearby"):
        table.do("pull_lever", lever=lever)
    assert "Partisans" not in [each.label for each in table.view().primary.field("element").options]


def test_a_second_sherman_platoon_of_two_tanks_follows_the_first(table):
    table.do("occupy_checkpoint", earlier=True)
    table.do("pull_lever", lever="more_tanks")
    assert len(armor(table, "Second Sherman platoon")) == 2
    for turn in (10, 11, 12):
        assert "Second Sherman platoon" not in elements(table)
        jump(table, turn, "us_start").press()
    assert strength(table, "Second Sherman platoon") == (2, 0)
    assert "given already" in table.refusal("pull_lever", lever="more_tanks")


def test_the_halftrack_joins_the_recon_force(table):
    table.do("pull_lever", lever="more_recon")
    assert armor(table, "4th Infantry recon") == ["M3 halftrack"]
    bring_on(table, "us_recon")
    assert strength(table, "4th Infantry recon") == (4, 0)


def test_each_further_battery_adds_two_templates(table):
    for _ in range(2):
        table.do("pull_lever", lever="more_artillery")
    assert "6 large templates" in screen(jump(table, 10, "us_indirect_fire"))


def test_calling_from_nearby_needs_no_checkpoint_but_still_waits_for_turn_seven():
    table = playing(6)
    table.do("pull_lever", lever="call_from_nearby")
    assert "before turn 7" in table.refusal("call_us")
    assert "within 5″" in screen(jump(table, 7, "us_start"))
    table.do("call_us", dice=[2])
    assert "4th Infantry recon" in elements(table)


@pytest.mark.parametrize("face", range(1, 9))
def test_americans_need_an_even_roll_to_fire_at_the_stray_p47(table, face):
    table.do("pull_lever", lever="stray_p47")
    table.do("fire_at_p47", dice=[face])
    assert ("may fire" in log(table)) == (face in (2, 4, 6, 8))


def test_the_p47_is_there_for_one_run(table):
    assert "No stray P-47" in table.refusal("fire_at_p47")
    table.do("pull_lever", lever="stray_p47")
    table.do("end_strafing")
    assert "No stray P-47" in table.refusal("fire_at_p47")


@pytest.mark.parametrize(
    ("variant", "name"), [("anti_tank", "SdKfz 251/22"), ("close_support", "SdKfz 251/9")]
)
def test_the_352nd_gets_one_halftrack_or_the_other(table, variant, name):
    table.do("pull_lever", lever="halftrack", variant=variant)
    assert armor(table, "352nd motorized group") == [name]
    assert "given already" in table.refusal("pull_lever", lever="halftrack")
    bring_on(table, "motorized")
    lose(table, "352nd motorized group")
    assert table.facts["score"]["german"] == -1


def test_the_partisans_and_the_patrols_are_remembered_while_they_are_on_the_table(table):
    table.do("pull_lever", lever="partisans", variant="one")
    assert "Partisans" not in jump(table, 8, "us_maneuver").reminders()
    bring_on(table, "motorized")
    table.do("spring_ambush", vehicle=stand(table, "Motorized 1"))
    assert "Partisans" in jump(table, 9, "us_maneuver").reminders()
    assert "The partisans" in jump(table, 9, "us_close_combat").reminders()
    assert "Patrols" in jump(table, 9, "german_maneuver").reminders("german_352")
    assert "Patrols" not in table.reminders("us")

"""Units carry numbers and traits, which a tap changes and which are as secret as the unit."""

import pytest

from companion.engine import gate
from companion.engine.errors import Damaged
from companion.engine.state import copy
from tests.mechanics.formulas.skirmish import numbers, skirmish, told


def test_units_start_with_the_files_numbers():
    table = skirmish()
    assert numbers(table, "quality") == {"able": 5, "baker": 3, "tiger": 3, "late": 3}
    assert numbers(table, "pins") == {"able": 0, "baker": 0, "tiger": 0, "late": 0}
    assert numbers(table, "ammo") == {"tiger": 7}
    assert table.facts["units"][2]["stands"][0]["numbers"] == {"wounds": 2}


def test_a_tap_changes_a_number_within_its_limits():
    table = skirmish()
    table.do("adjust_unit", unit="able", which="pins", number=2)
    assert told(table, "blue") == ["Able: Pins 2 (was 0)."]
    assert "0 to 5" in table.refusal("adjust_unit", unit="able", which="pins", number=4)
    assert table.refusal("adjust_unit", unit="able", which="quality", number=1)
    table.do("adjust_unit", unit="s6", which="wounds", number=-1)
    assert told(table) == ["Tiger: Wounds 1 (was 2)."]
    table.do("undo")
    assert table.facts["units"][2]["stands"][0]["numbers"] == {"wounds": 2}


def test_a_player_changes_only_their_own_units():
    table = skirmish()
    table.do("adjust_unit", by="red", unit="able", which="pins")
    table.do("set_trait", by="red", element="able", trait="down")
    assert table.refusal("adjust_unit", by="blue", unit="able", which="pins")
    assert table.refusal("set_trait", by="blue", element="baker", trait="down")
    assert list(table.view("red").panel("unit_controls")) == ["able", "baker"]
    assert table.facts["units"][0]["traits"] == ["foot", "down"]


@pytest.mark.parametrize(("unit", "which", "word"), [("tiger", "ammo", "Ammo"), ("late", "pins", "Late")])
def test_hidden_numbers_and_those_of_unseen_units_are_secret(unit, which, word):
    table = skirmish()
    table.do("adjust_unit", unit=unit, which=which)
    assert told(table, "blue") and not told(table, "red")

    def shown(seat):
        view = table.view(seat)
        return repr(
            [view.as_json(), view.panel("forces"), view.panel("unit_controls"), view.blocks()]
        ).lower()

    assert word.lower() in shown("blue")
    assert word.lower() not in shown("red") + shown("table")


def test_numbers_and_traits_are_printed():
    table = skirmish()
    table.do("set_trait", element="able", trait="down")
    printed = repr(table.view().blocks())
    assert "Down · Quality 5 · Pins 0" in printed
    assert "Tiger: Wounds 2" in printed


def test_a_correction_changes_any_number():
    table = skirmish()
    table.do("correct", what="unit:able", number_quality=2, number_pins=1, traits=["down"])
    assert table.facts["units"][0]["numbers"] == {"quality": 2, "pins": 1}
    assert table.facts["units"][0]["traits"] == ["foot", "down"]


def test_the_next_game_starts_afresh():
    table = skirmish()
    table.do("adjust_unit", unit="able", which="pins")
    table.do("set_trait", element="able", trait="down")
    again = skirmish(earlier=table.state)
    assert again.facts["units"][0]["numbers"] == {"quality": 5, "pins": 0}
    assert again.facts["units"][0]["traits"] == ["foot"]


def test_an_element_that_the_referee_adds_has_every_number():
    table = skirmish()
    table.do("add_element", name="Extra", side="red", stands=1)
    assert table.facts["units"][-1]["numbers"] == {"quality": 3, "pins": 0, "ammo": 0}


def test_a_stored_number_past_its_limit_is_damage():
    table = skirmish()
    state = copy(table.state)
    gate.check_state(table.scenario, state)
    state["unit_numbers"]["able"]["pins"] = 6
    with pytest.raises(Damaged):
        gate.check_state(table.scenario, state)


COUNTERS = """
counters = [
  { id = "pinned", label = "Pinned", formula = "sum(pins, red)", most = 4 },
  { id = "double", label = "Double", formula = "2 * pinned + turn" },
  { id = "shells", label = "Shells", formula = "tiger.ammo" },
  { id = "half", label = "Half", formula = "shells / 2" },
]
"""


def test_a_counter_follows_its_formula():
    table = skirmish(COUNTERS)
    table.do("adjust_unit", unit="able", which="pins", number=3)
    assert table.state["values"].items() >= {"pinned": 3, "double": 7, "half": 3}.items()
    table.do("adjust_unit", unit="baker", which="pins", number=3)
    assert table.state["values"].items() >= {"pinned": 4, "double": 9}.items()
    assert table.refusal("adjust", counter="pinned")


def test_a_counter_is_as_secret_as_its_formula():
    table = skirmish(COUNTERS)
    assert [each.field.label for each in table.view("red").panel("flags")] == ["Pinned", "Double"]
    assert len(table.view("blue").panel("flags")) == 4
    red = table.view("red")
    assert "Half" not in repr([red.as_json(), red.blocks()])

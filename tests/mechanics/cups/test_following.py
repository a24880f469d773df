"""A cup follows the roster or a formula."""

from companion.engine import gate
from tests.mechanics.formulas.skirmish import numbers, skirmish, told

ORDERS = """
[[cups]]
id = "bag"
label = "The bag"
steps = "move"
draws = "all"
refill = "each turn"
kinds = [{ id = "red", name = "Red die", units = "red" }, { id = "blue", name = "Blue die", units = "blue" }]
"""
CARDS = """
[[cups]]
id = "bag"
label = "The deck"
steps = "move"
draws = "units(red)"
refill = "each turn"
kinds = [{ id = "card", name = "Card", units = "foot", named = true, then = { add = { pins = 1 } } }]
"""


def held(table):
    """Return each kind's counters in the cup, and in all."""
    gate.check_state(table.scenario, table.state)
    return {kind["name"]: (kind["left"], kind["count"]) for kind in table.view().panel("cups")[0]["kinds"]}


def destroy_baker(table):
    table.do("lose_stand", stand="s4")
    table.do("lose_stand", stand="s5")


def test_there_is_a_die_for_each_unit_alive_and_on_the_table():
    table = skirmish(ORDERS)
    assert held(table) == {"Red die": (2, 2), "Blue die": (1, 1)}
    destroy_baker(table)
    assert held(table)["Red die"] == (1, 1)
    table.do("restore_stand", stand="s5")
    table.do("correct", what="arrival:late", turn=1)
    assert held(table) == {"Red die": (2, 2), "Blue die": (2, 2)}


def test_a_unit_that_has_acted_takes_its_drawn_die_with_it():
    table = skirmish(ORDERS)
    table.press(draws=["red"])
    table.do("tick_element", element="baker")
    destroy_baker(table)
    assert held(table)["Red die"] == (1, 1)


def test_a_unit_that_has_not_acted_takes_a_die_from_the_cup():
    table = skirmish(ORDERS)
    table.press(draws=["red"])
    destroy_baker(table)
    assert held(table)["Red die"] == (0, 1)
    table.go_to(2, "move")
    assert held(table)["Red die"] == (1, 1)


def test_a_change_by_hand_lasts_for_the_game():
    table = skirmish(ORDERS)
    table.do("correct", what="cup:bag", left_red=4)
    table.do("edit_cup", cup="bag", kind="blue", count=2)
    destroy_baker(table)
    assert held(table) == {"Red die": (3, 3), "Blue die": (2, 2)}
    assert held(skirmish(ORDERS, earlier=table.state)) == {"Red die": (2, 2), "Blue die": (1, 1)}


def test_a_named_counter_applies_to_its_unit():
    table = skirmish(CARDS)
    assert held(table) == {"Able": (1, 1), "Baker": (1, 1)}
    table.press(draws=["card-baker"])
    assert told(table) == ["The deck: Baker.", "Baker: Pins 1 (was 0)."]
    destroy_baker(table)
    assert held(table) == {"Able": (1, 1)}
    table.do("restore_stand", stand="s5")
    assert held(table) == {"Able": (1, 1), "Baker": (0, 1)}
    table.press()
    assert numbers(table, "pins")["able"] == 1
    assert table.view().primary.name == "next"


def test_a_formula_counts_only_the_units_that_the_cups_readers_see():
    cup = """[[cups]]
        id = "bag"
        label = "Bag"
        kinds = { id = "k", name = "K", count = "units(foot) + turn" }
    """
    table = skirmish(cup)
    assert held(table) == {"K": (3, 3)}
    table.go_to(2, "move")
    assert held(table) == {"K": (4, 4)}
    assert held(skirmish(cup + 'audience = "blue"')) == {"K": (4, 4)}

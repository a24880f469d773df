"""Effects apply to each unit that matches, or to a random one, and texts hold values and dice."""

import pytest

from companion.engine.dice import NeedDice
from tests.mechanics.formulas.skirmish import numbers, skirmish, told, with_event


def test_an_effect_applies_to_each_matching_unit_on_the_table():
    table = with_event('{ each_unit = "foot", add = { pins = "strength + 3" }, gains = "down" }')
    table.press()
    assert numbers(table, "pins") == {"able": 5, "baker": 5, "tiger": 0, "late": 0}
    assert [each["id"] for each in table.facts["units"] if "down" in each["traits"]] == ["able", "baker"]


def test_a_destroyed_unit_is_left_out_unless_it_is_asked_for():
    table = with_event('[{ each_unit = "blue", add = { pins = 1 } }, { each_unit = "lost", losses = -1 }]')
    table.do("lose_stand", stand="s6")
    table.press()
    assert told(table) == ["It.", "Tiger is back."]


def test_every_units_real_dice_are_asked_for_at_once():
    table = with_event('{ each_unit = "red", when = "D6 > quality", losses = 1, status = "shaken" }')
    with pytest.raises(NeedDice) as asked:
        table.press(dice=[])
    assert [die.label.rpartition(", ")[2] for die in asked.value.need] == ["Able", "Baker"]
    table.press(dice=[5, 4])
    assert told(table)[1:] == [
        "Able: D6 is more than Quality? No.",
        "Baker: D6 is more than Quality? Yes.",
        "Baker loses Baker 2: 1 of 2 lost.",
        "Baker: shaken.",
    ]


def test_an_effect_on_stands():
    table = with_event('{ each_stand = "wounds > 0", set = { wounds = "wounds * 2" }, gains = "hero" }')
    table.press()
    assert told(table)[1:] == ["Tiger: Wounds 4 (was 2).", "Tiger: Hero."]


def test_a_random_unit_is_any_that_matches():
    hit = []
    for seed in range(12):
        table = with_event('{ one_unit = "foot", add = { pins = 1 } }', seed=seed)
        table.press()
        hit += [id for id, pins in numbers(table, "pins").items() if pins]
    assert len(hit) == 12 and set(hit) == {"able", "baker"}


MORALE = """
counters = [{ id = "panic", label = "Panic" }]
[[tables]]
id = "morale"
title = "Morale"
dice = "D6"
rows = [
  { range = "1-3", text = "Flees {2D6 - quality} inches", then = { add = { pins = 1 } } },
  { range = "4-6", text = "Holds", then = { counter = "panic", to = "panic + strength" } },
]
"""


def test_a_table_that_is_rolled_for_a_unit_applies_to_it():
    table = with_event('{ each_unit = "red", roll = "morale" }', MORALE)
    table.press(dice=[2, 6, 3, 5])
    assert told(table)[1:] == [
        "Morale, Able: Flees 4 inches.",
        "Able: Pins 1 (was 0).",
        "Morale, Baker: Holds.",
        "Panic: 2 (was 0).",
    ]
    assert [roll["face"] for roll in table.rows[-1]["entries"][1]["rolls"]] == [2, 6, 3]


def test_a_result_for_no_unit_says_so():
    table = with_event('{ each_unit = "red", roll = "morale" }', MORALE)
    table.do("roll_table", table="morale", dice=[1])
    assert told(table) == [
        "Morale: Flees 2D6 − Quality inches.",
        "This was for no unit, so change the unit by hand.",
    ]


def test_a_roll_for_an_unseen_unit_is_secret():
    table = with_event('{ each_unit = "late", roll = "morale" }', MORALE)
    table.press(dice=[2, 6, 3])
    assert told(table, "red") == ["It."]
    assert len(told(table, "blue")) == 3


def test_the_limit_on_rolls_is_for_each_unit():
    roster = '[roster]\nelements = [{ id = "mob", name = "Mob", side = "red", stands = 40 }]'
    tables = (
        'tables = [{ id = "t", title = "T", dice = "D6", rows = { range = "1-6", then = { losses = 1 } } }]\n'
    )
    table = with_event('{ each_stand = "mob", roll = "t" }', tables, roster=roster)
    table.press()
    assert all(stand["lost"] for stand in table.state["stands"])


def test_effects_that_multiply_are_stopped():
    again = '{ range = "1-6", then = { each_stand = "red", roll = "t" } }'
    table = with_event(
        '{ roll = "t" }', f'tables = [{{ id = "t", title = "T", dice = "D6", rows = {again} }}]\n'
    )
    table.press()
    assert len(table.rows[-1]["dice"]) <= 2000
    assert "The app stops after 2000 rolls and changes in one tap." in told(table)


def test_dice_in_a_text_are_logged_and_can_be_mended():
    table = with_event('{ text = "The wall falls {4D6} inches in turn {turn}" }')
    table.press(dice=[1, 2, 3, 4])
    assert told(table)[1] == "The wall falls 10 inches in turn 1."
    rev = table.head.rev
    table.do("next")
    table.do("amend", of=rev, dice=[6, 2, 3, 4], accept=True)
    assert "The wall falls 15 inches in turn 1." in [line["text"] for line in table.lines()]


@pytest.mark.parametrize("text", ["A {", "} {} {{", "{no such name}", "{nonesuch}", "{1}", "{D6 +}", "{red}"])
def test_stray_braces_stay_as_they_are(text):
    table = with_event(f'{{ text = "{text}." }}')
    table.press()
    assert told(table)[1] == f"{text}."


def test_a_secret_value_in_a_text_reaches_only_those_who_know_it():
    spies = 'counters = [{ id = "spies", label = "Spies", default = 2, audience = "red" }]'
    table = with_event('{ text = "Turn {turn} has {roll(spies, D6)} leaks" }', spies)
    table.press(dice=[4, 5])
    assert told(table, "blue")[1:] == ["Turn 1 has (secret) leaks."]
    assert told(table, "red")[-1] == "Turn 1 has 9 leaks."
    assert not table.rows[-1]["entries"][1]["rolls"]


def test_a_units_name_is_never_read_as_a_formula():
    table = with_event('{ each_unit = "able", text = "{unit} has {pins} pins" }')
    table.do("edit_element", element="able", name="{D6}")
    table.press()
    assert told(table)[1] == "{D6}: {D6} has 0 pins."


def test_a_step_and_a_reminder_show_values_and_leave_dice_unrolled():
    table = skirmish("""
        phases = [{ id = "move", title = "Move", text = "{units(red)} units move {2D6}" }]
        reminders = [{ title = "Ammo", text = "{tiger.ammo} left", steps = "move" }]
    """)
    assert table.view().panel("step_text") == "2 units move 2D6"
    assert (table.reminders("blue"), table.reminders("red")) == ("Ammo: 7 left", "Ammo: (secret) left")

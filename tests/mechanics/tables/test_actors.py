"""A table can be rolled for one element against another, with the numbers of both."""

from fractions import Fraction

import pytest

from tests.mechanics.formulas.skirmish import ROSTER, numbers, skirmish, told
from tests.scenario_files.writing import problems, text
from tests.support.playing import html

SHOT = """
[[tables]]
id = "shot"
title = "Shot"
dice = "D6"
steps = "move"
actor = "alive"
target = "enemy"
modifiers = [
  { amount = "quality - target.quality", reason = "Quality" },
  { id = "cover", amount = -1, reason = "Cover", when = "target.foot", asked = true },
]
rows = [
  { range = "4 or less", text = "Miss", then = { add = { pins = 1 } } },
  { range = "5+", text = "Hit", then = { each_unit = "target", add = { pins = "actor.quality - 1" } } },
]
"""
NERVE = """
[[tables]]
id = "nerve"
title = "Nerve"
dice = "D6"
actor = "foot"
under = "quality"
rows = [{ range = "pass", text = "Holds" }, { range = "fail", text = "Runs", then = { losses = 1 } }]
"""


def choices(table, name, /, **given):
    offer = table.view().offer("roll_table", **given)
    return [option.value for each in offer.fields if each.name == name for option in each.offered]


def test_the_roll_uses_both_units_numbers_and_changes_the_target():
    table = skirmish(SHOT)
    table.do("roll_table", table="shot", elements=["able"], against="tiger", dice=[3])
    assert told(table)[0] == "Shot, Able against Tiger: Hit. Rolled 3, Quality +2 = 5."
    assert numbers(table, "pins") == {"able": 0, "baker": 0, "tiger": 4, "late": 0}


def test_an_effect_that_picks_no_unit_changes_the_actor():
    table = skirmish(SHOT)
    table.do("roll_table", table="shot", elements=["tiger"], against="able", modifiers=["cover"], dice=[6])
    assert told(table)[0] == "Shot, Tiger against Able: Miss. Rolled 6, Quality −2, Cover −1 = 3."
    assert numbers(table, "pins")["tiger"] == 1


def test_a_ticked_modifier_counts_only_against_the_right_target():
    table = skirmish(SHOT)
    table.do("roll_table", table="shot", elements=["baker"], against="tiger", modifiers=["cover"], dice=[5])
    assert "Hit" in told(table)[0]


def test_only_units_in_play_are_offered_and_a_friend_is_no_target():
    table = skirmish(SHOT)
    assert choices(table, "elements", table="shot") == ["able", "baker", "tiger"]
    assert choices(table, "against", table="shot") == ["tiger", "able", "baker"]
    refusal = table.refusal("roll_table", table="shot", elements=["able"], against="baker")
    assert refusal == "Able cannot roll against Baker. Pick Tiger, say."


def test_a_table_with_nobody_to_roll_against_is_not_offered():
    table = skirmish(SHOT)
    assert "Shot" in html(table)
    table.do("lose_stand", stand="s6")
    assert not table.view().can("roll_table")


def test_the_odds_are_those_of_the_two_units():
    preview = (
        skirmish(SHOT)
        .view()
        .preview("roll_table", {"table": "shot", "elements": ["able"], "against": "tiger"})
    )
    assert {result: share for result, _, _, share in preview["results"]} == {
        "Miss": float(Fraction(2, 6)),
        "Hit": float(Fraction(4, 6)),
    }


def test_each_of_several_actors_rolls_under_its_own_number():
    table = skirmish(NERVE)
    table.do("roll_table", table="nerve", elements=["able", "baker"], dice=[4, 4])
    assert [each["name"] for each in table.state["stands"] if each["lost"]] == ["Baker 2"]


def test_a_hidden_number_of_the_target_is_kept_out_of_the_public_working():
    table = skirmish(SHOT.replace("quality - target.quality", "-target.ammo"))
    table.do("roll_table", table="shot", elements=["able"], against="tiger", dice=[3])
    assert "−7" in str(told(table, "blue"))
    assert "7" not in str(told(table, "red"))


@pytest.mark.parametrize(
    ("declared", "message"),
    [
        (NERVE.replace('actor = "foot"\nunder = "quality"', 'target = "foot"\nunder = 3'), "Add actor = "),
        (SHOT.replace('target = "enemy"\n', ""), 'Give the table target = "enemy"'),
        (
            SHOT + '[[reminders]]\ntext = "T"\nsteps = "move"\nwhen = "actor.pins > 1"',
            "Give the table actor = ",
        ),
        (
            SHOT + '[[events]]\nid = "e"\nlabel = "E"\nstep = "move"\ntable = "shot"',
            "Only the referee can pick",
        ),
        (SHOT.replace("target.quality", "target.qualty"), "Did you mean “quality”?"),
    ],
)
def test_the_check_says_what_to_write(declared, message):
    assert message in str(problems(text(declared + ROSTER)))


def test_a_roll_can_be_mended_to_another_target():
    table = skirmish(SHOT)
    table.do("roll_table", table="shot", elements=["tiger"], against="baker", dice=[6])
    rev = table.head.rev
    table.do("next")
    table.do("amend", of=rev, args={"table": "shot", "elements": ["tiger"], "against": "able"}, accept=True)
    assert numbers(table, "pins") == {"able": 0, "baker": 0, "tiger": 1, "late": 0}  # It is 6 − 2, a miss.

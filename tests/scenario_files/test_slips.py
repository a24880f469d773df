"""The slips that an author makes in a whole game, and what the check says to write instead."""

from pathlib import Path

import pytest

from companion import scenario_files
from tests.scenario_files.writing import problems

SAIL = (Path(__file__).parents[2] / "examples" / "gannet_sound.toml").read_text(encoding="utf-8")
NO_DROP = """
id = "on_foot"
title = "On foot"
extends = "causeway"
drops = [{ id = "drop", remove = true }]
"""


@pytest.mark.parametrize(
    ("right", "wrong", "advice"),
    [
        ("wind == 'Gale'", "Gale", "Write wind == 'Gale'."),
        ("wind == 'Gale'", "wind >= 'Fresh'", "wind == 'Fresh' or wind == 'Gale'."),
        ("add = { masts = 1 }", "masts = 1", "add = { masts = 1 }"),
        ("add = { masts = 1 }", 'counter = "masts"', "add = { masts = 1 }"),
        ("numbers = { guns = 5, hull = 10, crew = 4 }", "guns = 5", "numbers = { guns = 1 }"),
        ('gains = "ablaze"', 'flag = "ablaze"', 'gains = "ablaze"'),
        ("default = 0, most = 3", "start = 0, most = 3", "Did you mean “default”?"),
        ("default = 0, most = 3", "default = 0, max = 3", "Did you mean “most”?"),
        ('label = "Double shot"', 'title = "Double shot"', "Did you mean “label”?"),
        ('"Calm", "Light"', '"Calm", "Calm"', "Give each level its own."),
        ("escort and lost", "escort and sunk", " lost,"),
        ("[wind]", "[[wind]]", "[single brackets]"),
        ('title = "Sail"', 'title = "Sail", panels = ["bands"]', "These need [casualties]"),
    ],
)
def test_one_slip_gives_one_message(right, wrong, advice):
    (problem,) = problems(SAIL.replace(right, wrong, 1))
    assert advice in problem.message


def test_a_variant_that_removes_the_drop_is_told_at_once_what_needs_it():
    (problem,) = problems(NO_DROP)
    assert problem.line == 5
    assert all(each in problem.message for each in ("[[drops]]", "setup “deploy”", "pages “drop”"))


def test_causeway_plays_without_its_drop_once_that_advice_is_followed():
    mended = """
    quick_start = "deploy"
    reminders = [{ title = "Secret", remove = true }]
    pages = [{ id = "drop", remove = true }]
    setup = [
      { id = "companies", remove = true },
      { id = "sticks", remove = true },
      { id = "drop", remove = true },
      { id = "deploy", panels = ["checklist"] },
    ]
    """
    assert scenario_files.playtest(scenario_files.parse(NO_DROP + mended)) == []

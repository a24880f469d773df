"""Variants of Causeway that drop other companies, or drop them in another way."""

import pytest

from companion import scenario_files
from companion.scenario_files.problems import BadScenario
from tests.scenarios.causeway.positions import before_the_drop, drop_dice, elements, jump, screen, strength
from tests.support.playing import printed
from tests.support.table import Table

HEAD = 'id = "ours"\ntitle = "Ours"\nextends = "causeway"\n'
GONE = "".join(f'[[roster.elements]]\nid = "{id}"\nremove = true\n' for id in ("dog", "easy", "fox"))
DROP = '[[drops]]\nid = "drop"\n'


def company(name, stands, traits='traits = "paratroops"'):
    keys = f'id = "{name.lower()}"\nname = "{name}"\nside = "us"\nstands = {stands}'
    return f"[[roster.elements]]\n{keys}\n{traits}\n"


def variant(changes):
    return before_the_drop(Table(scenario_files.parse(HEAD + changes)))


def test_every_company_can_scatter():
    companies = company("Red", 8) + company("Green", 3)
    table = variant(GONE + companies + DROP + "intact = { count = 0 }\nsticks = 4")
    table.press(dice=drop_dice(sticks=7))
    sizes = [len(each["stands"]) for each in elements(table, "us").values()]
    assert sizes == [2, 2, 2, 2, 1, 1, 1]
    table.press()
    assert "west of town" not in screen(table) + printed(table, "dispersal", "a4")


def test_the_intact_company_can_start_elsewhere():
    table = variant(
        GONE + company("Red", 8) + company("Green", 6) + DROP + 'intact.where = "on the airfield"'
    )
    table.press(dice=drop_dice(sticks=6))
    table.press()
    assert strength(table, "Red") == (8, 0)
    for shown in (screen(table), printed(table, "dispersal", "a4")):
        assert "on the airfield" in shown and "west of town" not in shown


def test_other_companies_are_not_sent_to_easy_companys_woods():
    table = variant(GONE + company("Red", 8) + company("Green", 6))
    table.press(dice=drop_dice(sticks=6))
    table.press()
    assert "west of town" not in screen(table) + printed(table, "dispersal", "a4")


def test_a_second_wave_can_follow_in_play():
    wave = 'id = "late"\nside = "us"\nstep = "us_start"\nwhen = "turn >= 4"\nelements = "red"\npoints = 20'
    table = variant(f"{company('Red', 5)}[[drops]]\n{wave}")
    table.press(dice=drop_dice())
    assert "Red" not in elements(table)
    jump(table, 4, "us_start").press(dice=[19])
    assert strength(table, "Point 19") == (5, 0) and elements(table)["Point 19"]["paratroops"]


@pytest.mark.parametrize(
    ("changes", "told"),
    [
        (GONE, 'Nobody jumps in it. Give traits = ["paratroops"] to the “us” elements that jump'),
        (GONE + company("Red", 8, traits=""), 'Give traits = ["paratroops"]'),
        (GONE + company("Red", 8), "Nobody scatters, because “Red” would land intact."),
        ('[own]\ndrop_points = "lots"', "points: Give a whole number from 2 to 100."),
    ],
    ids=["no companies", "no trait", "one company", "a figure of 0.1.0"],
)
def test_a_drop_that_cannot_work_does_not_pass_the_check(changes, told):
    with pytest.raises(BadScenario) as refused:
        scenario_files.parse(HEAD + changes)
    assert told in str(refused.value)

"""A roster reads the same however its columns are laid out."""

import tomllib

import pytest

from companion.editor.outline import Outline
from companion.editor.pasting import inserting
from companion.editor.pasting.rosters import read
from companion.engine.errors import Refused

SIDES = {"red": "Red Army", "blue": "Blue"}
ELEMENTS = [
    {
        "name": "A Coy",
        "side": "red",
        "stands": [{"name": "Rifle", "count": 6}, {"name": "Mortar", "count": 1}],
    },
    {"name": "Guard", "side": "blue", "stands": [{"name": "Pike", "count": 4}]},
]


@pytest.mark.parametrize(
    "text",
    [
        "Side\tUnit\tStand\tCount\nred\tA Coy\tRifle\t6\nred\tA Coy\tMortar\t1\nblue\tGuard\tPike\t4",
        "Forces;;;\n\nQty;Unit name;Type;ARMY\n6.0;A Coy;Rifle;Red Army\n;;Mortar;\n4;Guard;Pike;BLUE",
        "Nation\tRegiment\tTroops\tBases\nred\tA Coy\tRifle\t6\n\t\tMortar\t1\nblue\tGuard\tPike\t4",
        "Red Army,A Coy,Rifle,6\n,,Mortar,1\nBlue,Guard,Pike,4\nTotal,,,11",
        "Red Army\nUnit\tStands\nA Coy\t6 x Rifle\n\tMortar\nBlue\nUnit\tStands\nGuard\tPike ×4",
        "Forces\nRed\nA Coy\nA Coy\tRifle\t6\n\tMortar\t1\nBlue\nGuard\tPike\t4",
    ],
)
def test_every_layout_reads_the_same(text):
    assert read(text, SIDES) == (ELEMENTS, [])


def test_units_with_only_a_number_and_a_column_that_is_not_used():
    assert read("Unit,Stands,Points\nGuard,3,40\nBaggage,,5", SIDES, "blue") == (
        [
            {"name": "Guard", "side": "blue", "stands": [{"name": "Guard", "count": 3}]},
            {"name": "Baggage", "side": "blue", "stands": [{"name": "Baggage", "count": 1}]},
        ],
        ["Points"],
    )


def test_points_are_not_taken_for_stands():
    elements, left_out = read("Unit\tPoints\nTiger\t85", SIDES, "blue")
    assert (elements[0]["stands"], left_out) == ([{"name": "Tiger", "count": 1}], ["Points"])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Unit\tCount\nGuard\t4", "Whose units"),
        (
            "Side\tUnit\nGreen\tGuard",
            "Line 2: this scenario has no side called “Green”. Its sides are Red Army",
        ),
        ("Side\tUnit\tCount\nblue\tGuard\t2.5", "Line 2: “2.5” is not a number of stands"),
        ("Side\tUnit\tCount\nblue\tGuard\t0", "Line 2: “0” is not a number of stands"),
        ("Side\tUnit\nblue\t02-Jan", "Line 2: “02-Jan” looks like a date"),
        ("blue\tGuard\t4\t40", "which column is which"),
        ("Blue\nUnit\tCount\nMilitia\t4\nMilitia\t4", "Line 4: “Militia” is there already"),
        ("Side\tUnit", "only headings"),
    ],
)
def test_an_ambiguous_roster_is_refused(text, message):
    with pytest.raises(Refused) as refused:
        read(text, SIDES)
    assert message in refused.value.message


def test_a_unit_replaces_only_its_namesake_on_its_own_side():
    text = """sides = [{ id = "red" }, { id = "blue" }]
[[roster.elements]]
id = "guard"
name = "Guard"
side = "red"
traits = ["elite"]
stands = 9
"""
    outline = Outline.of(tomllib.loads(text))
    pasted = inserting.roster(text, outline, "blue\tGuard\tPike\t4\nred\tGuard\tBow\t2")
    assert tomllib.loads(pasted.text)["roster"]["elements"] == [
        {
            "id": "guard",
            "name": "Guard",
            "side": "red",
            "traits": ["elite"],
            "stands": [{"name": "Bow", "count": 2}],
        },
        {"id": "guard_2", "name": "Guard", "side": "blue", "stands": [{"name": "Pike", "count": 4}]},
    ]

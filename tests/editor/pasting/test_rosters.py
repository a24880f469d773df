"""A roster reads the same from a spreadsheet, an army builder or a typed list."""

import pytest

from tests.web.clients import error, ok

COMPANIES = [("A Coy", {"Rifle": 6, "Mortar": 1}), ("B Coy", {"Pike": 4})]
PATROL = [("Captain", {"Captain": 1}), ("Rifle Squad", {"Sergeant": 1, "Rifleman": 9})]


def alone(*names):
    return [(name, {name: 1}) for name in names]


@pytest.fixture
def read(post):
    def read(text, doubted=()):
        roster = ok(post("roster", text)).json
        assert [each["line"] for each in roster["doubts"]] == list(doubted), roster["doubts"]
        return [
            (unit["name"], {each["name"]: each["count"] for each in unit["stands"]})
            for unit in roster["units"]
        ]

    return read


@pytest.mark.parametrize(
    "text",
    [
        "Side\tUnit\tStand\tCount\nred\tA Coy\tRifle\t6\nred\tA Coy\tMortar\t1\nblue\tB Coy\tPike\t4",
        "Forces;;;\n\nQty;Unit name;Type;ARMY\n6.0;A Coy;Rifle;Red Army\n;;Mortar;\n4;B Coy;Pike;BLUE",
        "Side   Unit    Stand    Count\nRed    A Coy   Rifle    6\n               Mortar   1\n"
        "Blue   B Coy   Pike     4",
        "Side,Unit,Stand,Count\nRed,<b>A Coy</b>,Rifle,6\nRED.,a coy,Mortar,1\nBlue,B Coy,Pike,4",
        "A Coy,Rifle,6\n,Mortar,1\nB Coy,Pike,4\nTotal,,11",
        "Unit\tStands\nA Coy\t6 x Rifle\n\tMortar\nUnit\tStands\nB Coy\tPike ×4",
        "Unit,Stand,Count,Points\nA Coy,Rifle,6,60\nB Coy,Pike,4,30\nA Coy,Mortar,1,20\nSubtotal,,11,110",
        "Unit,Stand,Count\nINFANTRY,,\nA Coy,,\n,Rifle,6\n,Mortar,1\nReserves:,,\nB Coy,Pike,4",
        "| Unit | Stands |\n|---|---|\n| **A Coy** | 6x Rifle, Mortar |\n"
        "| B Coy | Pike (4) |\n| **Total** | 11 |",
        "A Coy\n6x Rifle\n1x Mortar\nB Coy\n4 × Pike",
        "A Coy: 6 Rifle and 1 Mortar\nB Coy: 4x Pike",
        "1st Battalion\n  A Coy\n    6 Rifle\n    Mortar\n  B Coy\n    Pike x4",
        "- A Coy\n  - 6x Rifle\n  - Mortar\n- B Coy\n  - 4xPike\nTotal: 11",
    ],
)
def test_every_layout_reads_the_same(read, text):
    assert read(text) == COMPANIES


@pytest.mark.parametrize(
    "text",
    [
        "River Guard (140 Points)\n\nCHARACTERS\n\nCaptain (40 Points)\n  • 1x Sabre\n\nBATTLELINE\n\n"
        "Rifle Squad (100 Points)\n  • 1x Sergeant\n     ◦ 1x Pistol\n  • 9x Rifleman\n     ◦ 9x Rifle\n",
        "++ Patrol (Militia) [7 PL, 140pts] ++\n\n+ HQ +\n\nCaptain [3 PL, 40pts]: Sabre\n\n+ Troops +\n\n"
        "Rifle Squad [4 PL, 100pts]\n. 9x Rifleman: 9x Rifle\n. Sergeant: Pistol\n",
        "Mine (140 Points)\nMilitia\nStrike Force (1,000 Points)\n\nCHARACTERS\n\nCaptain (40 points)\n"
        "  • Warlord\n  • 2x Pistol\n    1x Sabre\n\nOTHER DATASHEETS\n\nRifle Squad (100 points)\n"
        "  • 1x Sergeant\n    • 1x Pistol\n      1x Sword\n  • 9x Rifleman\n    • 9x Rifle\n\n"
        "Exported with App Version: v1.2 (3), Data Version: v4",
        "+++ Club list [140pts] +++\n+ Configuration +\nBattle Size: Patrol\n+ HQ [40pts] +\n"
        "Captain [40pts]: Sabre, Pistol\n. Categories: HQ, Infantry\n+ Troops +\nRifle Squad [100pts]\n"
        ". 9x Rifleman [81pts]\n. Sergeant\n. . Pistol\n++ Total: [140pts] ++\nCreated with BattleScribe",
        "Guard [140pts]\n## Leaders [40pts]\nChar1: 1x Captain (40 pts): Sabre\n## Line [100pts]\n"
        "10x Rifle Squad (100 pts)\n• 9x Rifleman: 9 with Rifle\n• 1x Sergeant: Pistol",
    ],
)
def test_an_army_builders_list_gives_its_units_and_models(read, text):
    assert read(text) == PATROL


@pytest.mark.parametrize(
    ("text", "units"),
    [
        ("Tank\nTank\nTank\nRifle squad\n", alone("Tank", "Tank", "Tank", "Rifle squad")),
        ("Side,Unit,Stand\nRed,,Gun\nRed,,Tank\nRed,Cart,\nBlue,,Pike", alone("Gun", "Tank", "Cart", "Pike")),
        ("Unit\tPoints\nTiger\t85\nTiger\t85", alone("Tiger", "Tiger")),
        ("Unit,Type,Bases\nLine,Foot,4\nLine,Foot,6", [("Line", {"Foot": 4}), ("Line", {"Foot": 6})]),
        (
            "#\tUnit\tType\n1\t1st Foot\tInfantry\n2\t2nd Foot\tInfantry\n3\tGuns\tArtillery\n",
            [("1st Foot", {"Infantry": 1}), ("2nd Foot", {"Infantry": 1}), ("Guns", {"Artillery": 1})],
        ),
        ("No.,Unit,Figures\n1,Guard,12\n2,Line,24", [("Guard", {"Guard": 12}), ("Line", {"Line": 24})]),
        *(
            (f"1{gap}1st Foot\n2{gap}2nd Foot\n3{gap}Guns", alone("1st Foot", "2nd Foot", "Guns"))
            for gap in ("\t", ". ", " ")
        ),
        ("1 Platoon\n2 Platoon\nPak 40\n4x4 Truck", alone("1 Platoon", "2 Platoon", "Pak 40", "4x4 Truck")),
        *(
            (text, [("Rifle", {"Rifle": 6}), ("Mortar", {"Mortar": 2})])
            for text in (
                "6x Rifle\nMortar x2\n",
                "6 × Rifle\nMortar (2)",
                "Rifle - 6 stands\nMortar: 2",
                "6x Rifle, 2x Mortar",
            )
        ),
        ("Infantry:\nRifles\nARMOUR\nTiger\nHQ\nTotal: 3 units", alone("Rifles", "Tiger", "HQ")),
        ("Army: Ours\nHQ\nCaptain (40 pts)\nTroops\nGun (90 pts)", alone("Captain", "Gun")),
        ("Tiger - 200 pts\nRifles - 100 pts\nGun - 50 pts\nTotal - 350 pts", alone("Tiger", "Rifles", "Gun")),
    ],
)
def test_names_are_told_from_counts_numbers_and_headings(read, text, units):
    assert read(text) == units


@pytest.mark.parametrize(
    ("text", "line", "units"),
    [
        ("Unit\tCount\n1st Brigade\t\nRifles\t1\nSMG\t1", 2, alone("Rifles", "SMG")),
        ("#,Unit\n4,Rifle\n2,Gun", 1, [("Rifle", {"Rifle": 4}), ("Gun", {"Gun": 2})]),
        ("1 Guards\n2 Hussars", 1, alone("Guards", "Hussars")),
        ("Unit,Rifle,Mortar,Pike,Points\nA Coy,6,1,,80\nB Coy,0,,4,30", 1, COMPANIES),
        ("Ours (500 pts)\nTank (90 pts)\nGun (40 pts)", 1, alone("Ours", "Tank", "Gun")),
        ("Unit,Type\n3x Tank,Tank", 2, alone("Tank")),
        ("Tank (90 pts)\n• 2x Gun", 1, alone("Tank")),
        ("Unit\tCount\nGuard\t2.5", 2, alone("Guard")),
        ("Unit\tCount\nGuard\t101", 2, [("Guard", {"Guard": 101})]),
        ("Unit\tCount\n02-Jan\t1", 2, alone("1-2")),
    ],
)
def test_a_doubtful_line_is_marked_and_has_its_best_reading(read, text, line, units):
    assert read(text, [line]) == units


def test_sides_and_notes_are_given_and_so_are_the_lines_left_out(post):
    roster = ok(post("roster", "Ours\nSide,Unit,Quality\nRed,Guard,Elite\n,Line,\nTotal,2,")).json
    assert [(unit["side"], unit.get("note")) for unit in roster["units"]] == [("Red", "Elite"), ("Red", None)]
    assert [(each["line"], each["text"]) for each in roster["left_out"]] == [(1, "Ours"), (5, "Total, 2")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            '<?xml version="1.0"?>\n<roster name="River Guard">\n<selection name="Rifle Squad" number="10"/>',
            "XML",
        ),
        ('<roster name="River Guard">\n</roster>', "XML"),
        ('{\n  "roster": {"name": "River Guard"}}', "JSON"),
        ("<!DOCTYPE html>\n<h1>River Guard</h1>", "HTML"),
        ("Side\tUnit", "only headings"),
    ],
)
def test_what_is_no_roster_is_refused(post, text, message):
    assert message in error(post("roster", text), 422)["message"]


@pytest.mark.parametrize(
    ("text", "units", "doubted"),
    [
        (
            "1. Kompanie\n  6 Rifle\nPage 3 of 7\n  81 mm mortar\n5. Light Horse\n  4 Lancers\n- 4 -",
            [("1. Kompanie", {"Rifle": 6, "81 mm mortar": 1}), ("5. Light Horse", {"Lancers": 4})],
            [],
        ),
        ("1. A Coy\n  6x Rifle\n  Mortar\n2. B Coy\n  4x Pike", COMPANIES, []),
        ("A Coy: 6 Rifle, 1 Mortar\nB Coy: 4 Pike", COMPANIES, []),
        ("A Coy\n  1st Platoon\n    6 x Rifle\n  1 x Mortar\nB Coy\n  4x Pike", COMPANIES, [2]),
        ("A Coy\n  6x Rifle\n  Mortar\nB Coy\n  4x Pike\nAll veteran", COMPANIES + alone("All veteran"), [6]),
        (
            "Unit Stands Quality\n1 Para 9 Elite\nGuns 2",
            [("1 Para", {"1 Para": 9}), ("Guns", {"Guns": 2})],
            [1],
        ),
    ],
)
def test_a_handouts_order_of_battle_loses_no_number_and_gains_no_unit_unasked(read, text, units, doubted):
    assert read(text, doubted) == units


def test_a_nation_on_a_line_of_its_own_is_a_side(post):
    roster = ok(post("roster", "Americans\nA Coy\n  6x Rifle\nAxis forces\n  B Coy\n    4x Pike")).json
    assert [(e["side"], e["name"]) for e in roster["units"]] == [
        ("Americans", "A Coy"),
        ("Axis forces", "B Coy"),
    ]

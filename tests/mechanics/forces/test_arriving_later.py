"""Calls, delays and ways in, which any arrival can have."""

import re
from pathlib import Path

import pytest

from companion import scenario_files
from tests.scenario_files.writing import problems, scenario, text
from tests.support.playing import choices, html, jump
from tests.support.table import Table

MANUAL = Path(__file__).parents[3] / "docs" / "parts" / "arrivals.md"
(EXAMPLE,) = re.findall(r"```toml\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
ARMY = """
[roster]
numbers = [{ id = "quality", label = "Quality", default = 0 }]
elements = [
  { id = "a", name = "Tanks", side = "red", reinforcement = true, numbers = { quality = 2 } },
  { id = "b", name = "Guns", side = "red", reinforcement = true },
]
[[arrivals]]
id = "help"
label = "help"
step = "move"
"""
CALL = 'who = "red"\ncall = true\nside = "red"\n'


def coming(keys):
    table = Table(scenario(ARMY + keys))
    table.go_to(1, "move")
    return table


def arrived(table):
    return {each["name"]: each["arrived"] for each in table.state["elements"] if each["arrived"]}


def seen_by(table, seat):
    table.seat = seat
    seen = str([table.lines(seat=seat), table.view().blocks(), html(table), html(table, "forces")])
    table.seat = "referee"
    return seen


def test_the_manuals_example():
    assert scenario_files.playtest(scenario(EXAMPLE)) == []
    table = Table(scenario(EXAMPLE))
    table.go_to(1, "move")
    assert table.view().panel("arrivals")[0]["chance"] == "33%"
    table.do("call_guns", by="blue", element="horse", dice=[2])
    jump(table, 2, "move").do("reinforce", entry="Ford", dice=[6])
    assert "Hussars comes on by the ford" in seen_by(table, "blue")
    assert "on its way" in table.refusal("call_guns", element="horse")
    table.do("call_guns", dice=[4])
    assert arrived(table) == {"Hussars": 2}
    table.do("next")
    assert arrived(table) == {"Hussars": 2, "Horse battery": 2}
    assert "on the ridge" in table.reminders()


def test_a_call_is_its_sides_own_and_is_made_once_a_turn_in_order():
    table = coming(CALL + 'needs = 4\norder = ["b"]')
    assert "call_help" in table.offered("red") and "call_help" not in table.offered("blue")
    assert choices(table, "call_help", "element") == ["Guns"]
    table.press(dice=[3])
    assert "one call a turn" in table.refusal("call_help")
    table.do("correct", what="call:help", called=False)
    table.press(dice=[4])
    assert arrived(table) == {"Guns": 1}


def test_a_rolled_delay_is_secret_until_it_ends_and_can_be_corrected():
    table = coming(CALL + 'delay = "D3"')
    table.press(dice=[3])
    assert "Tanks comes on in turn 4" in seen_by(table, "red")
    assert "Tanks" not in seen_by(table, "blue")
    table.do("correct", what="road:a", turn=2)
    table.go_to(2, "move")
    assert arrived(table) == {"Tanks": 2}
    assert "Tanks" in seen_by(table, "blue")


def test_mending_a_call_changes_who_enters_later():
    table = coming(CALL + 'enters_in = "fire"')
    call = table.press()
    table.do("next")
    table.do("amend", of=call["rev"], args={"element": "b"}, accept=True)
    assert arrived(table) == {"Guns": 1}


def test_each_unit_can_need_its_own_roll():
    table = coming('who = "red"\neach = true\nneeds = "5 - quality"')
    assert [each["needs"] for each in table.view().panel("arrivals")[0]["units"]] == ["3+ on D6", "5+ on D6"]
    table.press(dice=[3, 4])
    assert arrived(table) == {"Tanks": 1}


def test_a_table_by_turn_gives_the_roll_and_another_the_way_in():
    table = coming(
        """who = "red"
        up_to = "chances"
        entry_table = "roads"
        [[tables]]
        id = "chances"
        title = "Chances"
        rows = [
          { range = 1, text = "No", gives = { most = 0 } },
          { range = "2+", text = "Even", gives = { most = 3 } },
        ]
        [[tables]]
        id = "roads"
        title = "Roads"
        dice = "D6"
        rows = [{ range = "1-3", text = "North road" }, { range = "4-6", text = "South road" }]
        """
    )
    assert "reinforce" not in table.offered()
    jump(table, 2, "move").press(dice=[3, 4])
    assert table.lines()[-1]["text"] == "Tanks and Guns come on (South road)."


def test_whole_elements_can_come_one_by_one():
    table = coming('elements = ["a", "b"]\neach_turn = 1')
    table.do("bring_on", stand="b")
    assert arrived(table) == {"Guns": 1} and "bring_on" not in table.offered()


def test_a_file_can_place_the_panel_by_its_older_name():
    written = text(ARMY + 'who = "red"').replace('title = "Move"', 'title = "Move"\npanels = ["reinforcing"]')
    assert scenario_files.parse(written).steps["move"].panels == ["arrivals"]


@pytest.mark.parametrize(
    ("keys", "told"),
    [
        ("", "Say who comes"),
        ('who = "red"\nneeds = 4\nup_to = 2', "`needs` or `up_to`, not both"),
        ('who = "red"\norder = ["a"]', "Add call = true"),
        ('who = "red"\ncall = true', "which `side` calls"),
        ('who = "red"\nneeds = 7', "D6 cannot roll that"),
        ('who = "rde"', "nothing called “rde”"),
        ('who = "red"\nreminder = "Run"', "`remind_in`"),
    ],
)
def test_the_check_says_what_to_write(keys, told):
    (problem,) = problems(text(ARMY + keys))
    assert told in problem.message

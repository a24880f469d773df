"""Values between braces, in every kind of text that takes them."""

import re

import pytest

from companion import scenario_files
from tests.scenario_files.writing import problems, scenario, text, the_problem
from tests.support.playing import html
from tests.support.table import Table

ALARM = 'counters = [{ id = "alarm", label = "Alarm", default = 7 }]'
EVERYWHERE = """
briefings = [{ title = "Orders", text = "briefing {alarm} by {last_turn}" }]
reference = [{ title = "Notes", lines = ["reference {alarm}"] }]
pages = [{ id = "own", title = "Own", text = "page {alarm}" }]
cups = [{ id = "bag", label = "B", text = "cup {alarm}", steps = "move", kinds = [{ id = "a", name = "A" }] }]
levers = [{ id = "help", label = "Help", side = "red", text = "lever {alarm}", then = { counter = "alarm" } }]
groups = [{ id = "all", steps = "move", text = "group {alarm}" }]
casualties = { steps = "move", text = "casualties {alarm}", bands = [{ percent = 50, modifier = -1 }] }
arrivals = [{ id = "late", label = "L", elements = "c", step = "move", needs = 4, text = "arrival {alarm}" }]
roster.elements = [
  { id = "a", name = "A", side = "red", stands = 4 },
  { id = "b", name = "B", side = "blue", stands = 2 },
  { id = "c", name = "C", side = "blue" },
]
"""
DROP = """
[[drops]]
id = "jump"
side = "red"
step = "move"
sticks = 2
scatter = { distance = "D6" }
text = "drop {alarm}"
notes = ["note {alarm}"]
grounds = [{ id = "open", label = "Open" }, { id = "wood", label = "Wood", text = "ground {alarm}" }]

[[score.questions]]
id = "who"
label = "Who?"
text = "question {alarm}"
answers = [{ id = "a", label = "A" }, { id = "b", label = "B" }]
"""


@pytest.fixture
def table():
    table = Table(scenario(DROP, ALARM + EVERYWHERE))
    table.go_to(1, "move")
    return table


def test_every_note_on_screen_shows_the_value(table):
    pages = ["", "briefings", "tables", *(f"page-{each['id']}" for each in table.scenario.data["pages"])]
    shown = html(table)
    table.do("disperse")
    table.do("come_down", unit=table.state["drops"]["jump"]["sticks"][0]["stands"][0]["id"], ground="wood")
    shown += "".join(html(table, page) for page in (*pages, "log"))
    assert "{alarm}" not in shown
    assert set(re.findall(r"(\w+) 7\b", shown)) >= set(re.findall(r"(\w+) \{alarm", EVERYWHERE + DROP)) - {
        "note"
    }


def test_paper_has_words_for_what_can_change_and_figures_for_what_cannot(table):
    sheets = "".join(repr(table.view("red").sheet(name)) for name in table.view("red").sheets())
    assert "{alarm}" not in sheets
    assert all(each in sheets for each in ("briefing Alarm by 4", "reference Alarm", "note Alarm"))


def test_a_briefing_keeps_a_secret_value_from_the_other_side():
    hidden = ALARM.replace("default", 'audience = "blue", default')
    table = Table(scenario(top=hidden + '\nbriefings = [{ title = "All", text = "At {alarm}" }]'))
    read = [table.view(seat).panel("briefings")[0]["sections"][0]["lines"] for seat in ("blue", "red")]
    assert read == [["At 7"], ["At (secret)"]]


@pytest.mark.parametrize(
    ("written", "advice"),
    [
        ("{alram}", "Did you mean “alarm”?"),
        ("{speed + 2}", "nothing called “speed”"),
        ("{ceil(alarm / 2}", "do not pair up"),
        ("{alarm + 2 hexes", "is not closed"),
        ("{step_side + 1}", "is a choice"),
    ],
)
def test_the_check_finds_a_slip_between_braces(written, advice):
    assert advice in the_problem(
        text(f'[[briefings]]\ntitle = "Orders"\ntext = "Go {written}" # here', ALARM)
    )


def test_the_check_refuses_a_formula_where_braces_are_not_filled_in():
    (problem,) = problems(text(top=ALARM.replace('"Alarm"', '"Alarm of {turn}"')))
    assert "not filled in here" in problem.message


@pytest.mark.parametrize("written", ["{see the map}", "{sic}", "{north/south}", "{1}", "a { alone"])
def test_ordinary_words_between_braces_pass_and_stay(written):
    table = Table(scenario(top=f'{ALARM}\npages = [{{ id = "own", title = "Own", text = "{written}" }}]'))
    assert written in html(table, "page-own")


def test_a_stored_game_with_a_slip_between_braces_still_opens():
    data = scenario(top=ALARM).data
    data["phases"][0]["text"] = "At {alram}"
    assert "At {alram}" in html(Table(scenario_files.from_data(data)))

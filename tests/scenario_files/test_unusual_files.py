"""A file that passes the check plays and opens again, even if it is unlike any built-in scenario."""

import json
import re

import pytest

from companion import scenario_files
from companion.engine.errors import Refused
from tests.scenario_files.writing import problems, scenario, text, the_problem
from tests.scenario_files.writing import table as table_of
from tests.support.playing import html
from tests.support.table import Table

RAIN = 'flags = [{ id = "rain", label = "Rain" }]\n'
SETUP = """setup = [
  { id = "map", title = "Map" },
  { id = "mud", title = "Mud", when = { flag = "rain" } },
  { id = "deploy", title = "Deploy" },
]
"""


def test_the_verdict_is_never_passed_over():
    table = Table(scenario(top=RAIN + 'verdict = { when = { flag = "rain" } }'))
    table.go_to(4, "fire")
    table.press()
    assert table.state["step"] == "verdict"


def test_a_steps_condition_is_about_its_own_side():
    steps = """setup = [
      { id = "first", title = "First", side = "red", when = { side = "blue" } },
      { id = "second", title = "Second", side = "blue", when = { side = "blue" } },
    ]"""
    assert Table(scenario(top=steps)).state["step"] == "second"


def test_a_quick_start_to_a_step_that_is_passed_over_stops_at_the_next():
    table = Table(scenario(top=RAIN + SETUP + 'quick_start = "mud"'))
    table.do("quick_start")
    assert (table.state["turn"], table.state["step"]) == (0, "deploy")


def test_plotting_is_no_way_past_a_roll_that_is_due():
    table = Table(
        scenario(
            top="""secrets = [{ id = "plan", label = "Plan", step = "move" }]
            events = [{ id = "dawn", label = "Dawn breaks", step = "move" }]"""
        )
    )
    assert table.refusal("plot") == "This step comes first: Dawn breaks."
    table.press()
    table.do("plot", plan="Left flank")
    assert table.state["step"] == "fire"


def test_with_no_referee_every_side_that_has_a_step_needs_a_seat():
    written = text('[[phases]]\nid = "raid"\ntitle = "Raid"\nside = "grey"').replace(
        "sides = [",
        """seats = [{ id = "red", name = "Red", side = "red" }, { id = "blue", name = "Blue", side = "blue" }]
        sides = [{ id = "grey", name = "Grey" }, """,
    )
    with pytest.raises(Refused, match="without a referee"):
        Table(scenario_files.parse(written), starter="red")


def test_a_tally_cannot_start_above_its_most():
    ledger = """[ledger]
    step = "fire"
    bands = [{ text = "Draw" }]
    tallies = [{ id = "ships", label = "Ships", side = "red", start = 120 }] # here"""
    assert the_problem(text(ledger)) == "It is above `most`, which is 99. Raise `most`."


def test_an_option_that_sizes_an_element_is_given_at_the_start():
    roster = '[roster]\nelements = [{ id = "guns", name = "Guns", side = "red", size = "guns" }] # here'
    option = 'options = [{ id = "guns", label = "Guns", default = 3 }]'
    assert "at_start = true" in the_problem(text(roster, option))


def test_a_counters_values_are_told_in_words():
    cup = """[[cups]]
    id = "deck"
    label = "Deck"
    values = [{ id = "ace", label = "Ace" }, { id = "by", label = "By", choices = ["A", "B"], default = [] }]
    kinds = [{ id = "card", name = "Card", values = { ace = true, by = ["A", "B"] } }]"""
    row = Table(scenario(cup)).do("draw_from_cup", cup="deck")
    assert row["entries"][0]["text"] == "Deck: Card (Ace, By A and B)."


def test_the_roster_is_edited_in_the_players_own_words():
    table = Table(
        scenario(
            """[roster]
            stand = "company"
            plural = "companies"
            elements = [{ id = "first", name = "First", side = "red" }]"""
        )
    )
    assert table.view().offer("add_stands").label == "Add the companies"
    row = table.do("add_element", name="Second", stands=2)
    assert row["entries"][0]["text"] == "New element: Second, 2 companies."


NEARLY_TOO_MANY = [{"id": f"p{number}", "title": "Page"} for number in range(200)]


@pytest.mark.parametrize(
    "top",
    [
        f"pages = {json.dumps(NEARLY_TOO_MANY).replace(':', ' =')}\nscore = {{}}",  # This adds a page.
        f"own = {'{ a.b.c.d = ' * 10}1{' }' * 10}",
    ],
    ids=["pages", "nesting"],
)
def test_a_file_is_refused_if_a_game_could_not_keep_its_copy(top):
    with pytest.raises(scenario_files.BadScenario, match=r"the limit is 200|nested"):
        scenario(top=top)


def test_a_d10_can_be_read_from_0():
    rows = ["0", "1-8", "9"]
    assert 'dice = "D10 0-9"' in problems(text(table_of(rows, "D10")))[0].message
    table = Table(scenario(table_of(rows, "d10 (0–9)")))
    odds = table.view().preview("roll_table", {"table": "morale"})["results"]
    assert [(result, chance) for result, _, chance, _ in odds] == [
        ("Row 1", "10%"),
        ("Row 2", "80%"),
        ("Row 3", "10%"),
    ]
    told = [table.do("roll_table", table="morale", dice=[face])["entries"][0]["text"] for face in (10, 9)]
    assert told == ["Morale: Row 1. Rolled 0.", "Morale: Row 3."]
    assert scenario_files.from_data(table.scenario.data).data["tables"][0]["dice"] == "D10 0-9"


def test_a_table_that_lists_no_modifiers_takes_a_free_one():
    table = Table(scenario(table_of(["1-5", "6"])))
    row = table.do("roll_table", table="morale", other=2, dice=[4])
    assert row["entries"][0]["text"] == "Morale: Row 2. Rolled 4, Modifier +2 = 6."
    assert not table.view().panel("rolls:all")[0]["asks"]


def test_meanings_are_listed_as_they_come_up_in_the_table():
    table = Table(scenario(table_of(["1-5", "6"], more='meanings = { "Row 2" = "Rout", "Row 1" = "Hold" }')))
    assert table.view().panel("tables")[0]["text"] == "Row 1: Hold. Row 2: Rout."


def test_single_brackets_on_a_lists_first_heading_are_told_there():
    written = text().replace("[[phases]]", "[phases] # here", 1)
    assert the_problem(written) == "Each heading of a list has two brackets: [[phases]]."


def test_marked_turns_may_run_past_the_end_but_not_start_there():
    night = 'marked_turns = [{ id = "night", label = "Night", turns = "%s" }] # here'
    assert the_problem(text(top=night % "1, 6-7")) == "There is no turn 6: the last is 4. Take it out."
    assert Table(scenario(top=night % "3+")).view().panel("track")["key"] == ["Night: turns 3–4."]


def test_a_table_that_python_rules_read_cannot_be_removed():
    variant = 'id = "x"\ntitle = "X"\nextends = "airborne"\n[[tables]] # here\nid = "combat"\nremove = true'
    assert the_problem(variant).endswith("need the table “combat”. It can be changed, but not removed.")


def test_a_stand_is_coloured_by_the_place_of_its_status():
    statuses = ", ".join(
        f'{{ id = "{id}", label = "{id}" }}' for id in ("fresh", "pinned", "shaken", "routed")
    )
    elements = '[{ id = "foot", name = "Foot", side = "red", stands = 4 }]'
    table = Table(scenario(f"[roster]\nstatuses = [{statuses}]\nelements = {elements}"))
    for stand, status in zip(table.state["stands"][1:], ("pinned", "shaken", "routed"), strict=True):
        table.do("set_status", stand=stand["id"], status=status)
    assert re.findall(r'"stand is-(\w+)', html(table, "forces")) == ["good", "warn", "worse", "worse"]

"""The check lists all of a file's problems at once, and none that only follows from another."""

import pytest

from companion import scenario_files
from tests.scenario_files.writing import problems, table, text, the_problem

CAUSEWAY = 'id = "mine"\ntitle = "Mine"\nextends = "causeway"\n'


def told(written):
    """Return each problem's message, having checked that the problems are on exactly the marked lines."""
    found = problems(written)
    marked = [number for number, line in enumerate(written.split("\n"), 1) if "# here" in line]
    assert [each.line for each in found] == marked, found
    return [each.message for each in found]


def test_mistakes_of_every_kind_are_told_together():
    more = """
    [[counters]]
    id = "alarm"
    lable = "Alarm" # here
    most = 5
    default = 6 # here
    [[reminders]]
    text = "Mind"
    steps = "fyre" # here
    [[events]]
    id = "e"
    label = "E"
    step = "move"
    when = "alram > 2" # here
    then = { counter = "alarm" }
    """
    fixes = ["No row covers 3–4", "“label”?", "from 0 to 5", "“fire”?", "“alarm”?"]
    for fix, message in zip(fixes, told(text(table(["1-2", "5-6!"]) + more)), strict=True):
        assert fix in message


def test_a_variants_mistakes_are_told_together():
    written = """
    id = "causeway" # here
    titel = "Mine" # here
    extend = "causeway" # here
    [own]
    rubbl = 6 # here
    us_order = ["us_rekon"] # here
    [[phases]]
    id = "rally"
    title = "Rally"
    side = "usa" # here
    [[tables]]
    id = "dispersl" # here
    dice = "D6"
    """
    fixes = [
        'id = "our_causeway"',
        "“title”?",
        "“extends”?",
        "“rubble”?",
        "“us_recon”?",
        "“us”?",
        "“dispersal”?",
    ]
    for fix, message in zip(fixes, told(written), strict=True):
        assert fix in message


def test_a_variant_with_no_title_is_offered_one():
    (problem,) = problems('id = "mine"\nextends = "causeway"')
    assert 'such as title = "Our ' in problem.message


@pytest.mark.parametrize(
    "declared",
    [
        '[[counter]] # here\nid = "alarm"\nlabel = "Alarm"',
        '[[counters]]\nid = "Alarm!" # here\nlabel = "Alarm"',
        '[[counters]]\nid = "alarm"\nlabel = "" # here',
        '[[counters]]\nid = "alarm"\nlabel = "Alarm"\nmost = "five" # here',
    ],
)
def test_what_refers_to_a_faulty_item_is_not_blamed(declared):
    user = '\n[[events]]\nid = "e"\nlabel = "E"\nstep = "move"\nwhen = "alarm > 1"\nthen.counter = "alarm"'
    assert len(told(text(declared + user))) == 1


def test_a_number_of_stands_may_be_in_quotes_and_anything_else_is_shown_the_two_forms():
    element = '[[roster.elements]]\nid = "a"\nname = "A"\nside = "red"\nstands = "%s" # here'
    (read,) = scenario_files.parse(text(element % "6")).data["roster"]["elements"]
    assert [each["count"] for each in read["stands"]] == [6]
    assert "as stands = 6, or a list" in the_problem(text(element % "six"))


@pytest.mark.parametrize("change", ["remove = true", "stands = []", "traits = []"])
def test_causeway_without_its_paratroop_companies_is_not_ready(change):
    companies = "".join(f'[[roster.elements]]\nid = "{id}"\n{change}\n' for id in ("dog", "easy", "fox"))
    (problem,) = problems(CAUSEWAY + companies)
    assert 'Nobody jumps in it. Give traits = ["paratroops"]' in problem.message


def test_causeway_with_only_the_intact_company_is_not_ready():
    companies = "".join(f'[[roster.elements]]\nid = "{id}"\nremove = true\n' for id in ("dog", "fox"))
    (problem,) = problems(CAUSEWAY + companies)
    assert "Nobody scatters" in problem.message

"""A club's rulebook is merged into the scenarios that it fits, and says why it does not fit the others."""

import json

import pytest

from companion import scenario_files
from companion.engine.errors import Refused
from companion.scenario_files import rulebook_checks
from tests.scenario_files.writing import TOP, problems, scenario
from tests.support.rulebooks import CLUB, element, rulebook, with_rulebook
from tests.support.table import Table

UNITS = """
[roster]
elements = [{ id = "a", name = "Able", side = "red", stands = 4 }, { id = "b", name = "Bob", side = "blue" }]
"""
SMALL = """\
kind = "rulebook"
id = "small"
title = "Small rules"
phases = [{ id = "fire", title = "Shooting", text = "Roll to hit." }]

[[tables]]
id = "hit"
title = "To hit"
dice = "D6"
steps = "fire"
rows = [{ range = "1-6", text = "Hit" }]
"""


def steps_of(merged, table):
    return next(each["steps"] for each in merged.data["tables"] if each["id"] == table)


def misfit(base, written):
    with pytest.raises(Refused) as refused:
        with_rulebook(base, written)
    assert refused.value.field == "rulebook"
    return refused.value.message


def test_a_clubs_charts_are_rolled_for_each_causeway_element_with_its_band():
    table = Table(with_rulebook("causeway", CLUB))
    table.do("quick_start")
    table.go_to(1, "german_maneuver")
    for id, losses in (("georgians", 3), ("schultz", 2)):
        for stand in element(table, id).active[-losses:]:
            table.do("lose_stand", stand=stand["id"])
    # With no losses and a commander it is +2. The Georgians have a commander, quality −1 and the 25% band,
    # which make −1. Schultz has the 50% band, for −2.
    for id, highest_to_fail in (("exit_sentry", 1), ("georgians", 4), ("schultz", 5)):
        table.do("roll_table", table="maneuver", elements=[id], dice=[highest_to_fail + 1])
        assert {each["status"] for each in element(table, id).active} == {"good"}
        table.do("roll_table", table="maneuver", elements=[id], dice=[highest_to_fail])
        assert {each["status"] for each in element(table, id).active} == {"suppressed"}

    table.go_to(2, "us_maneuver")
    groups = [e["id"] for e in table.facts["elements"] if e["paratroops"] and element(table, e["id"]).active]
    row = table.do("roll_table", table="maneuver", elements=groups)
    assert len(row["dice"]) == len(groups) > 3

    table.go_to(2, "us_defensive_fire")
    for face, losses in ((10, 0), (11, 1)):
        table.do("roll_table", table="fire", elements=["schultz"], against="easy", dice=[face])
        assert len(element(table, "easy").lost) == losses


def test_a_games_copy_holds_the_rulebook():
    merged = with_rulebook("causeway", CLUB)
    assert scenario_files.from_data(json.loads(json.dumps(merged.data))).data == merged.data
    assert (merged.id, merged.data["rulebook"]) == ("causeway", "club")
    assert scenario_files.installed()["causeway"].data["rulebook"] is None


def test_a_chart_finds_steps_by_the_end_of_their_ids_and_the_longest_phase_counts():
    written = SMALL.replace("phases = [", 'phases = [{ id = "indirect_fire", title = "Guns" }, ')
    assert steps_of(with_rulebook("causeway", written), "hit") == [
        f"{side}_{kind}_fire" for side in ("us", "german") for kind in ("offensive", "defensive")
    ]


def test_charts_stand_above_a_steps_own_panels_but_below_a_task():
    steps = with_rulebook("commando_raid").steps
    assert steps["commandos"].panels[:4] == ["outcome", "task", "rolls", "contact"]
    assert steps["germans"].panels[-1] == "rolls"


def test_a_chart_finds_steps_by_their_title_or_as_the_rulebook_names_them():
    base = scenario('[[phases]]\nid = "third"\ntitle = "shooting"')
    merged = with_rulebook(base, SMALL)
    assert steps_of(merged, "hit") == ["fire", "third"]
    assert merged.steps["third"].text == "Small rules: Roll to hit."
    assert steps_of(with_rulebook(base, SMALL + '[scenarios.ford]\nsteps.fire = "move"'), "hit") == ["move"]


@pytest.mark.parametrize(
    ("old", "new", "order"),
    [
        ("phases = [", "phases = [RALLY, ", ["move", "rally", "fire"]),
        ('hit." }', 'hit." }, RALLY', ["move", "fire", "rally"]),
    ],
)
def test_a_missing_phase_is_added_in_the_rulebooks_order(old, new, order):
    rally = '{ id = "rally", title = "Rally", add_if_missing = true }'
    merged = with_rulebook(scenario(), SMALL.replace(old, new.replace("RALLY", rally)))
    assert [step.id for step in merged.phases] == order


def test_an_event_happens_in_each_step_of_its_phase():
    event = '[[events]]\nid = "smoke"\nlabel = "Smoke clears"\nstep = "maneuver"\ntext = "It clears."\n'
    merged = with_rulebook("causeway", CLUB + event)
    assert [each["step"] for each in merged.data["events"]] == ["us_maneuver", "german_maneuver"]


def test_a_scenario_keeps_its_own_names_and_gains_those_that_it_lacks():
    written = SMALL.replace("rows =", 'modifiers = { amount = -1, reason = "Dark", when = "night" }\nrows =')
    written += (
        '[[flags]]\nid = "night"\nlabel = "Night"\n[casualties]\nbands = { percent = 10, modifier = -5 }\n'
    )
    own = 'marked_turns = [{ id = "night", label = "Night", turns = "1" }]'
    kept = with_rulebook(
        scenario(UNITS + "[casualties]\nbands = { percent = 50, modifier = -1 }", own), written
    )
    gained = with_rulebook(scenario(UNITS), written)
    for merged, has_flag, percent in ((kept, False, 50), (gained, True, 10)):
        assert ("night" in [each["id"] for each in merged.data["flags"]]) == has_flag
        assert [each["percent"] for each in merged.data["casualties"]["bands"]] == [percent]


@pytest.mark.parametrize(
    ("base", "written", "why"),
    [
        ("france_1940", SMALL, "no step for “fire”. Under [scenarios.france_1940]"),
        ("causeway", SMALL.replace('"hit"', '"artillery"'), "have the id “artillery” too"),
        ("causeway", CLUB.replace('"good"', '"steady"'), "Its stands start as “good”"),
        ("causeway", CLUB.replace('"georgians"', '"georgian"'), "Did you mean “georgians”?"),
        ("causeway", SMALL + '[scenarios.causeway]\nsteps.fire = "us_manuever"', "“us_maneuver”?"),
        (scenario(), SMALL + '[roster]\nmarks = { id = "gun", label = "Gun" }', "no [roster]"),
        (
            scenario(UNITS),
            SMALL + 'actor = "alive"\nmodifiers = { amount = "band_modifier", reason = "Losses" }',
            "nothing called “band_modifier”",
        ),
    ],
)
def test_a_rulebook_that_does_not_fit_says_why(base, written, why):
    assert why in misfit(base, written)


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ('steps = "maneuver"', 'steps = "manuever"', "no phase “manuever”. Did you mean “maneuver”?"),
        ("side_turns = true", "side_turn = true", "Did you mean “side_turns”?"),
        ('{ amount = "quality"', '{ amount = "qualty"', "Did you mean “quality”?"),
        ('range = "4-8"', 'range = "5-8"', "4"),
        (
            "[scenarios.causeway.roster]",
            '[scenarios.causeway]\nid = "x"\n[scenarios.causeway.roster]',
            "`id`",
        ),
        (
            "[scenarios.causeway.roster]",
            "[scenarios.causeway]\nsteps = 3\n[scenarios.causeway.roster]",
            "each",
        ),
    ],
)
def test_a_fault_is_shown_at_its_line(old, new, told):
    written = CLUB.replace(old, new)
    with pytest.raises(scenario_files.BadScenario) as bad:
        rulebook_checks.fits(rulebook(written), scenario_files.installed().values())
    (problem,) = bad.value.problems
    assert told in problem.message
    assert written.split("\n")[problem.line - 1] not in CLUB.split("\n")


def test_a_scenario_that_names_a_rulebook_takes_its_phases_and_uses_its_numbers():
    others = {"club": CLUB + "[casualties]\nbands = { percent = 50, modifier = -1 }"}
    written = TOP + 'rulebook = "club"\n' + UNITS.replace("stands = 4", "numbers.quality = 2")
    table = Table(scenario_files.parse(written, others))
    assert [step.id for step in table.scenario.phases] == [
        f"{side}_{phase}"
        for side in ("red", "blue")
        for phase in ("offensive_fire", "maneuver", "defensive_fire")
    ]
    table.go_to(1, "red_maneuver")
    assert "Two actions" in str(table.do("roll_table", table="maneuver", elements=["a"], dice=[7])["entries"])

    variant = 'id = "v"\ntitle = "V"\nextends = "ford"\ntables = { id = "fire", title = "Shoot" }\n'
    changed = scenario_files.parse(variant, others | {"ford": written})
    assert [each["title"] for each in changed.data["tables"]] == ["Maneuver", "Shoot"]
    assert "always played with" in misfit(changed, SMALL)
    (problem,) = problems(variant + 'rulebook = "small"', others | {"ford": written, "small": SMALL})
    assert "has its rulebook already" in problem.message


def test_a_variant_gets_the_changes_for_the_scenario_that_it_extends():
    written = 'id = "v"\ntitle = "V"\nextends = "causeway"\nrulebook = "club"'
    elements = scenario_files.parse(written, {"club": CLUB}).data["roster"]["elements"]
    assert [each["id"] for each in elements if each["numbers"]] == ["georgians"]


@pytest.mark.parametrize(
    "rest", ["phases = 3", "phases = [3, {}]", "roster = 1", "tables = 1\nroster.marks = 2", "phases.id = []"]
)
def test_a_malformed_scenario_that_names_a_rulebook_gets_problems(rest):
    assert problems(f'{TOP}rulebook = "club"\n{rest}', {"club": CLUB})


def test_an_unknown_rulebook_is_named():
    (problem,) = problems(f'{TOP}rulebook = "companion"')
    assert (problem.line, problem.message) == (
        5,
        "There is no rulebook “companion”. Did you mean “companion_rules”?",
    )

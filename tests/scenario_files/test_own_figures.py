"""The figures that a variant gives to a built-in scenario's Python rules are checked."""

import pytest

from companion import scenario_files
from tests.scenario_files.writing import the_problem


@pytest.mark.parametrize(
    ("base", "change", "told"),
    [
        ("causeway", "[own]\nrubble = [2, 99]", "rubble: give a whole number from 0 to 40"),
        ("airborne", '[own]\ngun_pods = "lots"', "gun_pods: give a whole number"),
        (
            "airborne",
            '[[own.koni_units]]\nid = "m48"\ncounters = 999',
            "“m48”, counters: give a whole number",
        ),
        (
            "bridgehead",
            "[own]\nresponse_percent = 150",
            "response_percent: give a whole number from 0 to 100",
        ),
    ],
)
def test_a_figure_that_the_rules_cannot_work_with_is_named(base, change, told):
    (problem,) = scenario_files.playtest(
        scenario_files.parse(f'id = "ours"\ntitle = "Ours"\nextends = "{base}"\n{change}')
    )
    assert told in problem.message


def variant(base, change):
    return f'id = "ours"\ntitle = "Ours"\nextends = "{base}"\n{change}'


@pytest.mark.parametrize(
    ("base", "change", "told"),
    [
        ("causeway", 'own.us_order = ["us_tank"] # here', "Did you mean “us_tanks”?"),
        ("causeway", 'own.us_order = ["wolfgang"] # here', "There is no US element “wolfgang”."),
        (
            "causeway",
            '[[own.german_casualties]]\nid = "worst"\nover = "worst_penalty" # here',
            "Did you mean “worst_penalty_over”?",
        ),
        ("causeway", 'own.patrols_rejoin = "exit_sentri" # here', "Did you mean “exit_sentry”?"),
        ("airborne", 'own.destroys.attackers = ["AY"] # here', "There is no combat result “AY”."),
        (
            "airborne",
            '[[own.ready_loads]]\nid = "mine"\nname = "M"\nplane = "c130"\nload = { lgopp = 4 } # here',
            "Did you mean “lgop”?",
        ),
        ("france_1940", 'own.arrive_by.germany = "balltic" # here', "Did you mean “baltic”?"),
        ("france_1940", 'own.arrive_by.spain = "baltic" # here', "There is no seat “spain”."),
        ("france_1940", 'own.fed_by.baltic = ["east_cost"] # here', "Did you mean “east_coast”?"),
    ],
)
def test_a_figure_that_points_at_nothing_is_named(base, change, told):
    assert told in the_problem(variant(base, change))


def test_a_variant_may_remove_what_the_originals_figures_name():
    mine = scenario_files.parse(variant("causeway", '[[roster.elements]]\nid = "us_tanks"\nremove = true'))
    assert "us_tanks" not in [each["id"] for each in mine.data["roster"]["elements"]]


def test_a_stored_game_opens_although_a_figure_points_at_nothing():
    data = scenario_files.installed()["france_1940"].data
    own = data["own"] | {"arrive_by": {"germany": "nowhere"}}
    assert scenario_files.from_data(data | {"own": own}).data["own"] == own

"""The figures that a variant gives to a built-in scenario's Python rules are checked."""

import pytest

from companion import scenario_files


@pytest.mark.parametrize(
    ("base", "change", "told"),
    [
        ("causeway", "[own]\ncall_die = 0", "call_die: give a whole number from 2 to 100"),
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

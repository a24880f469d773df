"""Victory points and the verdict."""

import pytest

from companion import scenario_files
from companion.scenario_files.problems import BadScenario
from tests.scenarios.causeway.positions import bring_on, group, lose, playing, screen, stand
from tests.support.house_rules import data_of, playing_by
from tests.support.table import Table


@pytest.fixture
def table():
    return playing(12, "verdict")


def score(table):
    return table.facts["score"]["us"], table.facts["score"]["german"]


def answer(table, **answers):
    for question, given in answers.items():
        table.do("answer", question=question, answer=given)


def germans(table, size, losses):
    group(table, "Company", size - losses, losses, side="german", traits=())


@pytest.mark.parametrize(
    ("question", "given", "expected"),
    [
        ("exit", "us_clear", (20, 0)),
        ("exit", "us_contested", (10, 0)),
        ("landing_zone", "yes", (10, 0)),
        ("wrecks", "medium", (-2, 0)),
        ("wrecks", "large", (-3, 0)),
        ("wrecks", "both", (-5, 0)),
        ("exit", "german_armed", (0, 20)),
        ("exit", "german_weak", (0, 10)),
        ("town", "yes", (0, 10)),
    ],
)
def test_each_line_of_the_victory_table(table, question, given, expected):
    answer(table, **{question: given})
    assert score(table) == expected


def test_only_one_side_holds_the_exit(table):
    answer(table, exit="us_clear")
    answer(table, exit="german_weak")
    assert score(table) == (0, 10)


@pytest.mark.parametrize(("wrecks", "points"), [("both", -3), ("large", -3), ("medium", -2)])
def test_by_option_only_the_worse_wreck_penalty_applies(wrecks, points):
    table = playing(options={"both_wrecks": False})
    answer(table, wrecks=wrecks)
    assert score(table) == (points, 0)


@pytest.mark.parametrize(
    ("size", "losses", "points"),
    [(4, 1, 0), (4, 2, -1), (4, 3, -2), (4, 4, -3), (3, 1, -1), (15, 4, -1), (15, 8, -2), (13, 10, -3)],
)
def test_a_german_element_pays_for_the_worst_threshold_that_it_is_over(table, size, losses, points):
    germans(table, size, losses)
    assert score(table) == (0, points)


@pytest.mark.parametrize(("losses", "points"), [(2, -1), (3, -3)])
def test_by_option_the_worst_penalty_starts_over_half(losses, points):
    table = playing(options={"worst_penalty_over": 50})
    germans(table, 4, losses)
    assert score(table) == (0, points)


def former_penalties(*changes):
    entries = "".join(f"[[own.german_casualties]]\n{each}\n" for each in changes)
    return f'id = "mine"\ntitle = "Mine"\nextends = "causeway"\n{entries}'


@pytest.mark.parametrize(
    ("option", "losses", "points"), [(75, 2, 0), (75, 7, -2), (75, 8, -3), (50, 7, -2), (50, 6, -3)]
)
def test_a_variant_of_the_first_release_pays_for_the_highest_share(option, losses, points):
    mine = scenario_files.parse(former_penalties('id = "heavy"\nover = 60'))
    table = playing(table=Table(mine, options={"worst_penalty_over": option}))
    germans(table, 10, losses)
    assert score(table) == (0, points)


@pytest.mark.parametrize("change", ['id = "more"\nover = 10', 'id = "light"\nover = [1]'])
def test_a_former_penalty_of_the_wrong_shape_is_explained(change):
    with pytest.raises(BadScenario, match='id = "light", over = 25, points = -1'):
        scenario_files.parse(former_penalties(change))


def test_the_maneuver_bands_do_not_move_the_victory_thresholds():
    table = playing(options={"first_band": 10, "second_band": 20})
    germans(table, 4, 1)
    assert score(table) == (0, 0)


def test_each_german_element_pays_as_it_stands_at_the_end():
    table = playing(12, "german_maneuver")
    lose(table, "Schultz patrol", 2)
    lose(table, "Wolfgang patrol", 3)
    assert score(table) == (0, -5)
    table.do("combine", elements=["exit_sentry", "schultz"])
    assert score(table) == (0, -3)


def test_us_casualties_cost_nothing(table):
    lose(table, "Easy Company", 13)
    assert score(table) == (0, 0)


def test_each_side_pays_for_its_own_armored_vehicles(table):
    bring_on(table, "us_tanks")
    bring_on(table, "german_tanks")
    lose(table, "Sherman platoon", 2)
    assert score(table) == (-2, 0)
    # The tank costs one point, and losing a third of its platoon costs another.
    lose(table, "352nd tank platoon")
    assert score(table) == (-2, -2)


def test_the_cost_of_a_loss_follows_the_armored_mark_and_goes_when_it_is_taken_back(table):
    car = stand(table, "Easy para 1")
    table.do("edit_stand", stand=car, marks=["armored"])
    table.do("lose_stand", stand=car)
    assert score(table) == (-1, 0)
    table.do("restore_stand", stand=car)
    assert score(table) == (0, 0)


def test_a_contested_exit_the_landing_zone_a_large_wreck_and_two_tanks_make_fifteen(table):
    answer(table, exit="us_contested", landing_zone="yes", wrecks="large")
    bring_on(table, "us_tanks")
    lose(table, "Sherman platoon", 2)
    assert score(table) == (15, 0)
    terms = table.view().panel("score")[0]["sum"].terms
    assert [term.amount for term in terms] == [10, 10, -3, -1, -1]
    assert all(term.reason for term in terms)


@pytest.mark.parametrize(
    ("answers", "winner", "text"),
    [
        ({"exit": "us_clear", "town": "yes"}, "us", "US victory (US 20, German 10)"),
        ({"wrecks": "medium"}, "german", "German victory (German 0, US −2)"),
        ({"landing_zone": "yes", "town": "yes"}, None, "A draw (US 10, German 10)"),
    ],
)
def test_most_points_wins_and_equal_is_a_draw(table, answers, winner, text):
    answer(table, **answers)
    assert text in table.view().primary.label
    table.press()
    assert table.view().result == {"winner": winner, "text": text}


def test_the_questions_come_first_and_unanswered_and_the_verdict_waits_for_them(table):
    shown = screen(table)
    assert shown.index("panel-questions") < shown.index("panel-score")
    assert 'aria-pressed="true"' not in shown and "4 questions to answer" in shown and "Declare" not in shown
    answer(table, exit="nobody", landing_zone="yes", wrecks="none")
    assert 'href="#question-town"' in screen(table) and "Declare" not in screen(table)
    answer(table, town="no")
    assert "Declare: US victory (US 10, German 0)" in screen(table)


def test_the_questions_come_first_in_a_scenario_that_lists_them_last():
    data = data_of("causeway")
    data["verdict"]["panels"] = ["score", "questions"]
    shown = screen(playing(12, "verdict", table=playing_by(data)))
    assert shown.index("panel-questions") < shown.index("panel-score")


def test_a_script_may_declare_with_the_first_answers(table):
    assert table.press()["action"] == "end_game"
    assert table.view().result["text"] == "A draw (US 0, German 0)"
    assert screen(table).count('aria-pressed="true"') == 4

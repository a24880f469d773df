"""Victory points, convoys and the verdict."""

import pytest

from tests.scenarios.france_1940.positions import at, count, on_to, score
from tests.support.playing import PAPERS, choices, declare, html, missing, over_http, printed, wander
from tests.support.table import Table


def test_if_nothing_happens_it_is_100_to_100():
    table = at(4, "scoring")
    assert declare(table) == {"winner": "allies", "text": "Marginal Allied victory (Allies 100, Axis 100)"}


def test_paris_in_all_four_turns_makes_it_120_to_80():
    table = at(1, "impulses")
    table.do("hold", holding="paris", side="axis")
    assert score(table) == (0, 0)
    assert declare(on_to(table, 4, "scoring")) == {
        "winner": "axis",
        "text": "Decisive Axis victory (Axis 120, Allies 80)",
    }


@pytest.mark.parametrize(("holding", "points"), [("madrid", 5), ("spain", 0), ("belgium", 0)])
def test_a_neutral_city_scores_and_a_minor_country_does_not(holding, points):
    table = at(1, "scoring")
    table.do("hold", holding=holding, side="allies")
    assert score(table) == (25, 25 + points)


@pytest.mark.parametrize(
    ("tally", "axis", "allies", "turns"),
    [
        ("axis_resources", 0.25, 0, 2),
        ("allies_resources", 0, 0.25, 2),
        ("axis_factories", 0.5, 0, 2),
        ("allies_factories", 0, 0.5, 2),
        ("axis_bombed", -0.5, 0, 1),
        ("allies_bombed", 0, -0.5, 1),
        ("axis_land", -2, 0, 1),
        ("allies_land", 0, -2, 1),
        ("axis_sunk", -2, 0, 1),
        ("allies_sunk", 0, -2, 1),
        ("axis_damaged", -1, 0, 1),
        ("allies_damaged", 0, -1, 1),
        ("axis_air", -1, 0, 1),
        ("allies_air", 0, -1, 1),
        ("french_sunk", 0, -1, 1),
        ("us_entry_up", -2, 0, 1),
        ("us_entry_down", 2, 0, 1),
    ],
)
def test_what_is_held_scores_every_turn_and_what_is_lost_once(tally, axis, allies, turns):
    table = on_to(count(at(1, "impulses"), **{tally: 3}), 2, "scoring")
    assert score(table) == (50 + 3 * axis * turns, 50 + 3 * allies * turns)


@pytest.mark.parametrize(
    ("difference", "level"),
    [
        (71, "Total Axis"),
        (70.5, "Total Axis"),
        (70.25, "Decisive Axis"),
        (30.5, "Decisive Axis"),
        (30, "Marginal Axis"),
        (10.5, "Marginal Axis"),
        (10.25, "Marginal Allied"),
        (-10.5, "Marginal Allied"),
        (-10.75, "Decisive Allied"),
    ],
)
def test_only_the_final_difference_is_rounded_and_halves_go_up(difference, level):
    ahead, behind = ("axis", "allies") if difference > 0 else ("allies", "axis")
    units, quarters = divmod(int(abs(difference) * 4), 8)
    table = count(at(4, "scoring"), **{f"{behind}_land": units})
    if quarters:
        count(table, **{f"{ahead}_resources": quarters})
        exact = f"{difference:+}".replace("-", "−")
        assert (f"exactly {exact}" in html(table)) == (difference != int(difference))
    result = declare(table)
    assert result["text"].startswith(f"{level} victory")
    assert result["winner"] == ("axis" if "Axis" in level else "allies")


@pytest.mark.parametrize(
    ("cuts", "axis", "allies"),
    [
        ({"cape_verde": -5, "denmark_strait": -3}, 0, 5),
        ({"cape_verde": -9, "central_atlantic": -9}, 0, 9),
        ({"central_atlantic": -2, "east_coast": -7}, 0, 9),
        ({"cape_verde": -1, "denmark_strait": -6}, 0, 6),
        ({"north_atlantic": -4}, 0, 4),
        ({"cape_verde": -9, "east_coast": -7, "denmark_strait": -16, "north_atlantic": -16}, 0, 16),
        ({"baltic": -3}, 3, 0),
        ({"italian_med": -1, "french_med": -1}, 1, 1),
    ],
)
def test_each_resource_that_fails_to_arrive_is_lost_once(cuts, axis, allies):
    assert score(count(at(1, "scoring"), **cuts)) == (25 - axis / 2, 25 - allies / 2)


def test_a_cut_costs_in_every_turn_that_ends_with_it():
    table = count(at(1, "impulses"), cape_verde=-5, denmark_strait=-3)
    assert ("Commonwealth", 11, 5) in table.view().panel("pipeline")["shipments"]
    count(on_to(table, 3, "impulses"), cape_verde=5, denmark_strait=3)
    assert score(on_to(table, 3, "scoring")) == (75, 70)


@pytest.mark.parametrize("step", ["conquest", "scoring"])
def test_vichys_convoy_costs_nothing_from_the_turn_of_its_fall(step):
    table = on_to(count(at(1, "impulses"), french_med=-1), 2, step)
    table.do("choose", flag="france", choice="Vichy")
    assert score(on_to(table, 4, "scoring")) == (100, 99.5)


def test_a_corrected_holder_carries_forward_and_a_corrected_loss_does_not():
    table = at(3, "scoring")
    table.do("correct", what="ledger:1:victory_cities", held_paris="axis")
    table.do("correct", what="ledger:2:losses", count_axis_land=1)
    assert score(table) == (88, 60)


def test_a_correction_carries_forward_only_up_to_the_next_change():
    table = at(3, "scoring")
    table.do("hold", holding="paris", side="neutral")
    table.do("correct", what="ledger:1:victory_cities", held_paris="axis")
    table.do("correct", what="ledger:2:resources_and_factories", count_axis_factories=2)
    assert score(table) == (30 + 31 + 26, 20 + 20 + 20)


@pytest.mark.parametrize("step", ["reinforcements", "initiative"])
@pytest.mark.parametrize("actions", [["call_time", "end_game"], ["end_game"]])
def test_a_turn_that_is_stopped_before_its_impulses_is_left_out(step, actions):
    table = count(at(1, "impulses"), allies_land=3)
    table.do("hold", holding="paris", side="axis")
    on_to(table, 3, step)
    for action in actions:
        table.do(action)
    assert (table.view().result["text"], score(table)) == (
        "Marginal Axis victory (Axis 60, Allies 34)",
        (60, 34),
    )
    assert "Sep/Oct was not played" in html(table)
    assert "Axis 60 less Allies 34 is +26" in html(table, "report")
    assert "Total so far 30 60 Allies" in printed(table, "score", "a4")


def test_a_turn_with_an_entry_on_its_page_counts_wherever_it_is_stopped():
    table = count(at(2, "reinforcements"), allies_land=1)
    table.do("call_time")
    assert score(table) == (50, 48)


@pytest.mark.parametrize("fate", ["Vichy", "Conquered"])
def test_the_fall_of_france_asks_who_holds_paris_and_the_answer_counts_from_that_turn(fate):
    table = at(2, "conquest")
    assert "Who holds" not in html(table)
    table.do("choose", flag="france", choice=fate)
    assert "Who holds Paris?" in html(table) and "Who holds Paris?" in html(table, "page-politics")
    assert html(on_to(table, 3, "impulses")).count("Who holds Paris?</h2>") == 1
    table.do("settle_city", holding="paris", side="axis")
    assert "Who holds" not in html(table)
    assert score(on_to(table, 4, "scoring")) == (115, 85)


def test_each_home_city_is_asked_about_once():
    table = at(1, "conquest")
    table.do("choose", flag="commonwealth", choice="Conquered")
    assert choices(table, "settle_city", "holding") == ["London", "Birmingham"]
    table.do("settle_city", holding="birmingham", side="allies")
    table.do("hold", holding="london", side="axis")
    table.do("hold", holding="london", side="allies")
    assert "settle_city" not in table.offered()


def test_stopping_early_scores_the_turn_as_it_stands():
    table = count(at(2, "impulses"), allies_land=6)
    table.do("end_game")
    assert (table.view().result["text"], score(table)) == (
        "Marginal Axis victory (Axis 50, Allies 38)",
        (50, 38),
    )


def test_the_score_over_http(tmp_path):
    with over_http(tmp_path, "france_1940") as (referee, seats):
        assert seats == {"referee", "france", "commonwealth", "germany", "italy", "table"}
        referee.go_to_turn(1)
        referee.do("count", {"tally": "axis_resources"})
        assert referee.go_to_turn(2)["facts"]["score"] == {"axis": 25.25, "allies": 25}
        view = referee.press_until(lambda view: view["over"])
        assert (view["facts"]["score"], view["result"]["winner"]) == ({"axis": 101, "allies": 100}, "allies")
        assert referee.get("/sheets/score.pdf?paper=letter").data.startswith(b"%PDF")


@pytest.mark.parametrize("paper", PAPERS)
def test_the_sheets_are_one_page_and_the_score_sheet_adds_up(paper):
    assert "Commonwealth's resources lost at sea" in printed(at(0, "seating"), "score", paper)
    table = on_to(count(at(1, "impulses"), cape_verde=-5, axis_resources=1), 2, "scoring")
    assert not missing(
        printed(table, "score", paper),
        "each) 5 5",
        "Total so far 25.25 50.5",
        "Total so far 22.5 45",
        "2.75 5.5",
    )
    assert not missing(printed(table, "reference", paper), "Bismarck", "Er Rif", "71 or more", "Zakrisson")
    count(table, **{each["id"]: 1 for each in table.scenario.data["ledger"]["tallies"] if each["points"]})
    assert not missing(
        printed(table, "position", paper), "Turn 2 of 4", "Italy: Neutral", "4 of 9", "Bismarck"
    )


def test_in_random_play_the_score_is_the_sum_of_the_lines_shown():
    table = Table("france_1940")
    for _ in wander(table, seed=1, last_turn=4):
        turns = [turn["sides"] for turn in table.view().panel("ledger")["turns"] if not turn["so_far"]]
        shown = [sum(line.points for turn in turns for line in turn[side][2]) for side in (0, 1)]
        assert list(score(table)) == shown

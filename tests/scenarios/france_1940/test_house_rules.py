"""The rules follow the scenario file, whatever a variant makes of it."""

from tests.scenarios.france_1940.positions import count, on_to, score
from tests.support.house_rules import data_of, one, playing_by, remove
from tests.support.playing import html


def test_a_shorter_pipeline_whose_losses_cost_more():
    data = data_of("france_1940")
    data["own"]["resource_lost"] = -1
    remove(data["ledger"]["tallies"], "east_coast", "baltic")
    table = on_to(playing_by(data), 1, "scoring")
    assert score(table) == (25, 25) and "9 of 9" in html(table)
    assert score(count(table, cape_verde=-4)) == (25, 21)


def test_reinforcements_as_a_referee_would_type_them():
    data = data_of("france_1940")
    one(data["seats"], "commonwealth")["name"] = "Britain"
    table = one(data["tables"], "reinforcements")
    table["columns"][0] = "Britain"
    table["rows"][1]["cells"] = ["2 INF,FTR", "", "None", "INF"]
    due = on_to(playing_by(data), 2, "reinforcements").view().panel("reinforcements")
    assert [(each["name"], each["units"]) for each in due] == [
        ("Britain", ["2 INF", "FTR"]),
        ("France", []),
        ("Italy", []),
        ("Germany", ["INF"]),
    ]


def test_a_fifth_turn_brings_no_reinforcements_and_scores_like_the_rest():
    table = on_to(playing_by(data_of("france_1940") | {"turns": 5}), 5, "reinforcements")
    assert not any(each["units"] for each in table.view().panel("reinforcements"))
    assert score(on_to(table, 5, "scoring")) == (125, 125)

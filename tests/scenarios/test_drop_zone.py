"""The example of an air landing, which has no Python rules."""

from pathlib import Path
from random import Random

import pytest

from companion import scenario_files
from companion.engine import preroll
from companion.scenario_files.playtest import playtest
from tests.support.playing import PAPERS, missing, printed
from tests.support.table import Table

FILE = Path(__file__).parents[2] / "examples" / "drop_zone.toml"
SCENARIO = scenario_files.read(FILE)
EAST = 3
# Each stick rolls its landing, its aiming point, its direction and its distance.
FIRST_WAVE = [*(6, 1, 3, 2), *(1, 2, 7, 4), *(4, 2, 7, 1), *(2, 3, 1, 6), *(5, 1, 4, 1)]


def after_the_first_wave():
    table = Table(SCENARIO)
    table.press(dice=[EAST])
    table.go_to(0, "jump")
    table.press(dice=FIRST_WAVE)
    return table


def after_the_second_wave():
    table = after_the_first_wave()
    table.go_to(2, "sky")
    table.press(dice=[3])
    table.go_to(3, "sky")
    table.press(dice=[6])
    table.press(dice=[2, 1, 6, 5])
    return table


def paratroops(table):
    return {each["name"]: each for each in table.facts["elements"] if each["side"] == "paras"}


def landings(table):
    return [line["text"].partition(":")[0] for line in table.lines() if " lands " in line["text"]]


def test_it_is_a_short_file_that_stands_alone():
    assert len(FILE.read_text(encoding="utf-8").splitlines()) <= 120
    assert not SCENARIO.data["extends"] and not SCENARIO.data["rules"]
    assert playtest(SCENARIO) == []


def test_the_first_wave_drifts_farther_with_the_wind_than_against_it():
    table = after_the_first_wave()
    assert sorted(landings(table)) == [
        "Able 1 lands 7″ toward E from Mill",
        "Able 2 lands 3″ toward W from Orchard",
        "Able 3 lands at Orchard",
        "Baker 1 lands 8″ toward N from Polder",
        "Baker 2 lands 3″ toward SE from Mill",
    ]
    sizes = {name: len(each["stands"]) for name, each in paratroops(table).items()}
    assert sizes == {"Able 1": 3, "Able 2": 2, "Able 3": 3, "Baker 1": 3, "Baker 2": 3}


def test_the_second_wave_comes_in_the_wind_of_its_own_turn():
    table = after_the_second_wave()
    assert missing(landings(table), "Weapons 1 lands 9″ toward SE", "Weapons 2 lands 13″ toward SE") == []
    # The gusts make the 2 a 1.
    assert [each["status"] for each in paratroops(table)["Weapons 1"]["stands"]] == ["shaken"]


def test_groups_of_both_waves_combine_up_to_ten_teams():
    table = after_the_second_wave()
    table.go_to(3, "regroup")
    ids = [paratroops(table)[name]["id"] for name in ("Weapons 1", "Able 1", "Baker 1", "Baker 2", "Able 2")]
    assert "10" in table.refusal("combine", elements=ids, by="paras")
    table.do("combine", elements=ids[:-1], by="paras")
    assert sorted(len(each["stands"]) for each in paratroops(table).values()) == [2, 2, 3, 10]


@pytest.mark.parametrize("paper", PAPERS)
def test_the_dispersal_record_has_both_waves_on_one_page(paper):
    text = printed(after_the_second_wave(), "dispersal", paper)
    assert missing(text, "Able 1 6 Mill 7″ toward E", "Weapons 2 6 13″ toward SE", "Gusts −1") == []


@pytest.mark.parametrize("seed", range(4))
def test_the_pre_rolled_record_foretells_both_waves(seed):
    table = Table(SCENARIO, fate=preroll.new(Random(seed)))
    sheet = table.view().sheet("pre_rolled")
    grids = [each for each in sheet.blocks if getattr(each, "title", "").endswith("the sticks")]
    table.go_to(3, "regroup")
    shown = [stick for drop in table.view().panel("drop") for stick in drop["sticks"]]
    for row, stick in zip([row for each in grids for row in each.rows], shown, strict=True):
        text = " ".join(getattr(cell, "text", cell) for cell in row)
        assert stick.drift in text
        assert text.count("KILLED") == sum(each.is_killed for each in stick.stands)

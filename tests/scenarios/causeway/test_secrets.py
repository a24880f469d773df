"""What each seat may see."""

import pytest

from companion.engine.errors import NotYourSeat
from tests.scenarios.causeway.positions import (
    PLAYERS,
    bring_on,
    dropped,
    elements,
    jump,
    log,
    playing,
    screen,
)
from tests.support.table import Table

GERMANS = {"german", "german_352"}
PLANS = ["wolfgang_route", "schultz_route", "mortar_point", "gun_point", "barrage_point"]
PAGES = ["", "forces", "roster", "tables", "briefings", "rulings", "log"]


def everything(table, seat):
    """Return all that a seat can read: its view, its pages, its log and its sheets."""
    view = table.view(seat)
    own = [f"page-{page['id']}" for page in table.scenario.data["pages"]]
    pages = [screen(table, page, seat) for page in PAGES + own]
    sheets = [repr(view.sheet(name)) for name in view.sheets()]
    return "\n".join([repr(view.as_json()), log(table, seat), *pages, *sheets])


def knowing(table, *secrets):
    """Return the seats that can find each of these words."""
    seen = {seat: everything(table, seat) for seat in PLAYERS}
    assert all(words in everything(table, "referee") for words in secrets)
    return [{seat for seat in PLAYERS if words in seen[seat]} for words in secrets]


def plotted(**plans):
    table = Table("causeway")
    table.go_to(0, "german_plans")
    table.do("plot", **plans)
    return dropped(table=table)


@pytest.mark.parametrize(("turn", "step"), [(0, "deploy"), (9, "german_indirect_fire")])
def test_german_plans_are_kept_from_the_us_and_the_minefields_from_the_352nd_too(turn, step):
    table = jump(plotted(minefields="by the barn", **{id: f"<{id}>" for id in PLANS}), turn, step)
    assert knowing(table, "by the barn", *(f"<{id}>" for id in PLANS)) == [{"german"}, *[GERMANS] * 5]


def test_only_the_germans_know_the_real_markers_and_the_false_tigers():
    table = jump(plotted(real_markers=["1", "3", "5", "7", "9"], fake_tigers=True), 9, "us_offensive_fire")
    bring_on(table, "german_tanks")
    assert knowing(table, "1, 3, 5, 7 and 9", "PzKpfw", "Tiger") == [GERMANS] * 3


def test_deploying_does_not_tell_the_us_which_side_of_the_causeway_is_manned():
    table = jump(dropped(), 0, "deploy")
    table.do("tick", item="markers")
    assert knowing(table, "north side") == [GERMANS]


def test_a_correction_or_an_undo_does_not_give_the_minefields_away():
    table = plotted(minefields="by the barn")
    table.do("correct", what="value:minefields", minefields="by the mill", reason="misheard")
    table.do("undo")
    assert knowing(table, "by the barn", "by the mill", "misheard") == [{"german"}] * 3


def test_false_tigers_are_prompted_in_the_fire_phases_until_they_are_revealed():
    table = jump(plotted(fake_tigers=True), 9, "german_offensive_fire")
    assert "fire or are fired on" not in screen(table)
    bring_on(table, "german_tanks")
    for side in ("us", "german"):
        for phase in ("offensive", "defensive"):
            assert "fire or are fired on" in screen(jump(table, 9, f"{side}_{phase}_fire"))
    table.do("reveal", secret="fake_tigers")
    assert "fire or are fired on" not in screen(table)
    assert "PzKpfw III" in log(table, "us")


@pytest.mark.parametrize("step", ["drop", "deploy"])
def test_the_germans_deploy_without_seeing_the_drop(step):
    table = jump(dropped((2, 20)), 0, step)
    assert knowing(table, "Point 20", "1 of 26", "Easy Company", "Dog leader") == [{"us"}] * 4
    for seat in (*GERMANS, "table"):
        assert table.view(seat).facts()["sticks"] == []
        with pytest.raises(NotYourSeat):
            table.view(seat).sheet("dispersal")


def test_the_us_plans_its_drop_unseen():
    table = Table("causeway")
    table.go_to(0, "companies")
    table.do("keep_intact", company="fox")
    assert knowing(table, "Fox Company") == [{"us"}]


@pytest.mark.parametrize("seat", PLAYERS)
def test_the_drop_is_open_once_the_survivors_are_placed(seat):
    table = playing()
    assert table.view(seat).facts()["sticks"] == table.facts["sticks"]
    assert elements(table, seat=seat) == elements(table)


def test_a_game_moved_on_without_a_drop_still_shows_every_seat_its_pages():
    assert knowing(jump(Table("causeway"), 1, "us_start"), "Dog 1") == [{"us"}]


def test_each_side_reads_its_own_briefing():
    assert knowing(playing(), "Strayer", "Calais") == [{"us"}, GERMANS]


def test_reinforcements_and_levers_are_their_own_sides_business_until_they_show():
    table = playing(10, "german_start")
    table.do("call_german", element="motorized")
    table.do("pull_lever", lever="partisans")
    table.do("pull_lever", lever="halftrack")
    secrets = ("352nd motorized group", "SdKfz", "Partisan", "Sherman")
    assert knowing(table, *secrets) == [GERMANS, GERMANS, {"us"}, {"us"}]
    assert "352nd motorized group" in elements(jump(table, 11, "german_maneuver"), seat="us")

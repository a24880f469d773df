"""Two games that differ only in a secret look the same to those who may not know it."""

import pytest

from companion.engine.errors import NotYourSeat
from tests.scenarios.airborne.positions import (
    dropped,
    flying_in,
    launch,
    loading,
    on_the_way,
    playing,
    put_aboard,
    screen,
    unit,
)
from tests.support.playing import jump

PAGES = ["", "forces", "roster", "more", "tables", "briefings", "rulings", "log"]


def everything(table, seat):
    view = table.view(seat)
    own = [f"page-{page['id']}" for page in table.scenario.data["pages"]]
    return {
        "view": view.as_json(),
        "lines": table.lines(seat=seat),
        **{f"/{page}": screen(table, page, seat) for page in PAGES + own},
        **{f"{name}.pdf": repr(view.sheet(name)) for name in view.sheets()},
    }


def who_can_tell(one, other):
    """Return, for each seat that can tell two games apart, where it sees a difference."""
    found = {}
    for seat in ("us", "koni", "table"):
        first, second = everything(one, seat), everything(other, seat)
        if places := [place for place in first if first[place] != second[place]]:
            found[seat] = places
    return found


def only(seat, one, other):
    found = who_can_tell(one, other)
    assert found.pop(seat) and found == {}


def test_only_koni_knows_the_hawk_roll():
    only("koni", loading(hawk=1), loading(hawk=6))
    only("koni", *(on_the_way({"lgop": 1}, hawk=roll) for roll in (3, 4)))


def test_a_corrected_hawk_roll_is_as_secret():
    tables = [loading(hawk=1), loading(hawk=6)]
    for table, works in zip(tables, (True, False), strict=True):
        table.do("correct", what="hawks", works=works)
        table.do("undo")
    only("koni", *tables)


def test_the_phone_that_both_players_share_offers_the_same_attackers_whatever_the_hawk_roll():
    broken, working = (on_the_way({"lgop": 1}, hawk=roll) for roll in (1, 6))
    assert screen(broken) == screen(working)
    assert broken.view().as_json()["actions"] == working.view().as_json()["actions"]


def test_only_the_us_knows_the_loads_and_the_route():
    loads = [{"m551": 2}, {"lgop": 9}]
    only("us", *(put_aboard(loading(), load) for load in loads))
    tables = [flying_in(load) for load in loads]
    for table, route in zip(tables, ("by the river", "over the hill"), strict=True):
        table.do("correct", what="value:route", route=route)
    only("us", *tables)


def test_only_the_us_knows_what_a_later_mission_is_and_carries():
    tables = [playing(8, "us_air") for _ in range(2)]
    for table, kind, load in zip(tables, ("drop", "airlift"), ({"m551": 1}, {"lgop:at4": 3}), strict=True):
        table.do("capture_airstrip", airstrip="north")
        launch(table, kind, load)
    only("us", *tables)


def test_only_the_us_knows_face_down_units_and_the_cup_until_they_are_turned_up():
    tables = [
        dropped({"m551": 1, "lgop": 2}, draws=["javelin", "stinger"], dice=[1, 2, 3]),
        dropped({"stinger_pallet": 1, "mortar_81": 2}, dice=[1, 2, 3]),
    ]
    for table, town in zip(tables, ("town", "town_guarded"), strict=True):
        heavy, second, third = (each["id"] for each in table.facts["drop"])
        table.do("come_down", unit=heavy, ground=town, koni="next")
        table.do("come_down", unit=second, ground="jungle")
        table.do("come_down", unit=third, ground="water")
    only("us", *tables)
    for table in tables:
        table.do("next")
    only("us", *tables)
    tables[0].do("next")
    assert tables[0].view("koni").facts()["drop"] == tables[0].facts["drop"]


def test_koni_does_not_learn_who_bailed_out_in_the_us_movement_phase():
    tables = []
    for kind in ("javelin", "stinger"):
        table = jump(on_the_way({"lgop": 2}), 9, "us_movement")
        table.do("lose_stand", stand=unit(table, "c130"))
        table.do("bail_out", draws=[kind, kind], dice=[6, 6, 1, 1])
        for each, ground in zip(table.facts["drop"], ("jungle", "water"), strict=True):
            table.do("come_down", unit=each["id"], ground=ground)
        tables.append(table)
    only("us", *tables)


@pytest.mark.parametrize("sheet", ["loading", "drop"])
def test_the_us_sheets_are_refused_to_koni(sheet):
    with pytest.raises(NotYourSeat):
        dropped({"lgop": 1}).view("koni").sheet(sheet)

"""The wind, the scatter and the night."""

import re
from collections import Counter
from itertools import product

import pytest

from companion.engine.history.rows import Request
from tests.scenarios.airborne.positions import dropped, flying_in, loading, playing, screen
from tests.support.playing import jump

WINDS = list(product(range(1, 7), range(3)))
OPPOSITE = {1: 4, 2: 5, 3: 6, 4: 1, 5: 2, 6: 3}
# For each strength: the drift with the wind, across it, and against it.
HEXES = {0: (1, 0, 0), 1: (2, 1, 0), 2: (3, 2, 1)}
COMBINED = {2: (5, 10), 3: (5, 4), 11: (9, 4), 12: (9, 10)}


def adjusted(direction, strength, roll):
    """Return the adjusted wind by the designer's table, whose first and last rows combine two others."""
    for row in COMBINED.get(roll, [roll]):
        if row == 5:
            direction = direction - 1 or 6
        if row == 9:
            direction = direction + 1 if direction < 6 else 1
        strength = {4: (1, 2, 2), 6: (1, 1, 2), 8: (0, 1, 1), 10: (0, 0, 1)}.get(row, (0, 1, 2))[strength]
    return direction, strength


def two_dice(total):
    return [total // 2, total - total // 2]


def blowing(wind):
    return playing(1, "wind_adjustment", wind=wind)


@pytest.mark.parametrize(("die", "strength"), [(1, 0), (2, 1), (3, 1), (4, 1), (5, 2), (6, 2)])
def test_the_first_wind_is_a_direction_then_a_strength(die, strength):
    table = loading()
    table.do("plot")
    assert "comes first" in table.refusal("next")
    table.do("roll_wind", dice=[7 - die, die])
    assert table.facts["wind"] == {"direction": 7 - die, "strength": strength}
    assert "has been rolled" in table.refusal("roll_wind")


@pytest.mark.parametrize(("direction", "strength"), WINDS)
def test_every_scatter_roll_in_every_wind(direction, strength):
    table = dropped({"lgop": 6}, wind=(direction, strength), dice=[1, 2, 3, 4, 5, 6])
    downwind, across, upwind = HEXES[strength]
    expected = dict.fromkeys(range(1, 7), across) | {direction: downwind, OPPOSITE[direction]: upwind}
    assert [(each["direction"], each["hexes"]) for each in table.facts["drop"]] == list(expected.items())


@pytest.mark.parametrize("wind", WINDS)
def test_every_adjustment_of_every_wind_and_its_forecast(wind):
    table = blowing(wind)
    for total in range(2, 13):
        head, _ = table.try_out(Request("referee", "adjust_wind", table.head.rev, dice=two_dice(total)))
        assert tuple(head.state["wind"]) == adjusted(*wind, total), total

    throws = [adjusted(*wind, one + other) for one, other in product(range(1, 7), repeat=2)]
    directions, strengths = (Counter(part) for part in zip(*throws, strict=True))
    forecast = table.view().panel("forecast")
    assert dict(forecast["directions"]) == {to: f"{n / 36:.0%}" for to, n in directions.items()}
    assert dict(forecast["strengths"]) == {each: f"{strengths[each] / 36:.0%}" for each in range(3)}


@pytest.mark.parametrize(
    ("wind", "rolls", "hexes"), [((2, 2), [2, 5, 4], [3, 1, 2]), ((6, 0), [6, 3], [1, 0])]
)
def test_the_worked_scatters(wind, rolls, hexes):
    table = dropped({"lgop": len(rolls)}, wind=wind, dice=rolls)
    assert [each["hexes"] for each in table.facts["drop"]] == hexes


@pytest.mark.parametrize(("wind", "roll", "after"), [((1, 0), 2, (6, 0)), ((6, 2), 11, (1, 2))])
def test_the_worked_adjustments(wind, roll, after):
    table = blowing(wind)
    table.do("adjust_wind", dice=two_dice(roll))
    assert table.facts["wind"] == {"direction": after[0], "strength": after[1]}


def test_the_wind_is_adjusted_once_a_turn_in_its_own_phase():
    table = playing(1, "koni_combat")
    assert "own phase" in table.refusal("adjust_wind")
    table.do("next")
    assert "Forecast for turn 2" in screen(table) and "comes first" in table.refusal("next")
    table.press()
    assert "Forecast for turn 3" in screen(table) and "has been" in table.refusal("adjust_wind")
    assert "Forecast for" not in screen(jump(table, 24, "wind_adjustment"))


def nights(table):
    return [turn for turn in range(1, 25) if jump(table, turn, "us_combat").facts["night"]]


def test_the_nights_are_an_option():
    assert nights(playing(1, "turn_end")) == [1, 2, 3, 4, 9, 10, 11, 12, 17, 18, 19, 20]
    assert nights(playing(1, "turn_end", options={"night_turns": "3-4, 24"})) == [3, 4, 24]


@pytest.mark.parametrize("seat", ["referee", "us", "koni", "table"])
def test_the_night_and_the_wind_are_in_view_on_every_page(seat):
    table = playing(9, "koni_movement", wind=(5, 2))
    for page in ("", "forces", "log"):
        # The table seat's page shows these in large type in its body, and not in its header.
        header = screen(table, page, seat).partition(
            "</main>" if (seat, page) == ("table", "") else "</header>"
        )[0]
        assert "Turn 9 · Night" in header and "Wind 2 toward 5" in header


def test_the_rose_can_be_turned_by_30_degrees():
    def angles(table):
        return [int(each) for each in re.findall(r"rotate\((\d+)\) translate", screen(table))]

    table = flying_in({"lgop": 1})
    assert angles(table) == [0, 60, 120, 180, 240, 300]
    table.do("set_options", turn_the_rose=True)
    assert angles(table) == [30, 90, 150, 210, 270, 330]


def test_the_last_turn_asks_for_no_wind():
    assert playing(23, "wind_adjustment").view().primary.name == "adjust_wind"
    table = playing(24, "wind_adjustment")
    assert table.view().primary.name == "next" and "last turn" in table.reminders()
    assert "Roll the wind" not in screen(table)


def test_the_pre_rolled_winds_end_with_the_one_that_blows_in_the_last_turn():
    assert loading(fate="ABCDEFGH").view().panel("winds_to_come")[-1][0] == 23

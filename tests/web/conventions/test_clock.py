"""The game clock. Causeway has 12 turns of 12 steps: six for the US, then six for the Germans."""

from datetime import UTC, datetime, timedelta
from random import Random

import pytest

from companion import scenario_files
from companion.engine.errors import NotYourSeat, Refused
from companion.engine.history import recording, saved
from companion.engine.history.rows import stamp
from companion.engine.view import View
from companion.pages.clock import length, outlook
from tests.support.table import Table

MINUTE = 60


class Timed(Table):
    def __init__(self, scenario="causeway", **how):
        super().__init__(scenario, **how)
        self.now = datetime(2030, 5, 18, 9, tzinfo=UTC)

    def try_out(self, request):
        rows, now = self.rows_between, stamp(self.now)
        return recording.play(self.scenario, self.head, request, rows=rows, chance=self.chance, now=now)

    def wait(self, minutes):
        self.now += timedelta(minutes=minutes)

    def set_up(self):
        while not self.view().turn:
            self.do(self.view().primary.name)
        return self

    def steps(self, number, minutes):
        for _ in range(number):
            self.wait(minutes)
            step = self.view().step
            while self.view().step is step:
                self.do(self.view().primary.name)

    def clock(self, ends=None):
        return self.view().clock(self.now, ends)

    def says(self, ends=None):
        _, verdict, detail = outlook(self.clock(ends))
        return verdict, detail.replace("\u00a0", " ")


@pytest.fixture
def table():
    return Timed().set_up()


def test_time_goes_to_the_turn_and_the_side_whose_step_it_was(table):
    table.steps(6, 2)
    table.steps(6, 3)
    table.wait(5)
    clock = table.clock()
    assert clock.turns == {0: 0, 1: 30 * MINUTE, 2: 5 * MINUTE}
    assert clock.sides == {"us": 17 * MINUTE, "german": 18 * MINUTE, None: 0}


def test_sides_that_take_turns_within_a_step_are_timed_apart():
    table = Timed("france_1940").set_up()
    table.steps(1, 2)  # the initiative, which the Axis has
    for minutes in (10, 7):
        table.wait(minutes)
        table.do("next_impulse")
    table.steps(2, 1)
    assert table.clock().sides == {"axis": 11 * MINUTE, "allies": 7 * MINUTE, None: 3 * MINUTE}


def test_it_starts_with_the_first_action_and_set_up_is_no_part_of_the_pace():
    table = Timed()
    table.wait(90)
    assert (table.clock().started, table.clock().total) == (False, 0)
    table.do("next")
    table.wait(40)
    table.set_up().steps(12, 1)
    assert (table.clock().turns[0], table.clock().pace) == (40 * MINUTE, 12 * MINUTE)


def test_the_finish_is_projected_against_the_end_in_the_venues_time(table):
    table.steps(5, 2)
    assert table.clock().finish is None
    table.steps(19, 2)  # 24 minutes a turn, so 288 in all: 13:48 UTC
    assert table.says() == ("", "About 4 h to go")
    assert table.says("2030-05-18T16:00+02:00") == ("On time", "Finish about 15:48, 12 min to spare")
    assert table.says("2030-05-18T18:30+05:30") == ("Running late", "Finish about 19:18, 48 min over")
    assert table.says("2030-05-18T09:30Z") == ("Time is up", "It was to end at 09:30 UTC")


def test_a_lone_game_sets_its_own_end_and_a_slots_comes_first(table):
    table.do("set_end", ends="2030-05-18T07:00-04:00")
    assert table.lines()[-1]["text"] == "The game is to end at 07:00."
    assert (table.clock().left, table.clock("2030-05-18T10:00Z").left) == (120 * MINUTE, 60 * MINUTE)
    for bad in ("18:00", "2030-05-18T18:00", "9999-12-31T23:59-12:00", "soon"):
        with pytest.raises(Refused, match="day and offset"):
            table.do("set_end", ends=bad)
    table.do("set_end")
    assert table.clock().left is None


def test_a_pause_is_not_counted_and_moving_on_ends_it(table):
    table.steps(6, 1)
    finish = table.clock().finish
    table.do("pause")
    table.wait(45)
    assert (table.says()[0], table.clock().finish - finish) == ("Paused", timedelta(minutes=45))
    with pytest.raises(Refused, match="paused already"):
        table.do("pause", paused=True)
    table.steps(1, 0)
    table.wait(2)
    assert (table.clock().paused, table.clock().total) == (False, 8 * MINUTE)


def test_undo_gives_no_time_back(table):
    table.steps(6, 1)
    table.wait(3)
    table.do("undo")
    table.wait(4)
    assert table.clock().sides == {"us": 10 * MINUTE, "german": 3 * MINUTE, None: 0}


def test_a_night_away_and_a_phone_that_is_slow_add_nothing(table):
    table.steps(1, 10)
    table.steps(1, 14 * 60)
    table.steps(1, -5)
    table.steps(1, 5)
    assert table.clock().total == 10 * MINUTE


def test_turns_that_a_correction_passes_over_are_no_part_of_the_pace(table):
    table.steps(12, 1)
    table.do("correct", what="position", turn=11, step="us_start")
    table.do("correct", what="position", turn=12, step="us_start")
    assert table.clock().pace == 4 * MINUTE  # turns 1, 2 and 11 were timed


def test_calling_time_scores_the_game_and_stops_the_clock(table):
    table.steps(3, 5)
    table.do("call_time")
    table.wait(1)
    table.do("end_game")
    table.wait(60)
    assert (table.view().over, table.clock().total, table.clock().finish) == (True, 16 * MINUTE, None)


def test_a_game_with_no_last_turn_says_how_many_there_is_time_for():
    table = Timed("bridgehead").set_up()
    while table.view().turn == 1:
        table.do(table.view().primary.name)
    table.wait(20)
    assert table.says("2030-05-18T10:20Z") == ("", "1 h left: about 3 turns")


def test_it_survives_export_and_import(table):
    table.steps(13, 2)
    table.do("undo")
    table.do("set_end", ends="2030-05-18T18:00+01:00")
    table.do("pause")
    file = saved.write(saved.Saved("Game", table.scenario, table.head, table.rows))
    game = saved.read(file, scenario_files.from_data, Random(1))
    again = View(game.scenario, game.head, "referee", id="", name="").clock(table.now)
    assert (again, again.total) == (table.clock(), 26 * MINUTE)


def test_it_is_the_referees_or_with_none_either_players(table):
    with pytest.raises(NotYourSeat):
        table.do("pause", by="us")
    alone = Timed(starter="us")
    alone.do("pause", by="german")
    assert alone.clock().paused


def test_lengths_of_time():
    said = [length(each).replace("\u00a0", " ") for each in (0, 45, 60, 3599, 3660, 5 * 86400)]
    assert said == ["0 min", "45 s", "1 min", "1 h", "1 h 1 min", "5 days"]


def test_a_game_that_is_behind_says_how_many_turns_fit_and_then_finishes_in_time():
    table, ends = Timed().set_up(), "2030-05-18T13:10+00:00"
    table.steps(24, 2.5)  # Two turns take an hour, and the 190 minutes that are left hold six more.
    assert (table.clock(ends).turns_that_fit, table.says(ends)[0]) == (8, "Running late")
    table.do("set_last_turn", turn=8)
    assert table.clock(ends).turns_that_fit is None
    assert table.says(ends) == ("On time", "Finish about 13:00, 10 min to spare")
    assert table.clock("2030-05-18T09:30+00:00").turns_that_fit == 3

"""Games with the same pre-rolled dice get the same drop or wind, and no player can see it coming."""

from collections import Counter
from random import Random

import pytest

from companion import scenario_files
from companion.engine import preroll
from companion.engine.errors import NotYourSeat
from companion.engine.history import saved
from tests.engine.seats.seat_knowledge import first_difference
from tests.scenarios.causeway.positions import PLAYERS, before_the_drop, jump
from tests.support.table import Table

ONE, OTHER = preroll.new(Random(1)), preroll.new(Random(2))


def landed(table):
    if not table.facts["sticks"]:
        table.do("disperse")
    return [(s["d8"], s["d20"], [each["status"] for each in s["stands"]]) for s in table.facts["sticks"]]


def wind_of(table, turn):
    if turn:
        jump(table, turn, "wind_adjustment")
    else:
        jump(table, 0, "wind")
    return [roll["face"] for roll in table.press()["entries"][0]["rolls"]]


def test_scenarios_say_what_they_can_pre_roll():
    found = {
        id: preroll.what(scenario)
        for id, scenario in scenario_files.installed().items()
        if preroll.what(scenario)
    }
    assert found == {"causeway": "the drop", "airborne": "the wind"}


def test_the_drop_is_the_same_whatever_was_rolled_undone_or_chosen():
    plain = before_the_drop(fate=ONE, seed=1)
    busy = Table("causeway", fate=ONE, seed=2)
    busy.do("roll_dice")
    busy.do("keep_intact", company="dog")
    before_the_drop(busy)
    busy.do("disperse")
    busy.do("undo")
    jumping = [option.value for option in busy.view().offer("swap_in_sticks").field("stands").options]
    busy.do("swap_in_sticks", stands=[jumping[0], jumping[5]])
    assert landed(busy) == landed(plain) != landed(before_the_drop(fate=OTHER))
    assert {s["company"] for s in busy.facts["sticks"]} != {s["company"] for s in plain.facts["sticks"]}


def test_pre_rolled_dice_and_hits_are_fair():
    drops = [stick for number in range(100) for stick in landed(before_the_drop(fate=str(number)))]
    assert {d20 for _, d20, _ in drops} == set(range(1, 21))
    assert all(110 < times < 190 for times in Counter(d8 for d8, _, _ in drops).values())
    first_killed = [stands[0] == "killed" for d8, _, stands in drops if d8 == 2 and len(stands) == 2]
    assert 0.35 < sum(first_killed) / len(first_killed) < 0.65


def test_a_corrected_die_keeps_the_order_of_hits():
    table = before_the_drop(fate=ONE)
    before = landed(table)
    for number, (d8, _, _) in enumerate(before):
        table.do("correct", what=f"stick:{number}", d8=1 if d8 != 1 else 2)
        table.do("correct", what=f"stick:{number}", d8=d8)
    assert landed(table) == before


def test_no_real_dice_are_asked_for_or_taken():
    table = before_the_drop(fate=ONE)
    assert not table.view().primary.rolls
    assert "pre-rolled" in table.refusal("disperse", dice=[1] * 24)
    assert table.do("disperse", dice=[])["guarded"]


def test_each_turn_has_its_own_wind_even_after_skipped_turns():
    every, some = Table("airborne", fate=ONE, seed=1), Table("airborne", fate=ONE, seed=2)
    winds = [wind_of(every, turn) for turn in range(7)]
    assert [wind_of(some, turn) for turn in (0, 6, 3)] == [winds[0], winds[6], winds[3]]
    assert len({tuple(each) for each in winds}) > 3


@pytest.mark.parametrize(("scenario", "seats"), [("causeway", PLAYERS), ("airborne", ["us", "koni"])])
def test_players_cannot_tell_two_fates_apart(scenario, seats):
    twins = [Table(scenario, fate=each) for each in (ONE, OTHER)]
    for table in twins:
        before_the_drop(table) if scenario == "causeway" else jump(table, 0, "wind")
    for seat in seats:
        assert first_difference(twins, seat, {"use_record": [{"code": ONE}]}) is None


def test_a_saved_game_keeps_its_fate_and_playing_again_does_not():
    table = before_the_drop(fate=ONE)
    file = saved.write(saved.Saved("A", table.scenario, table.head, table.rows))
    table.head = saved.read(file, scenario_files.from_data, Random()).head
    assert landed(table) == landed(before_the_drop(fate=ONE))
    assert before_the_drop(earlier=table.state).view().primary.rolls


def test_the_code_on_a_record_gives_its_drop_however_it_is_typed():
    table = before_the_drop()
    table.do("use_record", code=ONE.lower().replace("-", " "))
    assert landed(table) == landed(before_the_drop(fate=ONE))
    assert "before the drop is rolled" in table.refusal("use_record", code=OTHER)


@pytest.mark.parametrize("typed", [ONE[:-1], ONE[1] + ONE[0] + ONE[2:], f"{ONE}2", "---", "Ж" * 12])
def test_a_mistyped_code_is_refused(typed):
    assert "No record has that code" in before_the_drop().refusal("use_record", code=typed)


def test_only_a_referee_takes_up_a_record():
    for table in (Table("causeway"), Table("causeway", starter="us")):
        with pytest.raises(NotYourSeat):
            table.do("use_record", by="us", code=ONE)

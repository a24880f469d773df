"""A rehearsal's figures agree with chances that are worked out from the games' rules."""

from collections import Counter
from itertools import product
from math import comb, prod, sqrt

import pytest

from companion import scenario_files
from tests.mechanics.tiny import tiny
from tests.rehearsal.rehearsing import EXAMPLES, assert_mean, assert_shares, rehearsed

CALL_SUCCEEDS = {7: 2 / 8, 8: 4 / 8, 9: 6 / 8, 10: 1, 11: 1, 12: 1}


@pytest.fixture(scope="module")
def causeway():
    return rehearsed("causeway", 500)


def turn_of_success(number):
    """Return the chance that a side's first, second or third successful call comes in each turn."""
    found = Counter()
    for calls in product((True, False), repeat=len(CALL_SUCCEEDS)):
        outcomes = list(zip(CALL_SUCCEEDS.items(), calls, strict=True))
        if chance := prod(each if is_answered else 1 - each for (_, each), is_answered in outcomes):
            found[[turn for (turn, _), is_answered in outcomes if is_answered][number - 1]] += chance
    return found


def test_causeways_drop_kills_four_and_a_half_stands(causeway):
    # Each of 12 sticks loses 2 on a 1 and 1 on a 2 of a D8.
    assert_mean(causeway["killed_in_drop"], 12 * 3 / 8, sqrt(12 * (5 / 8 - (3 / 8) ** 2)))


def test_causeways_survivors_gather_at_the_drop_points(causeway):
    # A point stays empty unless a stick with survivors lands there. Only a stick of 2 can be wiped out.
    empty = (19 / 20) ** 2 * (1 - 7 / 8 / 20) ** 10
    assert_mean(causeway["groups_landed"], 20 * (1 - empty), 1.3)
    sizes, killed = causeway["group_size"].numbers, causeway["killed_in_drop"].numbers
    assert sum(size * times for size, times in [*sizes.items(), *killed.items()]) == 26 * 500


def test_causeways_stands_land_disordered_as_the_table_says(causeway):
    of_two, of_three = (0 + 1 + 2 + 1) / 8, (1 + 2 + 2 + 1) / 8
    assert_mean(causeway["landed:disordered"], 10 * of_two + 2 * of_three, 2.6)


def test_us_reinforcements_come_in_the_turn_of_the_call_and_in_order(causeway):
    assert turn_of_success(1) == {7: 1 / 4, 8: 3 / 8, 9: 9 / 32, 10: 3 / 32}
    assert_shares(causeway["arrival:us_recon"], turn_of_success(1))
    assert_shares(causeway["arrival:us_tanks"], turn_of_success(2))


def test_german_reinforcements_come_a_turn_after_the_call(causeway):
    for id, number in (("german_tanks", 1), ("motorized", 2)):
        later = {turn + 1: chance for turn, chance in turn_of_success(number).items()}
        assert_shares(causeway[f"arrival:{id}"], later)


def test_a_lever_adds_a_platoon_that_waits_for_the_third_success_and_leaves_the_other_dice_alone():
    plain, helped = rehearsed("causeway", 60), rehearsed("causeway", 60, lever="more_tanks")
    assert_shares(helped["arrival:more_tanks"], turn_of_success(3))
    for name in ("killed_in_drop", "arrival:us_tanks", "arrival:motorized"):
        assert helped[name].counts == plain[name].counts
    assert helped["strength:us"].counts == {each + 2: n for each, n in plain["strength:us"].counts.items()}


def test_airbornes_units_drift_with_the_first_wind():
    short = scenario_files.parse('id = "short"\ntitle = "Short"\nextends = "airborne"\nturns = 1')
    found, drifts = rehearsed(short, 300), Counter()
    for strength, chance in ((0, 1 / 6), (1, 3 / 6), (2, 2 / 6)):
        for more, faces in ((1, 1), (-1, 1), (0, 4)):
            drifts[max(strength + more, 0)] += chance * faces / 6
    assert_shares(found["drift:hexes"], drifts)
    assert_shares(found["secret"], {"Hawk battery 2 (works)": 1 / 2, "Hawk battery 2 (cannot attack)": 1 / 2})
    # The two ready loads hold 13 and 17 units, and nothing but the ground kills any.
    assert (found["groups_landed"].counts, found["killed_in_drop"].counts) == ({30: 300}, {0: 300})


@pytest.mark.parametrize(("needs", "fails"), [(5, 4 / 6), (3, 2 / 6)])
def test_bridgeheads_three_reserves_roll_one_more_die_each_turn(needs, fails):
    def come_by(turn, wanted):
        dice = sum(range(turn - 1)) if turn > 2 else 0
        return sum(comb(dice, n) * (1 - fails) ** n * fails ** (dice - n) for n in range(wanted, dice + 1))

    found = rehearsed("bridgehead", 100, options={"reserve_roll": needs})
    for name, wanted in (("first_from:reserves", 1), ("last_from:reserves", 3)):
        exact = {turn: come_by(turn, wanted) - come_by(turn - 1, wanted) for turn in range(3, 21)}
        mean = sum(turn * chance for turn, chance in exact.items())
        assert_mean(found[name], mean, sqrt(sum((turn - mean) ** 2 * each for turn, each in exact.items())))
    assert found["last_from:portal"].counts == {5: 100}  # One of 6 deploys, and one follows in each turn.
    assert found["ending"].in_words() == "Never."


@pytest.mark.parametrize(("at_once", "first"), [(False, 2), (True, 1)])
def test_the_raids_reinforcements_follow_contact_in_every_turn(at_once, first):
    found = rehearsed("commando_raid", 2, options={"arrive_at_once": at_once})
    assert found["event:arrival"].counts == {first: 2}
    assert found["event_times:arrival"].counts == {21 - first: 2}


def test_a_second_wave_adds_its_losses_to_the_first():
    text = (EXAMPLES / "drop_zone.toml").read_text(encoding="utf-8").replace("turns = 8", "turns = 3")
    calm = scenario_files.parse(text.replace("\"wind == 'Gusty'\"", '"turn > 3"'))
    found = rehearsed(calm, 150)
    # There are 3 + 2 sticks and then 2, and each loses a team on a 1.
    assert_mean(found["killed_in_drop"], 7 / 6, sqrt(7 * 5 / 36))
    assert found["arrival:weapons"].counts == {3: 150}


def test_a_sudden_ending_cuts_the_game_and_its_events_short():
    flood = tiny("""
        flags = [{ id = "flooded", label = "Flooded" }]
        endings = [{ text = "Washed out", when = "flooded", sudden = true }]
        events = [
          { id = "rain", label = "Rain", step = "move", table = "rain" },
          { id = "dawn", label = "Dawn", step = "fire", when = "turn >= 3", once = true, text = "Light." },
        ]
        [[tables]]
        id = "rain"
        title = "Rain"
        dice = "D6"
        rows = [{ range = "1-4", text = "Dry" }, { range = "5+", text = "Flood", then.flag = "flooded" }]
    """)
    found, dry = rehearsed(flood, 400), 2 / 3
    lengths = {turn: dry ** (turn - 1) * (1 - dry) for turn in range(1, 6)} | {6: dry**5}
    assert_shares(found["turns"], lengths)
    assert found["event_times:rain"].counts == found["turns"].counts
    assert_shares(found["event:dawn"], {3: dry**3, None: 1 - dry**3})
    assert_shares(found["event_result:rain"], {"Dry": dry, "Flood": 1 - dry**6})

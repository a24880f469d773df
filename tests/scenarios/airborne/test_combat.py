"""The combat calculator, missiles, markers and the verdict."""

from itertools import product

import pytest

from tests.scenarios.airborne.positions import landed, lost, on_the_way, playing, screen, unit, units
from tests.support.playing import jump

COLUMNS = ["<-3", "-3", "-2", "-1", "1", "2", "3", "4", "5", ">5"]
RESULTS = """AX AX AX AX AX AR2 AR1 none DR1 DR2
AX AX AX AX AR2 AR1 none DR1 DR2 DX
AX AX AX AR2 AR1 none DR1 DR2 DX DX
AX AX AR2 AR1 none DR1 DR2 DX DX DX
AX AR2 AR1 none DR1 DR2 DX DX DX DX
AR2 AR1 none DR1 DR2 DX DX DX DX DX"""
DAY, NIGHT = 5, 9


def result(table, die, **details):
    table.do("attack", dice=[die], **details)
    return table.facts["last_attack"]["result"]


def odds(table, **details):
    return table.view().preview("attack", details)


def modifiers(table, **details):
    return [amount for amount, _ in odds(table, column="1", **details)["modifiers"].terms]


def markers(table, id):
    return next(each["markers"] for each in table.view().panel("markers") if each["id"] == id)


@pytest.mark.parametrize("step", ["us_combat", "koni_combat"])
def test_all_60_cells_by_day(step):
    table = playing(DAY, step)
    rolled = [" ".join(result(table, die, column=column) for column in COLUMNS) for die in range(1, 7)]
    assert rolled == RESULTS.splitlines()
    assert table.facts["last_attack"]["side"] == step.partition("_")[0]


@pytest.mark.parametrize(
    ("step", "expected"),
    [("us_combat", "AR2 AR1 none DR1 DR2 DR2"), ("koni_combat", "AX AX AR2 AR1 none DR1")],
)
def test_night_shifts_the_die_which_stays_within_1_to_6(step, expected):
    table = playing(NIGHT, step)
    assert [result(table, die, column="1") for die in range(1, 7)] == expected.split()


def test_the_chances_count_the_modifiers():
    shown = odds(playing(NIGHT, "koni_combat"), column="2", trees=True)["results"]
    assert [(each[0], each[2]) for each in shown] == [
        *((each, "17%") for each in ("AR1", "none", "DR1", "DR2")),
        ("DX", "33%"),
    ]


def test_terrain_is_a_free_modifier():
    assert result(playing(DAY, "us_combat"), 6, column="1", terrain=-2) == "none"


def test_the_suggested_column():
    table = playing(DAY, "us_combat")
    cases = {(1, 1): "1", (3, 2): "1", (11, 2): "5", (6, 1): ">5", (2, 3): "-1", (2, 7): "-3", (1, 4): "<-3"}
    assert {pair: odds(table, attack=pair[0], defence=pair[1])["column"] for pair in cases} == cases
    assert odds(table, attack=1, defence=1)["suggested"]
    assert odds(table, attack=1, defence=1, column="4")["column"] == "4"


def test_attacks_are_made_only_in_a_combat_phase():
    assert "combat phase" in playing(DAY, "koni_movement").refusal("attack", column="1")


def test_attackers_add_up_and_a_stack_defends_with_its_best_value():
    table = playing(DAY, "us_combat", {"m551": 2, "weapons_team": 1})
    attackers = [*units(table, "m551"), unit(table, "weapons_team")]
    stack = [unit(table, "infantry"), unit(table, "dragon")]
    assert odds(table, attackers=attackers, targets=stack)["strengths"] == "4 against 1"
    assert (
        odds(table, attackers=attackers, targets=[*stack, unit(table, "m113")])["strengths"] == "5 against 2"
    )


def test_a_value_of_0_cannot_attack_that_kind_of_target():
    table = playing(DAY, "us_combat", {"howitzer_105": 1, "hmmwv_tow": 1})
    for ours, theirs, kind in (
        ("howitzer_105", "m48", "armored"),
        ("hmmwv_tow", "infantry", "soft"),
        ("hmmwv_tow", "f5", "air"),
    ):
        reason = table.refusal("attack", attackers=[unit(table, ours)], targets=[unit(table, theirs)])
        assert f"cannot attack {kind}" in reason


@pytest.mark.parametrize(("column", "loser"), [("<-3", "lgop"), (">5", "dragon"), ("2", None)])
def test_losses_flow_into_the_rosters(column, loser):
    table = playing(DAY, "us_combat")
    result(table, 2, column=column, attackers=units(table, "lgop"), targets=units(table, "dragon")[:2])
    assert lost(table) == units(table, loser)[:2]


def test_koni_aircraft_attack_only_by_day():
    table = playing(NIGHT, "koni_combat")
    for aircraft in ("uh1", "f5"):
        assert "at night" in table.refusal("attack", attackers=[unit(table, aircraft)], column="1")
    assert result(jump(table, DAY, "koni_combat"), 4, attackers=[unit(table, "f5")], column="1") == "none"


def test_only_a_hawk_firing_at_a_transport_escapes_the_night():
    table = on_the_way({"lgop": 1})
    assert modifiers(table, attackers=[unit(table, "hawk")]) == []
    assert modifiers(table, attackers=[unit(table, "stinger_team")]) == [-1]
    table = landed({"oh58": 1})
    table.do("unload")
    jump(table, NIGHT, "koni_combat")
    assert modifiers(table, attackers=[unit(table, "hawk")], targets=[unit(table, "oh58")]) == [-1]


@pytest.mark.parametrize("roll", range(1, 7))
def test_hawk_battery_2_cannot_attack_after_a_1_to_3(roll):
    table = on_the_way({"lgop": 1}, hawk=roll)
    first, second = units(table, "hawk")
    assert table.facts["hawk_2_works"] == (roll >= 4)
    assert result(table, 3, attackers=[first]) == "none"
    if roll >= 4:
        assert result(table, 3, attackers=[second]) == "none"
    else:
        assert "cannot make this attack" in table.refusal("attack", attackers=[second])


def test_the_us_says_which_hawk_battery_it_attacks_and_a_broken_one_defends():
    table = playing(DAY, "us_combat", hawk=1)
    assert "Hawk SAM 1" in screen(table) and "Hawk SAM 2" in screen(table)
    second = units(table, "hawk")[1]
    assert odds(table, attackers=units(table, "lgop"), targets=[second])["strengths"] == "2 against 1"


@pytest.mark.parametrize(
    ("kind", "target", "other"), [("javelin", "m48", "stinger"), ("stinger", "f5", "javelin")]
)
def test_a_missile_lgop_has_one_shot_until_it_joins_a_pallet_of_its_kind(kind, target, other):
    table = playing(DAY, "us_combat", {"lgop": 1, f"{kind}_pallet": 1, f"{other}_pallet": 1}, draws=[kind])
    lgop = unit(table, "lgop")
    shot = {"attackers": [lgop], "targets": [unit(table, target)], "column": "2"}
    result(table, 3, **shot | {"targets": [unit(table, "infantry")]})
    result(table, 3, **shot)
    assert "cannot attack" in table.refusal("attack", **shot)
    table.do("join_pallet", unit=lgop)
    assert [result(table, 3, **shot) for _ in range(3)] == ["none"] * 3
    assert [each["id"] for each in table.view().panel("pallets")] == units(table, f"{other}_pallet")


def test_a_pallet_is_destroyed_without_a_roll():
    table = playing(DAY, "koni_combat", {"javelin_pallet": 1})
    pallet = unit(table, "javelin_pallet")
    assert "without a roll" in table.refusal("attack", targets=[pallet], column="1")
    assert table.do("destroy_pallet", pallet=pallet)["dice"] == [] and lost(table) == [pallet]


def test_a_pallet_is_lost_with_the_lgop_that_has_it():
    table = playing(DAY, "koni_combat", {"lgop": 1, "javelin_pallet": 1}, draws=["javelin"])
    table.do("join_pallet", unit=unit(table, "lgop"))
    result(table, 6, targets=[unit(table, "lgop")], column="5")
    assert lost(table) == [unit(table, "javelin_pallet"), unit(table, "lgop")]


def loadouts(table, id):
    return {each.label: each.value for each in table.view().offer("rearm", unit=id).field("markers").offered}


def test_what_koni_aircraft_can_carry():
    table = playing(DAY, "koni_movement")
    assert set(loadouts(table, unit(table, "uh1"))) == {"2 ground", "1 ground + 1 armor"}
    assert set(loadouts(table, unit(table, "f5"))) == {"2 air", "1 air + 1 ground"}


def test_an_attack_spends_a_marker_until_the_aircraft_is_rearmed():
    table = playing(DAY, "koni_combat")
    jet = unit(table, "f5")
    strike = {"attackers": [jet], "targets": [unit(table, "lgop")]}
    assert "on its marker" in table.refusal("attack", **strike)
    result(table, 3, attack=2, **strike)
    assert markers(table, jet) == "1 air" and "no marker" in table.refusal("attack", attack=2, **strike)
    assert [each["id"] for each in table.view().panel("markers:koni")] == [jet]
    table.do("rearm", unit=jet)
    assert table.view().panel("markers:koni") is None
    assert markers(table, jet) == "1 air + 1 ground"


def test_an_oh58_carries_two_pairs_and_the_four_gun_pods_are_never_spent():
    table = landed({"oh58": 1}, {"oh58": 1}, {"oh58": 1})
    for _ in range(3):
        table.do("unload")
    first, second, third = units(table, "oh58")
    choices = loadouts(table, first)
    assert len(choices) == 10  # any two of four kinds of pair
    assert {"4 armor", "2 armor + 2 air", "2 air + 1 ground", "2 ground"} < choices.keys()
    for each in (first, second):
        table.do("rearm", unit=each, markers=choices["2 gun pod"])
    assert "only 4" in table.refusal("rearm", unit=third, markers=choices["2 gun pod"])
    result(jump(table, 13, "us_combat"), 3, attackers=[first], column="2")
    assert markers(table, first) == "2 gun pod"


def test_the_phases_of_a_turn_with_on_landing_combat_only_after_a_drop():
    table = on_the_way({"lgop": 1})
    seen = {9: [], 10: []}
    while table.state["turn"] < 11:
        if (step := table.view().step.id) not in seen[table.state["turn"]]:
            seen[table.state["turn"]].append(step)
        table.press()
    later = ["us_movement", "us_combat", "koni_movement", "koni_combat", "wind_adjustment", "turn_end"]
    assert seen == {9: ["us_air", "koni_landing", *later], 10: ["us_air", *later]}


@pytest.mark.parametrize("free", list(product([True, False], repeat=3)))
def test_the_us_wins_only_with_all_three_objectives_at_the_end_of_turn_24(free):
    table = playing(23, "turn_end")
    for flag, is_free in zip(("capital", "second_town", "airstrip"), free, strict=True):
        if is_free:
            table.do("set_flag", flag=flag)
    table.press()
    assert not table.view().over
    jump(table, 24, "turn_end").press()
    table.press()
    assert table.view().result["winner"] == ("us" if all(free) else "koni")

"""The counters, the loading planner, the cup and the first drop."""

from collections import Counter

import pytest

from companion.engine.dice import NeedDice, NeedMore
from companion.engine.history.rows import Request
from tests.scenarios.airborne.positions import dropped, flying_in, loading, overrule, put_aboard, screen
from tests.support.table import Table

# Count, attack, range, defence, move and, for the US, spaces: from the designer's tables.
US = """LGOP: 48 varies 1 varies 1 1
Weapons Team: 3 2/1/0 1 1 1 2
Engineers: 1 1/0/0 1 1 1 2
81mm Mortar Team: 2 2/0/0 2 1 1 1
Hmmwv: 4 0/0/0 1 1 4 5
Hmmwv/Auto: 4 1/0/0 1 1 4 5
Hmmwv/TOW: 4 0/2/0 2 1 4 5
Avenger: 2 0/0/2 1 1 4 5
105mm Howitzer: 6 3/0/0 3 1 0 4
M551 Sheridan: 4 1/2/0 1 1A 3 10
5-ton Truck: 6 0/0/0 1 1 3 6
OH-58D Helicopter: 4 varies 1 1 6 8
UH-60L Helicopter: 4 0/0/0 1 1 6 15
Javelin Pallet: 6 0/2/0 2 0 0 2
Stinger Pallet: 6 0/0/1 1 0 0 2
C-130 Hercules: 4 0/0/0 1 1 8 (16)
C-17 Globemaster: 2 0/0/0 1 1 9 (26)"""
KONI = """Infantry Platoon: 9 2/0/0 1 1 1
Heavy Weapons Platoon: 3 2/1/0 1 1 1
Dragon Team: 4 0/2/0 1 1 1
Mortar Team: 4 2/0/0 2 1 1
Stinger Team: 6 0/0/1 1 1 1
Jeep/auto: 4 1/0/0 1 1 4
Jeep/RCR: 4 1/2/0 1 1 4
Jeep/TOW: 4 0/2/0 2 1 4
M113 APC: 4 1/0/0 1 2A 3
M48 Tank: 4 1/2/0 1 2A 2
75mm Howitzer: 4 2/0/0 3 1 1
Hawk SAM: 2 0/0/2 2 1 0
Koni 5-ton Truck: 6 0/0/0 1 1 3
UH-1B Helicopter: 4 varies 1 1 6
F-5A Jet: 4 varies 1 1 10
Patrol Boat: 2 1/0/0 1 1 3"""


def planner(table):
    return table.view().panel("planner")


def counters_left(table):
    return {id: left for id, _, _, left in planner(table)["units"]}


def cup(table):
    return {kind["id"]: kind["left"] for kind in table.view().panel("cups")[0]["kinds"]}


def test_all_33_unit_types_have_their_printed_values():
    shown = [
        [f"{name}: {' '.join(values)}" for name, *values in side["rows"]]
        for side in Table("airborne").view().panel("unit_tables")
    ]
    assert shown == [US.splitlines(), KONI.splitlines()]


def test_koni_starts_with_all_its_counters_and_the_us_with_four_c130s_at_base():
    assert Counter(each["side"] for each in Table("airborne").state["stands"]) == {"koni": 68, "us": 4}


def test_koni_deploys_by_a_checklist_beside_the_map_layout():
    shown = screen(Table("airborne"))
    wanted = ["18 camouflage", "at least 2 on each", "map 040", "next to land", "jungle", "one empty hex"]
    assert [words for words in (*wanted, "057", "048", "047", "043") if words not in shown] == []


def test_the_worked_load():
    table = put_aboard(loading(), {"m551": 1, "hmmwv_tow": 1, "lgop": 11})
    assert (planner(table)["planes"][0]["spaces"], planner(table)["route"]) == (26, 8)
    assert counters_left(table).items() >= {"m551": 3, "hmmwv_tow": 3, "lgop": 37}.items()
    assert "0 of 26 spaces left" in screen(table)


@pytest.mark.parametrize(
    ("loads", "hexes"),
    [
        ([{"howitzer_105": 2, "javelin_pallet": 1}], 3),
        ([{"lgop": 1, "weapons_team": 1, "engineers": 1, "mortar_81": 1}], 2),
        ([{"hmmwv": 1, "lgop": 2}, {"lgop": 7}], 4),
    ],
)
def test_the_route_is_that_of_the_longer_load(loads, hexes):
    assert planner(put_aboard(loading(), *loads))["route"] == hexes


def test_an_overload_is_refused_until_it_is_overruled_for_one_mission():
    table = put_aboard(loading(), {"lgop": 26})
    assert "holds 26" in table.refusal("load", unit="lgop")
    overrule(table, "allow_overload")
    table.do("load", unit="lgop")
    flying_in(table=table).do("drop")
    assert len(table.facts["drop"]) == 27
    assert "holds 16" in table.refusal("load", unit="lgop", number=17)


def test_a_load_is_limited_by_the_counters_in_both_planes_and_on_the_ground():
    table = put_aboard(loading(), {"engineers": 1, "lgop": 24}, {"lgop": 24})
    assert "no Engineers counter" in table.refusal("load", plane=2, unit="engineers")
    assert "cup" in table.refusal("load", plane=2, unit="lgop")
    flying_in(table=table).do("drop")
    assert "no Engineers counter" in table.refusal("load", unit="engineers")


@pytest.mark.parametrize("helicopter", ["oh58", "uh60"])
def test_helicopters_cannot_be_dropped(helicopter):
    table = loading()
    assert helicopter not in counters_left(table)
    assert "cannot be dropped" in table.refusal("load", unit=helicopter)


def test_every_ready_load_fits_its_plane():
    table = loading()
    for kind, capacity in ((None, 26), ("drop", 16), ("airlift", 16)):
        if kind == "drop":
            table.do("ready_load", load="empty")
            flying_in(table=table)
        if kind:
            table.do("plan_mission", kind=kind)
        for ready in planner(table)["ready"][:-1]:
            table.do("ready_load", load=ready.value)
            assert 0 < planner(table)["planes"][0]["spaces"] <= capacity


def test_the_c17s_are_loaded_before_the_wind_is_known():
    table = loading()
    table.go_to(0, "wind")
    table.press()
    assert "before the wind" in table.refusal("load", unit="lgop")


def test_heavy_units_leave_first_one_to_a_hex_and_personnel_two_to_a_hex():
    table = dropped({"lgop": 3, "javelin_pallet": 1, "m551": 1}, {"weapons_team": 1})
    assert [(each["place"], each["unit"], each["lgop"]) for each in table.facts["drop"]] == [
        ("plane 1, hex 1, behind", "M551 Sheridan 1", False),
        ("plane 1, hex 2, behind", "Javelin Pallet 1", False),
        ("plane 1, hex 3, left", "Rifle LGOP 1", True),
        ("plane 1, hex 3, right", "Rifle LGOP 2", True),
        ("plane 1, hex 4, left", "Rifle LGOP 3", True),
        ("plane 2, hex 1, left", "Weapons Team 1", False),
    ]


def test_the_first_drop_is_the_big_button_and_cannot_be_passed_over():
    table = flying_in({"lgop": 2})
    assert table.view().primary.name == "drop" and "drop first" in table.refusal("next")
    table.press()
    assert table.view().panel("flights") is None and "drop" not in table.offered()


def test_a_drop_of_all_48_empties_the_placeholder_cup():
    table = flying_in({"lgop": 24}, {"lgop": 24})
    assert table.facts["cup"] == {"left": 48} and "placeholder" in screen(table, "page-missions")
    table.press()
    kinds = Counter(each["unit"].split()[0] for each in table.facts["drop"])
    assert kinds == {"Rifle": 24, "AT-4": 12, "Javelin": 6, "Stinger": 6}
    assert table.facts["cup"] == {"left": 0}


def test_a_real_cup_is_asked_for_first_and_then_every_die_at_once():
    table = flying_in({"hmmwv": 1, "lgop": 2})
    table.do("use_real_cup")

    def attempt(**given):
        table.play(Request("referee", "drop", table.head.rev, can_be_asked=True, **given))

    with pytest.raises(NeedMore) as asked:
        attempt(dice=[])
    assert [list(each.names) for each in asked.value.asked] == [["rifle", "at4", "javelin", "stinger"]] * 2
    with pytest.raises(NeedDice) as asked:
        attempt(dice=[], draws=["stinger", "at4"])
    assert [die.sides for die in asked.value.need] == [6, 6, 6]
    attempt(dice=[4, 5, 6], draws=["stinger", "at4"])
    assert [(each["unit"], each["direction"]) for each in table.facts["drop"]] == [
        ("Hmmwv 1", 4),
        ("Stinger LGOP 1", 5),
        ("AT-4 LGOP 1", 6),
    ]
    assert cup(table) == {"rifle": 24, "at4": 11, "javelin": 6, "stinger": 5}


def test_a_seventh_javelin_cannot_come_out_of_the_cup():
    assert "cannot be drawn" in flying_in({"lgop": 7}).refusal("drop", draws=["javelin"] * 7)


def test_an_empty_cup_is_refused_until_a_correction_refills_it():
    table = flying_in({"lgop": 2})
    table.do("correct", what="cup:lgops", left_rifle=0, left_at4=0, left_javelin=0, left_stinger=0)
    reason = table.refusal("drop")
    assert "cup holds 0" in reason and reason in screen(table)
    table.do("correct", what="cup:lgops", left_at4=2)
    table.do("drop")
    assert [each["unit"] for each in table.facts["drop"]] == ["AT-4 LGOP 1", "AT-4 LGOP 2"]

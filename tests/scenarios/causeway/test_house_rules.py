"""The rules follow the scenario file, whatever a variant makes of it."""

from tests.scenarios.causeway.positions import (
    barrage_falls,
    before_the_drop,
    element,
    group,
    ids,
    jump,
    log,
    lose,
    modifier,
    playing,
    screen,
    smoke,
    stand,
    strength,
)
from tests.support.house_rules import data_of, one, playing_by, remove


def with_own(turn=1, step="us_start", data=None, **figures):
    data = data or data_of("causeway")
    data["own"] |= figures
    return playing(turn, step, table=playing_by(data))


def test_when_and_how_far_paratroops_reorganize():
    table = with_own(2, reorganize_from_turn=3, most_in_a_group=10, fewest_to_split=6)
    six, five = group(table, "Six", 6, leaders=2), group(table, "Five", 5)
    assert "Turn 3 or later" in table.refusal("split", element=six)
    assert "the limit is 10" in jump(table, 3, "us_start").refusal("combine", elements=[six, five])
    table.do("split", element=six)
    assert strength(table, "Six") == (3, 0)


def test_what_casualties_cost():
    table = with_own(no_casualties=2, german_casualties=[{"id": "any", "over": 10, "points": -5}])
    assert modifier(table, "Exit Sentry Platoon") == 2
    lose(table, "Exit Sentry Platoon")
    assert table.facts["score"]["german"] == -5


def test_calls_on_a_d6_in_a_window_of_turns_with_the_tanks_first():
    data = data_of("causeway")
    one(data["tables"], "reinforcements")["rows"] = [
        {"range": turns, "text": "", "gives": {"succeeds_up_to": highest}}
        for turns, highest in (("1-2", 0), ("3-4", 2), ("5-12", 0))
    ]
    table = with_own(2, data=data, call_die=6, us_order=["us_tanks"])
    table.do("occupy_checkpoint")
    assert "before turn 3" in table.refusal("call_us")
    assert jump(table, 3, "us_start").view().panel("arrivals")[0]["chance"] == "33%"
    table.press(dice=[2])
    assert strength(table, "Sherman platoon") == (2, 0)
    assert "rest of this game" in jump(table, 5, "us_start").refusal("call_us")


def test_a_barrage_of_three_turns_is_called_off_after_its_second():
    def falls(turn):
        return barrage_falls(jump(table, turn, "german_maneuver"))

    table = with_own(2, "german_indirect_fire", barrage_turns=3)
    table.do("call_barrage")
    assert [falls(turn) for turn in (5, 4, 3)] == [False, True, True]
    table.do("cease_fire")
    assert [falls(turn) for turn in (3, 4)] == [True, False]


def test_smoke_rounds():
    table = with_own(smoke_rounds={"german": {"gun": 5}})
    assert smoke(table, "german") == {"75mm gun": 5}
    assert "no smoke" in table.refusal("fire_smoke", stand=stand(table, "80mm mortar"))


def test_the_number_of_buildings_in_rubble():
    data = data_of("causeway")
    data["own"]["rubble"] = [9]
    table = playing_by(data)
    table.press()
    assert table.view().panel("rubble")["rubble"] == list(range(1, 10))


def test_patrols_rejoin_the_element_that_the_file_names():
    data = data_of("causeway")
    remove(data["roster"]["elements"], "exit_sentry")
    assert "Rejoin" not in screen(with_own(1, "german_start", data))
    table = with_own(1, "german_start", data, patrols_rejoin="division_91")
    assert "rejoin 91st Division force" in screen(table)
    table.do("combine", elements=ids(table, "Schultz patrol", "91st Division force"))
    assert len(element(table, "91st Division force")["stands"]) == 8


def test_a_drop_of_4_sticks_a_company_on_2d6_and_1_more_with_12_drop_points():
    data = data_of("causeway")
    data["own"] |= {"sticks_in_a_company": 4, "drop_points": 12}
    one(data["tables"], "dispersal").update(
        dice="2D6",
        modifiers=[{"amount": 1, "reason": "Pathfinders"}],
        rows=[
            {"range": "2-4", "text": "1 killed", "gives": {"first": ["killed"], "rest": "good"}},
            {"range": "5+", "text": "Unhurt", "gives": {"rest": "good"}},
        ],
    )
    table = before_the_drop(playing_by(data))
    assert "D12 shows 1 to 12" in table.refusal("disperse", dice=[1, 2, 13])
    table.do("disperse", dice=[1, 2, 12] + [2, 2, 1] * 7)
    sticks = table.facts["sticks"]
    assert [len(each["stands"]) for each in sticks] == [4, 3, 3, 3] * 2
    assert (sticks[0]["d8"], sticks[0]["d20"]) == (3, 12)
    # A 2 or a 3 kills: 3 ways in 36, for each of 8 sticks.
    assert "1 of 26 stands killed" in log(table) and "The average is 0.7." in log(table)
    assert "Pathfinders +1 = 4" in log(table)
    assert all("2D6" in str(table.view().sheet(name)) for name in ("dispersal", "dispersal_blank"))


def test_in_a_longer_game_the_last_rows_hold():
    table = playing(14, table=playing_by(data_of("causeway") | {"turns": 14}))
    table.do("occupy_checkpoint", earlier=True)
    assert table.facts["artillery_modifier"] == 0 and table.do("call_us")["dice"] == []

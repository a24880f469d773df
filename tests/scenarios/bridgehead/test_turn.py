"""The portal, the response force, reserves and edges."""

import pytest

from tests.engine.seats.seat_knowledge import first_difference
from tests.scenarios.bridgehead.positions import at, on_to, where
from tests.support.playing import PAPERS, choices, jump, missing, over_http, printed, stand, wander
from tests.support.table import Table
from tests.web.clients import error

EDGES = ["Long edge", "Left short edge", "Right short edge"]


def test_a_turn_is_four_phases_of_the_attackers_and_then_of_the_defenders():
    table, seen = at(1, "attacker_start"), []
    while table.state["turn"] == 1:
        seen.append((table.view().step.side, table.view().step.title))
        table.do("next")
    phases = ["Starting phase", "Action", "Reaction", "Close combat"]
    assert seen == [(side, phase) for side in ("attacker", "defender") for phase in phases]


def test_one_unit_a_turn_comes_through_the_portal_until_none_is_left():
    table = at(1, "attacker_start", attacker_units=3)
    assert not missing(
        table.view().panel("arrivals")[0]["text"], "6″ of the centre", "6″ of the leader", "double"
    )
    table.do("bring_on", stand=stand(table, "Attacker 3"))
    assert "bring_on" not in table.offered()
    assert where(table, "attacker") == ["Attacker 1", "Attacker 3"]
    assert choices(on_to(table, 2, "attacker_start"), "bring_on", "stand") == ["Attacker 2"]
    assert "bring_on" not in on_to(table, 3, "attacker_start").offered()


def test_a_turn_without_a_unit_through_the_portal_is_not_made_up_later():
    table = at(1, "attacker_start")
    table.do("next")
    assert len(where(on_to(table, 2, "defender_start"), "attacker")) == 2


def test_of_seven_defenders_one_deploys_two_enter_on_turn_1_and_four_wait():
    table = at(1, "defender_start", defender_units=7)
    assert len(where(table, "defender")) == 1
    assert len(where(on_to(table, 1, "defender_action"), "defender")) == 3
    assert table.facts["reserves"] == {"dice": 0, "waiting": 4}


def test_reserves_roll_two_dice_fewer_than_the_turn():
    table = at(1, "attacker_start")
    for turn, dice in enumerate([0, 0, 1, 2, 3, 4, 5], start=1):
        assert on_to(table, turn, "defender_start").facts["reserves"] == {"dice": dice, "waiting": 3}
        assert ("roll_arrivals" in table.offered()) == (turn >= 3)


@pytest.mark.parametrize(
    ("needs", "dice", "come"), [(5, [1, 2, 3], 0), (5, [4, 5, 4], 1), (5, [6, 5, 4], 2), (4, [6, 5, 4], 3)]
)
def test_each_success_brings_one_unit(needs, dice, come):
    options = {"reserve_roll": needs} if needs != 5 else {}
    table = jump(at(2, "attacker_start", defender_units=7, **options), 5, "defender_start")
    table.press(dice=dice)
    assert "roll_arrivals" not in table.offered()
    assert on_to(table, 5, "defender_action").facts["reserves"] == {"dice": 3, "waiting": 4 - come}


def test_the_roll_cannot_be_passed_by_and_stops_when_no_reserve_is_left():
    table = jump(at(2, "attacker_start", defender_units=2), 4, "defender_start")
    assert not {"next", "skip"} & table.offered()
    table.press(dice=[6, 6])
    assert on_to(table, 5, "defender_start").facts["reserves"] == {"dice": 0, "waiting": 0}
    assert table.view().primary.name == "next"


def test_no_edge_takes_a_second_unit_until_all_three_have_had_one():
    table = at(1, "defender_start", defender_units=12)
    table.do("bring_on", entry=EDGES[1])
    assert choices(table, "bring_on", "entry") == [EDGES[0], EDGES[2]]
    assert "second unit" in table.refusal("bring_on", entry=EDGES[1])
    table.do("bring_on", entry=EDGES[2])
    assert choices(table, "bring_on", "entry") == [EDGES[0]]
    for _ in range(2):
        table.do("bring_on", entry=EDGES[0])
        assert choices(table, "bring_on", "entry") == EDGES


def test_a_late_responder_shares_the_edges_with_the_reserves_and_does_not_bar_them():
    table = at(1, "defender_start")
    table.do("bring_on", entry=EDGES[0])
    jump(table, 3, "defender_start").press(dice=[5])
    assert choices(table, "bring_on", "entry") == EDGES
    table.do("bring_on", stand=stand(table, "Defender 6"), entry=EDGES[0])
    assert choices(table, "bring_on", "stand") == ["Defender 3"]
    assert choices(table, "bring_on", "entry") == EDGES[1:]


def test_the_reserves_over_http(tmp_path):
    with over_http(tmp_path, "bridgehead", defender_units=7) as (referee, seats):
        assert seats == {"referee", "attacker", "defender", "table"}
        assert referee.go_to_turn(2)["facts"]["reserves"] == {"dice": 0, "waiting": 4}
        view = referee.do("correct", {"what": "position", "turn": 5, "step": "defender_start"})
        assert (view["step"]["side"], view["facts"]["reserves"]) == ("defender", {"dice": 3, "waiting": 4})
        assert [die["sides"] for die in error(referee.send("roll_arrivals", dice=[]), 422)["need"]] == [6] * 3
        referee.do("roll_arrivals", dice=[1, 5, 2])
        assert referee.do("bring_on")["facts"]["reserves"] == {"dice": 3, "waiting": 3}


@pytest.mark.parametrize("paper", PAPERS)
def test_the_sheets_are_one_page_even_with_the_largest_forces(paper):
    table = at(1, "attacker_action", attacker_units=60, defender_units=60)
    assert not missing(printed(table, "reference", paper), "9″", "18″", "24″", "5 or 6", "WarStrike")
    assert not missing(printed(table, "position", paper), "no turn limit", "once it has lost 31")


def test_in_random_play_a_unit_comes_on_only_from_its_own_sides_waiting_list():
    table, waiting = Table("bridgehead"), {}
    for row in wander(table, seed=1, last_turn=8):
        before, waiting = (
            waiting,
            {each["id"]: each["side"] for each in table.state["stands"] if each["pool"]},
        )
        if row["action"] == "bring_on":
            assert [before[id] for id in before.keys() - waiting.keys()] == [table.view().step.side]


@pytest.mark.parametrize(("side", "enemy"), [("attacker", "defender"), ("defender", "attacker")])
def test_an_added_reinforcement_is_still_to_arrive_and_is_kept_from_the_enemy(side, enemy):
    twins = [at(3, "attacker_action") for _ in range(2)]
    for table, name, stands in zip(twins, ("Tanks", "Scouts"), (2, 5), strict=True):
        table.do("add_element", name=name, side=side, stands=stands, reinforcement=True)
    assert first_difference(twins, enemy, {}) is None
    own = twins[0].view(side).panel("strengths")[side == "defender"]
    assert own["size"] == 6 + 2
    assert not any("Tanks" in unit.name for unit in own["units"])

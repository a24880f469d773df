"""Impulses, politics and reinforcements."""

import pytest

from tests.scenarios.france_1940.positions import at, on_to, score
from tests.support.playing import choices, html

REINFORCEMENTS = {
    2: ["INF, NAV, FTR, Canadian FTR, TRS", "INF", "", "4 INF, FTR"],
    3: ["INF, HG, TAC, CV Illustrious, LS", "2 INF, TAC", "INF", "3 INF, FTR, SUB, HS Bismarck, LS, TRS"],
    4: ["INF, HG, ARMOR, FTR, STR", "INF", "INF, NAV", "3 INF, TAC, FTR"],
}


def due(table):
    panel = table.view().panel("reinforcements")
    return {each["id"]: ", ".join(each["units"]) for each in panel if not each["cancelled"]}


def impulse(table):
    return tuple(table.view().panel("impulses")[key] for key in ("number", "side"))


def test_four_turns_of_five_steps_but_for_the_first_reinforcements():
    table, seen = at(1, "initiative"), []
    assert table.state["values"]["initiative"] == 1
    while table.state["step"] != "verdict":
        seen.append((table.scenario.turn_name(table.state["turn"]), table.state["step"]))
        table.press()
    steps = ["reinforcements", "initiative", "impulses", "conquest", "scoring"]
    assert (
        seen == [(turn, step) for turn in ("May/Jun", "Jul/Aug", "Sep/Oct", "Nov/Dec") for step in steps][1:]
    )


@pytest.mark.parametrize(("first", "second"), [("Axis", "Allies"), ("Allies", "Axis")])
def test_impulses_alternate_and_are_counted_afresh_each_turn(first, second):
    table = at(1, "initiative")
    if first == "Allies":
        table.do("choose", flag="first_impulse", choice=first)
    table.press()
    for expected in enumerate([first, second, first], start=1):
        assert impulse(table) == expected
        table.do("next_impulse")
    table.do("correct", what="impulse", impulse=8)
    assert impulse(table) == (8, second)
    assert impulse(on_to(table, 2, "impulses"))[0] == 1


@pytest.mark.parametrize(
    ("impulses", "label"), [(0, "Italy declares war"), (1, "The Allies declare war on Italy")]
)
def test_italy_is_neutral_until_the_side_to_move_declares_war(impulses, label):
    table = at(1, "initiative")
    assert "declare_war" not in table.offered()
    table.press()
    for _ in range(impulses):
        table.do("next_impulse")
    assert "Italy is neutral" in html(table)
    assert table.view().offer("declare_war").label == label
    table.do("declare_war")
    assert "Italy is at war" in html(on_to(table, 2, "impulses"))
    assert "declare_war" not in table.offered()
    table.do("choose", flag="italy", choice="Conquered")
    assert "Italy is conquered" in html(table)


@pytest.mark.parametrize("turn", REINFORCEMENTS)
def test_the_reinforcement_table(turn):
    powers = ["commonwealth", "france", "italy", "germany"]
    assert due(at(turn, "reinforcements")) == dict(zip(powers, REINFORCEMENTS[turn], strict=True))


def test_each_power_swaps_one_due_inf_a_turn():
    table = at(2, "reinforcements")
    assert "no INF" in table.refusal("swap_for_hq", power="italy")
    table.do("swap_for_hq", power="germany")
    table.do("swap_for_hq", power="france")
    assert "one swap" in table.refusal("swap_for_hq", power="germany")
    assert due(table)["germany"] == "HQ (drawn at random), 3 INF, FTR"
    assert due(table)["france"] == "HQ (drawn at random)"
    on_to(table, 3, "reinforcements").do("swap_for_hq", power="france")
    row = table.do("place_reinforcements", power="france")
    assert row["entries"][0]["text"] == "France places HQ (drawn at random), INF, TAC."


def test_the_swap_can_start_a_turn_later():
    table = at(2, "reinforcements", first_swap=3)
    assert "swap_for_hq" not in table.offered()
    assert "swap_for_hq" in on_to(table, 3, "reinforcements").offered()


@pytest.mark.parametrize(
    ("power", "fate"), [("france", "Vichy"), ("france", "Conquered"), ("italy", "Conquered")]
)
def test_a_fallen_powers_reinforcements_are_cancelled_at_no_cost(power, fate):
    table = at(2, "conquest")
    table.do("choose", flag=power, choice=fate)
    assert power not in due(on_to(table, 3, "reinforcements"))
    for action in ("swap_for_hq", "place_reinforcements"):
        assert power.capitalize() not in choices(table, action, "power")
    assert score(on_to(table, 3, "scoring")) == (75, 75)


def test_the_referee_is_told_what_counts_for_nothing():
    table = at(1, "impulses")
    assert "minor countries' units count for nothing" in table.view().step.text
    assert all(
        words in on_to(table, 1, "conquest").reminders() for words in ("scuttled", "B or S", "Vichy's")
    )


@pytest.mark.parametrize(
    ("step", "own", "other"),
    [
        ("impulses", "tally=axis_land", "tally=allies_land"),
        ("reinforcements", "power=germany", "power=france"),
    ],
)
def test_a_player_is_shown_keys_for_their_own_side_only(step, own, other):
    table = at(2, step)
    table.seat = "germany"
    assert own in html(table) and other not in html(table)


def test_the_canadian_fighter_of_jul_aug_is_sent_to_canada():
    table = at(2, "reinforcements")
    assert "in Canada" in table.reminders() and "Canada" not in on_to(table, 3, "reinforcements").reminders()

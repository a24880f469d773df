"""Two games that differ only in a secret are the same game to a seat that may not know it.

Each story is played twice. `pick` gives the first of its arguments in one game and the second in the other.
At each `yield` the games are compared, and exactly the seats that it names can tell them apart.
"""

from itertools import product

import pytest

from companion import scenario_files
from tests.engine.seats.seat_knowledge import first_difference, guesses
from tests.engine.seats.seated_players import TWO_SIDED, act, jump, opponent, play_to, players, press, sit

US, KONI, GERMANS = {"us"}, {"koni"}, {"german", "german_352"}
WRITTEN = ("wolfgang_route", "schultz_route", "mortar_point", "gun_point", "barrage_point")
PLANS = {id: f"plan for {id}" for id in WRITTEN} | {"real_markers": ["1", "3"], "fake_tigers": True}
STORIES = []


def story(*scenarios, referees=(True, False)):
    def add(tell):
        for scenario in scenarios:
            for referee in referees:
                id = f"{tell.__name__}-{scenario}-{'referee' if referee else 'no_referee'}"
                STORIES.append(pytest.param(tell, scenario, referee, id=id))
        return tell

    return add


def ask_or_do(table, seat, action, /, **args):
    """With no referee the request is left open, for everyone to read."""
    table.do(action, by="referee" if table.view().has_referee else seat, **args)


def settle(table):
    if table.head.asked:
        table.do("agree", by=opponent(table, table.head.asked["seat"]))


# Airborne!


@story("airborne")
def the_hawk_roll(table, pick):
    act(play_to(table, 0, "hawks"), "koni", "roll_hawks", dice=[pick(1, 6)])
    ask_or_do(table, "us", "undo")
    yield KONI
    settle(table)
    act(table, "koni", "redo")
    play_to(table, 1, "koni_combat")
    ask_or_do(table, "koni", "correct", what="hawks", works=pick(True, False))
    yield KONI


@story("airborne")
def the_loads_and_the_route(table, pick):
    play_to(table, 0, "loading")
    act(table, "us", "ready_load", plane=1, load="empty")
    act(table, "us", "load", plane=1, unit=pick("m551", "lgop"), number=pick(1, 9))
    yield US
    act(table, "us", "plot", route=pick("", "over the hill"))
    play_to(table, 1, "us_air")
    yield US


@story("airborne")
def face_down_units_and_the_cup(table, pick):
    play_to(table, 0, "loading")
    for plane in (1, 2):
        act(table, "us", "ready_load", plane=plane, load="empty")
    act(table, "us", "load", plane=1, unit=pick("m551", "stinger_pallet"))
    act(table, "us", "load", plane=1, unit=pick("lgop", "mortar_81"), number=2)
    act(play_to(table, 1, "us_air"), "us", "drop", dice=[1, 2, 3], draws=pick(["javelin", "stinger"], []))
    heavy, second, third = (each["id"] for each in table.facts["drop"])
    act(table, "us", "come_down", unit=heavy, ground=pick("town", "town_guarded"), koni="next")
    act(table, "us", "come_down", unit=second, ground="jungle", koni="on")
    act(table, "us", "come_down", unit=third, ground="water")
    press(table)
    assert table.state["step"] == "koni_landing"
    yield US


@story("airborne")
def the_cup_by_kind(table, pick):
    act(table, "us", "edit_cup", kind=pick("javelin", "stinger"), count=9)
    ask_or_do(table, "us", "correct", what="cup:lgops", left_rifle=pick(20, 21))
    yield US


def a_mission_sets_out(table, kind, unit, number):
    jump(play_to(table, 1, "us_combat"), 8, "us_air")
    act(table, "us", "capture_airstrip", airstrip="north")
    act(table, "us", "plan_mission", kind=kind)
    act(table, "us", "load", unit=unit, number=number)
    act(table, "us", "launch")


@story("airborne")
def a_later_mission_under_fire(table, pick):
    a_mission_sets_out(table, *pick(("drop", "lgop", 5), ("airlift", "lgop:at4", 2)))
    jump(table, 9, "us_air")
    yield US


@story("airborne")
def what_a_plane_that_is_shot_down_had_aboard(table, pick):
    act(table, "us", "use_real_cup")
    a_mission_sets_out(table, "drop", *pick(("lgop", 3), ("mortar_81", 1)))
    jump(table, 8, "koni_combat")
    act(table, "us", "lose_stand", stand=table.state["flights"][0]["plane"])
    yield US


# Causeway


@story("causeway")
def the_german_plans(table, pick):
    play_to(table, 0, "german_plans")
    act(table, "german", "plot", **pick({}, PLANS))
    yield GERMANS
    jump(play_to(table, 0, "deploy"), 10, "german_start")
    act(table, "german", "call_german", element="german_tanks")
    jump(jump(table, 11, "german_maneuver"), 12, "us_offensive_fire")
    yield GERMANS


@story("causeway")
def the_minefields(table, pick):
    act(play_to(table, 0, "german_plans"), "german", "plot", minefields=pick("", "by the barn"))
    act(table, "german", "undo")
    act(table, "german", "redo")
    yield {"german"}
    jump(play_to(table, 0, "deploy"), 9, "german_maneuver")
    ask_or_do(table, "german", "correct", what="value:minefields", minefields=pick("mill", "ford"))
    yield {"german"}


@story("causeway")
def the_drop_before_the_germans_deploy(table, pick):
    act(play_to(table, 0, "companies"), "us", "keep_intact", company=pick("dog", "fox"))
    act(play_to(table, 0, "drop"), "us", "disperse", dice=pick([1, 20] * 12, [8, 3, 2, 4] * 6))
    press(table)
    for action in ("lose_stand", "take_command"):
        act(table, "us", action, stand=table.view("us").offer(action).field("stand").offered[-1].value)
    yield US


@story("causeway")
def the_german_call(table, pick):
    jump(play_to(table, 0, "deploy"), 8, "german_start")
    act(table, "german", "call_german", element=pick("german_tanks", "motorized"), dice=[pick(1, 8)])
    if not table.view().has_referee:
        table.do("correct", by="us", what="position", turn=9, step="german_maneuver")
    yield GERMANS


@story("causeway", referees=[True])  # With no referee, the opponent grants the levers.
def the_us_levers(table, pick):
    jump(play_to(table, 0, "deploy"), 7, "us_start")
    for lever in ("partisans", "more_tanks", "more_recon", "more_artillery", "call_from_nearby"):
        table.do("pull_lever", lever=lever) if pick(True, False) else table.do("note", text="Nothing")
    yield US


@story("causeway", referees=[True])
def the_german_levers(table, pick):
    jump(play_to(table, 0, "deploy"), 7, "german_indirect_fire")
    for lever in ("stray_p47", "halftrack"):
        table.do("pull_lever", lever=lever) if pick(True, False) else table.do("note", text="Nothing")
    yield GERMANS


# Every scenario


@story(*TWO_SIDED)
def notes_plots_and_secret_rolls(table, pick):
    author = players(table.scenario)[-1]
    act(table, author, "seal", text=pick("Left hook", "Right hook"))
    table.do("note", by=author, text=pick("Bluff", "Attack"))
    act(table, author, "roll_dice", secret=True, purpose=pick("ambush", "mines"), dice=[pick(1, 6)])
    ask_or_do(table, opponent(table, author), "undo")
    yield {author}


@story("bridgehead", referees=[False])
def whether_a_hidden_action_was_a_roll(table, pick):
    action, args = pick(("note", {"text": "Bluff"}), ("roll_dice", {"secret": True}))
    table.do(action, by="defender", **args)
    table.do("undo", by="attacker")
    yield {"defender"}


@story(*scenario_files.installed(), referees=[True])
def the_referees_own(table, pick):
    table.do("seal", text=pick("Rain", "Fog"))
    table.do("note", text=pick("Too easy", "Too hard"))
    table.do("roll_dice", secret=True, dice=[pick(1, 6)])
    yield set()


@pytest.mark.parametrize(("tell", "scenario", "referee"), STORIES)
def test_only_those_who_may_know_can_tell(tell, scenario, referee):
    twins = [sit(scenario, referee) for _ in range(2)]
    seats, seats_of = twins[0].scenario.seats, twins[0].scenario.seats_of
    sides = list(filter(seats_of, twins[0].scenario.sides)) if referee else []
    for table, side in product(twins, sides):
        table.do("add_commander", side=side, name=f"Leader of {side}")
    tellings = [tell(table, lambda *both, at=at: both[at]) for at, table in enumerate(twins)]
    for knowing, _ in zip(*tellings, strict=True):
        guessed = guesses(twins)
        for seat in twins[0].view().seats:
            found = first_difference(twins, seat, guessed)
            # A commander knows what their whole side does.
            needed = {seat} if seat in seats else set(seats_of(seats[seat].side))
            assert bool(found) == (needed <= {"referee", *knowing}), (seat, twins[0].state["step"], found)


@pytest.mark.parametrize("plan", PLANS)
def test_each_german_plan_alone_is_enough_for_the_comparison_to_notice(plan):
    twins = [play_to(sit("causeway"), 0, "german_plans") for _ in range(2)]
    for table, plans in zip(twins, ({}, {plan: PLANS[plan]}), strict=True):
        table.do("plot", by="german", **plans)
    assert first_difference(twins, "german_352", {})

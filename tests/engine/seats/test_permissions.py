"""What a player may do for their side."""

import pytest

from companion.engine.errors import NotYourSeat, Stale
from companion.engine.history.rows import Request
from tests.engine.seats.seated_players import TWO_SIDED, act, jump, play_to, players, sit, texts


def offered(table, seat, action, field):
    return [option.value for option in table.view(seat).offer(action).field(field).offered]


def at(scenario, turn, step):
    def reach(referee):
        table = sit(scenario, referee)
        if not turn:
            return play_to(table, 0, step)
        play_to(table, 1, table.scenario.phases[-1].id)
        return jump(table, turn, step)

    return reach


def first(action, field, how_many=None):
    def pick(table, seat):
        options = offered(table, seat, action, field)
        return {field: options[:how_many] if how_many else options[0]}

    return pick


def two_sticks(table, seat):
    stands = offered(table, seat, "swap_in_sticks", "stands")
    return {"stands": [stands[0], stands[4]]}


BOOKKEEPING = [
    (at("airborne", 0, "loading"), "us", "ready_load", {"load": "empty"}),
    (at("airborne", 0, "loading"), "us", "plot", {"route": "North"}),
    (at("airborne", 0, "hawks"), "koni", "roll_hawks", {}),
    (at("airborne", 2, "us_combat"), "koni", "lose_stand", first("lose_stand", "stand")),
    (at("airborne", 2, "koni_movement"), "us", "plan_mission", {"kind": "airlift"}),
    (at("causeway", 0, "german_plans"), "german", "plot", {"minefields": "By the barn"}),
    (at("causeway", 0, "companies"), "us", "keep_intact", {"company": "fox"}),
    (at("causeway", 0, "sticks"), "us", "swap_in_sticks", two_sticks),
    (at("causeway", 2, "german_maneuver"), "us", "lose_stand", first("lose_stand", "stand")),
    (at("causeway", 2, "us_start"), "us", "combine", first("combine", "elements", 2)),
    (at("causeway", 2, "us_start"), "us", "take_command", first("take_command", "stand")),
    (at("causeway", 8, "german_start"), "german_352", "call_german", {}),
    (at("causeway", 2, "german_indirect_fire"), "german", "call_barrage", {}),
    (at("bridgehead", 0, "response"), "defender", "choose_response_force", {}),
    (at("bridgehead", 2, "attacker_action"), "defender", "lose_stand", first("lose_stand", "stand")),
    (at("france_1940", 2, "impulses"), "italy", "count", first("count", "tally")),
    (at("france_1940", 2, "reinforcements"), "france", "swap_for_hq", {"power": "france"}),
]


@pytest.mark.parametrize("referee", [True, False], ids=["referee", "no_referee"])
@pytest.mark.parametrize(
    ("reach", "seat", "action", "args"), BOOKKEEPING, ids=[f"{each[1]}-{each[2]}" for each in BOOKKEEPING]
)
def test_bookkeeping_is_its_own_sides_while_the_referee_allows_it(reach, seat, action, args, referee):
    table = reach(referee)
    args = args(table, seat) if callable(args) else args
    side, before = table.scenario.seats[seat].side, table.state
    for other in {*players(table.scenario), "table"} - {*table.scenario.seats_of(side)}:
        with pytest.raises(NotYourSeat):
            table.do(action, by=other, **args)
    if referee:
        table.do("allow_players", allowed=False)
        assert table.offered(seat) == {"note"}
        with pytest.raises(NotYourSeat):
            table.do(action, by=seat, **args)
        table.do("undo")
    assert table.do(action, by=seat, **args)["action"] == action
    assert table.state != before


@pytest.mark.parametrize("scenario", TWO_SIDED)
def test_running_the_game_stays_with_the_referee(scenario):
    table = sit(scenario, referee=True)
    for seat in players(table.scenario):
        for action in ("next", "undo", "redo", "correct", "end_game", "allow_players", "ask_to_export"):
            with pytest.raises(NotYourSeat):
                table.do(action, by=seat)


@pytest.mark.parametrize("referee", [True, False])
@pytest.mark.parametrize("scenario", TWO_SIDED)
def test_the_table_only_watches(scenario, referee):
    assert sit(scenario, referee).offered("table") == set()


def test_the_352nd_can_neither_plot_nor_reveal_the_minefields():
    table = at("causeway", 0, "german_plans")(referee=True)
    table.do("plot", by="german", minefields="By the barn")
    assert "does not take" in table.refusal("plot", by="german_352", minefields="")
    assert "not one of the choices" in table.refusal("reveal", by="german_352", secret="minefields")
    table.do("plot", by="german_352", gun_point="The church")
    table.press()
    assert table.state["values"].items() >= {"minefields": "By the barn", "gun_point": "The church"}.items()


def test_only_the_referee_makes_up_a_reinforcement():
    table = at("causeway", 10, "us_start")(referee=True)
    table.do("occupy_checkpoint", earlier=True)
    for turn in (11, 12):
        table.do("call_us", by="us")
        jump(table, turn, "us_start")
    assert "on the roster" in table.refusal("call_us", by="us", element="other", stands=30)
    assert table.do("call_us", element="other")["action"] == "call_us"


def test_a_plot_is_sealed_until_its_author_reveals_it():
    table = sit("bridgehead")
    table.do("seal", by="attacker", text="Left hook")
    assert texts(table, "defender")[-1].endswith("is sealed.")
    assert "unseal" not in table.offered("defender")
    act(play_to(table, 1, "attacker_start"), "attacker", "unseal", plot="1")
    assert "sealed in Set-up" in texts(table, "defender")[-1] and "Left hook" in texts(table, "table")[-1]


def test_a_referees_old_screen_cannot_overwrite_a_players_plans():
    table = at("causeway", 0, "german_plans")(referee=True)
    seen = table.head.rev
    table.do("plot", by="german", minefields="By the barn")
    with pytest.raises(Stale):
        table.play(Request("referee", "plot", seen, args={"minefields": ""}))

"""Whole games at random, played through what each seat is offered."""

from random import Random

import pytest

from companion import scenario_files
from companion.engine import agreement, gate
from companion.engine.errors import Refused
from companion.engine.history import saved
from companion.engine.history.rows import AGREEMENT_ACTIONS, Request
from tests.engine.seats.seated_players import (
    TWO_SIDED,
    act,
    leader,
    opponent,
    page,
    page_names,
    players,
    press,
    sit,
)
from tests.support.random_player import RARE, take_a_turn

SEEDS = range(1)
MOST_ROWS = 3000
WEIGHTS = RARE | {"agree": 30, "decline": 10, "correct": 0.6}


def look(table, seat, chance):
    for name in ("", chance.choice(page_names(table.scenario))):
        reply = page(table, seat, name)
        assert reply.status == 200
        assert "<script>" not in reply.html and "<b>bold" not in reply.html


def what_is_not_offered_is_refused(table, seat):
    for name in {*table.scenario.rules.actions, *agreement.HISTORY_ACTIONS} - table.offered(seat):
        with pytest.raises(Refused):
            table.try_out(Request(seat, name, table.head.rev))


def one_action(table, chance):
    seats, asked = table.view().seats, table.head.asked
    if chance.random() < 0.1:
        look(table, chance.choice(seats), chance)
    if chance.random() < 0.05:
        what_is_not_offered_is_refused(table, chance.choice(seats))
    if not asked and chance.random() < 0.55:
        # Long games are mostly empty steps.
        hurry = table.view().turn > 3 and table.view(leader(table)).can("skip")
        return table.do("skip", by=leader(table)) if hurry else press(table)
    seat = opponent(table, asked["seat"]) if asked else chance.choice([s for s in seats if s != "table"])
    return take_a_turn(table, chance, seat, WEIGHTS)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("scenario", TWO_SIDED)
def test_a_game_with_no_referee_ends_travels_and_undoes_to_its_start(scenario, seed):
    chance, table = Random(seed), sit(scenario, seed=seed)
    seats, states = players(table.scenario), [table.state]
    while not table.view().over:
        assert len(table.rows) < MOST_ROWS, "The game goes nowhere."
        side = table.view().step.side
        leading = [seat for seat in table.view().seats if table.view(seat).primary]
        assert leading == (table.scenario.seats_of(side) if side else seats)
        before, row = table.state, one_action(table, chance)
        if row is None or row["action"] in AGREEMENT_ACTIONS:
            assert table.state == before
        elif row["action"] == "undo":
            states.pop()
            assert table.state == states[-1]
        else:
            states.append(table.state)
    gate.check_state(table.scenario, table.state)

    file = saved.write(saved.Saved("A game", table.scenario, table.head, table.rows))
    copy = saved.read(file, scenario_files.from_data, chance)
    assert vars(copy.head) | {"salt": ""} == vars(table.head) | {"salt": ""}

    table.head, table.rows = copy.head, list(copy.rows)
    for expected in reversed(states[:-1]):
        author = table.head.undo["seat"]
        act(table, author if chance.random() < 0.8 else opponent(table, author), "undo")
        assert table.state == expected
    assert "undo" not in table.offered(leader(table))


@pytest.mark.parametrize("scenario", TWO_SIDED)
def test_players_who_keep_their_own_books_never_make_the_referees_screen_stale(scenario):
    chance, table = Random(0), sit(scenario, referee=True)
    while not table.view().over and table.view().turn < 4:
        seen, place = table.head.rev, table.view().step
        for seat in players(table.scenario):
            assert table.view(seat).primary is None
            big_button = table.view().primary.name
            if (row := take_a_turn(table, chance, seat)) and row["action"] == big_button:
                seen = row["rev"]  # The player did the referee's own task.
        look(table, chance.choice(players(table.scenario)), chance)
        assert table.view().step is place
        table.play(Request("referee", table.view().primary.name, seen))

"""Reads how an event's tables stand, leaving out whatever is secret."""

import logging
from dataclasses import dataclass, replace
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from sqlalchemy.exc import OperationalError

from companion.engine import clock, permissions
from companion.engine.game import Game
from companion.engine.history.rows import Head
from companion.engine.rules import Result
from companion.engine.scenario import TABLE, Scenario, Step
from companion.mechanics.scoring.report import outcome

from ..loading import StoredGame, load_head
from .events import Event, Table

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Standing:
    scenario: Scenario
    turn: int
    step: Step
    result: Result | None
    score: dict[str, float] | None  # by side
    clock: clock.Reading
    players: dict[str, str]  # by seat: those that the game itself names
    losses: dict[str, int]  # by side, once a game with a roster is over


class _Public(NamedTuple):
    scenario: Scenario
    head: Head  # its state holds only what the clock needs
    score: dict[str, float] | None
    seat_names: dict[str, str]
    players: dict[str, str]
    losses: dict[str, int]


def of(event: Event, now: datetime) -> list[tuple[Table, Standing | None]]:
    """Return each table with its standing. A damaged game has None, and the others are still shown."""
    return [(table, standing(table, now)) for table in event.tables]


def is_readable(table: Table) -> bool:
    return _public(table.game) is not None


def is_over(table: Table) -> bool:
    public = _public(table.game)
    return public is not None and public.head.state["result"] is not None


def commanders(table: Table) -> dict[str, str]:
    """Return the names of the commanders in a table's game, by seat."""
    return {seat: name for seat, name in seat_names(table).items() if seat not in table.scenario.seats}


def seat_names(table: Table) -> dict[str, str]:
    """Return the name of each seat that a table's game has, commanders' included. A damaged game has none."""
    public = _public(table.game)
    return public.seat_names if public else {}


def standing(table: Table, now: datetime) -> Standing | None:
    public = _public(table.game)
    if public is None:
        return None
    scenario, head, score, _, players, losses = public
    state, ends = head.state, table.slot.ends.isoformat() if table.slot.ends else None
    try:
        reading, step = clock.read(scenario, head, now, ends), scenario.steps[state["step"]]
    except Exception:
        _log.exception("The clock of game %s cannot be read.", table.game.id)
        return None
    return Standing(scenario, state["turn"], step, state["result"], score, reading, players, losses)


# A desk asks after each change, and few of its tables have moved since it last did.
@lru_cache(maxsize=2048)
def _public(game: StoredGame) -> _Public | None:
    try:
        scenario, head = game.scenario, load_head(game)
        score = scenario.rules.facts.get("score")
        needed = ("turn", "last_turn", "step", "result", "clock")
        small = replace(head, state={key: head.state[key] for key in needed})
        seen = Game(scenario, head.state, TABLE)
        names = {seat: seen.name_of(seat) for seat in permissions.seats_in(scenario, head.state)}
        points = score(seen) if score else None
        return _Public(scenario, small, points, names, outcome.players(seen), outcome.losses(seen))
    except OperationalError:
        raise  # the database is in trouble, and the game may be sound
    except Exception:
        _log.exception("Game %s cannot be read.", game.id)
        return None

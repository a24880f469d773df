"""How an event's tables stand, as anyone in the hall may know it."""

import logging
from dataclasses import dataclass, replace
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from sqlalchemy.exc import OperationalError

from companion.engine import clock
from companion.engine.game import Game
from companion.engine.history.rows import Head
from companion.engine.rules import Result
from companion.engine.scenario import TABLE, Scenario, Step

from ..encoding import read_head
from ..scenario_copies import scenario_copy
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


class _Public(NamedTuple):
    scenario: Scenario
    head: Head  # with only what the clock needs of the state
    score: dict[str, float] | None


def of(event: Event, now: datetime) -> list[tuple[Table, Standing | None]]:
    """None is a damaged game, which must not take the others with it."""
    return [(table, standing(table, now)) for table in event.tables]


def is_readable(table: Table) -> bool:
    return _public(table.id, table.digest, table.packed_head) is not None


def standing(table: Table, now: datetime) -> Standing | None:
    public = _public(table.id, table.digest, table.packed_head)
    if public is None:
        return None
    scenario, head, score = public
    reading = clock.read(scenario, head, now, table.slot.ends.isoformat() if table.slot.ends else None)
    state = head.state
    return Standing(scenario, state["turn"], scenario.steps[state["step"]], state["result"], score, reading)


# A desk asks every few seconds, and few tables have moved since.
@lru_cache(maxsize=2048)
def _public(id: str, digest: str, packed: bytes) -> _Public | None:
    try:
        scenario = scenario_copy(digest)
        head = read_head(id, scenario, packed)
        score = scenario.rules.facts.get("score")
        small = replace(head, state={key: head.state[key] for key in ("turn", "step", "result", "clock")})
        clock.read(scenario, small, datetime.now().astimezone())
        return _Public(scenario, small, score(Game(scenario, head.state, TABLE)) if score else None)
    except OperationalError:
        raise  # the game may be sound
    except Exception:
        _log.exception("Game %s cannot be read.", id)
        return None

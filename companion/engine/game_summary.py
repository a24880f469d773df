"""A game as a list of games shows it, on the server and on the phone."""

from datetime import datetime, timedelta
from typing import NamedTuple

from .scenario import Scenario
from .view import View

KEPT_AFTER_DELETING = timedelta(days=30)


class GameSummary(NamedTuple):
    id: str
    name: str
    seat: str
    deleted: bool
    idle: timedelta
    view: View | None  # It is None if the game is damaged.
    owned: bool  # This browser may rename the game, play it again or delete it.


def name_for(scenario: Scenario, today: datetime) -> str:
    """Return the default name of a new game."""
    return f"{scenario.title[:40]}, {today.day} {today:%b %H:%M}"

"""What a convention event tells one of its tables. It stays out of the game's history."""

from typing import TypedDict


class ConventionTable(TypedDict):
    """A table's details. They are JSON, so that a phone can keep them. Times of day are the venue's."""

    event_id: str
    event: str
    table: str
    players: dict[str, str]  # by seat
    ends: str | None
    notice: str
    notice_id: str
    notice_at: str
    called_at: str  # empty if the referee is not waiting for help
    call: str

"""What a convention tells one of its tables. None of it enters the game's history."""

from typing import TypedDict


class ConventionTable(TypedDict):
    """A table's details, as JSON so that a phone can keep them. Times of day are local to the venue."""

    event_id: str
    event: str
    table: str
    players: dict[str, str]  # The players' names are keyed by seat.
    ends: str | None
    notice: str
    notice_id: str
    notice_at: str
    called_at: str  # It is empty unless the referee is waiting for help.
    call: str

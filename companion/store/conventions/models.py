"""The database rows of events. Changing a model takes a migration in `migrations/versions`."""

from datetime import datetime

from sqlalchemy import ForeignKey, false
from sqlalchemy.orm import Mapped, mapped_column

from ..column_types import LongText, ShortText
from ..models import Model


class EventRow(Model):
    __tablename__ = "events"
    id: Mapped[str] = mapped_column(ShortText(16), primary_key=True)
    token: Mapped[str] = mapped_column(ShortText(64), index=True, unique=True)
    name: Mapped[str] = mapped_column(LongText)
    zone: Mapped[str] = mapped_column(LongText)  # the venue's time zone, or empty for the server's
    dice: Mapped[str] = mapped_column(ShortText(8))
    notice: Mapped[str] = mapped_column(LongText)
    notice_at: Mapped[datetime | None]
    created_at: Mapped[datetime]
    deleted_at: Mapped[datetime | None]


class SlotRow(Model):
    __tablename__ = "event_slots"
    event_id: Mapped[str] = mapped_column(ForeignKey("events.id", ondelete="CASCADE"), primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    name: Mapped[str] = mapped_column(LongText)
    # The times include the venue's offset from UTC, so that a phone can show them without time-zone data.
    starts: Mapped[str | None] = mapped_column(ShortText(32))
    ends: Mapped[str | None] = mapped_column(ShortText(32))
    day: Mapped[str | None] = mapped_column(ShortText(10))  # only for a slot that has no times
    fate: Mapped[str] = mapped_column(LongText)  # the secret pre-roll for tables that share their dice
    unseated: Mapped[str] = mapped_column(
        LongText, server_default="[]"
    )  # JSON: its waiting list and no-shows
    removed_at: Mapped[datetime | None]


class TableRow(Model):
    """A game's place in an event, its players' names, its call for help, and the desk's calls of time.

    These stay out of the game's history, because a phone that plays offline may be ahead in that.
    """

    __tablename__ = "event_tables"
    game_id: Mapped[str] = mapped_column(ForeignKey("games.id", ondelete="CASCADE"), primary_key=True)
    event_id: Mapped[str] = mapped_column(ForeignKey("events.id", ondelete="CASCADE"), index=True)
    slot: Mapped[int]
    number: Mapped[int]
    players: Mapped[str] = mapped_column(LongText)  # JSON: a name for each seat that has one
    called_at: Mapped[datetime | None]
    call: Mapped[str] = mapped_column(LongText)
    removed: Mapped[bool]
    last_turn_called_at: Mapped[datetime | None]
    time_called_at: Mapped[datetime | None]
    time_calls_at: Mapped[datetime | None]  # when either of those was last made or taken back
    time_calls_wait: Mapped[bool] = mapped_column(server_default=false())  # The game has yet to follow them.


class Organiser(Model):
    """A browser that runs an event."""

    __tablename__ = "organisers"
    browser: Mapped[str] = mapped_column(ShortText(64), primary_key=True)
    event_id: Mapped[str] = mapped_column(
        ForeignKey("events.id", ondelete="CASCADE"), primary_key=True, index=True
    )

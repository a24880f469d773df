"""An event's tables in the database. Changing one takes a migration in `migrations/versions`."""

from datetime import datetime

from sqlalchemy import ForeignKey, String, Text
from sqlalchemy.orm import Mapped, mapped_column

from ..models import Model


class EventRow(Model):
    __tablename__ = "events"
    id: Mapped[str] = mapped_column(String(16), primary_key=True)
    token: Mapped[str] = mapped_column(String(64), index=True, unique=True)
    name: Mapped[str] = mapped_column(Text)
    zone: Mapped[str] = mapped_column(Text)  # the venue's. Empty: the server's own
    dice: Mapped[str] = mapped_column(String(8))
    notice: Mapped[str] = mapped_column(Text)
    notice_at: Mapped[datetime | None]
    created_at: Mapped[datetime]
    deleted_at: Mapped[datetime | None]


class SlotRow(Model):
    __tablename__ = "event_slots"
    event_id: Mapped[str] = mapped_column(ForeignKey("events.id", ondelete="CASCADE"), primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    name: Mapped[str] = mapped_column(Text)
    # With the venue's offset from UTC, so that a phone can show them without time-zone data.
    starts: Mapped[str | None] = mapped_column(String(32))
    ends: Mapped[str | None] = mapped_column(String(32))
    fate: Mapped[str] = mapped_column(Text)  # secret; used where every table gets the same dice
    removed_at: Mapped[datetime | None]


class TableRow(Model):
    """What the organiser knows of a game. It is kept out of the history, which a phone may be ahead in."""

    __tablename__ = "event_tables"
    game_id: Mapped[str] = mapped_column(ForeignKey("games.id", ondelete="CASCADE"), primary_key=True)
    event_id: Mapped[str] = mapped_column(ForeignKey("events.id", ondelete="CASCADE"), index=True)
    slot: Mapped[int]
    number: Mapped[int]
    players: Mapped[str] = mapped_column(Text)  # JSON: a name for each seat that has one
    called_at: Mapped[datetime | None]
    call: Mapped[str] = mapped_column(Text)
    removed: Mapped[bool]


class Organiser(Model):
    """A browser that runs an event."""

    __tablename__ = "organisers"
    browser: Mapped[str] = mapped_column(String(64), primary_key=True)
    event_id: Mapped[str] = mapped_column(
        ForeignKey("events.id", ondelete="CASCADE"), primary_key=True, index=True
    )

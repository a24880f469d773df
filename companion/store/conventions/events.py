"""Reads events from the database: their slots and tables, and who organises them."""

import json
import math
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property
from types import SimpleNamespace
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from sqlalchemy import delete, func, select

from companion.engine.clock import parse_time
from companion.engine.scenario import REFEREE, Scenario

from .. import loading
from ..errors import suppress_damage
from ..games import utc_now
from ..models import Game, Holding, Seat, db
from .models import EventRow, Organiser, SlotRow, TableRow


class Slot(NamedTuple):
    number: int
    name: str  # may be empty
    starts: datetime | None  # at the venue, with its offset from UTC
    ends: datetime | None
    fate: str  # the secret pre-roll code, used where every table gets the same dice
    removed_at: datetime | None
    day: date | None = None  # at the venue. A slot may have a day and no times.

    @property
    def label(self) -> str:
        return self.name or f"Slot {self.number}"

    @property
    def place_in_time(self) -> tuple[date, float, int]:
        """What slots are sorted by. One with no times ends its day, and one with no day comes last."""
        time = self.starts or self.ends
        return self.day or date.max, time.timestamp() if time else math.inf, self.number


@dataclass(frozen=True)
class Table:
    id: str  # its game's id
    number: int  # within its slot
    slot: Slot
    label: str  # "Table 3", with the slot where that tells tables apart
    players: dict[str, str]  # by seat
    called_at: datetime | None  # when its referee called for help, in UTC
    call: str
    removed: bool  # by the organiser
    deleted: bool  # its game is deleted, by the organiser or by its referee
    played_at: datetime
    game: loading.StoredGame
    has_last_turn_call: bool
    has_time_call: bool
    time_calls_wait: bool  # for its referee's phone

    @property
    def scenario(self) -> Scenario:
        return self.game.scenario


class Keys(NamedTuple):
    token: str
    code: str


@dataclass(frozen=True)
class Event:
    id: str
    token: str
    name: str
    zone: str
    dice: str
    notice: str
    notice_at: datetime | None
    deleted: bool

    @cached_property
    def every_slot(self) -> list[Slot]:
        """The slots, including those that were removed. A blank one stands in for any that is damaged."""
        slots = {
            row.number: _slot(row)
            for row in db.session.execute(select(SlotRow.__table__).where(SlotRow.event_id == self.id))
        }
        needed = select(TableRow.slot, TableRow.removed).where(TableRow.event_id == self.id).distinct()
        for number, is_removed in db.session.execute(needed):
            slots.setdefault(number, _blank_slot(number))
            if not is_removed:
                slots[number] = slots[number]._replace(removed_at=None)
        if all(slot.removed_at for slot in slots.values()):
            slots[1] = slots.get(1, _blank_slot(1))._replace(removed_at=None)
        return [slots[number] for number in sorted(slots)]

    @cached_property
    def slots(self) -> list[Slot]:
        """The slots in use, earliest first."""
        in_use = (slot for slot in self.every_slot if not slot.removed_at)
        return sorted(in_use, key=lambda slot: slot.place_in_time)

    @cached_property
    def every_table(self) -> list[Table]:
        """The tables, including those that were removed."""
        slots = {slot.number: slot for slot in self.every_slot}
        return [
            Table(
                row.game_id,
                row.number,
                slots[row.slot],
                self._label(row.number, slots[row.slot]),
                players_from(row.players),
                row.called_at,
                row.call,
                row.removed,
                row.deleted_at is not None,
                row.played_at,
                loading.stored_game(row),
                row.last_turn_called_at is not None,
                row.time_called_at is not None,
                row.time_calls_wait,
            )
            for row in _table_rows(self.id)
        ]

    def _label(self, number: int, slot: Slot) -> str:
        return f"Table {number}" if self.slots == [slot] else f"Table {number}, {slot.label}"

    @cached_property
    def tables(self) -> list[Table]:
        """The tables in use, in the order of their slots and then by number."""
        order = {slot.number: place for place, slot in enumerate(self.slots)}
        in_use = (table for table in self.every_table if not table.removed)
        return sorted(in_use, key=lambda table: order[table.slot.number])

    @cached_property
    def keys(self) -> dict[str, dict[str, Keys]]:
        """Every seat's token and code, by game and then by seat."""
        query = select(Seat.game_id, Seat.seat, Seat.token, Seat.code)
        query = query.join(TableRow, TableRow.game_id == Seat.game_id).where(TableRow.event_id == self.id)
        keys: dict[str, dict[str, Keys]] = defaultdict(dict)
        for id, seat, token, code in db.session.execute(query):
            keys[id][seat] = Keys(token, code)
        return keys


class Listed(NamedTuple):
    id: str
    name: str
    tables: int
    deleted: bool


def find(id: str) -> Event | None:
    """Return the event with this id, even if it is deleted."""
    row = db.session.execute(select(EventRow.__table__).where(EventRow.id == id)).first()
    if row is None:
        return None
    deleted = row.deleted_at is not None
    return Event(
        row.id, row.token, row.name, zone_from(row.zone), row.dice, row.notice, row.notice_at, deleted
    )


def by_token(token: str) -> Event | None:
    id = db.session.scalar(select(EventRow.id).where(EventRow.token == token))
    return find(id) if id else None


def refereed_with(token: str) -> str | None:
    """Return the id of the game whose referee has this token."""
    return db.session.scalar(select(Seat.game_id).where(Seat.token == token, Seat.seat == REFEREE))


def refereed(id: str) -> set[str]:
    """Return the ids of an event's games whose referee's seat is on some phone."""
    query = select(Seat.game_id).join(Holding).join(TableRow, TableRow.game_id == Seat.game_id)
    return set(db.session.scalars(query.where(TableRow.event_id == id, Seat.seat == REFEREE)))


def is_organiser(browser: str, id: str) -> bool:
    return db.session.get(Organiser, (browser, id)) is not None


def admit(browser: str, id: str) -> None:
    """Make a browser an organiser of an event."""
    if not is_organiser(browser, id):
        db.session.add(Organiser(browser=browser, event_id=id))
        db.session.commit()


def shut_others_out(browser: str, id: str) -> None:
    """Make a browser the only organiser of an event, without committing."""
    db.session.execute(delete(Organiser).where(Organiser.event_id == id, Organiser.browser != browser))


def listed(browser: str | None) -> list[Listed]:
    """Return a browser's events, newest first. With None, return every event."""
    tables = select(func.count()).where(TableRow.event_id == EventRow.id, ~TableRow.removed).scalar_subquery()
    query = select(EventRow.id, EventRow.name, tables, EventRow.deleted_at.is_not(None))
    if browser is not None:
        query = query.join(Organiser).where(Organiser.browser == browser)
    return [Listed(*row) for row in db.session.execute(query.order_by(EventRow.created_at.desc()))]


def at_the_venue(time: datetime, zone: str, like: datetime | None) -> datetime:
    """Return a time in the venue's zone. With no zone, use that of `like`, or else the server's."""
    return time.astimezone(ZoneInfo(zone) if zone else like.tzinfo if like else None)


def _table_rows(event: str) -> Sequence[Any]:
    places = select(TableRow.__table__).where(TableRow.event_id == event)
    places = places.order_by(TableRow.slot, TableRow.number)
    query = places.add_columns(Game.deleted_at, Game.played_at, *loading.COLUMNS).join(Game)
    with suppress_damage():
        return db.session.execute(query).all()
    # The file has a bad page, so read table by table. A game on that page gets no scenario: it is damaged.
    rows: list[Any] = []
    for place in db.session.execute(places).all():
        lost = {"id": place.game_id, "rev": 0, "version": 0, "scenario": "", "head": b""}
        rows.append(SimpleNamespace(**place._asdict(), **lost, deleted_at=None, played_at=utc_now()))
        with suppress_damage():
            rows[-1] = db.session.execute(query.where(Game.id == place.game_id)).one()
    return rows


def players_from(text: str) -> dict[str, str]:
    """Return the players' names by seat. Damaged names are dropped, so that their game still opens."""
    with suppress(ValueError, TypeError):
        if isinstance(players := json.loads(text), dict):
            return {seat: name for seat, name in players.items() if isinstance(name, str)}
    return {}


def zone_from(name: str) -> str:
    """Return the name of a stored time zone. A damaged one is dropped, which leaves the server's."""
    with suppress(LookupError, ValueError, OSError):
        return name and ZoneInfo(name).key
    return ""


def day_from(text: str | None) -> date | None:
    """Return a stored day, or None if there is none or it is damaged."""
    with suppress(ValueError):
        return date.fromisoformat(text or "")
    return None


def _slot(row: Any) -> Slot:
    starts, ends = parse_time(row.starts), parse_time(row.ends)
    day = time.date() if (time := starts or ends) else day_from(row.day)
    return Slot(row.number, row.name, starts, ends, row.fate, row.removed_at, day)


def _blank_slot(number: int) -> Slot:
    return Slot(number, "", None, None, "", None)

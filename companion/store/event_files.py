"""A whole event as one file, and back. It is a ZIP archive of `event.json` and each table's saved game.

The file holds every token and code, so that what was printed goes on working on another computer.
"""

import json
import logging
import re
import secrets
import zlib
from datetime import UTC, datetime
from io import BytesIO
from typing import Any, NamedTuple, TypedDict
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import gevent
from sqlalchemy import insert, literal, select, update
from sqlalchemy.exc import OperationalError

from companion.engine import clock, permits, saved
from companion.engine.errors import Damaged, Refused
from companion.engine.rows import stamp
from companion.engine.scenario import REFEREE
from companion.engine.shapes import matcher

from . import event_plans, events, games, seats
from .event_changes import NOTICE
from .event_models import EventRow, SlotRow
from .event_plans import SlotPlan
from .events import Event
from .models import Game, Seat, db

FORMAT, VERSION = "companion-event", 1
ENDING = FORMAT  # not "zip", which some browsers unpack unasked
LARGEST_FILE = 64 * 1024 * 1024
LARGEST_UNPACKED = 512 * 1024 * 1024
INDEX = "event.json"

_log = logging.getLogger(__name__)
_ID, _TOKEN = re.compile(r"[0-9a-f]{12}"), re.compile(r"[\w-]{24}", re.ASCII)
_CODE = re.compile(f"[{seats.CODE_LETTERS}]{{{seats.CODE_LENGTH}}}")
_CHANGED = "That file was changed or damaged after it was saved. Nothing was restored."


class NotAnEvent(Damaged):
    """Not an event's file at all, as against one with a fault inside."""


class _Keys(TypedDict):
    token: str
    code: str


class _Slot(TypedDict):
    name: str
    starts: str | None
    ends: str | None
    fate: str


class _Table(TypedDict):
    id: str
    slot: int  # from 1
    number: int
    players: dict[str, str]
    seats: dict[str, _Keys]


class _Index(TypedDict):
    format: str
    version: int
    id: str
    token: str
    name: str
    zone: str
    dice: str
    notice: str
    notice_at: str | None
    slots: list[_Slot]
    tables: list[_Table]
    left_out: list[str]  # tables whose games were damaged


class Restored(NamedTuple):
    id: str
    same_codes: bool
    left_out: list[str]


def write(event: Event) -> bytes:
    file, tables, left_out = BytesIO(), [], []
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for table in event.tables:
            gevent.sleep(0.001)  # the games in play get a turn
            try:
                content = _exported(table.id)
            except OperationalError:
                raise  # the game may be sound
            except Exception:
                _log.exception("Game %s cannot be read.", table.id)
                left_out.append(table.label)
                continue
            keys = {
                seat: _Keys(token=token, code=code) for seat, (token, code) in event.keys[table.id].items()
            }
            tables.append(
                _Table(
                    id=table.id,
                    slot=table.slot.number,
                    number=table.number,
                    players=table.players,
                    seats=keys,
                )
            )
            archive.writestr(_member(tables[-1]), content)
        slots = db.session.scalars(
            select(SlotRow).where(SlotRow.event_id == event.id).order_by(SlotRow.number)
        )
        index = _Index(
            format=FORMAT,
            version=VERSION,
            id=event.id,
            token=event.token,
            name=event.name,
            zone=event.zone,
            dice=event.dice,
            notice=event.notice,
            notice_at=stamp(event.notice_at) if event.notice_at else None,
            slots=[
                _Slot(name=each.name, starts=each.starts, ends=each.ends, fate=each.fate) for each in slots
            ],
            tables=tables,
            left_out=left_out,
        )
        archive.writestr(INDEX, json.dumps(index, indent=1))
    return file.getvalue()


def restore(content: bytes) -> Restored:
    """All of it, or raises Refused and keeps nothing. It never replaces an event that is in use."""
    try:
        archive = ZipFile(BytesIO(content))
    except (BadZipFile, ValueError, NotImplementedError):
        raise NotAnEvent("That is not an event's file, or it was cut short.") from None
    with archive:
        if INDEX not in archive.namelist():
            raise NotAnEvent("That is not an event saved by Companion.")
        index = _index(archive)
        found = [_game(archive, table) for table in index["tables"]]
        # Nothing yields from here on, so what is free now stays free.
        with event_plans.whole():
            same_codes = _make_room(index)
            id = _keep_event(index, same_codes)
            for table, game in zip(index["tables"], found, strict=True):
                # Read again: the histories of 200 games at once would fill a small computer.
                rows = json.loads(_unpacked(archive, _member(table)))["history"]
                _keep_table(id, table, saved.Saved(game.name, game.scenario, game.head, rows), same_codes)
    return Restored(id, same_codes, index["left_out"])


def _exported(id: str) -> bytes:
    """Also a game that its referee has deleted, which no seat can open."""
    query = select(Game.id, Game.name, Game.scenario, Game.head, literal(REFEREE).label("seat"))
    return games.OpenGame(db.session.execute(query.where(Game.id == id)).one()).export()


def _member(table: _Table) -> str:
    return f"slot-{table['slot']}-table-{table['number']}.json"


def _unpacked(archive: ZipFile, name: str) -> bytes:
    try:
        with archive.open(name) as member:
            content = member.read(saved.LARGEST_FILE + 1)
    except (KeyError, BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
        raise Damaged(_CHANGED) from None
    if len(content) > saved.LARGEST_FILE:
        raise Damaged(_CHANGED)
    return content


def _index(archive: ZipFile) -> _Index:
    try:
        index: Any = json.loads(_unpacked(archive, INDEX))
    except (ValueError, RecursionError):
        raise Damaged(_CHANGED) from None
    if not isinstance(index, dict) or index.get("format") != FORMAT:
        raise NotAnEvent("That is not an event saved by Companion.")
    if type(index.get("version")) is int and index["version"] > VERSION:
        raise Damaged("That event was saved by a newer Companion. Update this one to open it.")
    if sum(member.file_size for member in archive.infolist()) > LARGEST_UNPACKED:
        raise Damaged(f"That event is too big: the limit is {LARGEST_UNPACKED // 2**20} MB unpacked.")
    checked: Any = index
    if not (matcher(_Index)(index) and _is_sound(checked)):
        raise Damaged(_CHANGED)
    event_plans.check_size(len(index["slots"]), len(index["tables"]))
    sound: _Index = checked
    return sound


def _is_sound(index: _Index) -> bool:
    tables, slots = index["tables"], index["slots"]
    keys = [each for table in tables for each in table["seats"].values()]
    ids, tokens = [table["id"] for table in tables], [each["token"] for each in keys]
    codes = [each["code"] for each in keys]
    times = [index["notice_at"], *(time for slot in slots for time in (slot["starts"], slot["ends"]))]
    return bool(
        index["version"] == VERSION
        and index["dice"] in event_plans.DICE
        and slots
        and all(len(set(each)) == len(each) for each in (ids, tokens, codes, [*map(_member, tables)]))
        and all(map(_ID.fullmatch, [index["id"], *ids]))
        and all(map(_TOKEN.fullmatch, [index["token"], *tokens]))
        and all(map(_CODE.fullmatch, codes))
        and all(1 <= table["slot"] <= len(slots) and 1 <= table["number"] < 10_000 for table in tables)
        and all(time is None or clock.moment(time) for time in times)
        and all(text.isprintable() for text in (*index["left_out"], *(slot["fate"] for slot in slots)))
    )


def _game(archive: ZipFile, table: _Table) -> saved.Saved:
    """Checked, and without its rows."""
    content = _unpacked(archive, _member(table))
    try:
        game = games.read_file(content)
    except Refused as refusal:
        raise Damaged(f"Table {table['number']} of slot {table['slot']}: {refusal.message}") from refusal
    issued = permits.seats_in(game.scenario, game.head.state)
    if table["seats"].keys() != {*issued} or REFEREE not in issued:
        raise Damaged(_CHANGED)
    return saved.Saved(game.name, game.scenario, game.head, ())


def _make_room(index: _Index) -> bool:
    """Whether the file's tokens and codes can be kept. The same event, if deleted, gives its own up."""
    old = events.by_token(index["token"])
    if old and old.deleted:
        db.session.execute(
            update(EventRow).where(EventRow.id == old.id).values(token=secrets.token_urlsafe(18))
        )
        for token, _ in (keys for table in old.keys.values() for keys in table.values()):
            db.session.execute(update(Seat).where(Seat.token == token).values(seats.new_keys()))
    elif old:
        return False
    keys = [each for table in index["tables"] for each in table["seats"].values()]
    taken = Seat.token.in_([each["token"] for each in keys]) | Seat.code.in_([each["code"] for each in keys])
    return db.session.scalar(select(Seat.token).where(taken).limit(1)) is None


def _keep_event(index: _Index, same_codes: bool) -> str:
    id, name = secrets.token_hex(6) if events.find(index["id"]) else index["id"], index["name"]
    event_plans.zone_named(index["zone"])
    notice_at = clock.moment(index["notice_at"])
    db.session.execute(
        insert(EventRow).values(
            id=id,
            token=index["token"] if same_codes else secrets.token_urlsafe(18),
            name=event_plans.EVENT_NAME.read(name if same_codes else f"{name[:53]} (copy)"),
            zone=index["zone"],
            dice=index["dice"],
            notice=NOTICE.read(index["notice"]) if index["notice"] else "",
            notice_at=notice_at and _in_utc(notice_at),
            created_at=games.utc_now(),
        )
    )
    for number, slot in enumerate(index["slots"], 1):
        plan = SlotPlan(slot["name"], clock.moment(slot["starts"]), clock.moment(slot["ends"]))
        values = event_plans.slot_values(plan, index["zone"])
        db.session.execute(insert(SlotRow).values(event_id=id, number=number, fate=slot["fate"], **values))
    return id


def _keep_table(event: str, table: _Table, game: saved.Saved, same_codes: bool) -> None:
    # With its own id, a referee's phone that has played on meanwhile can bring its actions in.
    wanted = None if games.is_taken(table["id"]) else table["id"]
    id, _ = games.keep(game.name, game.scenario, game.head, game.rows, wanted, commit=False)
    if played := clock.moment(game.rows[-1]["at"]):
        db.session.execute(
            update(Game).where(Game.id == id).values(played_at=min(_in_utc(played), games.utc_now()))
        )
    for seat, keys in table["seats"].items() if same_codes else ():
        db.session.execute(update(Seat).where(Seat.game_id == id, Seat.seat == seat).values(**keys))
    event_plans.place(
        event,
        table["slot"],
        table["number"],
        id,
        event_plans.checked_players(game.scenario, table["players"]),
    )


def _in_utc(time: datetime) -> datetime:
    return time.astimezone(UTC).replace(tzinfo=None)

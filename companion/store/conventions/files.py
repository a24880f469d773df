"""Writes a whole event as one file, and reads and checks such a file.

The file is a ZIP archive of `event.json` and each table's saved game. It holds every token and code, so that
what was printed goes on working on another computer. Pictures are files of their own, which tables share.
"""

import json
import logging
import re
import zlib
from io import BytesIO
from typing import Any, NamedTuple, NotRequired, TypedDict
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

import orjson
from sqlalchemy.exc import OperationalError

from companion.engine import clock, permissions, pictures
from companion.engine.errors import Damaged, Refused
from companion.engine.history import row_pictures, sizes
from companion.engine.history.checked_state import Tried
from companion.engine.history.rows import Head, Row, stamp
from companion.engine.scenario import REFEREE, Scenario
from companion.engine.type_checks import matcher

from .. import codes, games, seats
from . import plans
from .batches import let_others_run
from .events import Event, Keys, Slot, day_from
from .prerolls import DICE
from .seating import MOST_UNSEATED, Unseated, unseated

FORMAT, VERSION = "companion-event", 1
ENDING = FORMAT  # not "zip", which some browsers unpack unasked
LARGEST_FILE = sizes.LARGEST_FILE
LARGEST_UNPACKED = 512 * sizes.MB
INDEX = "event.json"

_log = logging.getLogger(__name__)
_ID, _TOKEN = re.compile(r"[0-9a-f]{12}"), re.compile(r"[\w-]{24}", re.ASCII)
_CODE = re.compile(f"[{codes.LETTERS}]{{{seats.CODE_LENGTH}}}")
_CHANGED = "That file was changed or damaged after it was saved. Nothing was restored."


class NotAnEvent(Damaged):
    """The file is no event's file at all, rather than one with a fault inside."""


class _Keys(TypedDict):
    token: str
    code: str


class _Slot(TypedDict):
    number: int
    name: str
    starts: str | None
    ends: str | None
    fate: str
    day: NotRequired[str]  # only for a slot that has no times
    unseated: NotRequired[list[Unseated]]  # its waiting list and no-shows, if it has any


class Listed(TypedDict):
    id: str
    slot: int
    number: int
    players: dict[str, str]
    seats: dict[str, _Keys]


class Index(TypedDict):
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
    tables: list[Listed]
    left_out: list[str]  # tables whose games were damaged


def write(event: Event) -> bytes:
    """Return an event's file. A table whose game is damaged is left out, and named in the index.

    Raises Refused if the file would be too big to restore.
    """
    file, tables, left_out = BytesIO(), [], []
    lengths: dict[str, int] = {}  # of each table's game, by its label
    written: set[str] = set()  # the pictures' ids
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for table in event.tables:
            let_others_run()
            try:
                game = games.as_referee(table.id)
                content, pictures_of_game = game.export(with_pictures=False), game.picture_files()
            except OperationalError:
                raise  # the database is in trouble, and the game may be sound
            except Exception:
                _log.exception("Game %s cannot be read.", table.id)
                left_out.append(table.label)
                continue
            seated = permissions.seats_in(game.scenario, game.head.state)
            tables.append(
                Listed(
                    id=table.id,
                    slot=table.slot.number,
                    number=table.number,
                    players={seat: name for seat, name in table.players.items() if seat in seated},
                    seats={seat: _sound_keys(event.keys[table.id].get(seat)) for seat in seated},
                )
            )
            archive.writestr(_member(tables[-1]), content)
            lengths[table.label] = len(content)
            for id in sorted(pictures_of_game.keys() - written):
                archive.writestr(_picture_member(id), pictures_of_game[id], ZIP_STORED)
                lengths[table.label] += len(pictures_of_game[id])
                written.add(id)
            _require_restorable(file, archive, lengths)
        people = unseated(event)
        index = Index(
            format=FORMAT,
            version=VERSION,
            id=event.id,
            token=event.token,
            name=event.name,
            zone=event.zone,
            dice=event.dice,
            notice=event.notice,
            notice_at=stamp(event.notice_at) if event.notice_at else None,
            slots=[_listed_slot(slot, people[slot.number]) for slot in event.slots],
            tables=tables,
            left_out=left_out,
        )
        if not _is_sound(index):
            raise Damaged(
                "This event's own record is damaged, so its file could not be restored. "
                "Save its games one by one, or restore a backup."
            )
        archive.writestr(INDEX, json.dumps(index, indent=1))
    _require_restorable(file, archive, lengths)
    return file.getvalue()


def _listed_slot(slot: Slot, people: list[Unseated]) -> _Slot:
    starts, ends = (each.isoformat() if each else None for each in (slot.starts, slot.ends))
    listed = _Slot(number=slot.number, name=slot.name, starts=starts, ends=ends, fate=slot.fate)
    if slot.day and not (starts or ends):
        listed["day"] = slot.day.isoformat()
    if people:
        listed["unseated"] = people
    return listed


def _sound_keys(stored: Keys | None) -> _Keys:
    """Return a seat's token and code, or new ones if they are damaged."""
    is_sound = stored and _TOKEN.fullmatch(stored.token) and _CODE.fullmatch(stored.code)
    token, code = stored if stored and is_sound else Keys(**seats.new_keys())
    return _Keys(token=token, code=code)


def _require_restorable(file: BytesIO, archive: ZipFile, lengths: dict[str, int]) -> None:
    # The margin is for the form that the file is uploaded in.
    if file.tell() > LARGEST_FILE * 0.99 or _unpacked_size(archive) > LARGEST_UNPACKED:
        raise Refused(
            "This event is too big for a file that could be restored. A backup of the server holds it all. "
            f"Or save its biggest games one by one, such as {max(lengths, key=lengths.__getitem__)}, "
            "and remove those tables."
        )


def _unpacked_size(archive: ZipFile) -> int:
    return sum(member.file_size for member in archive.infolist())


def _member(table: Listed) -> str:
    return f"slot-{table['slot']}-table-{table['number']}.json"


def _picture_member(id: str) -> str:
    return f"pictures/{id}.jpg"


def read_pictures(archive: ZipFile, rows: list[Row]) -> dict[str, bytes]:
    """Return the checked files of those pictures that a game's rows name. Raises Refused."""
    held = [id for id in row_pictures.named_in(rows) if _picture_member(id) in archive.namelist()]
    if len(held) > pictures.MOST_AFTER_MERGING:
        raise Damaged(_CHANGED)
    return {id: pictures.checked(id, _unpacked(archive, _picture_member(id))) for id in held}


def _unpacked(archive: ZipFile, name: str) -> bytes:
    try:
        with archive.open(name) as member:
            content = member.read(sizes.LARGEST_FILE + 1)
    except (KeyError, BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
        raise Damaged(_CHANGED) from None
    if sizes.of_json(content) > sizes.LARGEST_FILE:
        raise Damaged(_CHANGED)
    return content


def opened(content: bytes) -> ZipFile:
    try:
        return ZipFile(BytesIO(content))
    except (BadZipFile, ValueError, NotImplementedError):
        raise NotAnEvent("That is not an event's file, or it was cut short.") from None


def read_index(archive: ZipFile) -> Index:
    """Return the checked contents of `event.json`. Raises Refused."""
    if INDEX not in archive.namelist():
        raise NotAnEvent("That is not an event saved by Companion.")
    try:
        index: Any = json.loads(_unpacked(archive, INDEX))
    except (ValueError, RecursionError):
        raise Damaged(_CHANGED) from None
    if not isinstance(index, dict) or index.get("format") != FORMAT:
        raise NotAnEvent("That is not an event saved by Companion.")
    if type(index.get("version")) is int and index["version"] > VERSION:
        raise Damaged("That event was saved by a newer Companion. Update this one to open it.")
    if _unpacked_size(archive) > LARGEST_UNPACKED:
        raise Damaged(f"That event is too big: the limit is {LARGEST_UNPACKED // 2**20} MB unpacked.")
    checked: Any = index
    if not (matcher(Index)(index) and _is_sound(checked)):
        raise Damaged(_CHANGED)
    plans.check_size(len(index["slots"]), len(index["tables"]))
    sound: Index = checked
    return sound


def _is_sound(index: Index) -> bool:
    tables, slots = index["tables"], index["slots"]
    keys = [each for table in tables for each in table["seats"].values()]
    ids, tokens = [table["id"] for table in tables], [each["token"] for each in keys]
    codes, numbers = [each["code"] for each in keys], [slot["number"] for slot in slots]
    times = [index["notice_at"], *(time for slot in slots for time in (slot["starts"], slot["ends"]))]
    return bool(
        index["version"] == VERSION
        and index["dice"] in DICE
        and slots
        and all(
            len(set(each)) == len(each) for each in (ids, tokens, codes, numbers, [*map(_member, tables)])
        )
        and all(map(_ID.fullmatch, [index["id"], *ids]))
        and all(map(_TOKEN.fullmatch, [index["token"], *tokens]))
        and all(map(_CODE.fullmatch, codes))
        and all(table["slot"] in numbers for table in tables)
        and all(1 <= each < 10_000 for each in (*numbers, *(table["number"] for table in tables)))
        and all(time is None or clock.parse_time(time) for time in times)
        and all(len(slot.get("unseated", [])) <= MOST_UNSEATED for slot in slots)
        and all(day_from(slot["day"]) for slot in slots if "day" in slot)
        and all(text.isprintable() for text in (*index["left_out"], *(slot["fate"] for slot in slots)))
    )


class CheckedGame(NamedTuple):
    name: str
    scenario: Scenario
    head: Head
    packed_rows: bytes  # The histories of 200 games at once would fill a small computer's memory.

    def rows(self) -> list[Row]:
        rows: list[Row] = orjson.loads(zlib.decompress(self.packed_rows))
        return rows


def read_game(archive: ZipFile, table: Listed, tried: Tried) -> CheckedGame:
    """Return a table's checked game. Raises Damaged."""
    content = _unpacked(archive, _member(table))
    try:
        game = games.read_file(content, tried)
    except Refused as refusal:
        raise Damaged(f"Table {table['number']} of slot {table['slot']}: {refusal.message}") from refusal
    issued = permissions.seats_in(game.scenario, game.head.state)
    if table["seats"].keys() != {*issued} or REFEREE not in issued:
        raise Damaged(_CHANGED)
    return CheckedGame(game.name, game.scenario, game.head, zlib.compress(orjson.dumps(game.rows), 1))

"""Restores an event from its file."""

import json
import secrets
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from typing import NamedTuple
from zipfile import ZipFile

from sqlalchemy import bindparam, delete, insert, select, update

from companion.engine import clock
from companion.engine.history.checked_state import Tried

from .. import games, seats
from ..models import Model, Seat, db
from . import events, files, plans, seating
from .batches import all_or_nothing
from .changes import NOTICE
from .files import Index, Listed
from .models import EventRow, SlotRow
from .plans import Place, SlotPlan


class Restored(NamedTuple):
    id: str
    same_codes: bool
    left_out: list[str]


def restore(content: bytes, progress: Callable[[int, int], None] = lambda done, of: None) -> Restored:
    """Restore the whole event, or raise Refused and keep nothing. An event in use is never replaced."""
    with files.opened(content) as archive:
        index = files.read_index(archive)
        tables = index["tables"]
        found: list[files.CheckedGame] = []
        tried = Tried()
        for table in tables:
            found.append(files.read_game(archive, table, tried))
            progress(len(found), len(tables))
        with all_or_nothing() as batch:
            places = []
            for table, game in zip(tables, found, strict=True):
                players = plans.checked_players(game.scenario, table["players"])
                id = batch.add(_keep_game(archive, table, game))
                places.append(Place(id, table["slot"], table["number"], players))
            # No other request runs from here on, so what is free now stays free.
            if same_codes := _free_codes(index):
                _set_keys(
                    [
                        {"game": place.game_id, "which": seat, **keys}
                        for place, table in zip(places, tables, strict=True)
                        for seat, keys in table["seats"].items()
                    ]
                )
            id = _keep_event(index, same_codes)
            plans.insert_places(id, places)
    return Restored(id, same_codes, index["left_out"])


def _keep_game(archive: ZipFile, table: Listed, game: files.CheckedGame) -> str:
    rows = game.rows()
    pictures = files.read_pictures(archive, rows)
    # With its own id, a referee's phone that has played on meanwhile can bring its actions in.
    wanted = None if games.is_taken(table["id"]) else table["id"]
    played = clock.parse_time(rows[-1]["at"])
    at = played and min(_in_utc(played), games.utc_now())
    id, _ = games.keep(
        game.name, game.scenario, game.head, rows, wanted, files=pictures, played_at=at, commit=False
    )
    return id


def _set_keys(keys: Sequence[dict[str, object]]) -> None:
    """Set seats' keys. Each item names a `game` and `which` seat, and has its `token` and `code`."""
    its = (Seat.game_id == bindparam("game")) & (Seat.seat == bindparam("which"))
    if keys:
        db.session.execute(update(Model.metadata.tables[Seat.__tablename__]).where(its), keys)


def _free_codes(index: Index) -> bool:
    """Return whether the file's tokens and codes are free. A deleted copy of the event gives them up."""
    keys = [each for table in index["tables"] for each in table["seats"].values()]
    old = events.by_token(index["token"])
    if old is None and (same_id := events.find(index["id"])):
        # Its organiser's link may have been replaced since. The id alone is public, and proves nothing.
        tokens = {each.token for its in same_id.keys.values() for each in its.values()}
        old = same_id if any(each["token"] in tokens for each in keys) else None
    if old and old.deleted:
        _give_new_addresses(old)
    elif old:
        return False
    taken = Seat.token.in_([each["token"] for each in keys]) | Seat.code.in_([each["code"] for each in keys])
    return db.session.scalar(select(Seat.token).where(taken).limit(1)) is None


def _give_new_addresses(event: events.Event) -> None:
    """Give an event a new id, token and codes. The id is in the addresses of its desk and its board."""
    _set_keys(
        [{"game": id, "which": seat, **seats.new_keys()} for id, its in event.keys.items() for seat in its]
    )
    is_it, id = EventRow.id == event.id, secrets.token_hex(6)
    row = db.session.execute(select(EventRow.__table__).where(is_it)).one()._asdict()
    db.session.execute(insert(EventRow).values(row | {"id": id, "token": secrets.token_urlsafe(18)}))
    for table in Model.metadata.sorted_tables:
        for key in table.foreign_keys:
            if key.column.table is EventRow.__table__:
                db.session.execute(update(table).where(key.parent == event.id).values({key.parent: id}))
    db.session.execute(delete(EventRow).where(is_it))


def _keep_event(index: Index, same_codes: bool) -> str:
    id, name = secrets.token_hex(6) if events.find(index["id"]) else index["id"], index["name"]
    plans.zone_named(index["zone"])
    notice_at = clock.parse_time(index["notice_at"])
    db.session.execute(
        insert(EventRow).values(
            id=id,
            token=index["token"] if same_codes else secrets.token_urlsafe(18),
            name=plans.EVENT_NAME.read(name if same_codes else f"{name[:53]} (copy)"),
            zone=index["zone"],
            dice=index["dice"],
            notice=NOTICE.read(index["notice"]) if index["notice"] else "",
            notice_at=notice_at and _in_utc(notice_at),
            created_at=games.utc_now(),
        )
    )
    for slot in index["slots"]:
        starts, ends = clock.parse_time(slot["starts"]), clock.parse_time(slot["ends"])
        plan = SlotPlan(slot["name"], starts, ends, day=events.day_from(slot.get("day")))
        values = plans.slot_values(plan, index["zone"])
        people = [seating.checked(each) for each in slot.get("unseated", [])]
        same = {"event_id": id, "number": slot["number"], "fate": slot["fate"]}
        db.session.execute(insert(SlotRow).values(**same, **values, unseated=json.dumps(people)))
    return id


def _in_utc(time: datetime) -> datetime:
    return time.astimezone(UTC).replace(tzinfo=None)

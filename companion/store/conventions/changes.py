"""What an organiser changes during an event. Each function commits, or raises Refused and changes nothing."""

import json
import secrets
from collections.abc import Mapping, Sequence
from datetime import datetime

from sqlalchemy import select, update

from companion.engine.errors import require
from companion.engine.fields import Text

from ..games import utc_now
from ..models import Game, db
from . import plans
from .batches import whole
from .events import Event, Slot, Table, shut_others_out
from .models import EventRow, SlotRow, TableRow
from .plans import SlotPlan, game_name

NOTICE = Text("notice", "The notice", longest=200)


def change_event(event: Event, typed_name: str, zone: str) -> None:
    """In another zone its slots keep their times of day."""
    name = plans.EVENT_NAME.read(typed_name)
    plans.zone_named(zone)
    with whole():
        _change(event, name=name, zone=zone)
        for slot in event.every_slot if zone != event.zone else ():
            starts, ends = (each and each.replace(tzinfo=None) for each in (slot.starts, slot.ends))
            _change_slot(event, slot, plans.slot_values(SlotPlan(slot.name, starts, ends), zone))
        for table in event.every_table:
            _rename_game(event, table, game_name(name, table.slot.name, table.number))


def change_slot(event: Event, slot: Slot, plan: SlotPlan) -> None:
    like = slot.ends or slot.starts
    if like and not event.zone and like.utcoffset() != like.astimezone().utcoffset():
        # A program gave its times with an offset, which is all that is known of the venue.
        starts, ends = (each and each.replace(tzinfo=like.tzinfo) for each in (plan.starts, plan.ends))
        plan = SlotPlan(plan.name, starts, ends)
    values = plans.slot_values(plan, event.zone)
    with whole():
        _change_slot(event, slot, values)
        for table in event.every_table:
            if table.slot == slot:
                _rename_game(event, table, game_name(event.name, values["name"] or "", table.number))


def post_notice(event: Event, typed: str | None) -> None:
    """None takes the notice down."""
    notice = "" if typed is None else NOTICE.read(typed)
    with whole():
        _change(event, notice=notice, notice_at=utc_now() if notice else None)


def set_call(id: str, text: str | None) -> None:
    """None clears it. Calling again keeps the table's place in the queue."""
    since = db.session.scalar(select(TableRow.called_at).where(TableRow.game_id == id)) or utc_now()
    with whole():
        _change_table(id, call=text or "", called_at=None if text is None else since)


def seat_players(event: Event, players: Mapping[str, Mapping[str, str]]) -> None:
    """By game, then by seat. Seats that are not named keep their players; an empty name frees one."""
    with whole():
        for table in event.tables:
            if table.id in players:
                names = plans.checked_players(table.scenario, {**table.players, **players[table.id]})
                _change_table(table.id, players=json.dumps(names))


def set_removed(event: Event, table: Table, removed: bool) -> None:
    """Its game is deleted with it, and can be brought back for as long as any deleted game."""
    if removed:
        with whole():
            _remove([table.id], utc_now())
    else:
        _bring_back(event, table.slot, [table])


def remove_slot(event: Event, slot: Slot) -> None:
    """With its tables."""
    require(len(event.slots) > 1, "An event needs a slot. Add another first, or delete the event.")
    at = utc_now()
    with whole():
        _change_slot(event, slot, {"removed_at": at})
        _remove([table.id for table in event.tables if table.slot == slot], at)


def bring_back_slot(event: Event, slot: Slot) -> None:
    """With the tables that went with it, and not those that were removed before."""
    its = [table for table in event.every_table if table.slot == slot and table.removed]
    query = select(Game.id).where(
        Game.id.in_([table.id for table in its]), Game.deleted_at == slot.removed_at
    )
    with_it = {*db.session.scalars(query)}
    _bring_back(event, slot, [table for table in its if table.id in with_it])


def _bring_back(event: Event, slot: Slot, tables: Sequence[Table]) -> None:
    more = sum(table.removed for table in tables)
    plans.check_size(len(event.slots) + bool(slot.removed_at), len(event.tables) + more)
    with whole():
        _change_slot(event, slot, {"removed_at": None})
        _remove([table.id for table in tables], None)


def _remove(ids: Sequence[str], at: datetime | None) -> None:
    """None brings them back."""
    values = {"removed": at is not None, "call": "", "called_at": None}
    db.session.execute(update(TableRow).where(TableRow.game_id.in_(ids)).values(values))
    db.session.execute(update(Game).where(Game.id.in_(ids)).values(deleted_at=at))


def set_deleted(event: Event, deleted: bool) -> None:
    """With its games."""
    at = utc_now() if deleted else None
    with whole():
        _change(event, deleted_at=at)
        db.session.execute(
            update(Game).where(Game.id.in_([each.id for each in event.tables])).values(deleted_at=at)
        )


def replace_token(event: Event, *, keeping: str) -> None:
    """The old link stops working, and every browser but one loses the event."""
    with whole():
        shut_others_out(keeping, event.id)
        _change(event, token=secrets.token_urlsafe(18))


def _change(event: Event, **values: object) -> None:
    db.session.execute(update(EventRow).where(EventRow.id == event.id).values(values))


def _change_slot(event: Event, slot: Slot, values: Mapping[str, object]) -> None:
    its = (SlotRow.event_id == event.id) & (SlotRow.number == slot.number)
    db.session.execute(update(SlotRow).where(its).values(**values))


def _change_table(id: str, **values: object) -> None:
    db.session.execute(update(TableRow).where(TableRow.game_id == id).values(values))


def _rename_game(event: Event, table: Table, name: str) -> None:
    """Unless its referee has given it a name of their own."""
    ours = game_name(event.name, table.slot.name, table.number)
    db.session.execute(update(Game).where(Game.id == table.id, Game.name == ours).values(name=name))

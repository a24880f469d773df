"""Makes an organiser's changes to an event. Each function commits, or raises Refused and changes nothing."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime

from sqlalchemy import select, update

from companion.engine.errors import require
from companion.engine.fields import Text

from ..games import utc_now
from ..models import Game, db
from . import plans
from .batches import all_or_nothing
from .events import Event, Slot, Table, shut_others_out
from .models import EventRow, SlotRow, TableRow
from .plans import SlotPlan, game_name

NOTICE = Text("notice", "The notice", longest=200)


def change_event(event: Event, typed_name: str, zone: str) -> None:
    """Set the event's name and time zone. In a new zone, the slots keep their times of day."""
    name = plans.EVENT_NAME.read(typed_name)
    plans.zone_named(zone)
    with all_or_nothing():
        _update_event(event, name=name, zone=zone)
        for slot in event.every_slot if zone != event.zone else ():
            starts, ends = (each and each.replace(tzinfo=None) for each in (slot.starts, slot.ends))
            plan = SlotPlan(slot.name, starts, ends, day=slot.day)
            _update_slot(event, slot, plans.slot_values(plan, zone))
        for table in event.every_table:
            _rename_game(event, table, game_name(name, table.slot.name, table.number))


def change_slot(event: Event, slot: Slot, plan: SlotPlan) -> None:
    """Set a slot's name and times."""
    old_time = slot.ends or slot.starts
    if old_time and not event.zone and old_time.utcoffset() != old_time.astimezone().utcoffset():
        # The slot was made through the API with an offset from UTC, and the event has no zone. Keep the
        # offset, since it is all that is known of the venue.
        starts, ends = (each and each.replace(tzinfo=old_time.tzinfo) for each in (plan.starts, plan.ends))
        plan = replace(plan, starts=starts, ends=ends)
    values = plans.slot_values(plan, event.zone)
    with all_or_nothing():
        _update_slot(event, slot, values)
        for table in event.every_table:
            if table.slot == slot:
                _rename_game(event, table, game_name(event.name, values["name"] or "", table.number))


def post_notice(event: Event, typed: str | None) -> None:
    """Set the notice that every table sees. None takes it down."""
    notice = "" if typed is None else NOTICE.read(typed)
    with all_or_nothing():
        _update_event(event, notice=notice, notice_at=utc_now() if notice else None)


def set_call(id: str, text: str | None) -> None:
    """Set a table's call for help, or clear it with None. Calling again keeps its place in the queue."""
    since = db.session.scalar(select(TableRow.called_at).where(TableRow.game_id == id)) or utc_now()
    with all_or_nothing():
        _update_table(id, call=text or "", called_at=None if text is None else since)


def set_removed(event: Event, table: Table, removed: bool) -> None:
    """Remove a table and delete its game, or bring both back while the deleted game is still kept."""
    if removed:
        with all_or_nothing():
            _set_removed_at([table.id], utc_now())
    else:
        _bring_back(event, table.slot, [table])


def remove_slot(event: Event, slot: Slot) -> None:
    """Remove a slot and its tables."""
    require(len(event.slots) > 1, "An event needs a slot. Add another first, or delete the event.")
    at = utc_now()
    with all_or_nothing():
        _update_slot(event, slot, {"removed_at": at})
        _set_removed_at([table.id for table in event.tables if table.slot == slot], at)


def bring_back_slot(event: Event, slot: Slot) -> None:
    """Bring back a slot and the tables that were removed with it, but not those removed earlier."""
    removed = [table for table in event.every_table if table.slot == slot and table.removed]
    query = select(Game.id).where(
        Game.id.in_([table.id for table in removed]), Game.deleted_at == slot.removed_at
    )
    removed_with_slot = {*db.session.scalars(query)}
    _bring_back(event, slot, [table for table in removed if table.id in removed_with_slot])


def _bring_back(event: Event, slot: Slot, tables: Sequence[Table]) -> None:
    returning = sum(table.removed for table in tables)
    plans.check_size(len(event.slots) + (1 if slot.removed_at else 0), len(event.tables) + returning)
    with all_or_nothing():
        _update_slot(event, slot, {"removed_at": None})
        _set_removed_at([table.id for table in tables], None)


def _set_removed_at(ids: Sequence[str], at: datetime | None) -> None:
    """Mark these tables and their games as removed at this time. None brings them back."""
    values = {"removed": at is not None, "call": "", "called_at": None}
    db.session.execute(update(TableRow).where(TableRow.game_id.in_(ids)).values(values))
    db.session.execute(update(Game).where(Game.id.in_(ids)).values(deleted_at=at))


def set_deleted(event: Event, deleted: bool) -> None:
    """Delete the event and its games, or bring them back."""
    at = utc_now() if deleted else None
    with all_or_nothing():
        _update_event(event, deleted_at=at)
        db.session.execute(
            update(Game).where(Game.id.in_([each.id for each in event.tables])).values(deleted_at=at)
        )


def replace_token(event: Event, *, keeping: str) -> None:
    """Give the event a new organiser's link, and take the event from every browser except `keeping`."""
    with all_or_nothing():
        shut_others_out(keeping, event.id)
        _update_event(event, token=secrets.token_urlsafe(18))


def _update_event(event: Event, **values: object) -> None:
    db.session.execute(update(EventRow).where(EventRow.id == event.id).values(values))


def _update_slot(event: Event, slot: Slot, values: Mapping[str, object]) -> None:
    is_this_slot = (SlotRow.event_id == event.id) & (SlotRow.number == slot.number)
    db.session.execute(update(SlotRow).where(is_this_slot).values(**values))


def _update_table(id: str, **values: object) -> None:
    db.session.execute(update(TableRow).where(TableRow.game_id == id).values(values))


def _rename_game(event: Event, table: Table, name: str) -> None:
    """Rename a table's game, unless its referee has given it a name of their own."""
    default_name = game_name(event.name, table.slot.name, table.number)
    db.session.execute(update(Game).where(Game.id == table.id, Game.name == default_name).values(name=name))

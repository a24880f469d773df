"""Sets which of an event's tables have pre-rolled dice, and which share them."""

from dataclasses import replace

from sqlalchemy import select, update

from companion.engine import preroll
from companion.engine.errors import require
from companion.engine.history import recording, sizes
from companion.engine.history.rows import stamp
from companion.engine.scenario import REFEREE

from .. import games
from ..encoding import pack_head, pack_row
from ..loading import load_head
from ..models import Game, HistoryRow, Holding, Seat, db
from . import standings
from .batches import all_or_nothing, let_others_run
from .events import Event, Table
from .models import EventRow

AT_THE_TABLE, EACH, SAME = DICE = ("table", "each", "same")


def code_for(dice: str, of_the_slot: str) -> str | None:
    """Return a new table's pre-roll code, or None if its dice are rolled at the table."""
    return {SAME: of_the_slot, EACH: preroll.new(games.CHANCE)}.get(dice)


def change(event: Event, dice: str) -> tuple[list[Table], list[Table]]:
    """Change how an event's dice are rolled.

    Return the tables that got new dice, and those that had to keep their own. Asking again retries those.
    """
    require(dice in DICE, "Choose how the dice are rolled.", "dice")
    changed: list[Table] = []
    kept: list[Table] = []
    tables = [table for table in event.every_table if standings.is_readable(table)]
    with all_or_nothing():
        db.session.execute(update(EventRow).where(EventRow.id == event.id).values(dice=dice))
    for table in tables:
        code = load_head(table.game).state["preroll"]
        has = AT_THE_TABLE if code is None else SAME if code == table.slot.fate else EACH
        if has == dice or not preroll.what(table.scenario):
            continue
        is_free = _is_untouched(table)
        if is_free:
            _begin_again(table, code_for(dice, table.slot.fate))
        if not table.removed:
            (changed if is_free else kept).append(table)
        let_others_run()
    return changed, kept


def _is_untouched(table: Table) -> bool:
    """Return whether a table's game has not begun, and is on no referee's phone. It may have commanders."""
    # A referee's phone has a copy of the game, and would go on with the old dice.
    on_a_phone = select(Seat.token).join(Holding).where(Seat.game_id == table.id, Seat.seat == REFEREE)
    untouched = select(Game.id).where(Game.id == table.id, ~on_a_phone.exists())
    return db.session.scalar(untouched) is not None and games.as_referee(table.id).head.clock is None


def _begin_again(table: Table, new_fate: str | None) -> None:
    """Start a table's game afresh with other dice, but the same options, forces, commanders and codes."""
    game = games.as_referee(table.id)
    its_row = (HistoryRow.game_id == table.id) & (HistoryRow.rev == 0)
    (old_row,) = game.rows(0, 0)
    start, row = recording.start(
        game.scenario,
        options=old_row["args"],
        seed=None,
        chance=games.CHANCE,
        now=stamp(games.utc_now()),
        earlier={**game.head.state, "commanders": []},
        fate=new_fate,
    )
    # Any later rows changed only the commanders, so they follow the new first row as they did the old.
    state = {**start.state, "commanders": game.head.state["commanders"]}
    head = replace(game.head, state=state, size=game.head.size - sizes.of_row(old_row) + sizes.of_row(row))
    with all_or_nothing():
        db.session.execute(update(HistoryRow).where(its_row).values(pack_row(table.id, row)))
        db.session.execute(update(Game).where(Game.id == table.id).values(head=pack_head(head)))

"""The games that a browser holds a seat in, as its home page lists them."""

import logging
from datetime import timedelta
from itertools import groupby
from typing import Any

from sqlalchemy import ColumnElement, Row, delete, select, update
from sqlalchemy.exc import OperationalError

from companion.engine import gate
from companion.engine.errors import Damaged
from companion.engine.game_summary import KEPT_AFTER_DELETING, GameSummary
from companion.engine.scenario import REFEREE
from companion.engine.view import View

from .conventions.models import EventRow, TableRow
from .encoding import read_head, rebuild_head
from .errors import past_damage
from .games import utc_now
from .models import Game, Holding, ScenarioCopy, Seat, db
from .scenario_copies import scenario_copy

_log = logging.getLogger(__name__)
_OWNS = Holding.owner | (Seat.seat == REFEREE)


def held_by(browser: str) -> list[GameSummary]:
    """The game played last comes first."""
    purge_deleted()  # a club's server may run for months
    with past_damage():
        return _shelved(Holding.browser == browser)
    # Game by game, to lose only those on the bad page.
    listed = []
    held = select(Seat.game_id, Seat.seat, Seat.token, _OWNS).join(Holding).where(Holding.browser == browser)
    for id, seat, token, owned in db.session.execute(held).all():
        found = [GameSummary(id, "A damaged game", seat, False, timedelta(), None, bool(owned))]
        with past_damage():
            found = _shelved((Holding.browser == browser) & (Seat.token == token))
        listed += found
    return listed


def _shelved(which: ColumnElement[bool]) -> list[GameSummary]:
    query = select(Game, Seat.seat, _OWNS).join_from(Game, Seat).join(Holding).where(which)
    return [
        GameSummary(
            game.id,
            game.name,
            seat,
            game.deleted_at is not None,
            utc_now() - game.played_at,
            _view(game, seat),
            bool(owned),
        )
        for game, seat, owned in db.session.execute(query.order_by(Game.played_at.desc(), Seat.seat))
    ]


def every_game() -> list[tuple[str, str, list[tuple[str, str]]]]:
    """Each game's id, name and seats with their names. The game played last comes first."""
    query = select(Game.id, Game.name, Game.scenario, Seat.seat).join(Seat).where(Game.deleted_at.is_(None))
    found: list[Row[Any]] | None = None
    with past_damage():
        found = list(db.session.execute(query.order_by(Game.played_at.desc(), Game.id)))
    if found is None:
        found = []
        for id in db.session.scalars(select(Game.id)).all():  # which only the index is read for
            with past_damage():
                found += db.session.execute(query.where(Game.id == id)).all()
    listed = []
    for (id, name, digest), rows in groupby(found, lambda row: row[:3]):
        issued = {row.seat for row in rows}
        try:
            seats = scenario_copy(digest).seats
        except Exception:
            _log.exception("Game %s cannot be read.", id)
            continue
        listed.append((id, name, [(seat, seats[seat].name) for seat in seats if seat in issued]))
    return listed


def owns(browser: str, id: str) -> bool:
    query = select(Seat.seat).join(Holding).where(Seat.game_id == id, Holding.browser == browser, _OWNS)
    return db.session.scalar(query.limit(1)) is not None


def rename(browser: str, id: str, name: str) -> bool:
    return _as_owner(browser, id, name=name)


def set_deleted(browser: str, id: str, deleted: bool) -> bool:
    return _as_owner(browser, id, deleted_at=utc_now() if deleted else None)


@past_damage()
def purge_deleted() -> None:
    long_ago = utc_now() - KEPT_AFTER_DELETING
    # An event keeps its results, even if a referee has tidied the game off their own list.
    in_an_event = (
        select(TableRow.game_id).join(EventRow).where(~TableRow.removed, EventRow.deleted_at.is_(None))
    )
    expired = (Game.deleted_at < long_ago) & Game.id.not_in(in_an_event)
    ended = EventRow.deleted_at < long_ago
    # Looking first takes no write lock, and the home page asks at every visit.
    if db.session.scalar(select(Game.id).where(expired).union_all(select(EventRow.id).where(ended)).limit(1)):
        try:
            db.session.execute(delete(Game).where(expired))
            db.session.execute(delete(EventRow).where(ended))
            db.session.execute(delete(ScenarioCopy).where(ScenarioCopy.digest.not_in(select(Game.scenario))))
            db.session.commit()
        except OperationalError:
            db.session.rollback()  # it can wait until the disk has room, or the lock is gone


def _as_owner(browser: str, id: str, **values: object) -> bool:
    owned = select(Seat.game_id).join(Holding).where(Holding.browser == browser, _OWNS)
    change = update(Game).where(Game.id == id, Game.id.in_(owned)).values(values)
    changed = db.session.connection().execute(change).rowcount
    db.session.commit()
    return bool(changed)


def _view(game: Game, seat: str) -> View | None:
    try:
        scenario = scenario_copy(game.scenario)
        head = read_head(game.id, scenario, game.head)
        try:
            gate.check_state(scenario, head.state)
        except Damaged:
            head = rebuild_head(game.id, scenario)
        return View(scenario, head, seat, id=game.id, name=game.name)
    except Exception:
        # One damaged game must not take the list of the others with it.
        _log.exception("Game %s cannot be read.", game.id)
        return None

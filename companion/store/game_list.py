"""Lists the games in which a browser holds a seat, and renames and deletes them."""

import logging
from collections.abc import Collection
from datetime import datetime, timedelta
from itertools import groupby
from typing import Any

from sqlalchemy import ColumnElement, Row, Select, delete, select, update

from companion.engine.game_summary import KEPT_AFTER_DELETING, GameSummary
from companion.engine.scenario import REFEREE
from companion.engine.view import View

from . import loading, picture_files
from .conventions.models import EventRow, TableRow
from .errors import suppress_damage, suppress_unwritable
from .games import utc_now
from .models import Game, Holding, ScenarioCopy, Seat, db
from .scenario_copies import scenario_copy

_log = logging.getLogger(__name__)
_EARLIEST = datetime(2000, 1, 1)  # A time of deletion before this is damaged, and erases nothing.
_OWNS = Holding.owner | (Seat.seat == REFEREE)


def held_by(browser: str) -> list[GameSummary]:
    """Return a summary for each seat that a browser holds, with the game played last first."""
    purge_deleted()  # a club's server may run for months
    query = _seats(_OWNS).join(Holding).where(Holding.browser == browser)
    with suppress_damage():
        return _summaries(query)
    # The file has a bad page. Reading game by game loses only those that are on it.
    listed = []
    held = select(Seat.game_id, Seat.seat, Seat.token, _OWNS).join(Holding).where(Holding.browser == browser)
    for id, seat, token, owned in db.session.execute(held).all():
        found = [GameSummary(id, "A damaged game", seat, False, timedelta(), None, bool(owned))]
        with suppress_damage():
            found = _summaries(query.where(Seat.token == token))
        listed += found
    return listed


def opened_by(tokens: Collection[str]) -> list[GameSummary]:
    """Return a summary for the seat of each token, with the game played last first."""
    return _summaries(_seats(Seat.seat == REFEREE).where(Seat.token.in_(tokens)))


def _seats(owned: ColumnElement[bool]) -> Select[*tuple[Any, ...]]:
    columns = (*loading.COLUMNS, Game.name, Game.deleted_at, Game.played_at, Seat.seat, owned.label("owned"))
    return select(*columns).join_from(Game, Seat)


def _summaries(query: Select[*tuple[Any, ...]]) -> list[GameSummary]:
    return [
        GameSummary(
            game.id,
            game.name,
            game.seat,
            game.deleted_at is not None,
            utc_now() - game.played_at,
            _view(loading.stored_game(game), game.name, game.seat),
            bool(game.owned),
        )
        for game in db.session.execute(query.order_by(Game.played_at.desc(), Seat.seat))
    ]


def every_game() -> list[tuple[str, str, list[tuple[str, str]]]]:
    """Return each game's id, name and named seats, with the game played last first."""
    columns = (Game.id, Game.name, Game.scenario, Game.version, Seat.seat)
    query = select(*columns).join(Seat).where(Game.deleted_at.is_(None))
    found: list[Row[Any]] | None = None
    with suppress_damage():
        found = list(db.session.execute(query.order_by(Game.played_at.desc(), Game.id)))
    if found is None:
        found = []
        for id in db.session.scalars(select(Game.id)).all():  # this reads only the index
            with suppress_damage():
                found += db.session.execute(query.where(Game.id == id)).all()
    listed = []
    for (id, name, digest, version), rows in groupby(found, lambda row: row[:4]):
        issued = {row.seat for row in rows}
        try:
            seats = scenario_copy(digest, version).seats
        except Exception:
            _log.exception("Game %s cannot be read.", id)
            continue
        named = [(seat, seats[seat].name) for seat in seats if seat in issued]
        listed.append((id, name, named + (_commanders(id, name) if issued - seats.keys() else [])))
    return listed


def _commanders(id: str, name: str) -> list[tuple[str, str]]:
    """Return the seat and the name of each of a game's commanders. A damaged game has none."""
    view = None
    with suppress_damage():
        view = _view(loading.find(id), name, REFEREE)
    return [(each["seat"], each["name"]) for each in view.commanders] if view else []


def owns(browser: str, id: str) -> bool:
    query = select(Seat.seat).join(Holding).where(Seat.game_id == id, Holding.browser == browser, _OWNS)
    return db.session.scalar(query.limit(1)) is not None


def rename(browser: str, id: str, name: str) -> bool:
    return _as_owner(browser, id, name=name)


def set_deleted(browser: str, id: str, deleted: bool) -> bool:
    return _as_owner(browser, id, deleted_at=utc_now() if deleted else None)


@suppress_damage()
def purge_deleted() -> None:
    """Erase the games and events that were deleted too long ago to be brought back."""
    long_ago = utc_now() - KEPT_AFTER_DELETING
    # An event keeps its results, even if a referee has tidied the game off their own list.
    in_an_event = (
        select(TableRow.game_id).join(EventRow).where(~TableRow.removed, EventRow.deleted_at.is_(None))
    )
    expired = Game.deleted_at.between(_EARLIEST, long_ago) & Game.id.not_in(in_an_event)
    ended = EventRow.deleted_at.between(_EARLIEST, long_ago)
    # Looking first takes no write lock, and the home page asks at every visit.
    if db.session.scalar(select(Game.id).where(expired).union_all(select(EventRow.id).where(ended)).limit(1)):
        with suppress_unwritable():  # It can wait.
            db.session.execute(delete(Game).where(expired))
            db.session.execute(delete(EventRow).where(ended))
            db.session.execute(delete(ScenarioCopy).where(ScenarioCopy.digest.not_in(select(Game.scenario))))
            picture_files.erase_unused()
            db.session.commit()


def _as_owner(browser: str, id: str, **values: object) -> bool:
    """Change a game's columns if this browser owns it, and return whether it does."""
    owned = select(Seat.game_id).join(Holding).where(Holding.browser == browser, _OWNS)
    change = update(Game).where(Game.id == id, Game.id.in_(owned)).values(values)
    changed = db.session.connection().execute(change).rowcount
    db.session.commit()
    return bool(changed)


def _view(game: loading.StoredGame, name: str, seat: str) -> View | None:
    """Return a seat's view of a game, or None if the game is damaged past repair."""
    try:
        return View(game.scenario, loading.load_checked_head(game), seat, id=game.id, name=name)
    except Exception:
        # One damaged game must not take the list of the others with it.
        _log.exception("Game %s cannot be read.", game.id)
        return None

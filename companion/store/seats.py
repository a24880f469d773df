"""Stores each seat's token and short code, and which browsers hold the seat."""

import secrets
from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import delete, func, select, update

from companion.engine.scenario import REFEREE

from . import codes
from .models import Game, Holding, Seat, db

CODE_LENGTH = 8  # Eight letters make 39 bits.


class Issued(NamedTuple):
    """A seat's token and short code, and the number of browsers that hold it."""

    seat: str
    token: str
    code: str
    browsers: int


class Left(NamedTuple):
    """A seat as a browser held it before leaving."""

    token: str
    owner: bool


class Access(NamedTuple):
    """A seat's token and short code, and the browsers that hold it."""

    token: str
    code: str
    browsers: list[str]


def new_keys() -> dict[str, str]:
    """Return a new random token and short code."""
    return {"token": secrets.token_urlsafe(18), "code": codes.new(CODE_LENGTH)}


def token_for(typed_code: str) -> str | None:
    """Return the token of the seat with this short code, ignoring case and punctuation."""
    code = codes.as_stored(typed_code)
    return db.session.scalar(
        select(Seat.token).join(Game).where(Seat.code == code, Game.deleted_at.is_(None))
    )


def find(token: str) -> Seat | None:
    """Return the seat that has this token, unless its game is deleted."""
    return db.session.scalar(select(Seat).join(Game).where(Seat.token == token, Game.deleted_at.is_(None)))


def take(browser: str, token: str, *, owner: bool = False) -> Seat | None:
    """Give the browser the seat that has this token. Return the seat, or None if there is none."""
    seat = find(token)
    if seat and not holds(browser, token):
        db.session.add(Holding(browser=browser, token=token, owner=owner))
        db.session.commit()
    return seat


def leave(browser: str, id: str, seat: str) -> Left | None:
    """Take a seat from the browser. Return what `take` needs to give it back, or None if it was not held."""
    query = (
        select(Holding).join(Seat).where(Holding.browser == browser, Seat.game_id == id, Seat.seat == seat)
    )
    if (holding := db.session.scalar(query)) is None:
        return None
    left = Left(holding.token, holding.owner)
    db.session.delete(holding)
    db.session.commit()
    return left


def game_name(token: str) -> str | None:
    """Return the name of the game in which this token opens a seat, or None if it opens none."""
    return db.session.scalar(
        select(Game.name).join(Seat).where(Seat.token == token, Game.deleted_at.is_(None))
    )


def holds(browser: str, token: str) -> bool:
    return db.session.get(Holding, (browser, token)) is not None


def is_held(id: str, seat: str) -> bool:
    """Return whether any browser holds this seat."""
    query = select(Holding.browser).join(Seat).where(Seat.game_id == id, Seat.seat == seat)
    return db.session.scalar(query.limit(1)) is not None


def held(browser: str, id: str) -> list[str]:
    """Return the seats that the browser holds in this game."""
    return list(
        db.session.scalars(
            select(Seat.seat).join(Holding).where(Seat.game_id == id, Holding.browser == browser)
        )
    )


def issued(id: str) -> dict[str, Issued]:
    """Return the token, code and number of browsers of each seat in this game."""
    query = select(Seat.seat, Seat.token, Seat.code, func.count(Holding.browser)).outerjoin(Holding)
    return {
        row[0]: Issued(*row)
        for row in db.session.execute(query.where(Seat.game_id == id).group_by(Seat.token))
    }


def match(id: str, wanted: Collection[str], afresh: Collection[str]) -> None:
    """Leave a game with just the wanted seats, with new keys for those in `afresh`. The caller commits."""
    kept = [seat for seat in wanted if seat not in afresh]
    db.session.execute(delete(Seat).where(Seat.game_id == id, Seat.seat.not_in(kept)))
    existing = issued(id)
    db.session.add_all(Seat(game_id=id, seat=seat, **new_keys()) for seat in wanted if seat not in existing)


def reissue(id: str, seat: str, *, keeping: str) -> None:
    """Give the seat a new token and code, and take it from every browser except `keeping`.

    A seat whose record is lost or damaged gets a new one.
    """
    if old := issued(id).get(seat):
        db.session.execute(delete(Holding).where(Holding.token == old.token, Holding.browser != keeping))
        db.session.execute(update(Seat).where(Seat.token == old.token).values(new_keys()))
    else:
        db.session.add(Seat(game_id=id, seat=seat, **new_keys()))
    db.session.commit()


def access(ids: Collection[str]) -> dict[tuple[str, str], Access]:
    """Return who can open each seat of these games, by the game's id and the seat."""
    query = select(Seat.game_id, Seat.seat, Seat.token, Seat.code, Holding.browser).outerjoin(Holding)
    found: dict[tuple[str, str], Access] = {}
    for id, seat, token, code, browser in db.session.execute(query.where(Seat.game_id.in_(ids))):
        found.setdefault((id, seat), Access(token, code, [])).browsers.extend([browser] if browser else [])
    return found


def take_from_players(id: str, token: str) -> None:
    """Take a seat from every browser but the referee's. Its code still works. The caller commits."""
    referees = select(Holding.browser).join(Seat).where(Seat.game_id == id, Seat.seat == REFEREE)
    keeping = db.session.scalars(referees).all()
    db.session.execute(delete(Holding).where(Holding.token == token, Holding.browser.not_in(keeping)))


def give_keys_back(id: str, seat: str, old: Access) -> None:
    """Give a seat the token and code of one that was removed. The caller commits."""
    if (
        db.session.scalar(select(Seat.seat).where((Seat.token == old.token) | (Seat.code == old.code)))
        is None
    ):
        its = (Seat.game_id == id) & (Seat.seat == seat)
        db.session.execute(update(Seat).where(its).values(token=old.token, code=old.code))


def give_back(old: Access) -> None:
    """Give a seat to the browsers that held it, unless its link has been replaced. The caller commits."""
    for browser in old.browsers:
        if find(old.token) and not holds(browser, old.token):
            db.session.add(Holding(browser=browser, token=old.token, owner=False))

"""Stores each seat's token and short code, and which browsers hold the seat."""

import re
import secrets
from typing import NamedTuple

from sqlalchemy import delete, func, select, update

from .models import Game, Holding, Seat, db

# 0, 1, I, L, O and U are left out, because people misread them. Eight of these letters make 39 bits.
CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTVWXYZ"
CODE_LENGTH = 8


class Issued(NamedTuple):
    """A seat's token and short code, and the number of browsers that hold it."""

    seat: str
    token: str
    code: str
    browsers: int


def new_keys() -> dict[str, str]:
    """Return a new random token and short code."""
    code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
    return {"token": secrets.token_urlsafe(18), "code": code}


def token_for(typed_code: str) -> str | None:
    """Return the token of the seat with this short code, ignoring case and punctuation."""
    code = re.sub(r"[^0-9A-Z]", "", typed_code.upper())
    return db.session.scalar(
        select(Seat.token).join(Game).where(Seat.code == code, Game.deleted_at.is_(None))
    )


def take(browser: str, token: str, *, owner: bool = False) -> Seat | None:
    """Give the browser the seat that has this token. Return the seat, or None if there is none."""
    seat = db.session.scalar(select(Seat).join(Game).where(Seat.token == token, Game.deleted_at.is_(None)))
    if seat and db.session.get(Holding, (browser, token)) is None:
        db.session.add(Holding(browser=browser, token=token, owner=owner))
        db.session.commit()
    return seat


def leave(browser: str, id: str, seat: str) -> None:
    tokens = select(Seat.token).where(Seat.game_id == id, Seat.seat == seat)
    db.session.execute(delete(Holding).where(Holding.browser == browser, Holding.token.in_(tokens)))
    db.session.commit()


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


def reissue(id: str, seat: str, *, keeping: str) -> None:
    """Give the seat a new token and code, and take it from every browser except `keeping`."""
    old = issued(id)[seat].token
    db.session.execute(delete(Holding).where(Holding.token == old, Holding.browser != keeping))
    db.session.execute(update(Seat).where(Seat.token == old).values(new_keys()))
    db.session.commit()

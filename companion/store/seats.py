"""Seats: their tokens and short codes, and the browsers that hold them."""

import re
import secrets
from typing import NamedTuple

from sqlalchemy import delete, func, select, update

from .models import Game, Holding, Seat, db

# No 0, 1, I, L, O or U, which get misread. Eight of these are 39 bits.
CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTVWXYZ"
CODE_LENGTH = 8


class Issued(NamedTuple):
    seat: str
    token: str
    code: str
    browsers: int


def new_keys() -> dict[str, str]:
    code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
    return {"token": secrets.token_urlsafe(18), "code": code}


def token_for(typed_code: str) -> str | None:
    code = re.sub(r"[^0-9A-Z]", "", typed_code.upper())
    return db.session.scalar(
        select(Seat.token).join(Game).where(Seat.code == code, Game.deleted_at.is_(None))
    )


def take(browser: str, token: str, *, owner: bool = False) -> Seat | None:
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
    return list(
        db.session.scalars(
            select(Seat.seat).join(Holding).where(Seat.game_id == id, Holding.browser == browser)
        )
    )


def issued(id: str) -> dict[str, Issued]:
    query = select(Seat.seat, Seat.token, Seat.code, func.count(Holding.browser)).outerjoin(Holding)
    return {
        row[0]: Issued(*row)
        for row in db.session.execute(query.where(Seat.game_id == id).group_by(Seat.token))
    }


def reissue(id: str, seat: str, *, keeping: str) -> None:
    """The old link and code stop working, and every browser but one loses the seat."""
    old = issued(id)[seat].token
    db.session.execute(delete(Holding).where(Holding.token == old, Holding.browser != keeping))
    db.session.execute(update(Seat).where(Seat.token == old).values(new_keys()))
    db.session.commit()

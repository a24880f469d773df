"""Many new games as one piece of work, with the games in play answered meanwhile.

A transaction cannot stay open while others are answered. So the games are committed a few at a time,
as deleted ones, and the last commit brings them all in. What a crash leaves is purged like any deleted game.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from time import monotonic

import gevent
from sqlalchemy import delete, update
from sqlalchemy.exc import OperationalError

from ..games import utc_now
from ..models import Game, db

LONGEST_TURN = 0.02  # seconds


class Batch:
    def __init__(self) -> None:
        self.hidden: list[str] = []
        self._open: list[str] = []
        self._since = monotonic()

    def add(self, id: str) -> str:
        """A game that was just written, with nothing else waiting to be committed."""
        self._open.append(id)
        if monotonic() - self._since >= LONGEST_TURN:
            db.session.execute(update(Game).where(Game.id.in_(self._open)).values(deleted_at=utc_now()))
            db.session.commit()
            self.hidden += self._open
            give_way()
            self._open, self._since = [], monotonic()
        return id


@contextmanager
def whole() -> Iterator[Batch]:
    """All of it or none. What is written after the last `add` is committed with the games."""
    batch = Batch()
    try:
        yield batch
        if batch.hidden:
            db.session.execute(update(Game).where(Game.id.in_(batch.hidden)).values(deleted_at=None))
        db.session.commit()
    except BaseException:
        db.session.rollback()
        if batch.hidden:
            with suppress(OperationalError), db.engine.begin() as connection:
                connection.execute(delete(Game).where(Game.id.in_(batch.hidden)))
        raise


def give_way() -> None:
    """To the other requests. Nothing may be waiting to be committed."""
    db.session.close()
    gevent.sleep(0.001)  # with 0, waiting sockets might not be looked at

"""Creates many games as one all-or-nothing job, while the server goes on answering other requests.

A transaction cannot stay open while other requests are answered. So the games are committed a few at a time,
marked as deleted, and the last commit clears the mark from them all. Games that a crash leaves behind are
purged like any deleted game.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from time import monotonic

import gevent
from sqlalchemy import delete, update
from sqlalchemy.exc import OperationalError

from ..games import utc_now
from ..models import Game, db

COMMIT_EVERY_SECONDS = 0.02  # how long a batch may keep other requests waiting


class Batch:
    def __init__(self) -> None:
        self.hidden: list[str] = []  # the games that are committed, but marked as deleted
        self._uncommitted: list[str] = []
        self._since = monotonic()

    def add(self, id: str) -> str:
        """Add a game that has just been written, and return its id.

        This may commit, so nothing but the batch's games may be waiting to be committed.
        """
        self._uncommitted.append(id)
        if monotonic() - self._since >= COMMIT_EVERY_SECONDS:
            db.session.execute(
                update(Game).where(Game.id.in_(self._uncommitted)).values(deleted_at=utc_now())
            )
            db.session.commit()
            self.hidden += self._uncommitted
            let_others_run()
            self._uncommitted, self._since = [], monotonic()
        return id


@contextmanager
def all_or_nothing() -> Iterator[Batch]:
    """Commit everything that the block writes, or nothing if it raises.

    Rows other than the games must be written after the last `Batch.add`.
    """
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


def let_others_run() -> None:
    """Let other requests run. This closes the session, so nothing may be waiting to be committed."""
    db.session.close()
    gevent.sleep(0.001)  # With 0, gevent might not poll the waiting sockets.

"""The read-only links to finished games' reports."""

import secrets

from sqlalchemy import Connection, delete, select, update

from companion.engine.scenario import TABLE

from . import games
from .games import OpenGame
from .models import Game, ReportLink, db


def of_game(id: str) -> ReportLink | None:
    return db.session.get(ReportLink, id)


def publish(game: OpenGame) -> None:
    """Give a finished game a link, or bring its paused link back."""
    link = of_game(game.id) or ReportLink(game_id=game.id, code=secrets.token_hex(12))
    link.rev = game.head.rev
    db.session.add(link)
    db.session.commit()


def withdraw(id: str) -> None:
    db.session.execute(delete(ReportLink).where(ReportLink.game_id == id))
    db.session.commit()


def is_paused(link: ReportLink, game: OpenGame) -> bool:
    """Return whether the game has been reopened, or restored from a backup, since it was published.

    Undo reaches the verdict only by taking back every later edit, so lines that were hidden would show again.
    """
    if link.rev is None or not game.head.state["result"]:
        return True
    since = game.rows(link.rev + 1, game.head.rev) if link.rev < game.head.rev else []
    return any(path == ["result"] and new == [None] for row in since for path, _, new in row["delta"])


def open_game(code: str) -> OpenGame | None:
    """Open a link's game as its table display, unless the link is paused or the game is deleted."""
    query = select(ReportLink).join(Game).where(ReportLink.code == code, Game.deleted_at.is_(None))
    link = db.session.scalar(query) if code.isascii() and code.isalnum() else None
    if link is None:
        return None
    game = games.as_referee(link.game_id)
    game.seat = TABLE
    return None if is_paused(link, game) else game


def pause_all(connection: Connection) -> None:
    """Pause a backup's links. Since it was made, a link may have been withdrawn or a line hidden."""
    connection.execute(update(ReportLink).values(rev=None))

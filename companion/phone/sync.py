"""The phone's side of keeping a game the same here and on the server.

The phone says how many rows both have, and sends the rest of its own. The server appends them only
if it has none beyond, and always replies with all that it has from there. So sending twice is safe.
"""

from typing import Any

from companion.engine import permissions
from companion.engine.errors import Damaged
from companion.engine.history import forks, migrations
from companion.engine.history.rows import Head, Row

from . import games
from .game_list import PhoneGameList
from .games import PhoneGame, Record
from .storage import Storage


def outgoing(game: PhoneGame | None) -> dict[str, Any]:
    """Return the message for the server. A phone with no copy of the game asks for all of it."""
    if game is None:
        return {"has": "0"}
    record = game.record
    message = {"has": record.position, "changed": record.changed, "version": record.version}
    if record.theirs:
        return message
    if record.sent:
        return {**message, "rows": game.rows(record.sent)}
    return {**message, "file": game.export().decode()}


def incoming(storage: Storage, id: str, seat: str, news: dict[str, Any]) -> None:
    """Store what the server replied. Raises Damaged if its rows are in another version."""
    version = migrations.current_version()
    if news.get("version", version) != version:
        other = "a newer" if news["version"] > version else "an older"
        raise Damaged(f"The server has {other} Companion. Take the update, and this phone will catch up.")
    game = games.find(storage, id)
    if game is None:
        if "scenario" in news:
            game = PhoneGame.begin(storage, id, Record(news["name"], [seat]), news["scenario"])
            game.keep(forks.follow(Head(news["seed"], news["salt"]), news["rows"]), news["rows"])
            game.record.seats = permissions.seats_that_see_everything(game.scenario, game.head.state)
            game.record.hall = news.get("hall")
            game.agree_on(len(news["rows"]))
            games.remember_dice(storage, news["real_dice"])
        return
    record = game.record
    told = news.get("changed", {})
    record.changed = {name: value for name, value in record.changed.items() if told.get(name) != value}
    if "rows" in news:
        record.hall = news.get("hall")
        _compare(game, news["first"], news["rows"])
        if "name" not in record.changed:
            record.name = news["name"]
        if "real_dice" not in record.changed:
            games.remember_dice(storage, news["real_dice"])
    elif news.get("unknown") and record.is_ahead:
        game.agree_on(0)  # the server has lost it, so all of it goes up
    if "deleted" not in record.changed:
        gone = news.get("deleted") and record.length == record.sent
        record.deleted_at = (record.deleted_at or games.now()) if gone else None
    game.save()


def _compare(game: PhoneGame, first: int, rows: list[Row]) -> None:
    """Compare the server's rows from revision `first` with the phone's, and take them or note the fork."""
    record = game.record
    if first > record.length:
        return
    same = 0
    for ours, theirs in zip(game.rows(first), rows, strict=False):
        if forks.fingerprint(ours) != forks.fingerprint(theirs):
            break
        same += 1
    # The server's copies differ at most in their time.
    game.keep(game.head, rows[:same])
    fork, rest = first + same, rows[same:]
    if not rest:
        # A delayed reply may be out of date. One that starts at row 0 is the server's whole history.
        if fork >= record.sent or not first:
            game.agree_on(fork)
    elif fork == record.length:
        game.keep(forks.follow(game.head, rest, game.row_at), rest)
        game.agree_on(record.length)
    else:
        game.agree_on(fork, rest)
        if len(rest) == 1 and rest[0]["key"] and rest[0]["key"] == game.row_at(fork)["key"]:
            # One tap reached both, and the server's reply was lost. The table saw the phone's dice.
            keep_ours(game)


def both(game: PhoneGame) -> tuple[list[Row], list[Row]]:
    """Return the phone's whole history, and the server's."""
    ours = game.rows()
    return ours, ours[: game.record.sent] + game.record.theirs


def keep_ours(game: PhoneGame) -> None:
    """Settle a fork in the phone's favour. The server's actions stay in the log, undone."""
    record, fork = game.record, game.record.sent
    ours, theirs = both(game)
    rows = forks.join(game.start, theirs, ours, fork, games.now())
    record.to_redo += forks.left_out(theirs, ours, fork)
    game.keep(forks.follow(game.start, rows), rows[fork:])
    game.agree_on(len(theirs))


def keep_theirs(game: PhoneGame) -> None:
    """Settle a fork in the server's favour. The phone's history becomes a game of its own."""
    record, fork = game.record, game.record.sent
    ours, theirs = both(game)
    PhoneGameList(game.storage).keep(f"{record.name[:48]} (set aside)", game.scenario, game.head, ours)
    record.to_redo += forks.left_out(ours, theirs, fork)
    game.keep(forks.follow(game.start, theirs), theirs[fork:])
    game.agree_on(len(theirs))

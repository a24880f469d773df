"""The phone's side of keeping a game the same here and on the server.

The phone says how many rows both have, and sends the rest of its own. The server appends them only
if it has none beyond, and always replies with all that it has from there. So sending twice is safe.
"""

from typing import Any

from companion.engine import permissions, pictures
from companion.engine.errors import Damaged
from companion.engine.history import forks, merging, migrations, row_pictures, saved, sizes
from companion.engine.history.replay import MOVES
from companion.engine.history.rows import Head, Row

from . import games
from .games import PhoneGame, Record
from .storage import Storage

# A long history goes up in parts of about this size, so that each arrives before the phone stops waiting.
LARGEST_PART = 2 * sizes.MB
_A_PICTURE = LARGEST_PART // 2  # This is more than any picture takes, and sends them one at a time.


def outgoing(game: PhoneGame | None) -> dict[str, Any]:
    """Return the message for the server. A phone with no copy of the game asks for all of it."""
    if game is None:
        return {"has": "0"}
    record = game.record
    message = {"has": record.position, "changed": record.changed, "version": record.version}
    if record.lacks:
        message["lacks"] = record.lacks
    if record.theirs:
        return message
    rows = _next_part(game)
    # A picture goes with its row, so that the server never has the one without the other.
    files = game.picture_files(row_pictures.named_in(rows))
    if record.sent + len(rows) < record.length:
        message["changed"] = {}  # These go last, since a later part would bring a deleted game back.
    if record.sent:
        return {**message, "rows": rows} | ({"pictures": pictures.as_texts(files)} if files else {})
    file = saved.write(saved.Saved(record.name, game.scenario, game.head, rows, files))
    return {**message, "file": file.decode()}


def _next_part(game: PhoneGame) -> list[Row]:
    """Return the first of the rows that the server lacks: as many as fit in a part, and at least one."""
    rows: list[Row] = []
    size = 0
    for row in map(game.row_at, range(game.record.sent, game.record.length)):
        size += sizes.of_row(row) + _A_PICTURE * len(row_pictures.named_in([row]))
        if rows and size > LARGEST_PART:
            break
        rows.append(row)
    return rows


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
    if texts := news.get("pictures"):
        record.lacks = [id for id in record.lacks if id not in texts]  # The server may lack some too.
        game.keep_pictures(pictures.from_texts({id: text for id, text in texts.items() if text}))
    if "rows" in news:
        record.hall = news.get("hall")
        _compare(game, news["first"], news["rows"])
        if "name" not in record.changed:
            record.name = news["name"]
        if "real_dice" not in record.changed:
            games.remember_dice(storage, news["real_dice"])
    elif news.get("unknown"):
        record.lacks = []  # The server has lost the game.
        if record.is_ahead:
            game.agree_on(0)  # All of it goes up.
    if "deleted" not in record.changed:
        gone = news.get("deleted") and record.length == record.sent
        record.deleted_at = (record.deleted_at or games.now()) if gone else None
    game.save()


def _compare(game: PhoneGame, first: int, rows: list[Row]) -> None:
    """Compare the server's rows from revision `first` with the phone's, and take or merge them."""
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
        if merged := merging.without_a_clash(fork_of(game), games.now()):
            settle(game, merged)


def fork_of(game: PhoneGame) -> merging.Fork:
    """Return the phone's and the server's histories of a game in which they have parted."""
    ours, record = game.rows(), game.record
    return merging.Fork(game.scenario, game.start, ours, ours[: record.sent] + record.theirs, record.sent)


def settle(game: PhoneGame, merged: merging.Merged) -> None:
    """Go on from a merged history. What it set aside is listed, to be done again by hand."""
    record = game.record
    on_the_server = record.sent + len(record.theirs)
    record.to_redo += [row for row in merged.set_aside if row["action"] not in MOVES]
    game.keep(merged.head, merged.rows[record.sent :])
    game.agree_on(on_the_server)

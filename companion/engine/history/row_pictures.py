"""Finds the pictures that rows name, and decides which of them a seat may see."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import Any

from .. import briefings, pictures
from ..errors import require
from ..game import Game
from ..scenario import REFEREE
from . import log
from .rows import Head, LogLine, Played, Row, Rows


def named_in(rows: Iterable[Row]) -> list[str]:
    """Return the id of each picture that these rows put on a note or a briefing, or take off one."""
    return list(dict.fromkeys(id for played in _actions(rows) for id in _named_by(played)))


def may_see(game: Game, id: str, naming: Iterable[Row], lines: Callable[[int, int], list[LogLine]]) -> bool:
    """Return whether a picture is now on a briefing or a note that the game's seat may read.

    `naming` holds at least the rows that name the picture, and `lines` returns the seat's log.
    """
    if any(each["picture"] and each["picture"]["id"] == id for each in briefings.readable(game)):
        return True
    # The log shows a mended note where the note was first written.
    revs = {played["rev"] for played in _actions(naming) if id in _named_by(played)}
    return any("picture" in line and line["picture"]["id"] == id for rev in revs for line in lines(rev, rev))


def require_known(before: Game, row: Row, sent: bytes | None, rows: Rows) -> None:
    """Raise Refused if a new row names a picture that its seat neither sent nor could know.

    Otherwise a player who had learnt a secret picture's id could put it on a note of their own.
    """
    given = row["args"].get("args") if "revised" in row else row["args"]
    id = given.get("picture") if isinstance(given, dict) else None
    if not id or id not in named_in([row]) or (sent and id == pictures.id_of(sent)):
        return
    history: Sequence[Row] = rows(0, row["rev"] - 1)
    game = Game(before.scenario, before.state, row["seat"])
    require(
        may_see(
            game, id, history, lambda first, last: log.whole(game.scenario, game.seat, history[first:], last)
        ),
        "That picture is not on any note or briefing that you can read. Send it as a file.",
        "picture",
    )


def file_to_keep(head: Head, row: Row, sent: bytes, held: Collection[str]) -> dict[str, bytes]:
    """Return the file that came with a new row, by its id. Raises Refused if the game cannot take it."""
    id = pictures.id_of(sent)
    require(id in named_in([row]), "Only a new note or a briefing takes a picture.", "picture")
    if id not in held:
        is_a_player = row["seat"] != REFEREE and head.state["table"]["referee"]
        pictures.require_room(len(held), is_a_player=is_a_player)
    return {id: sent}


def _actions(rows: Iterable[Row]) -> Iterator[Played]:
    """Yield each row, and after a mend the actions that it changed."""
    return (played for row in rows for played in (row, *row.get("revised", ())))


def _named_by(played: Played) -> Iterator[str]:
    found = [entry["picture"]["id"] for entry in played["entries"] if "picture" in entry]
    if played["action"] == briefings.ADD_PICTURE:  # It changes nothing if the picture is there already.
        found.append(str(played["args"].get("picture")))
    for path, old, new in played["delta"]:
        if path[0] == briefings.PICTURES and path[-1] != "words":
            found += _ids_in([*old, *new])
    return filter(pictures.ID.fullmatch, found)


def _ids_in(values: Iterable[Any]) -> Iterator[str]:
    """Yield the ids among a delta's values. Each is an id, a picture, or all the briefings' pictures."""
    for value in values:
        if isinstance(value, dict):
            yield from _ids_in(each for key, each in value.items() if key != "words")
        elif isinstance(value, str):
            yield value

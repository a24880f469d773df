"""The server's side of keeping a game the same here and on a phone that can play alone."""

import re
from typing import Any

import orjson
from flask import Blueprint, Response, abort, request, session
from flask_wtf.csrf import generate_csrf

from companion.engine import permissions, pictures
from companion.engine.errors import Damaged, NotYourSeat
from companion.engine.history import forks, migrations
from companion.engine.history.saved import GAME_NAME
from companion.pages.forms import Unreadable
from companion.store import game_list, games
from companion.store.conventions import table_details

from . import browser, home, host, play, request_body, streams, unsaved_links
from .conventions import table_pages

routes = Blueprint("sync", __name__)

PICTURES_IN_A_REPLY = 2  # More might not reach a phone before it stops waiting.
_POSITION = re.compile(r"0|([1-9][0-9]{0,8}) ([0-9a-f]{16})")
_PARTS = {
    "has": str,
    "rows": list,
    "file": str,
    "changed": dict,
    "version": int,
    "pictures": dict,
    "lacks": list,
}


@routes.post("/games/<id>/<seat>/sync")
def exchange(id: str, seat: str) -> Response:
    """Take what a phone has played or changed, and reply with what it lacks."""
    message, me = _message(), browser.identity()
    changed = message.get("changed", {})
    name = GAME_NAME.read(changed["name"]) if "name" in changed else None
    is_new = "file" in message and not games.is_taken(id)
    if is_new:
        if not re.fullmatch(r"[0-9a-f]{12}", id):
            raise Unreadable("That is not a game's address.")
        host.require_permission_to_create()
        home.seat_the_owner(*games.import_file(message["file"].encode(errors="replace"), id))
    if changed.get("deleted") is False or message.get("rows") or "file" in message:
        game_list.set_deleted(me, id, False)  # someone played on, so it is wanted after all

    game = games.by_browser(id, seat, me, unsaved_links.seat_tokens())
    if game is None:
        if games.exists(id):
            abort(403, "This browser has lost its seat in this game. Open the game by its link.")
        taken = games.is_taken(id)
        return _reply({"deleted": True, "changed": changed} if taken else {"unknown": True})
    if not _may_keep_a_copy(game):
        raise NotYourSeat("Only the referee's phone keeps a copy of the game.")
    play.track_referee(game, checks_in=True)
    if (
        message.get("rows")
        and message.get("version", migrations.FIRST_VERSION) != migrations.current_version()
    ):
        # Old rows can only be migrated along with those before them. This reply makes a phone send them all.
        return _reply({"unknown": True})
    rows, picture_texts = ([], {}) if is_new else _rows_to_append(game, message)
    if rows:
        game.append_from_phone(rows, picture_texts)
        streams.announce(id, game.head.rev)
    if rows or not (message.get("rows") or "file" in message):
        table_pages.follow_the_desk(game)  # The server now has what the phone has played.
    if name and game_list.rename(me, id, name):
        game.name = name
    if "real_dice" in changed:
        browser.remember_dice(changed["real_dice"] is True)
    news = _news(game, message["has"]) | {"changed": changed}
    if lacking := message.get("lacks"):
        news["pictures"] = _picture_texts(game, lacking)
    if changed.get("deleted") is True:
        news["deleted"] = game_list.set_deleted(me, id, True)
        streams.close_all(id)
    return _reply(news)


def with_news(game: games.OpenGame, html: str, status: int) -> Response:
    """Return a page preceded by the rows that the phone lacks, which it stores before it shows the page."""
    has = request.headers.get("X-Phone-Has", "")
    if not _POSITION.fullmatch(has) or not _may_keep_a_copy(game):
        return Response(html, status)
    try:
        news = orjson.dumps(_news(game, has))
    except Damaged:
        return Response(html, status)  # play goes on, though not offline
    return Response(news + b"\n" + html.encode(), status, {"X-News": "1"})


def _rows_to_append(game: games.OpenGame, message: dict[str, Any]) -> tuple[list[Any], dict[str, Any]]:
    """Return the phone's new rows and their pictures' texts.

    There are no rows if the server has gone on too. The phone settles such a fork.
    """
    if "file" in message:
        return game.rows_beyond(message["file"].encode(errors="replace"))
    rows: list[Any] = message.get("rows", [])
    return rows if rows and not _news(game, message["has"])["rows"] else [], message.get("pictures", {})


def _picture_texts(game: games.OpenGame, lacking: list[str]) -> dict[str, str | None]:
    """Return the first few of the pictures that a phone lacks, in Base64. None is one that is not here."""
    asked = lacking[:PICTURES_IN_A_REPLY]
    return dict.fromkeys(asked) | pictures.as_texts(game.picture_files(asked))


def _may_keep_a_copy(game: games.OpenGame) -> bool:
    """Return whether this browser may have a copy of the game. A copy holds every seat's secrets."""
    return game.view().may_play_offline or {
        *permissions.seats_that_see_everything(game.scenario, game.head.state)
    } <= {*game.seats()}


def _message() -> dict[str, Any]:
    message = request_body.phone_json()
    if (
        any(type(value) is not _PARTS.get(name) for name, value in message.items())
        or not _POSITION.fullmatch(message.get("has", ""))
        or any(type(value) not in (str, bool) for value in message.get("changed", {}).values())
        or any(type(id) is not str or not pictures.ID.fullmatch(id) for id in message.get("lacks", []))
    ):
        raise Unreadable("That is not what a phone sends to sync a game.")
    message["changed"] = {
        name: value
        for name, value in message.get("changed", {}).items()
        if name in ("name", "deleted", "real_dice")
    }
    return message


def _news(game: games.OpenGame, position: str) -> dict[str, Any]:
    """Return the rows after those that both have, with the game's settings.

    If the phone's last row is not the server's, as after going back to a backup, return every row.
    """
    count, _, mark = position.partition(" ")
    first = int(count)
    rows = game.rows(first - 1, game.head.rev)
    if first and rows and forks.fingerprint(rows[0]) == mark:
        del rows[0]
    elif first:
        first, rows = 0, game.rows(0, game.head.rev)
    news = {"first": first, "rows": rows, "name": game.name, "real_dice": session.get("real_dice", False)}
    news["version"] = migrations.current_version()
    if convention_table := table_details.of_game(game.id):
        news["hall"] = convention_table
    if not first:
        news |= {"scenario": game.scenario.data, "seed": game.head.seed, "salt": game.head.salt}
    return news


def _reply(news: dict[str, Any]) -> Response:
    return Response(orjson.dumps(news), headers={"X-CSRF": generate_csrf()}, mimetype="application/json")

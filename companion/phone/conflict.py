"""The page for a game whose history on the phone differs from the server's.

The referee chooses which history to keep, and may then redo actions from the other one.
"""

from companion.engine.errors import Refused, require
from companion.engine.history import forks, recording
from companion.engine.history.rows import LogLine, Request, Row
from companion.engine.view import View
from companion.pages import forms
from companion.pages.messages import PageRequest, Reply, status_of
from companion.pages.page import Page

from . import sync
from .games import PhoneGame

NAME = "histories"


def respond(request: PageRequest, game: PhoneGame) -> Reply:
    said, error, status = "", "", 200
    try:
        said = "" if request.form is None else _do(game, forms.read(request.form))
    except Refused as refusal:
        error, status = refusal.message, status_of(refusal)
    record = game.record
    html = Page(game.view(), request.context, NAME, NAME, NAME, said=said, error=error).render(
        NAME,
        fork=_fork(game) if record.theirs else None,
        to_redo=[(row["label"], _log_lines(game, [row]), forks.fingerprint(row)) for row in record.to_redo],
    )
    return Reply(status, html)


def _do(game: PhoneGame, posted: forms.Posted) -> str:
    """Do what the page posted, and return what to tell the referee."""
    record = game.record
    if posted.action in ("keep_ours", "keep_theirs"):
        require(record.theirs, "That has been settled already.")
        require(
            posted.args.get("end") == forks.fingerprint(record.theirs[-1]),
            "The server's has grown. Look again.",
        )
        keep = sync.keep_ours if posted.action == "keep_ours" else sync.keep_theirs
        keep(game)
        return "Play goes on from the history that you kept."
    if posted.action == "leave_out":
        record.to_redo = []
        game.save()
        return ""
    if posted.action != "again":
        # Undo and Redo are on every page of a game, and so on this one.
        row = game.play(posted.request(game.seat, real_dice=False))
        return row["entries"][-1]["text"] if row and row["entries"] else ""
    row = next((each for each in record.to_redo if forks.fingerprint(each) == posted.args.get("row")), None)
    if row is None:
        raise Refused("That has been redone already.")
    request = Request(
        row["seat"], row["action"], game.head.rev, None, row["args"], row["dice"] or None, row["draws"]
    )
    head, again = game.rehearse(request)
    # Elsewhere in the turn, the same button does something else.
    require(not row["turning"] or again["label"] == row["label"], "That belongs to another step of the game.")
    game.keep(head, [again])
    record.to_redo.remove(row)
    game.save()
    return f"Redone: {row['label']}."


def _fork(game: PhoneGame) -> dict[str, object]:
    """Describe where the two histories part, and what each holds from there on."""
    fork = game.record.sent
    ours, theirs = sync.both(game)
    their_head = forks.follow(game.start, theirs)
    return {
        "after": ours[fork - 1]["label"],
        "end": forks.fingerprint(theirs[-1]),
        "ours": (game.view(), _log_lines(game, ours[fork:])),
        "theirs": (
            View(game.scenario, their_head, game.seat, id="", name=""),
            _log_lines(game, theirs[fork:]),
        ),
    }


def _log_lines(game: PhoneGame, rows: list[Row]) -> list[LogLine]:
    return recording.lines(game.seat, rows, [(row["about"], row["action"]) for row in rows if row["about"]])

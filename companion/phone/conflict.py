"""The page for a game in which actions on the phone clash with actions on the server.

The referee chooses whose count, and may then do by hand what was set aside. All else is kept either way.
"""

from companion.engine.errors import Refused, require
from companion.engine.game import Game
from companion.engine.history import forks, log, mending, merging, row_pictures
from companion.engine.history.rows import LogLine, Request, Row
from companion.pages import forms
from companion.pages.messages import PageRequest, Reply, status_of
from companion.pages.page import Page

from . import sync
from .game_list import PhoneGameList
from .games import PhoneGame, now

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
        fork=_choices(game) if record.theirs else None,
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
        _settle(game, prefers_ours=posted.action == "keep_ours")
        return "The two are merged, and play goes on."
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
    picture = game.picture_file(str(row["args"].get("picture")))
    request = Request(
        row["seat"],
        row["action"],
        game.head.rev,
        None,
        row["args"],
        row["dice"] or None,
        row["draws"],
        picture=picture,
    )
    head, again = game.try_out(request)
    # Elsewhere in the turn, the same button does something else.
    require(not row["turning"] or again["label"] == row["label"], "That belongs to another step of the game.")
    game.keep(head, [again])
    record.to_redo.remove(row)
    game.save()
    return f"Redone: {row['label']}."


def _settle(game: PhoneGame, *, prefers_ours: bool) -> None:
    fork = sync.fork_of(game)
    if prefers_ours:
        return sync.settle(game, merging.ours_first(fork, now()))
    # The server has never seen what the phone gives up, so it is kept as a game of its own.
    PhoneGameList(game.storage).keep(
        f"{game.record.name[:48]} (set aside)",
        game.scenario,
        game.head,
        fork.ours,
        game.picture_files(row_pictures.named_in(fork.ours)),
    )
    return sync.settle(game, merging.theirs_first(fork, now()))


def _choices(game: PhoneGame) -> dict[str, object]:
    """Describe what each choice would set aside or change, by turn."""
    fork, referee = sync.fork_of(game), Game(game.scenario, game.head.state)

    def clashes(merged: merging.Merged) -> list[mending.Described]:
        # A rule's reason would be about the order of the replay, and not about the clash.
        return [mending.describe(each._replace(reason=""), referee) for each in merged.clashes]

    ours, theirs = clashes(merging.theirs_first(fork, now())), clashes(merging.ours_first(fork, now()))
    turns = [
        (turn, [each for each in ours if each.turn == turn], [each for each in theirs if each.turn == turn])
        for turn in sorted({each.turn for each in ours + theirs})
    ]
    return {"end": forks.fingerprint(fork.theirs[-1]), "turns": turns}


def _log_lines(game: PhoneGame, rows: list[Row]) -> list[LogLine]:
    return log.whole(game.scenario, game.seat, rows)

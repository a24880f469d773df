"""Undo, redo and export as a seat is offered them, and what takes the opponent's yes with no referee."""

from itertools import takewhile

from . import permissions
from .errors import NotYourSeat, Refused, require
from .game import Game
from .history.rows import AGREE, DECLINE, EXPORT, REDO, UNDO, Asked, Head, Mark, Row, readers_of
from .offers import Offer
from .scenario import REFEREE

OF_THE_HISTORY = (UNDO, REDO, AGREE, DECLINE, EXPORT)
HIDDEN = "something that only one side can see"


def top(head: Head, action: str) -> Mark:
    """What an undo or a redo would reverse."""
    mark = head.undo if action == UNDO else head.redo
    if mark is None:
        raise Refused(f"There is nothing to {action}.")
    return mark


def _is_mine(game: Game, seat: str) -> bool:
    return game.scenario.seats[seat].side == game.side


def label_of(game: Game, mark: Mark) -> str:
    return mark["label"] if game.sees(mark["readers"]) else "a hidden action"


def is_needed(game: Game, head: Head, action: str) -> bool:
    if game.seat == REFEREE or game.has_referee or action in (AGREE, DECLINE):
        return False
    if action in (UNDO, REDO):
        return top(head, action)["guarded"] or not _is_mine(game, top(head, action)["seat"])
    return action == EXPORT or permissions.needs_agreement(game, action)


def question(game: Game, head: Head, tried: Row | None) -> str:
    """What everyone reads, from a trial of the action. The trial is thrown away, so it must tell nothing."""
    if tried is None:
        return "may the game be saved as a file? It shows every secret."
    if tried["action"] in (UNDO, REDO):
        mark = top(head, tried["action"])
        is_open = mark["readers"] is None
        # What kind of thing the other side did in secret is not for the asker to find out.
        warn = mark["guarded"] and (is_open or _is_mine(game, mark["seat"]))
        what = mark["label"] if is_open else HIDDEN
        return f"{tried['action']} {what}?{' It was a roll, a reveal or something agreed.' * warn}"
    # A new step brings hidden things to light, and the game has not got there yet.
    said = list(takewhile(lambda entry: entry["kind"] != "step", tried["entries"]))
    if readers_of(said) is not None:
        return f"allow a change to {HIDDEN}?"
    reveals = tried["guarded"] and said == tried["entries"]  # the verdict, for one, counts the hidden points
    if not said or reveals or tried["dice"] or tried["draws"]:
        return f"allow {tried['label']}?"
    return f"allow this? {' '.join(entry['text'] for entry in said)}"


def answer(game: Game, asked: Asked, action: str) -> str:
    if _is_mine(game, asked["seat"]):
        return "takes the request back"
    return "says yes" if action == AGREE else "says no"


def pending(head: Head) -> Asked:
    if head.asked is None:
        raise Refused("Nothing is waiting for an answer.")
    return head.asked


def may_export(game: Game, head: Head) -> bool:
    """A saved game holds every secret."""
    playing_alone = game.side is not None and not game.has_referee
    return game.seat == REFEREE or (playing_alone and (game.over or head.export_agreed))


def offer(game: Game, head: Head, action: str) -> Offer:
    """One of OF_THE_HISTORY. Raises Refused."""
    if game.has_referee or game.side is None:
        permissions.referee_only(game.seat)
    if action in (UNDO, REDO):
        return Offer(action, f"{action.capitalize()} {label_of(game, top(head, action))}")
    if action == EXPORT:
        require(not may_export(game, head), "The game can be saved as it is.")
        return Offer(action, "Ask to save the game as a file")
    mine = _is_mine(game, pending(head)["seat"])
    if mine and action == AGREE:
        raise NotYourSeat("That is for the other side to answer.")
    return Offer(action, "Take it back" if mine else "Yes" if action == AGREE else "No")

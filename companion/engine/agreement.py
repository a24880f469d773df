"""Undo, redo and export as a seat is offered them, and what takes the opponent's yes with no referee."""

from . import permits
from .errors import NotYourSeat, Refused, require
from .game import Game
from .offers import Offer
from .rows import AGREE, DECLINE, EXPORT, REDO, UNDO, Asked, Head, Mark
from .scenario import REFEREE

OF_THE_HISTORY = (UNDO, REDO, AGREE, DECLINE, EXPORT)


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
    return action == EXPORT or permits.needs_agreement(game, action)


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
        permits.referee_only(game.seat)
    if action in (UNDO, REDO):
        return Offer(action, f"{action.capitalize()} {label_of(game, top(head, action))}")
    if action == EXPORT:
        require(not may_export(game, head), "The game can be saved as it is.")
        return Offer(action, "Ask to save the game as a file")
    mine = _is_mine(game, pending(head)["seat"])
    if mine and action == AGREE:
        raise NotYourSeat("That is for the other side to answer.")
    return Offer(action, "Take it back" if mine else "Yes" if action == AGREE else "No")

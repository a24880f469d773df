"""Decides when a seat is offered undo, redo, mending and export, and when the opponent must agree first.

Agreement applies only to a game with no referee. There a player asks, and the other side says yes or no.
"""

from itertools import takewhile

from . import permissions
from .errors import NotYourSeat, Refused, require
from .game import Game
from .history import mending, taking_back
from .history.rows import (
    AGREE,
    DECLINE,
    ENTER_LATE,
    EXPORT,
    MENDS,
    REDO,
    TAKE_BACK,
    UNDO,
    Asked,
    Head,
    Row,
    StackTop,
    readers_of,
)
from .offers import Offer
from .scenario import REFEREE, Scenario

HISTORY_ACTIONS = (UNDO, REDO, AGREE, DECLINE, EXPORT, *MENDS, TAKE_BACK)
_MEND_LABELS = dict(zip(MENDS, ("Change this", "Strike this", "Enter something forgotten"), strict=True))
_SOMETHING_HIDDEN = "something that only one side can see"


def is_history_action(scenario: Scenario, name: str) -> bool:
    """Return whether a name is one of HISTORY_ACTIONS. A club's own action called "strike" keeps its name."""
    return name in HISTORY_ACTIONS and not (name in (*MENDS, TAKE_BACK) and name in scenario.rules.actions)


def action_to_reverse(head: Head, action: str) -> StackTop:
    """Return the action that an undo or a redo would reverse. Raise Refused if there is none."""
    top = head.undo if action == UNDO else head.redo
    if top is None:
        raise Refused(f"There is nothing to {action}.")
    return top


def _is_on_my_side(game: Game, seat: str) -> bool:
    return game.scenario.seats[seat].side == game.side


def label_of(game: Game, top: StackTop) -> str:
    """Return what this seat may be told about the action that an undo or a redo would reverse."""
    label = top["label"] if game.sees(top["readers"]) else "a hidden action"
    is_a_players = game.seat == REFEREE and top["seat"] != REFEREE
    return f"{game.name_of(top['seat'])}: {label}" if is_a_players else label


def is_needed(game: Game, head: Head, action: str) -> bool:
    """Return whether this seat needs the opponent's agreement to take an action."""
    if game.seat == REFEREE or game.has_referee or action in (AGREE, DECLINE):
        return False
    if action in (UNDO, REDO):
        top = action_to_reverse(head, action)
        return top["guarded"] or not _is_on_my_side(game, top["seat"])
    return is_history_action(game.scenario, action) or permissions.needs_agreement(game, action)


def question(game: Game, head: Head, tried: Row | None) -> str:
    """Return the question that asks the opponent to agree.

    `tried` is the row that a trial run of the action gave, or None for an export. Every seat reads the
    question, and the trial is thrown away, so the question must give away no secret and no roll.
    """
    if tried is None:
        return "may the game be saved as a file? It shows every secret."
    if tried["action"] in (UNDO, REDO):
        top = action_to_reverse(head, tried["action"])
        is_open = top["readers"] is None
        # The asker must not learn what kind of thing the other side did in secret.
        warn = top["guarded"] and (is_open or _is_on_my_side(game, top["seat"]))
        what = top["label"] if is_open else _SOMETHING_HIDDEN
        warning = " It was a roll, a reveal or something agreed." if warn else ""
        return f"{tried['action']} {what}?{warning}"
    # The entries of a later step are left out, because entering a step can reveal hidden things.
    said = list(takewhile(lambda entry: entry["kind"] != "step", tried["entries"]))
    if readers_of(said) is not None:
        return f"allow a change to {_SOMETHING_HIDDEN}?"
    # An action can reveal things itself. The verdict, for example, counts the hidden points.
    reveals = tried["guarded"] and said == tried["entries"]
    if not said or reveals or tried["dice"] or tried["draws"]:
        return f"allow {tried['label']}?"
    return f"allow this? {' '.join(entry['text'] for entry in said)}"


def answer(game: Game, asked: Asked, action: str) -> str:
    """Return the log's words for this seat's answer to a request."""
    if _is_on_my_side(game, asked["seat"]):
        return "takes the request back"
    return "says yes" if action == AGREE else "says no"


def pending(head: Head) -> Asked:
    """Return the request that waits for an answer. Raise Refused if there is none."""
    if head.asked is None:
        raise Refused("Nothing is waiting for an answer.")
    return head.asked


def may_export(game: Game, head: Head) -> bool:
    """Return whether this seat may save the game as a file, which holds every secret."""
    plays_without_referee = game.side is not None and not game.has_referee
    return game.seat == REFEREE or (plays_without_referee and (game.over or head.export_agreed))


def offer(game: Game, head: Head, action: str) -> Offer:
    """Return the offer of an action in HISTORY_ACTIONS. Raise Refused if this seat cannot take it now."""
    if action == TAKE_BACK:
        return Offer(action, f"Take back {taking_back.label(game)}")
    if game.has_referee or game.side is None:
        permissions.referee_only(game.seat)
    if action in (UNDO, REDO):
        return Offer(action, f"{action.capitalize()} {label_of(game, action_to_reverse(head, action))}")
    if action in MENDS:
        require(head.undo or action == ENTER_LATE, "Nothing has been done yet.")
        return Offer(action, _MEND_LABELS[action], mending.fields(head, action))
    if action == EXPORT:
        require(not may_export(game, head), "The game can be saved as it is.")
        return Offer(action, "Ask to save the game as a file")
    if not _is_on_my_side(game, pending(head)["seat"]):
        return Offer(action, "Yes" if action == AGREE else "No")
    if action == AGREE:
        raise NotYourSeat("That is for the other side to answer.")
    return Offer(action, "Take it back")

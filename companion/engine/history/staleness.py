"""Decides whether a tap from an earlier screen may still count, and describes one that may not."""

from collections.abc import Sequence
from random import Random

from .. import agreement, gate, offers
from ..dice import Dice, DiceRefused
from ..errors import Refused, Stale
from ..fields import Choice, Several, read_all
from ..game import Game
from . import notices, timeline
from .replay import MOVES
from .rows import DISMISS, TAKE_BACK, Head, Notice, Request, Row, Rows

_MOVED_ON = "The game has moved on since that screen, so nothing was done."


def check_before(game: Game, head: Head, request: Request, rows: Rows) -> Sequence[Row]:
    """Raise Stale if a request is too old to run. Return the rows since, if play has moved on in them."""
    if request.rev == head.rev or request.action == DISMISS:
        return ()
    is_history_action = agreement.is_history_action(game.scenario, request.action)
    if request.rev > head.rev or (is_history_action and request.action != TAKE_BACK):
        raise Stale(_MOVED_ON)
    if is_history_action:
        return ()  # What others have done since makes no difference to it.
    has_moved_on = request.rev < head.turned
    if has_moved_on and (not request.late or request.action in MOVES or request.rev < 0):
        raise Stale(_MOVED_ON)
    if not request.late:
        return ()
    since = rows(request.rev + 1, head.rev)
    # Two phones may both have tapped the big button, or it may be the same task of a later turn.
    if any(row["action"] == request.action and row["turning"] for row in since):
        raise Stale(_MOVED_ON)
    _check_reverts_nothing(game, request, since)
    return since if has_moved_on else ()


def _check_reverts_nothing(game: Game, request: Request, since: Sequence[Row]) -> None:
    """Raise Stale if a form sends a value just as its screen showed it, and that value has changed since."""
    if not request.args:
        return
    then = Game(game.scenario, timeline.state_before(since, game.state), game.seat)
    try:
        old, new = (offers.offer(each, request.action, request.args).fields for each in (then, game))
        sent = read_all(old, request.args)
    except Refused:
        return  # The gate judges it.
    shown = {field.name: field.default for field in old if field.name in request.args}
    for field in new:
        if isinstance(field, Choice | Several) and field.is_guessed:
            continue
        if field.name in shown and sent[field.name] == shown[field.name] != field.default:
            raise Stale(f"“{field.label}” has changed since that screen, so nothing was done.")


def check_after(row: Row, since: Sequence[Row]) -> None:
    """Raise Stale if a late action turns out to move the step, or to belong to an earlier step or turn."""
    is_for_one_step = row["turning"] or timeline.changes_key(row, "done")
    if (
        (since and timeline.moves_on(row))
        or (is_for_one_step and any(map(timeline.moves_on, since)))
        or (row["dice"] and any(timeline.changes_key(each, "turn") for each in since))
    ):
        raise Stale(_MOVED_ON)


def notice_of(game: Game, head: Head, request: Request, refusal: Refused, rows: Rows) -> Notice | None:
    """Return a notice of a refused tap, if it would have counted on the screen that it came from.

    There is none for moving on, for Done or for Undo, which leave nothing to be entered again.
    """
    scenario = game.scenario
    if (
        not 0 <= request.rev < head.rev
        or request.action not in scenario.rules.actions
        or request.action in (*MOVES, "done")
        or isinstance(refusal, DiceRefused)
    ):
        return None
    since = rows(request.rev + 1, head.rev)
    if (
        any((row["action"], row["args"]) == (request.action, request.args) for row in since)
        and not request.dice
    ):
        return None  # Somebody else has done the same.
    then = timeline.state_before(since, head.state)
    dice = Dice(Random, Random)
    try:
        outcome = gate.act(scenario, then, request.seat, request.action, request.args, dice)
    except Refused:
        return None
    if outcome.entries and all(entry["kind"] == "step" for entry in outcome.entries):
        return None  # It would only have moved on.
    # This trial must not show a result that never came about.
    if dice.rolled or dice.drawn or outcome.revealed:
        label = offers.offer(Game(scenario, then, request.seat), request.action, request.args).label
        faces = f" Dice: {', '.join(map(str, request.dice))}." if request.dice else ""
        what = f"“{label}.”{faces}"
    else:
        what = notices.what_it_was(scenario, request.seat, outcome.entries, outcome.label)
    return notices.notice(request.seat, what, refusal.message)

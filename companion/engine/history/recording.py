"""Turns each request into the next row of a game's history. Even an undo appends a row.

Undo and redo are two stacks threaded through the rows. The head marks the top of each, and a row
marks what lay below it, so an undo costs the same at any length of game.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from random import Random
from typing import Any

from .. import agreement, clock, gate
from ..dice import Dice
from ..errors import Stale, require
from ..game import Entry, Game, may_see
from ..scenario import REFEREE, Scenario
from ..state import State
from . import delta
from .rows import (
    AGREE,
    AGREEMENT_ACTIONS,
    ASK,
    BEGIN,
    DECLINE,
    EXPORT,
    REDO,
    UNDO,
    Asked,
    Head,
    LogLine,
    Request,
    Row,
    StackTop,
    readers_of,
)


def new_head(seed: str | None, chance: Random) -> Head:
    return Head(seed, salt=f"{chance.getrandbits(128):032x}")


def start(
    scenario: Scenario,
    *,
    options: Mapping[str, Any],
    seed: str | None,
    chance: Random,
    now: str,
    earlier: State | None = None,
    starter: str = REFEREE,
    fate: str | None = None,
) -> tuple[Head, Row]:
    """Return the head and row 0 of a new game. Raises Refused for a bad option."""
    head = new_head(seed, chance)
    outcome = gate.begin(scenario, options, earlier, starter=starter, fate=fate)
    row = _row(head, Request(REFEREE, BEGIN, head.rev, args=options), outcome, now)
    return head_after(head, row, outcome.state), row


def play(
    scenario: Scenario,
    head: Head,
    request: Request,
    *,
    row_at: Callable[[int], Row],
    chance: Random,
    now: str,
) -> tuple[Head, Row]:
    """Run a request, and return the new head and row for the caller to store. Raises Refused."""
    game = Game(scenario, head.state, request.seat)
    is_history_action = request.action in agreement.HISTORY_ACTIONS
    if request.rev != head.rev and (is_history_action or not head.turned <= request.rev < head.rev):
        raise Stale("The game has moved on since that screen, so nothing was done.")
    if is_history_action:
        agreement.offer(game, head, request.action)
        plain = not (request.args or request.dice or request.draws)
        require(plain, f"{request.action.capitalize()} takes no arguments and no dice.")

    def carry_out(wanted: Request) -> tuple[State, Row, Row | None]:
        """Return the new state, the new row, and the row that it reverses if it is an undo or a redo."""
        if wanted.action not in (UNDO, REDO):
            return *_run_action(scenario, head, wanted, chance, now), None
        source = row_at(agreement.action_to_reverse(head, wanted.action)["rev"])
        row = reversal(head, wanted, source, now)
        return delta.apply(head.state, row["delta"]), row, source

    name, source, state = scenario.seats[request.seat].name, None, head.state
    if request.action in (AGREE, DECLINE):
        asked = agreement.pending(head)
        row = _log_only_row(head, request, f"{name} {agreement.answer(game, asked, request.action)}.", now)
        if request.action == AGREE and asked["action"] != EXPORT:
            yes = row["entries"]
            state, row, source = carry_out(
                Request(asked["seat"], asked["action"], head.rev, request.key, asked["args"])
            )
            row["entries"], row["guarded"] = yes + row["entries"], True
    elif agreement.is_needed(game, head, request.action):
        tried = None if request.action == EXPORT else carry_out(replace(request, dice=None, draws=()))[1]
        text = f"{name} asks: {agreement.question(game, head, tried)}"
        asked = Asked(seat=request.seat, action=request.action, args=dict(request.args), text=text)
        row = _log_only_row(head, Request(request.seat, ASK, head.rev, request.key, asked), text, now)
    else:
        state, row, source = carry_out(request)
    return head_after(head, row, state, source), row


def _log_only_row(head: Head, request: Request, text: str, now: str) -> Row:
    entry = Entry(turn=head.state["turn"], text=text, rolls=[], audience=None, kind="event")
    return _row(head, request, gate.Outcome(head.state, [entry], "", was_primary=False), now)


def _run_action(
    scenario: Scenario, head: Head, request: Request, chance: Random, now: str
) -> tuple[State, Row]:
    dice = Dice(
        roller=lambda: chance if head.seed is None else Random(f"roll {head.chances} {head.seed}"),
        drawer=lambda: Random(f"draw {head.chances} {head.salt if head.seed is None else head.seed}"),
        faces=request.dice,
        named=request.draws,
        can_be_asked=request.can_be_asked,
    )
    outcome = gate.act(scenario, head.state, request.seat, request.action, request.args, dice)
    row = _row(head, request, outcome, now)
    row["dice"], row["draws"] = dice.rolled, dice.drawn
    row["guarded"] |= bool(dice.rolled or dice.drawn)
    return outcome.state, row


def reversal(head: Head, request: Request, source: Row, now: str) -> Row:
    """Return the row that reverses `source`: an undo of an action or a redo, or a redo of an undo."""
    undoing = request.action == UNDO
    # The label may name a secret, so it goes only to those who could read all of the source.
    entry = Entry(
        turn=head.state["turn"],
        text=f"{'Undone' if undoing else 'Redone'}: {source['label']}.",
        rolls=[],
        audience=readers_of(source["entries"]),
        kind="event",
    )
    row = _row(head, request, gate.Outcome(head.state, [entry], source["label"], was_primary=True), now)
    row["delta"] = delta.reverse(source["delta"])
    row["below"] = head.redo if undoing else head.undo
    row["guarded"] = source["guarded"]
    row["about"] = source["about"] or source["rev"]
    return row


def head_after(head: Head, row: Row, state: State, source: Row | None = None) -> Head:
    """Return the head after a row. `source` is the row that an undo or a redo reversed."""
    spent = clock.spent_after(head, row)
    if row["action"] in AGREEMENT_ACTIONS:
        asked: Any = row["args"] if row["action"] == ASK else None
        return replace(head, rev=row["rev"], asked=asked, export_agreed=row["action"] == AGREE, clock=spent)
    readers = readers_of(row["entries"])
    mark = (
        StackTop(
            rev=row["rev"], label=row["label"], readers=readers, seat=row["seat"], guarded=row["guarded"]
        )
        if row["rev"]
        else None
    )
    uncovered = source["below"] if source else None
    undo, redo = (uncovered, mark) if row["action"] == UNDO else (mark, uncovered)
    return replace(
        head,
        rev=row["rev"],
        state=state,
        undo=undo,
        redo=redo,
        turned=row["rev"] if row["turning"] else head.turned,
        chances=head.chances + bool(row["dice"] or row["draws"]),
        asked=None,
        export_agreed=False,
        clock=spent,
    )


def lines(seat: str, rows: Iterable[Row], reversals: Iterable[tuple[int, str]]) -> list[LogLine]:
    """Return the log of these rows as a seat may read it.

    `reversals` holds `(about, action)` for each undo and redo of them, oldest first.
    """
    last = dict(reversals)
    return [
        LogLine(
            rev=row["rev"],
            at=row["at"],
            turn=entry["turn"],
            text=entry["text"],
            rolls=entry["rolls"],
            real_dice=row["real_dice"],
            kind=entry["kind"],
            undone=last.get(row["rev"]) == UNDO,
        )
        for row in rows
        for entry in row["entries"]
        if may_see(seat, entry["audience"])
    ]


def _row(head: Head, request: Request, outcome: gate.Outcome, now: str) -> Row:
    moved = any(head.state.get(key) != outcome.state[key] for key in ("turn", "step"))
    return Row(
        rev=head.rev + 1,
        at=now,
        seat=request.seat,
        key=request.key,
        action=request.action,
        args=dict(request.args),
        dice=[],
        real_dice=bool(request.dice),
        draws=[],
        entries=outcome.entries,
        delta=delta.between(head.state, outcome.state),
        label=outcome.label,
        turning=outcome.was_primary or moved,
        guarded=outcome.revealed,
        below=head.undo,
        about=None,
    )

"""Turns each request into the next row of a game's history. Even an undo appends a row.

Undo and redo are two stacks threaded through the rows. The head marks the top of each, and a row
marks what lay below it, so an undo costs the same at any length of game.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import Any, NamedTuple

from .. import agreement, clock, gate, pictures
from ..dice import Dice
from ..errors import Refused, require
from ..game import Entry, Game
from ..scenario import REFEREE, Scenario
from ..state import State
from . import delta, mending, notices, row_pictures, sizes, staleness, taking_back
from .replay import Change, Replay
from .replay_dice import Chances, ReplayDice
from .rows import (
    AGREE,
    AGREEMENT_ACTIONS,
    ASK,
    BEGIN,
    DECLINE,
    DISMISS,
    EXPORT,
    MENDS,
    NOT_COUNTED,
    REDO,
    TAKE_BACK,
    UNDO,
    Asked,
    Head,
    Notice,
    Request,
    Row,
    Rows,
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
    scenario: Scenario, head: Head, request: Request, *, rows: Rows, chance: Random, now: str
) -> tuple[Head, Row]:
    """Run a request, and return the new head and row for the caller to store. Raises Refused."""
    game = Game(scenario, head.state, request.seat)
    if request.picture:
        request = replace(request, args={**request.args, "picture": pictures.id_of(request.picture)})
    is_history_action = agreement.is_history_action(scenario, request.action)
    rows_since = staleness.check_before(game, head, request, rows)
    if request.action == DISMISS:
        notices.require_unread(head, request.seat, request.args.get("notice"))
        row = _log_only_row(head, replace(request, args={"notice": request.args["notice"]}), [], now)
        return _added(head, Done(head.state, row))
    if is_history_action:
        agreement.offer(game, head, request.action)
        plain = request.action in MENDS or not (request.args or request.dice or request.draws)
        require(plain, f"{request.action.replace('_', ' ').capitalize()} takes no arguments and no dice.")

    def carry_out(wanted: Request) -> Done:
        if wanted.action in (UNDO, REDO):
            rev = agreement.action_to_reverse(head, wanted.action)["rev"]
            (source,) = rows(rev, rev)
            row = reversal(head, wanted, source, now)
            if wanted.action == REDO:
                (redone,) = rows(row["about"] or 0, row["about"] or 0)
                if "notices" in redone:
                    row["notices"] = redone["notices"]
            return Done(delta.apply(head.state, row["delta"]), row, source)
        if is_history_action and wanted.action == TAKE_BACK:
            return _take_back(scenario, head, wanted, rows, now)
        if agreement.is_history_action(scenario, wanted.action):
            return record_mend(scenario, head, wanted, rows, now)
        return _run_action(scenario, head, wanted, rows, chance, now)

    if request.action in (AGREE, DECLINE):
        done = _answer(game, head, request, carry_out, now)
    elif agreement.is_needed(game, head, request.action):
        done = _ask(game, head, request, carry_out, now)
    else:
        done = carry_out(request)
        staleness.check_after(done.row, rows_since)
    row_pictures.require_known(game, done.row, request.picture, rows)
    return _added(head, done)


def _added(head: Head, done: "Done") -> tuple[Head, Row]:
    after = head_after(head, done.row, done.state, done.source)
    sizes.require_room(head, after, done.row["seat"])
    return after, done.row


def refused_late(
    scenario: Scenario, head: Head, request: Request, refusal: Refused, *, rows: Rows, now: str
) -> tuple[Head, Row] | None:
    """Return the head and row that give notice of a tap which was refused only because it came late."""
    notice = staleness.notice_of(Game(scenario, head.state, request.seat), head, request, refusal, rows)
    return not_counted(scenario, head, request.key, [notice], now) if notice else None


def not_counted(
    scenario: Scenario, head: Head, key: str | None, found: Sequence[Notice], now: str
) -> tuple[Head, Row]:
    """Return the head and row that record that some actions did not count."""
    entries = notices.entries_for(Game(scenario, head.state), found)
    row = _log_only_row(head, Request(found[0]["seat"], NOT_COUNTED, head.rev, key), entries, now)
    row["notices"] = list(found)
    return _added(head, Done(head.state, row))


class Done(NamedTuple):
    """A request that has been carried out, and not yet added to the head."""

    state: State
    row: Row
    source: Row | None = None  # the row that an undo or a redo reverses
    changes: Sequence[Change] = ()  # what a mend does to later actions


def _ask(game: Game, head: Head, request: Request, carry_out: Callable[[Request], Done], now: str) -> Done:
    """Record a request for the opponent's agreement, if a trial shows that the rules allow it."""
    is_mend = agreement.is_history_action(game.scenario, request.action) and request.action in MENDS
    # The dice of anything else are rolled once it is agreed.
    trial = request if is_mend else replace(request, dice=None, draws=())
    tried = None if request.action == EXPORT else carry_out(trial)
    question = agreement.question(game, head, tried.row if tried else None)
    text = f"{game.scenario.seats[request.seat].name} asks: {question}"
    asked = Asked(seat=request.seat, action=request.action, args=dict(request.args), text=text)
    if is_mend:
        asked["args"]["accept"], asked["dice"] = True, list(request.dice or ())
        asked["draws"] = list(request.draws)
    warnings = [
        _entry(head, f"If agreed, this would change: {entry['text']}", entry["audience"])
        for change in (tried.changes if tried else ())
        for entry in change.lines()[0]
    ]
    if any(entry["audience"] is None for entry in warnings):
        asked["text"] = text = f"{text} It changes later results, which the log lists."
    asking = Request(request.seat, ASK, head.rev, request.key, asked)
    return Done(head.state, _log_only_row(head, asking, [*warnings, _entry(head, text)], now))


def _answer(game: Game, head: Head, request: Request, carry_out: Callable[[Request], Done], now: str) -> Done:
    asked = agreement.pending(head)
    said = _entry(
        head, f"{game.scenario.seats[request.seat].name} {agreement.answer(game, asked, request.action)}."
    )
    if request.action == DECLINE or asked["action"] == EXPORT:
        return Done(head.state, _log_only_row(head, request, [said], now))
    dice, draws = asked.get("dice") or None, asked.get("draws", ())
    done = carry_out(
        Request(asked["seat"], asked["action"], head.rev, request.key, asked["args"], dice, draws)
    )
    done.row["entries"], done.row["guarded"] = [said, *done.row["entries"]], True
    return done


def _entry(head: Head, text: str, audience: list[str] | None = None) -> Entry:
    return Entry(turn=head.state["turn"], text=text, rolls=[], audience=audience, kind="event")


def _log_only_row(head: Head, request: Request, entries: list[Entry], now: str) -> Row:
    return _row(
        head, replace(request, dice=None), gate.Outcome(head.state, entries, "", was_primary=False), now
    )


def record_mend(scenario: Scenario, head: Head, request: Request, rows: Rows, now: str) -> Done:
    mend = mending.mend(scenario, head, request, rows(0, head.rev))
    found = notices.of_changes(
        scenario, mend.changes, "It no longer fitted once something earlier was changed."
    )
    entries = [*notices.entries_for(Game(scenario, head.state), found), *mend.entries]
    found += notices.of_an_overruling(scenario, request.seat, mend.was, mend.revised[0])
    outcome = gate.Outcome(mend.state, entries, mend.label, False, mend.has_new_results)
    row = _row(head, replace(request, args=mend.args), outcome, now)
    row["revised"] = mend.revised
    if found:
        row["notices"] = found
    return Done(mend.state, row, changes=mend.changes)


def _take_back(scenario: Scenario, head: Head, request: Request, rows: Rows, now: str) -> Done:
    history = rows(0, head.rev)
    strike = taking_back.as_a_strike(request, history)
    done = record_mend(scenario, head, strike, lambda first, last: history[first : last + 1], now)
    taking_back.require_others_stand(done.changes)
    return done


def _run_action(
    scenario: Scenario, head: Head, request: Request, rows: Rows, chance: Random, now: str
) -> Done:
    secret = head.salt if head.seed is None else head.seed
    if draws := _draws_just_undone(scenario, head, request, rows):
        earlier = Chances(draws=draws)
        dice: Dice = ReplayDice(
            f"{secret} {head.chances}", earlier, request.dice, request.draws, request.can_be_asked
        )
    else:
        dice = Dice(
            roller=lambda: chance if head.seed is None else Random(f"roll {head.chances} {head.seed}"),
            drawer=lambda: Random(f"draw {head.chances} {secret}"),
            faces=request.dice,
            named=request.draws,
            can_be_asked=request.can_be_asked,
        )
    outcome = gate.act(scenario, head.state, request.seat, request.action, request.args, dice)
    row = _row(head, request, outcome, now)
    row["dice"], row["draws"] = dice.rolled, dice.drawn
    row["guarded"] |= bool(dice.rolled or dice.drawn)
    return Done(outcome.state, row)


def _draws_just_undone(
    scenario: Scenario, head: Head, request: Request, rows: Rows
) -> Sequence[tuple[str | None, str]]:
    """Return the blind draws of a roll that was undone and is being typed in again. They still stand."""
    if request.dice is None or head.redo is None:
        return ()
    (undo,) = rows(head.redo["rev"], head.redo["rev"])
    (undone,) = rows(undo["about"] or 0, undo["about"] or 0)
    if undone["action"] != request.action or not (undone["dice"] and undone["draws"]):
        return ()
    return Replay(scenario, head.state, "", 0).original(undone, head.state).chances.draws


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
    spent, size = clock.spent_after(head, row), head.size + sizes.of_row(row)
    if head.notices or "notices" in row:
        head = replace(head, notices=notices.after(head, row))
    if row["action"] in (NOT_COUNTED, DISMISS):
        return replace(head, rev=row["rev"], clock=spent, size=size)
    if row["action"] in AGREEMENT_ACTIONS:
        asked: Any = row["args"] if row["action"] == ASK else None
        is_agreed = row["action"] == AGREE
        return replace(head, rev=row["rev"], asked=asked, export_agreed=is_agreed, clock=spent, size=size)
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
    return Head(
        head.seed,
        head.salt,
        rev=row["rev"],
        state=state,
        undo=undo,
        redo=redo,
        turned=row["rev"] if row["turning"] else head.turned,
        chances=head.chances + bool(row["dice"] or row["draws"]),
        clock=spent,
        notices=head.notices,
        size=size,
    )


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

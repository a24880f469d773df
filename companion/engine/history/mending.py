"""Mends the past: changes an action, strikes it, or enters a forgotten one, and replays what came after."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Any, NamedTuple

from .. import permissions
from ..errors import Refused, require
from ..fields import Field, Text, Toggle, Whole, read_all, with_opened_fields
from ..game import Entry, Game
from ..ids import COUNTER
from ..scenario import REFEREE, Scenario
from ..state import State
from . import delta, timeline
from .replay import MOVES, Change, Replay, not_among
from .rows import AMEND, ENTER_LATE, STRIKE, Head, Played, Request, Row, only_played, readers_of

_NO_SUCH_ACTION = "There is no action there that you can change."


class WouldChange(Refused):
    """A mend would change later results, and has not been accepted."""

    def __init__(self, changes: Sequence[Change], game: Game, after: State) -> None:
        super().__init__("That would change what happened later. Nothing is changed until you accept.")
        then = Game(game.scenario, after)
        self.stands_at = ""  # where play would stand, if that is not where it does
        if game.seat == REFEREE and timeline.place_of(after) != timeline.place_of(game.state):
            self.stands_at = f"{game.scenario.turn_name(then.turn)} · {game.scenario.name_of(then.step)}"
        self.changes = [describe(each, game) for each in changes]


class Described(NamedTuple):
    """A change to a later action, as one seat may read it."""

    rev: int
    turn: int
    was: str
    would_be: str

    @property
    def text(self) -> str:
        return f"{self.was} → {self.would_be}"


@dataclass(frozen=True)
class Mend:
    """The result of a mend, which is recorded as one row."""

    state: State
    args: dict[str, Any]
    was: Played
    revised: list[Played]  # the mended action as it now is, and then any later ones that differ
    entries: list[Entry]
    label: str
    changes: list[Change]
    has_new_results: bool


class Past(NamedTuple):
    """One action of a game, with what came after it."""

    played: Played
    later: list[Played]
    state: State  # before it


def fields(head: Head, action: str) -> list[Field]:
    """Return a mend's fields. An amend and a late entry also take the action's own arguments, as "args"."""
    accept, last = Toggle("accept", "Accept changes to later results"), head.undo["rev"] if head.undo else 0
    if action == ENTER_LATE:
        return [
            Whole("after", "The revision that it follows", last, 0, head.rev),
            Text("action", "Action"),
            accept,
        ]
    return [Whole("of", "The action's revision", last, 1, head.rev), accept]


def find(game: Game, rows: Sequence[Row], rev: int) -> Past:
    """Return the action that this revision's log entries tell of. Raises Refused if the seat may not."""
    require(rev > 0, _NO_SUCH_ACTION, "of")
    past = _past(game, rows, rev)
    require(may_mend(game, past.played["seat"]), _NO_SUCH_ACTION, "of")
    return past


def state_after(game: Game, rows: Sequence[Row], rev: int) -> State:
    """Return the state just after an action, in which a forgotten one can be entered. Raises Refused."""
    past = _past(game, rows, rev)
    return delta.apply(past.state, past.played["delta"])


def end_of_step(game: Game, rows: Sequence[Row], rev: int) -> int:
    """Return the last action of the step in which play stood after this one. Raises Refused."""
    past = _past(game, rows, rev)
    same_step = takewhile(lambda each: not timeline.moves_on(each), past.later)
    return [past.played, *same_step][-1]["rev"]


def may_mend(game: Game, doer: str) -> bool:
    """Return whether this seat may mend what another did. The other side's fields would show its secrets."""
    return game.seat == REFEREE or game.scenario.seats[doer].side == game.side


def mend(scenario: Scenario, head: Head, request: Request, rows: Sequence[Row]) -> Mend:
    """Return the result of an amend, a strike or a late entry. Raises Refused, such as WouldChange."""
    game = Game(scenario, head.state, request.seat)
    given = dict(request.args)
    new_args = given.pop("args", {}) if request.action != STRIKE else {}
    require(type(new_args) is dict, "“args” holds the action's own arguments, by name.", "args")
    args = read_all(fields(head, request.action), given)
    is_accepted = args.pop("accept")
    if request.action == ENTER_LATE:
        previous = _past(game, rows, args["after"])
        state = delta.apply(previous.state, previous.played["delta"])
        past = Past(_unplayed(head, request.seat, args.pop("action")), previous.later, state)
        args["after"] = previous.played["rev"]
    else:
        past = find(game, rows, args["of"])
        args["of"] = past.played["rev"]

    old, then = past.played, past.state
    is_strike = request.action == STRIKE
    replay = Replay(
        scenario,
        then,
        head.salt if head.seed is None else head.seed,
        head.state.get(COUNTER, 0),
        # Striking a move shifts all later play by a step, which is what it is for.
        keeps_steps=not (is_strike and timeline.moves_on(old)),
        struck_task=(timeline.place_of(then), old["action"]) if is_strike else None,
    )
    if is_strike:
        require(not old.get("struck"), "That is struck already.", "of")
        require(not (request.dice or request.draws), "Striking an action takes no dice.", "dice")
        new = _struck(old)
    else:
        new = _changed(game, replay, past, new_args, request)
    has_new_results = replay.has_new_results
    revised, changes = _replay_later(replay, past, head.state)

    shown = [each for each in changes if _in_words(each, game)[0]]
    if shown and not is_accepted:
        raise WouldChange(shown, game, replay.state)
    label, entries = _told(game, request.action, past, new)
    return Mend(replay.state, args, old, [new, *revised], entries, label, changes, has_new_results)


def _past(game: Game, rows: Sequence[Row], rev: int) -> Past:
    require(0 <= rev < len(rows), _NO_SUCH_ACTION, "of")
    # The line of a redo or of a mend leads to the action that it is about.
    row = rows[rows[rev]["about"] or rev]
    rev = row["args"].get("of", row["rev"]) if "revised" in row else row["rev"]
    actions = timeline.actions(rows)
    index = next((at for at, each in enumerate(actions) if each["rev"] == rev), None)
    if index is None:
        raise Refused(_NO_SUCH_ACTION, "of")
    return Past(actions[index], actions[index + 1 :], timeline.state_before(actions[index:], game.state))


def _unplayed(head: Head, seat: str, action: str) -> Played:
    return Played(
        rev=head.rev + 1,
        seat=seat,
        action=action,
        args={},
        dice=[],
        real_dice=False,
        draws=[],
        entries=[],
        delta=[],
        label="",
        turning=False,
    )


def _struck(played: Played) -> Played:
    return {**only_played(played), "delta": [], "struck": True}


def _changed(game: Game, replay: Replay, past: Past, given: dict[str, Any], request: Request) -> Played:
    """Run the action as it should have been. What is not given stays as it was."""
    old = past.played
    args = old["args"]
    if given:
        args = {**args, **given}
        if args.keys() - given.keys():
            # A changed choice can close fields that the old one had opened.
            declared = permissions.fields_of(Game(game.scenario, past.state, old["seat"]), old["action"])
            wanted = {field.name for field in with_opened_fields(declared, args)} | given.keys()
            args = {name: value for name, value in args.items() if name in wanted}
    is_late = request.action == ENTER_LATE
    faces = request.dice if is_late or list(request.dice or ()) not in ([], old["dice"]) else None
    new = replay.run(old, past.state, args, faces, request.draws, request.can_be_asked and is_late)
    require(
        not (is_late and (old["action"] in MOVES or timeline.moves_on(new))),
        "Moving on cannot be entered late.",
    )
    return new


def _replay_later(replay: Replay, past: Past, present: State) -> tuple[list[Played], list[Change]]:
    """Replay the actions after the mended one. Return those to store afresh, and what a seat would notice."""
    revised, changes = [], []
    then = delta.apply(past.state, past.played["delta"])
    for played in past.later:
        if replay.state == then:
            replay.state = present  # From here on everything would go as it did.
            break
        if played.get("struck"):
            continue
        result, change = replay.again(played, then)
        delta.change(then, played["delta"])
        if result is None:
            revised.append(_struck(played))
        elif any(result[key] != played[key] for key in ("delta", "entries", "args", "dice", "draws")):
            revised.append(result)
        if change:
            changes.append(change)
    return revised, changes


def _told(game: Game, action: str, past: Past, new: Played) -> tuple[str, list[Entry]]:
    """Return a mend's label for Undo, and its log entries. The last entry sums it up."""
    old, label = past.played, new["label"]
    readers = readers_of([*old["entries"], *new["entries"]])
    if action == ENTER_LATE:
        when = (
            f"{game.scenario.turn_name(past.state['turn'])}, {game.scenario.steps[past.state['step']].title}"
        )
        lines, summary, label = new["entries"], f"Entered late ({when}): {label}.", f"entering {label} late"
    elif action == AMEND:
        added = not_among(new["entries"], [] if old.get("struck") else old["entries"])
        lines = [
            {**each, "turn": game.turn, "text": f"Now: {each['text']}"}
            for each in added
            if each["kind"] != "step"
        ]
        for line in lines:
            line.pop("picture", None)  # It stays on the note's own line, which later mends can reach.
        verb = "Put back" if old.get("struck") else "Changed" if added else "Left as it was"
        summary, label = f"{verb}: {label}.", f"changing {label}"
    elif game.side and game.has_referee:
        lines, summary, label = [], f"{game.name_of(game.seat)} takes back {label}.", f"taking back {label}"
    else:
        lines, summary, label = [], f"Struck: {label}.", f"striking {label}"
    return label, [*lines, Entry(turn=game.turn, text=summary, rolls=[], audience=readers, kind="event")]


def describe(change: Change, game: Game) -> Described:
    return Described(change.before["rev"], change.turn, *_in_words(change, game))


def _in_words(change: Change, game: Game) -> tuple[str, str]:
    """Return what a later action was and what it would be. The first is empty if the seat may not know."""
    old, new = change.lines()
    was = " ".join(each["text"] for each in old or change.before["entries"] if game.sees(each["audience"]))
    if game.seat != REFEREE:
        # A player must not learn a result by trying out a mend that is never agreed to.
        return was, "This would come out differently." if change.after else "This would be set aside."
    label = change.before["label"]
    if timeline.moves_on(change.before) and all(each["kind"] == "step" for each in change.before["entries"]):
        was = f"Moving on to {change.before['entries'][-1]['text']}."
    was = was or f"{label[:1].upper()}{label[1:]}."
    if change.after is None:
        return was, f"Set aside. {change.reason}".strip()
    told = [f"On to {each['text']}." if each["kind"] == "step" else each["text"] for each in new]
    return was, " ".join([*told, change.reason]).strip() or "This would not happen."

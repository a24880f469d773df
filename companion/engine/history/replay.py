"""Runs recorded actions again on another state, with the dice, draws and ids that they had.

Mending the past and merging two histories both rest on this. A row does not store the labels of its draws or
the names of what it made. They are found by running it once more on the state that it was first done in.
"""

import operator
import pickle
from collections.abc import Sequence
from typing import Any, NamedTuple

from .. import gate, offers
from ..dice import Dice, Die
from ..errors import Refused
from ..game import Entry, Game
from ..ids import COUNTER, Ids
from ..scenario import Scenario
from ..state import State, copy
from . import delta
from .replay_dice import Chances, ReplayDice, chances_of
from .rows import Played, only_played
from .timeline import Place, changes_key, place_after, place_of

MOVES = (offers.NEXT, "skip")
_MOST_PRESSES = 100  # of the big button, to get to where one recorded move led
_ANOTHER_STEP = "Play would be at another step by then."


class Change(NamedTuple):
    """How an action comes out when it is replayed, where that is not as it was."""

    before: Played
    after: Played | None  # None if it is refused
    reason: str = ""

    @property
    def turn(self) -> int:
        return self.before["entries"][0]["turn"] if self.before["entries"] else 0

    def lines(self) -> tuple[list[Entry], list[Entry]]:
        """Return the log entries that would go, and those that would come."""
        old, new = self.before["entries"], self.after["entries"] if self.after else []
        return not_among(old, new), not_among(new, old)


class Original(NamedTuple):
    """What a recorded action gives when it is run again on the state that it was first done in."""

    chances: Chances
    ids: Sequence[tuple[str, str]] = ()
    outcome: gate.Outcome | None = None  # None if today's rules refuse it


class RulesHaveChanged(Refused):
    """A recorded action cannot be replayed, because the rules that it was played under have changed."""


class Replay:
    """A state that recorded actions are run on, one after another.

    With `keeps_steps`, a move leads to the step that it led to before, even if steps have appeared or gone on
    the way. Any task that has come due there is done with its defaults, unless it is `struck_task`.
    """

    def __init__(
        self,
        scenario: Scenario,
        state: State,
        secret: str,
        highest_id: int,
        *,
        keeps_steps: bool = True,
        struck_task: tuple[Place, str] | None = None,
    ) -> None:
        self.state = copy(state)
        # Every action needs a copy of the state. Unpickling is quickest, and few keys change each time.
        self._pickled = {key: pickle.dumps(value) for key, value in self.state.items()}
        self.has_new_results = False  # whether anything was rolled, drawn or revealed
        self._scenario, self._secret, self._highest_id = scenario, secret, highest_id
        self._keeps_steps, self._struck_task = keeps_steps, struck_task
        self._new_ids: dict[str, str] = {}

    def again(self, played: Played, then: State) -> tuple[Played | None, Change | None]:
        """Replay an action that was first done in the state `then`.

        Return the action as it now is, or None if it is refused, and any change in what the log says of it.
        """
        is_elsewhere = place_of(self.state) != place_of(then)
        is_a_move = self._keeps_steps and played["action"] in MOVES
        try:
            if is_elsewhere and self._keeps_steps and played["turning"] and not is_a_move:
                raise Refused(_ANOTHER_STEP)
            result = self.run(played, then)
        except Refused as refusal:
            if _is_reproduced(played, then, self.original(played, then)):
                return None, Change(played, None, refusal.message)
            return self._keep_as_recorded(played), None
        if _said(result["entries"]) != _said(played["entries"]):
            original = self.original(played, then)
            # The words may have changed since it was played, or it may have been logged with an agreement.
            if not original.outcome or _said(original.outcome.entries) != _said(result["entries"]):
                if _is_reproduced(played, then, original):
                    return result, Change(played, result)
                self.apply(delta.reverse(result["delta"]))
                return self._keep_as_recorded(played), None
        if is_elsewhere and not is_a_move:
            return result, Change(played, result, _ANOTHER_STEP)
        return {**result, "entries": played["entries"]}, None

    def run(
        self,
        played: Played,
        then: State,
        args: dict[str, Any] | None = None,
        faces: Sequence[int] | None = None,
        named: Sequence[str] = (),
        can_be_asked: bool = False,
    ) -> Played:
        """Run an action with any new arguments, dice or draws, and return it as it now is. Raises Refused."""
        rolls = [
            (Die(r["sides"], r["label"]), r["face"]) for each in played["entries"] for r in each["rolls"]
        ]
        log_has_all = [face for _, face in rolls] == played["dice"] and not played["draws"]
        is_plain = log_has_all and not _may_make_things(played)
        original = Original(Chances(rolls)) if is_plain else self.original(played, then)
        dice = ReplayDice(f"{self._secret} {played['rev']}", original.chances, faces, named, can_be_asked)
        ids = Ids(original.ids, self._highest_id)
        args = self.with_new_ids(played["args"]) if args is None else args
        outcome = self._act(self.state, played, then, args, dice, ids)
        result = Played(
            rev=played["rev"],
            seat=played["seat"],
            action=played["action"],
            args=args,
            dice=dice.rolled,
            real_dice=bool(faces) or (played["real_dice"] and not dice.has_new_results),
            draws=dice.drawn,
            entries=outcome.entries,
            delta=copy(delta.between(self.state, outcome.state, differ=operator.ne)),
            label=outcome.label or played["label"],
            turning=played["turning"],
        )
        self.apply(result["delta"])
        self.has_new_results |= dice.has_new_results or outcome.revealed
        self._new_ids |= ids.replacements()
        return result

    def original(self, played: Played, then: State) -> Original:
        """Run an action on the state that it was first done in, to learn the labels of its dice."""
        unlabelled = Chances(
            [(None, face) for face in played["dice"]], [(None, id) for id in played["draws"]]
        )
        dice, ids = ReplayDice("", unlabelled), Ids(_things_made(played, then))
        try:
            outcome = self._act(then, played, then, played["args"], dice, ids)
        except Refused:
            return Original(unlabelled)
        return Original(chances_of(dice), ids.made, outcome)

    def _act(
        self, state: State, played: Played, then: State, args: dict[str, Any], dice: Dice, ids: Ids
    ) -> gate.Outcome:
        if self._keeps_steps and played["action"] in MOVES and not args:
            return self._move(state, played, place_after(played, place_of(then)), dice, ids)
        return gate.run(self._scenario, self._copy(state), played["seat"], played["action"], args, dice, ids)

    def _move(self, state: State, played: Played, goal: Place, dice: Dice, ids: Ids) -> gate.Outcome:
        """Move on to `goal`. If play is there or beyond already, do nothing."""
        scenario, seat = self._scenario, played["seat"]
        entries: list[Entry] = []
        action = played["action"]
        for _ in range(_MOST_PRESSES):
            if self._order(place_of(state)) >= self._order(goal):
                break
            try:
                outcome = gate.run(scenario, self._copy(state), seat, action, {}, dice, ids)
            except Refused:
                instead = offers.primary(Game(scenario, state, seat))
                if instead in (None, action) or (place_of(state), instead) == self._struck_task:
                    raise
                outcome = gate.run(scenario, self._copy(state), seat, instead or action, {}, dice, ids)
            if action != offers.NEXT and self._order(place_of(outcome.state)) > self._order(goal):
                action = offers.NEXT  # The skip would now pass the step at which it stopped.
                continue
            has_moved = place_of(outcome.state) != place_of(state)
            state, entries = outcome.state, entries + outcome.entries
            # A game that was decided early may be open again, and is not played out to its last turn.
            if has_moved and goal[1] == scenario.verdict.id:
                break
        return gate.Outcome(state, entries, "", was_primary=True)

    def apply(self, changes: delta.Delta) -> None:
        """Change the state without running a rule."""
        delta.change(self.state, changes)
        for key in {path[0] for path, _, _ in changes}:
            self._pickled[key] = pickle.dumps(self.state[key])

    def _copy(self, state: State) -> State:
        if state is not self.state:
            return copy(state)
        return {key: pickle.loads(value) for key, value in self._pickled.items()}

    def _order(self, place: Place) -> tuple[bool, int, int]:
        turn, step = place
        return step == self._scenario.verdict.id, turn, list(self._scenario.steps).index(step)

    def _keep_as_recorded(self, played: Played) -> Played:
        """Apply a recorded result that today's rules would not give. Raises RulesHaveChanged."""
        try:
            gate.check_state(self._scenario, delta.apply(self.state, played["delta"]))
        except Refused:
            raise RulesHaveChanged(
                f"An earlier version of the rules gave the result of {played['label']}, which cannot be "
                "worked out again. Use “Correct something” instead."
            ) from None
        self.apply(played["delta"])
        return only_played(played)

    def with_new_ids(self, args: dict[str, Any]) -> dict[str, Any]:
        """Return arguments that name each thing by the id that it has in this replay."""

        def replaced(value: Any) -> Any:
            if isinstance(value, list):
                return list(map(replaced, value))
            if isinstance(value, str):
                # A correction names a thing as "kind:id".
                kind, colon, id = value.rpartition(":")
                return kind + colon + self._new_ids.get(id, id)
            return value

        return {name: replaced(value) for name, value in args.items()} if self._new_ids else args


def _is_reproduced(played: Played, then: State, original: Original) -> bool:
    """Return whether today's rules give an action's recorded result."""
    return original.outcome is not None and delta.apply(then, played["delta"]) == original.outcome.state


def not_among(entries: Sequence[Entry], others: Sequence[Entry]) -> list[Entry]:
    """Return the entries that say something which none of the others says."""
    known = _said(others)
    return [entry for entry, said in zip(entries, _said(entries), strict=True) if said not in known]


def _said(entries: Sequence[Entry]) -> list[tuple[str, list[int], list[str] | None]]:
    return [(each["text"], [roll["face"] for roll in each["rolls"]], each["audience"]) for each in entries]


def _may_make_things(played: Played) -> bool:
    # The counter alone does not tell: after a mend or a merge, it may be past an action's ids already.
    return changes_key(played, COUNTER) or any(
        path[-1] == "id" or _named_things(new) for path, _, new in played["delta"]
    )


def _things_made(played: Played, then: State) -> list[tuple[str, str]]:
    """Return the name and id of each thing that an action brought into the state `then`."""
    if not _may_make_things(played):
        return []
    before = {key: then[key] for key in sorted({path[0] for path, _, _ in played["delta"]})}
    old_ids = {id for _, id in _named_things(before)}
    return [
        (name, id) for name, id in _named_things(delta.apply(before, played["delta"])) if id not in old_ids
    ]


def _named_things(data: Any) -> list[tuple[str, str]]:
    """Return the name and id of everything in some data that has a numbered id."""
    if isinstance(data, dict):
        id, name = data.get("id"), data.get("name")
        is_named = isinstance(id, str) and id[1:].isdecimal() and isinstance(name, str)
        return [(str(name), str(id))] if is_named else _named_things(list(data.values()))
    return [found for each in data for found in _named_things(each)] if isinstance(data, list) else []

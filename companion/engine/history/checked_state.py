"""Follows a state through a history from elsewhere, and checks each state that it reaches."""

from collections.abc import Hashable
from typing import Any

from .. import gate
from ..errors import Damaged
from ..game import Game
from ..scenario import Scenario
from ..state import State, copy, digest, size
from ..type_checks import change_matcher
from . import delta, sizes

# What the rules have been shown to cope with. The games of one event share it, since they are much alike.
Tried = set[tuple[Scenario, Hashable]]


class CheckedState:
    """A sound state, or an empty one, that deltas change in place."""

    def __init__(self, scenario: Scenario, state: State, tried: Tried) -> None:
        self.state = copy(state)
        self._scenario, self._tried = scenario, tried
        self._fits = {key: change_matcher(kept.shape) for key, kept in scenario.rules.kept.items()}
        self._passed: set[bytes] = set()

    def change(self, changes: delta.Delta) -> None:
        """Apply a delta, and check the result unless the history has been in that very state before.

        Raises Damaged if the delta does not fit or the rules could not have made the result, and otherwise
        whatever a rule raises when it cannot read the result.
        """
        delta.change(self.state, changes)
        if (this := digest(self.state)) in self._passed:
            return
        if size(self.state) > sizes.LARGEST_STATE:
            limit = sizes.LARGEST_STATE // sizes.MB
            raise Damaged(f"What it has on the table is over the limit of {limit} MB.")
        gate.check_state(self._scenario, self.state, self._keys_in_doubt(changes))
        # The facts cost most of the check, and a long game makes the same few changes over and over.
        kinds = {(self._scenario, _kind_of(path, new)) for path, _, new in changes}
        if not kinds <= self._tried:
            game = Game(self._scenario, self.state)
            for fact in self._scenario.rules.facts.values():
                fact(game)
            self._tried |= kinds
        self._passed.add(this)

    def _keys_in_doubt(self, changes: delta.Delta) -> set[str]:
        """Return the keys of the state whose type these changes may have spoilt."""
        return {
            key for (key, *path), _, new in changes if not (key in self._fits and self._fits[key](path, new))
        }


def _kind_of(path: list[Any], new: Any) -> bytes:
    """Return what identifies a change, whichever item of a list it is made to."""
    return digest({"path": [each for each in path if not isinstance(each, int)], "new": new})

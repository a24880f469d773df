"""Follows a state through a history from elsewhere, and checks only what each delta can have spoilt."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import Any, cast

from .. import gate
from ..errors import Damaged
from ..game import Game
from ..scenario import Scenario
from ..state import State, copy, differ, size
from ..type_checks import change_matcher
from . import delta, sizes


class CheckedState:
    """A sound state, or an empty one, that is changed in place and refuses what `gate.check_state` would.

    Types are checked where a delta puts something. An invariant is run again only once a key of the state
    that it read has changed.
    """

    def __init__(self, scenario: Scenario, state: State) -> None:
        self.state = copy(state)
        self._scenario = scenario
        self._fits = {key: change_matcher(kept.shape) for key, kept in scenario.rules.kept.items()}
        self._keys_read: dict[Callable[[Game], bool], set[str]] = {}
        self._changed: set[str] = set()  # since the invariants were last looked at
        self._size_at_most = size(state)
        self._last: delta.Delta = []

    def change_unchecked(self, changes: delta.Delta) -> None:
        """Apply a delta that leads to a state which needs no check, as an undo does."""
        delta.change(self.state, changes)
        self._changed.update(path[0] for path, _, _ in changes)
        self._size_at_most += size(changes)
        self._last = changes

    def change(self, changes: delta.Delta) -> None:
        """Apply a delta. Raises Damaged if it does not fit, or the rules could not have made the result."""
        # Putting back what was just changed, such as a mistaken loss, leads to a state that has passed.
        goes_back = bool(changes) and not differ(changes, delta.reverse(self._last))
        self.change_unchecked(changes)
        if goes_back and self.state:
            return
        if self._size_at_most > sizes.LARGEST_STATE:
            self._size_at_most = size(self.state)
            if self._size_at_most > sizes.LARGEST_STATE:
                limit = sizes.LARGEST_STATE // sizes.MB
                raise Damaged(f"What it has on the table is over the limit of {limit} MB.")
        if not (self._has_its_types(changes) and self._keeps_its_invariants()):
            # The full check has the last word, and names the fault.
            gate.check_state(self._scenario, self.state)
            self._keys_read.clear()
        self._changed.clear()

    def _has_its_types(self, changes: delta.Delta) -> bool:
        return self.state.keys() == self._fits.keys() and all(
            path[0] in self._fits and self._fits[path[0]](path[1:], new) for path, _, new in changes
        )

    def _keeps_its_invariants(self) -> bool:
        for holds in self._scenario.rules.invariants:
            if holds in self._keys_read and self._keys_read[holds].isdisjoint(self._changed):
                continue
            watched, is_kept = _Watched(self.state), False
            with suppress(Exception):  # A club's invariant may need a real dict.
                is_kept = holds(Game(self._scenario, cast(State, watched)))
            if not is_kept:
                return False
            self._keys_read[holds] = watched.keys_read
        return True


class _Watched(Mapping[str, Any]):
    """A state that notes which of its keys are read."""

    def __init__(self, state: State) -> None:
        self._state = state
        self.keys_read: set[str] = set()

    def __getitem__(self, key: str) -> Any:
        self.keys_read.add(key)
        return self._state[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._state)

    def __len__(self) -> int:
        return len(self._state)

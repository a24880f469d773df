"""Ids for the things that an action makes, such as stands and elements."""

from collections.abc import Callable, Sequence

from .state import State

COUNTER = "last_id"  # the key of the state that holds the highest number given out


class Ids:
    """Gives out the ids in one action.

    An action that is replayed gives each thing the id that it had `earlier`, found by its name, so that later
    actions still mean the same things. Any other id then has a number above `highest`.
    """

    def __init__(self, earlier: Sequence[tuple[str, str]] = (), highest: int = 0) -> None:
        self._earlier = list(earlier)
        self._highest = highest
        self.made: list[tuple[str, str]] = []  # each is a name and an id

    def new(self, state: State, letter: str, name: str, is_taken: Callable[[str], bool]) -> str:
        """Return an id for a new thing: a letter for its kind, and a number."""
        known = (id for each, id in self._earlier if each == name and id[0] == letter and not is_taken(id))
        id = next(known, "")
        if not id:
            number = max(state[COUNTER], self._highest) + 1
            while is_taken(id := f"{letter}{number}"):
                number += 1
        state[COUNTER] = max(state[COUNTER], int(id[1:]))
        self.made.append((name, id))
        return id

    def replacements(self) -> dict[str, str]:
        """Return the new id for each earlier one that was not used again, where something took its place."""
        earlier_ids, made_ids = {id for _, id in self._earlier}, {id for _, id in self.made}
        gone = [id for _, id in self._earlier if id not in made_ids]
        added = [id for _, id in self.made if id not in earlier_ids]
        return {
            old: new
            for letter in {id[0] for id in gone}
            for old, new in zip(
                (id for id in gone if id[0] == letter), (id for id in added if id[0] == letter), strict=False
            )
        }

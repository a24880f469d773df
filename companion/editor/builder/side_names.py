"""Offers to carry a side's new name into the texts and choices that still have its first one."""

import re
from collections.abc import Iterator
from typing import Any

from companion.engine.words import count
from companion.scenario_files.problems import KeyPath
from companion.scenario_files.raw_data import RawData

from .inputs import Posted, Row
from .labels import in_plain_words
from .lists import ItemList
from .places import items_at, put
from .values import shown


class SideList(ItemList):
    """The list of sides, with a button for each whose first name is still written elsewhere."""

    def make_rows(self) -> list[Row]:
        *sides, adding = super().make_rows()
        for at, side in enumerate(items_at(self.data, self.path)):
            old, new = _names_of(side)
            if new and not _word(old).search(new) and (found := list(_texts_with(old, self.data))):
                label = f"Change “{old}” to “{new}” in {count(len(found), 'other place')}"
                sides.append(Row([self.button(label, f"rename {at}")]))
        return [*sides, adding]

    def act(self, data: RawData, posted: Posted, argument: str) -> str:
        if not argument.startswith("rename "):
            return super().act(data, posted, argument)
        old, new = _names_of(items_at(data, self.path)[int(argument.removeprefix("rename "))])
        for path, text in list(_texts_with(old, data)):
            put(data, path, _word(old).sub(lambda _: new, text))
        return f"changing “{old}” to “{new}”"


def _names_of(side: RawData) -> tuple[str, str]:
    """Return a side's first name, from which its id was made, and its present name."""
    first, present = in_plain_words(shown(side.get("id"))), shown(side.get("name"))
    return first, "" if not first or first.casefold() == present.casefold() else present


def _word(name: str) -> re.Pattern[str]:
    # The name has a capital and ids have none, so this never finds an id.
    return re.compile(rf"\b{re.escape(name)}\b")


def _texts_with(name: str, value: Any, path: KeyPath = ()) -> Iterator[tuple[KeyPath, str]]:
    """Yield the path and the words of each text that has this name, but for the sides' own."""
    if isinstance(value, str) and _word(name).search(value):
        yield path, value
    elif isinstance(value, dict | list) and path != ("sides",):
        for part, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _texts_with(name, each, (*path, part))

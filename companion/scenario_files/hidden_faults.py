"""Finds the faults that other faults hide, so that an author is told of all of them at once.

Most checks can run only on data whose keys are valid and whose ids are known. So a misspelt key is put right,
any other key that is in the way is left out, and the checks are run again. A fault that may be due only to
what was left out is not reported.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from .problems import MOST_PROBLEMS, Blocker, Fault, KeyPath

MOST_ROUNDS = 6


def with_those_behind(
    raw: Any, first: Sequence[Fault], check: Callable[[Any], Sequence[Fault]]
) -> list[Fault]:
    """Return the faults that `check` found in raw data at first, and those that they kept it from finding."""
    found, faults, edits = list(first), first, _Edits(raw)
    for _ in range(MOST_ROUNDS):
        blockers = [each for each in faults if isinstance(each, Blocker)]
        if not blockers or len(found) >= MOST_PROBLEMS or not edits.get_past(blockers):
            break
        faults = [each._replace(path=edits.as_written(each.path)) for each in check(edits.applied(raw))]
        found += [each for each in faults if each not in found and not edits.may_have_caused(each)]
    return found


class _Edits:
    """The changes that get the checks past some faults. Every path here leads through the unchanged data."""

    def __init__(self, raw: Any) -> None:
        self._raw = raw
        self._renamed: dict[KeyPath, str] = {}
        self._left_out: set[KeyPath] = set()
        self._damaged: set[KeyPath] = set()  # These are the items and sections that have lost something.
        self._words: set[str] = set()  # The rest of the file may refer to them by these.
        self._has_lost_an_id = False

    def get_past(self, blockers: Sequence[Fault]) -> bool:
        """Rename or leave out the key of each fault. Return False if the file cannot do without one."""
        places = [(each, *self._find(each.path)) for each in blockers]
        for fault, path, values in places:
            if not path:
                return False
            if fault.meant and path[-1] == fault.path[-1] and fault.meant not in values[-2]:
                self._renamed[path] = fault.meant
                continue
            self._left_out.add(path)
            item = _item_of(path)
            self._damaged.add(item)
            self._words |= {*_ids_in(values[len(item)]), *([str(path[0])] if len(path) == 1 else [])}
            # What is left out may have been meant to declare an id, as in traits = ["veteran"].
            self._has_lost_an_id |= fault.path[-1] == "id" or (path == item and isinstance(values[-1], str))
        return True

    def applied(self, value: Any, path: KeyPath = ()) -> Any:
        """Return a copy of the data, or of the part of it at `path`, with these changes."""
        if isinstance(value, list):
            return [self.applied(value[at], (*path, at)) for at in self._kept(value, path)]
        if not isinstance(value, dict):
            return value
        return {
            self._name(path, key): self.applied(value[key], (*path, key)) for key in self._kept(value, path)
        }

    def as_written(self, path: KeyPath) -> KeyPath:
        """Return the path in the unchanged data for one in the changed data."""
        value, written = self._raw, KeyPath()
        for at, part in enumerate(path):
            if isinstance(part, int) and isinstance(value, dict):
                continue  # The author wrote a single item in place of a list.
            kept = self._kept(value, written)
            names = range(len(kept)) if isinstance(value, list) else [self._name(written, e) for e in kept]
            if part not in names:
                # What is missing from a list was added by the app, so it has no place in the file.
                return written if isinstance(part, int) else (*written, *path[at:])
            key = kept[list(names).index(part)]
            value, written = value[key], (*written, key)
        return written

    def may_have_caused(self, fault: Fault) -> bool:
        path, values = self._find(fault.path)
        item = _item_of(path)
        around = fault.message + repr(values[len(item)] if item else "")
        return (
            any(each[: len(item)] == item or item[: len(each)] == each for each in self._damaged)
            or not self._words.isdisjoint(re.findall(r"\w+", around))
            # A formula's name may be made from an id, as wind_strength and smoke_left are.
            or not self._words.isdisjoint(re.findall(r"nothing called “(\w+)_", fault.message))
            or (self._has_lost_an_id and fault.message.startswith("There is no"))
        )

    def _name(self, path: KeyPath, key: Any) -> Any:
        return self._renamed.get((*path, key), key)

    def _kept(self, value: Any, path: KeyPath) -> list[Any]:
        keys = range(len(value)) if isinstance(value, list) else value if isinstance(value, dict) else ()
        return [key for key in keys if (*path, key) not in self._left_out]

    def _find(self, path: KeyPath) -> tuple[KeyPath, list[Any]]:
        """Return as much of a path as is still there, with the values along it from the top of the file."""
        found, values = KeyPath(), [self._raw]
        for part in path:
            if isinstance(part, int) and isinstance(values[-1], dict):
                continue
            if part not in self._kept(values[-1], found):
                break
            found, values = (*found, part), [*values, values[-1][part]]
        return found, values


def _item_of(path: KeyPath) -> KeyPath:
    """Return the start of a path, as far as the first item of a list or else its first key."""
    return next((path[: at + 1] for at, part in enumerate(path) if isinstance(part, int)), path[:1])


def _ids_in(value: Any) -> Iterator[str]:
    if isinstance(value, dict) and isinstance(value.get("id"), str):
        yield value["id"]
    for each in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from _ids_in(each)

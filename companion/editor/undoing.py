"""Keeps the changes that Undo and Redo can make to a draft's text.

They are stored with the draft as one JSON text, which is ignored if it is damaged or is of another text.
"""

import hashlib
import json
from typing import Literal, TypedDict

from companion.engine.type_checks import matcher

MOST_STEPS, LARGEST = 100, 128 * 1024

Direction = Literal["undo", "redo"]


class _Step(TypedDict):
    """A replacement of the text from `start` to `end`, and what to call the change that it reverses."""

    label: str
    start: int
    end: int
    text: str


class _Steps(TypedDict):
    edition: str
    undo: list[_Step]
    redo: list[_Step]


def edition_of(text: str) -> str:
    """Return a short hash that tells one version of a text from another."""
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


def label_of(stored: str, text: str, direction: Direction) -> str:
    """Return the name of the change that Undo or Redo would reverse, or "" if there is none."""
    steps = _read(stored, text)[direction]
    return steps[-1]["label"] if steps else ""


def after_change(stored: str, before: str, after: str, label: str) -> str:
    """Return the stored steps with one more to undo, and none to redo."""
    if before == after:
        return stored
    return _written(after, [*_read(stored, before)["undo"], _reversal(before, after, label)], [])


def after_more_of_the_last(stored: str, before: str, after: str) -> str:
    """Return the stored steps with a further change made part of the last, or "" if there is none."""
    if not (label := label_of(stored, before, "undo")):
        return ""
    earlier, steps = taken(stored, before, "undo")
    return after_change(steps, earlier, after, label)


def taken(stored: str, text: str, direction: Direction) -> tuple[str, str]:
    """Return the text and the stored steps after an undo or a redo. There must be one to take."""
    steps = _read(stored, text)
    step = steps[direction].pop()
    after = text[: step["start"]] + step["text"] + text[step["end"] :]
    steps["redo" if direction == "undo" else "undo"].append(_reversal(text, after, step["label"]))
    return after, _written(after, steps["undo"], steps["redo"])


def if_sound(stored: str, text: str) -> str:
    """Return steps that came from a phone, within the limits."""
    steps = _read(stored, text)
    return _written(text, steps["undo"], steps["redo"])


def _reversal(before: str, after: str, label: str) -> _Step:
    start = _common_start(before, after)
    tail = _common_start(before[start:][::-1], after[start:][::-1])
    return _Step(label=label, start=start, end=len(after) - tail, text=before[start : len(before) - tail])


def _common_start(one: str, other: str) -> int:
    length = min(len(one), len(other))
    return next((at for at in range(length) if one[at] != other[at]), length)


def _read(stored: str, text: str) -> _Steps:
    try:
        steps: _Steps = json.loads(stored)
        if matcher(_Steps)(steps) and steps["edition"] == edition_of(text):
            return steps
    except (ValueError, RecursionError):
        pass
    return _Steps(edition=edition_of(text), undo=[], redo=[])


def _written(text: str, undo: list[_Step], redo: list[_Step]) -> str:
    return json.dumps(_Steps(edition=edition_of(text), undo=_latest(undo), redo=_latest(redo)))


def _latest(steps: list[_Step]) -> list[_Step]:
    """Return the latest steps that are within the limits, and always the last."""
    steps = steps[-MOST_STEPS:]
    while steps[1:] and sum(len(each["text"]) + len(each["label"]) for each in steps) > LARGEST:
        steps = steps[1:]
    return steps

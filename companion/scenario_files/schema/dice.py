"""Defines a scenario's own dice, and turns the words that a table may have for its rolls into numbers."""

import re
from typing import Any

from marshmallow import Schema, ValidationError, validates_schema

from companion.mechanics.dice.notation import (
    LONGEST_FACE,
    MOST_SIDES,
    own_die,
    read_throw,
    with_own_dice,
)
from companion.mechanics.ranges import HIGHEST, LOWEST, read_range

from ..keys import Key, a_name, many
from ..problems import quoted, suggestion
from .common import an_id


class OwnDie(Schema):
    """A die with its own faces. It is in the dice tray, and a table's `dice` can name it by its id."""

    id = an_id()
    label = Key("What it is called.", a_name(30))
    faces = Key(
        "The number or word on each side. Repeat any that is on several sides.",
        many(a_name(LONGEST_FACE), least=2, most=MOST_SIDES),
    )

    @validates_schema
    def _can_be_rolled(self, die: dict[str, Any], **_: Any) -> None:
        if any(re.search(r"[][,]", face) for face in die["faces"]):
            raise ValidationError("Leave commas and square brackets out of the faces.", "faces")
        try:
            read_throw(own_die(die["faces"]))
        except ValueError as error:
            raise ValidationError(str(error), "faces") from None


def _records(parent: Any, key: str) -> list[Any]:
    """Return a key's value, which has not been checked yet, as a list."""
    found = parent.get(key, []) if isinstance(parent, dict) else []
    return found if isinstance(found, list) else [found]


def with_own_dice_written_out(file: Any) -> Any:
    """Return a raw file in which each table's `dice` has the faces of any die that it names."""
    if not (_records(file, "dice") and _records(file, "tables")):
        return file
    # A die with a mistake is reported where it is declared, so its tables are given a die that has none.
    own = {
        each["id"]: [1, 2] if OwnDie().validate(each) else each["faces"]
        for each in _records(file, "dice")
        if isinstance(each, dict) and isinstance(each.get("id"), str)
    }
    tables = [
        each | {"dice": with_own_dice(each["dice"], own)}
        if isinstance(each, dict) and isinstance(each.get("dice"), str)
        else each
        for each in _records(file, "tables")
    ]
    return file | {"tables": tables}


def with_rolls_as_numbers(table: Any) -> Any:
    """Return a raw table with ranges in place of "pass", "fail by 3+" and the words on a die's faces."""
    try:
        words = read_throw(table["dice"]).words
    except (ValueError, TypeError, KeyError, AttributeError):
        return table  # The table's keys report the mistake, if there is one.
    if not words and table.get("under") is None:
        return table
    table, errors = dict(table), dict[str, Any]()
    for name, key in (("rows", "range"), ("naturals", "reads_as")):
        table[name] = [dict(each) if isinstance(each, dict) else each for each in _records(table, name)]
        for at, each in enumerate(table[name]):
            if isinstance(each, dict) and isinstance(each.get(key), str | int):
                try:
                    each[key] = _place_of(str(each[key]), words) if words else _margin(str(each[key]))
                except ValueError as error:
                    errors.setdefault(name, {}).setdefault(at, {})[key] = [str(error)]
    if errors:
        raise ValidationError(errors)
    return table


def _place_of(face: str, words: dict[int, str]) -> list[int]:
    for place, word in words.items():
        if word.lower() == face.strip().lower():
            return [place, place]
    raise ValueError(f"The die has no face {quoted(face)}. {suggestion(face, list(words.values()))}")


def _margin(written: str) -> list[int]:
    """Return by how much a roll is over its target, for words such as "pass" or "fail by 1-2"."""
    found = re.fullmatch(r"(pass|fail)(?: by (.+))?", " ".join(written.lower().split()))
    if not found:
        raise ValueError('In a table with `under`, write "pass", "fail", "pass by 3+" or "fail by 1-2".')
    low, high = read_range(found[2]) if found[2] else (LOWEST, HIGHEST)
    return [max(low, 1), high] if found[1] == "fail" else [-high, -max(low, 0)]

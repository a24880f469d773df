"""The kinds of key that take a formula. `checks/formulas.py` checks the names in them."""

import re
from contextlib import suppress
from dataclasses import replace
from typing import Any

from companion.mechanics.dice.notation import read_throw
from companion.mechanics.formulas.syntax import LONGEST, nodes_in, parse
from companion.mechanics.ranges import HIGHEST, LOWEST

from .keys import FormulaUse, Kind, a_name, whole


def formula(use: FormulaUse | None, takes: str) -> Kind:
    """Accept the text of a formula."""

    def read(value: Any) -> str:
        if not isinstance(value, str):
            raise ValueError(f"Give {takes}, in quotes.")
        for node in nodes_in(parse(a_name(LONGEST).read(value))):
            if node.op == "dice":
                read_throw(node.value)
        return " ".join(value.splitlines()).strip()

    return Kind(read, takes, {"type": "string", "maxLength": LONGEST}, formula=use)


def number(least: int = LOWEST, most: int = HIGHEST, *, dice: bool = False, unit: bool = False) -> Kind:
    """Accept a whole number within limits, or a formula. With `unit`, it can use one unit's names."""
    plain = whole(least, most)
    example = '"D6 + 1"' if dice else '"ceil(turn / 2)"'
    worked = formula(FormulaUse("number", dice, unit), f"a formula such as {example}")

    def read(value: Any) -> int | str:
        is_formula = isinstance(value, str) and not re.fullmatch(r"[-+]?[0-9]+", value)
        if not is_formula:
            return int(plain.read(value))
        try:
            return str(worked.read(value))
        except ValueError:
            # Dice that stand alone can be written more loosely, as "2 x D6" or "D10 (0-9)".
            with suppress(ValueError):
                return str(worked.read(str(read_throw(value))))
            raise

    json = {"anyOf": [plain.json, worked.json]}
    return replace(worked, read=read, takes=f"{plain.takes}, or {worked.takes}", json=json)


def with_braces(text: Kind) -> Kind:
    """Accept a text in which a formula between braces is filled in. `checks/texts.py` checks those."""
    return replace(text, takes=f"{text.takes}, with values in braces", fills_braces=True)


def which_units() -> Kind:
    """Accept a condition that picks elements or stands."""
    return formula(FormulaUse("condition", unit=True), 'a condition on a unit, such as "red and infantry"')

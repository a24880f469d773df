"""Checks the formulas that texts hold between braces, as in "They flee {4D6} inches"."""

import re
from collections.abc import Iterator, Mapping

from companion.engine.rules import FormulaName, Rules
from companion.engine.scenario import formula_names
from companion.engine.scenario_data import ScenarioData
from companion.mechanics.dice.notation import DICE_TERM
from companion.mechanics.formulas.syntax import FUNCTIONS, KEYWORDS, parse
from companion.mechanics.formulas.texts import BRACES

from ..formula_keys import formula
from ..keys import FormulaUse
from ..problems import Doubt, KeyPath, nearest, quoted
from ..validation import keys_of, walk
from .formulas import mistakes

# Where there is no unit, or nothing is rolled, a unit's name or the dice are shown in words.
_IN_A_TEXT = FormulaUse("anything", dice=True, unit=True)
_SIGN = re.compile(r"[+*<>=]| [-/] |\w[(.]\w")
_UNCLOSED = re.compile(r"\{(\w+)\b[^{}]*(?=\{|$)")
_WORD = re.compile(r"[^\W0-9]\w*")


def faults(data: ScenarioData, rules: Rules) -> Iterator[Doubt]:
    names = formula_names(data, rules)
    known = {*FUNCTIONS, *(id for id, _ in names if ":" not in id)}
    for path, text, is_filled in _texts_with_braces(data):
        for word in _UNCLOSED.findall(text) if is_filled else ():
            if word.lower() in known or DICE_TERM.fullmatch(word):
                yield Doubt(path, f"The brace before {quoted(word)} is not closed. End the formula with }}.")
        for written in dict.fromkeys(BRACES.findall(text)):
            if not _is_meant_as_a_formula(written, known):
                continue
            shown = quoted(f"{{{written}}}")
            if not is_filled:
                advice = "Write it out in words, or move it to a `text`."
                yield Doubt(path, f"{shown} would be shown as it is: braces are not filled in here. {advice}")
            else:
                yield from (Doubt(path, f"In {shown}: {each}") for each in _mistakes(written, data, names))


def _texts_with_braces(data: ScenarioData) -> Iterator[tuple[KeyPath, str, bool]]:
    """Yield each text that has a brace, with its path and whether its key fills braces in."""
    for path, schema, record in walk(data):
        for key, declared in keys_of(schema).items():
            is_list = isinstance(record[key], list)
            for at, text in enumerate(record[key] if is_list else [record[key]]):
                if isinstance(text, str) and "{" in text:
                    place = (*path, key, at) if is_list else (*path, key)
                    yield _as_written(place, data), text, declared.kind.fills_braces


def _as_written(path: KeyPath, data: ScenarioData) -> KeyPath:
    """Return a path as the file has it. The schema makes a briefing's `text` its first section."""
    if path[0] != "briefings" or path[2] != "sections":
        return path
    if data["briefings"][int(path[1])]["sections"][0]["title"]:
        return path
    return (*path[:2], "text") if path[3] == 0 else (*path[:3], int(path[3]) - 1, *path[4:])


def _is_meant_as_a_formula(written: str, known: set[str]) -> bool:
    """Return False for braces around ordinary words, such as "{see the map}", which stay as they are."""
    rest, dice = DICE_TERM.subn("", re.sub(r"'[^']*'", "", written))
    words = [each for each in _WORD.findall(rest.lower()) if each not in KEYWORDS]
    are_names = [each in known or bool(nearest(each, known)) for each in words]
    has_a_sign = bool(_SIGN.search(rest))
    return bool(words or dice) and (all(are_names) or (has_a_sign and (any(are_names) or len(words) == 1)))


def _mistakes(written: str, data: ScenarioData, names: Mapping[tuple[str, bool], FormulaName]) -> list[str]:
    try:
        tree = parse(formula(_IN_A_TEXT, "a formula").read(written))
    except ValueError as error:
        return [str(error)]
    return mistakes(tree, _IN_A_TEXT, data, names)

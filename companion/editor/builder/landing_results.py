"""Reads what a landing table's row does to a stick from the row's words, for the referee to confirm."""

import re
from collections.abc import Sequence
from typing import Any

from companion.engine.fields import Option
from companion.mechanics.forces.drops.records import KILLED

_NUMBERS = {"a": 1, "an": 1, "one": 1, "another": 1, "two": 2, "both": 2, "three": 3, "four": 4}
_DEAD = r"\b(kill|lost|lose|dead|die[sd]?\b|destroy|drown|eliminat|casualt|kia\b|missing)"
_EVERYONE = r"\b(all|rest|others?|remain\w*|survivors|every\w*|stick)\b"
MOST_SINGLE_RESULTS = 12


def guess(words: str, statuses: Sequence[Option]) -> dict[str, Any]:
    """Return a row's `gives` for words such as "1 killed, the rest pinned". Unknown words are skipped."""
    first, rest = list[str](), statuses[0].value
    for clause in re.split(r"[,;.]| and ", words.casefold()):
        named = (each.value for each in reversed(statuses) if each.label.casefold() in clause)
        result = KILLED if re.search(_DEAD, clause) else next(named, None)
        if not result or re.search(r"\b(no|none|nobody|not)\b", clause):
            continue
        counts = [int(e) if e.isdecimal() else _NUMBERS.get(e) for e in re.findall(r"\d{1,2}\b|\w+", clause)]
        if (number := next(filter(None, counts), None)) and not re.search(_EVERYONE, clause):
            first += [result] * number
        else:
            rest = result
    return ({"first": first[:MOST_SINGLE_RESULTS]} if first else {}) | {"rest": rest}

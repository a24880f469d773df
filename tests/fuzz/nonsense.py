"""Values that break programs, and ways to work them into sound data."""

import copy
import json

TEXTS = [
    *("", " ", "0", "-1", "1e9", "²", "9" * 30, "true", "null", "a\0b", "a\nb", "x" * 300, "Ж" * 3000, "🎲"),
    *("<b>&\"'", "{{ 7 }}", "{0} {x}", "%s %", "../..", "a:b:c", "\u202e", "referee", "__class__", "self"),
    *("0001-01-01T00:00", "9999-12-31T23:59-23:00", "2030-05-18T18:00+01:00", "1-999"),
]
VALUES = [
    *(*TEXTS, "\ud800", None, True, False, 0, 1, -1, 2, 7, 1000, 2**31, 2**63, -(10**30), 0.5, 1.0, 1e308),
    *([], [[]], [None], [0], [1, 1], ["x"], {}, {"": {}}, {"id": "x"}, json.loads("[" * 40 + "]" * 40)),
]


def places(data):
    """Every (holder, key) in it."""
    for key in list(data if isinstance(data, dict) else range(len(data))):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from places(data[key])


def mutated(data, chance):
    """A copy with one thing wrong. Often it is only a little wrong, which gets past more checks."""
    data = copy.deepcopy(data)
    found = list(places(data))
    if not found:
        return chance.choice(VALUES)
    holder, key = chance.choice(found)
    old, how = holder[key], chance.random()
    if how < 0.15:
        del holder[key]
    elif how < 0.25 and isinstance(holder, list):
        holder.insert(key, copy.deepcopy(old))
    elif how < 0.35 and type(old) is int:
        holder[key] = chance.choice([old + 1, old - 1, 0, -old, old * 1000 + 999])
    elif how < 0.65:
        holder[key] = copy.deepcopy(chance.choice([at[k] for at, k in found if type(at[k]) is type(old)]))
    else:
        holder[key] = copy.deepcopy(chance.choice(VALUES))
    return data

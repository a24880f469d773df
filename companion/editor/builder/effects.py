"""Puts an effect into a sentence, and lists the kinds of effect that can be added."""

from typing import Any

from companion.engine.fields import Option
from companion.engine.words import listed
from companion.mechanics.unit_effects import SELECTORS, UNIT_CHANGES
from companion.scenario_files.raw_data import RawData, as_list
from companion.scenario_files.schema.chance import Effect
from companion.scenario_files.validation import keys_of

from .clauses import amount_in_words, in_words
from .names import Names
from .values import shown

# For each key that names a change: what adding it is called, and its sentence, in which {} is what it names.
_CHANGES = {
    "flag": ("Tick something, or set it", "Tick “{}”"),
    "counter": ("Change a counter", "Add {by} to “{}”"),
    "loses": ("A certain unit loses stands", "{} loses {by}"),
    "arrives": ("A unit arrives", "{} arrives"),
    "joins": ("Stands join a unit", "New stands join {}"),
    "element": ("A new unit arrives", "{} is added"),
    "roll": ("Roll on a table", "Roll on “{}”"),
    "draw": ("Draw from a cup", "Draw from “{}”"),
    "cup": ("Change what is in a cup", "Add {by} to “{}”"),
    "refill": ("Refill a cup", "Refill “{}”"),
    "score": ("Earn points", "Score “{}”"),
    "use": ("Use an asset", "Use “{}”"),
    "ends": ("End an asset", "End “{}”"),
    "asset": ("Give or take uses of an asset", "Add {by} to the uses of “{}”"),
}
_TO_UNITS = {
    "losses": "Units lose stands",
    "status": "Units change their status",
    "add": "Units' numbers change",
    "gains": "Units gain a trait or a mark",
    "clears": "Units lose a trait or a mark",
}
_PICKED = {
    **{"each_unit": "Each unit", "one_unit": "One unit", "each_stand": "Each stand"},
    **{"one_stand": "One stand", "chosen_stand": "The owner's pick"},
}


def kinds(names: Names) -> list[Option]:
    """Return the kinds of effect for which the scenario has something to change, by their keys."""
    labels = (
        {key: each[0] for key, each in _CHANGES.items()} | _TO_UNITS | {"text": "Say something in the log"}
    )
    needs = {key: keys_of(Effect)[key].kind.refers_to for key in labels} | {"losses": "element"}
    return [Option(key, label) for key, label in labels.items() if not (w := needs[key]) or names.options(w)]


def change_of(effect: RawData) -> str:
    """Return the key that names an effect's change."""
    return next((key for key in (*_CHANGES, *UNIT_CHANGES) if key in effect), "text")


def sentence(effect: RawData, names: Names) -> str:
    """Return an effect in words, such as "If Night: add 1 to “Alarm”"."""
    change = change_of(effect)
    if change in _CHANGES:
        words = _change_in_words(change, effect, names)
    elif change != "text":
        words = f"{'' if any(map(effect.get, SELECTORS)) else 'The unit '}{listed(_to_a_unit(effect, names))}"
    else:
        words = f"Say “{names.shown_text(shown(effect.get('text')))}”"
    for key in filter(effect.get, SELECTORS):
        words = (
            f"{_PICKED[key]} ({in_words(effect[key], names, of_unit=True)}): {words[:1].lower()}{words[1:]}"
        )
    conditions = [f"the result is {effect['result']}"] if effect.get("result") else []
    conditions += [in_words(effect["when"], names, of_unit=True)] if effect.get("when") else []
    return f"{words} ({'; '.join(conditions)})" if conditions else words


def _change_in_words(change: str, effect: RawData, names: Names) -> str:
    named, what = effect[change], keys_of(Effect)[change].kind.refers_to
    label = names.label(what, named) if what else named.get("name", "") if isinstance(named, dict) else ""
    if "to" in effect:
        to = amount_in_words(effect["to"], names) if change == "counter" else shown(effect["to"])
        return f"Set “{label}” to {to}"
    return _CHANGES[change][1].format(label, by=amount_in_words(effect.get("by", 1), names))


def _to_a_unit(effect: RawData, names: Names) -> list[str]:
    def numbers(key: str) -> list[tuple[str, str]]:
        pairs: dict[str, Any] = effect[key] if isinstance(effect.get(key), dict) else {}
        return [
            (names.label("unit's number", id), amount_in_words(each, names)) for id, each in pairs.items()
        ]

    def signs(key: str) -> list[str]:
        return [names.label("mark", id) for id in as_list(effect.get(key, []))]

    return [
        *([f"loses {amount_in_words(effect['losses'], names)}"] if effect.get("losses") else []),
        *(f"becomes {each}" for each in (*signs("status"), *signs("gains"))),
        *(f"is no longer {each}" for each in signs("clears")),
        *(f"adds {amount} to {label}" for label, amount in numbers("add")),
        *(f"sets {label} to {amount}" for label, amount in numbers("set")),
    ]

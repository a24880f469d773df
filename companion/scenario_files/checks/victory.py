"""Points can be scored, and can decide the game."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from companion.mechanics import ranges
from companion.mechanics.values import named_in

from ..problems import Doubt, Fault, Trail
from ..validation import walk
from .names import values_in

Data = dict[str, Any]


def faults(data: Data) -> Iterator[Fault]:
    values = values_in(data)
    score, ledger = data["score"], data["ledger"]
    if ledger and score:
        yield Fault(
            ("score",), "The scenario has a `ledger`. Give the points as its `holdings` or `tallies`."
        )
    if ledger and (len(data["sides"]) != 2 or data["turns"] is None):
        yield Fault(("ledger",), "It needs two sides and a fixed number of `turns`.")
    if ledger:
        yield from _bands(("ledger", "bands"), ledger["bands"])
        for at, tally in enumerate(ledger["tallies"]):
            if tally["start"] > tally["most"]:
                yield Fault(
                    ("ledger", "tallies", at, "start"), f"It is above `most`, which is {tally['most']}."
                )
    for at, counter in enumerate(data["counters"]):
        if counter["points_of"] and not score:
            yield Fault(("counters", at, "points_of"), "There is no `score` to count.")
    for at, ending in enumerate(data["endings"]):
        if ending["sudden"] and not ending["when"]:
            yield Fault(("endings", at), "A sudden ending needs `when`, or the game ends as it begins.")
        elif ending["by_points"] and (ending["winner"] or not (score or ledger)):
            yield Fault(
                ("endings", at, "by_points"), "It needs a `score` to decide by, and takes no `winner`."
            )
        elif (score or ledger) and not ending["when"] and not ending["by_points"]:
            remove = f'[[endings]] with text = "{ending["text"]}" and remove = true'
            yield Doubt(
                ("score" if score else "ledger",),
                f"The points can never decide: the ending “{ending['text']}” has no `when`. "
                + (f"Take it away: {remove}." if data["extends"] else "Give it one, or delete it."),
            )
    if not score:
        return
    for at, line in enumerate(score["lines"]):
        if why := _why_it_miscounts(line, data):
            yield Doubt(("score", "lines", at), why)
    for trail, _, record in walk(data):
        named = named_in(record.get("when"), record.get("per")) if trail[:1] == ("score",) else []
        if circular := [id for id in named if values[id].get("points_of")]:
            yield Fault(trail, f"Points cannot depend on “{circular[0]}”, which counts points.")
    if score["bands"] and (score["margins"] or len(data["sides"]) > 2):
        yield Fault(("score", "bands"), "Bands are for one or two sides, and cannot go with `margins`.")
    yield from _bands(("score", "bands"), score["bands"])
    yield from _falling(("score", "margins"), score["margins"])


def _why_it_miscounts(line: Data, data: Data) -> str:
    when = line["when"] or {"side": None, "turns": None}
    if line["counted"] == "once" and line["per"]:
        return 'Counted "once", it would stop at the first one. Leave `counted` out.'
    if line["counted"] != "at the end":
        return ""
    last, ends_early = data["turns"], any(each["sudden"] for each in data["endings"])
    too_early = last and (
        (when["turns"] or [0, last])[1] < last or ranges.in_turn(line["points"], last) is None
    )
    if when["side"] or (too_early and not ends_early):
        return 'It is counted at the end, when it cannot hold. Add counted = "once" or counted = "each turn".'
    return ""


def _bands(trail: Trail, bands: list[Data]) -> Iterator[Fault]:
    for at, band in enumerate(bands):
        if (band["least"] is None) != (band is bands[-1]):
            yield Fault((*trail, at), "Every band has `least` but the last, which takes all that is lower.")
            return
    yield from _falling(trail, bands[:-1])


def _falling(trail: Trail, bands: list[Data]) -> Iterator[Fault]:
    for at, (before, band) in enumerate(pairwise(bands), 1):
        if band["least"] >= before["least"]:
            yield Doubt((*trail, at), "It can never be reached. Put the highest `least` first.")

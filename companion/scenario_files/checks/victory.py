"""Checks that a scenario's points can be scored, and that its points and endings can decide the game."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from companion.engine.scenario_data import BandData, MarginData, ScenarioData, ScoreLineData
from companion.mechanics import ranges
from companion.mechanics.formulas import names_in
from companion.mechanics.scoring.counting import formulas_of

from ..problems import Doubt, Fault, KeyPath
from ..schema.chance import Effect
from ..schema.victory import Score, ScoreLine
from ..validation import walk
from .names import values_by_id


def faults(data: ScenarioData) -> Iterator[Fault]:
    values = values_by_id(data)
    score, ledger = data["score"], data["ledger"]
    if ledger and score and (score["bands"] or score["margins"]):
        yield Fault(
            ("score",), "The `ledger` has the `bands`. Leave `bands` and `margins` out of the `score`."
        )
    if ledger and (len(data["sides"]) != 2 or data["turns"] is None):
        yield Fault(("ledger",), "It needs exactly two `sides` and a fixed length. Give `turns`.")
    if ledger:
        yield from _check_bands(("ledger", "bands"), ledger["bands"])
        for at, tally in enumerate(ledger["tallies"]):
            if tally["start"] > tally["most"]:
                yield Fault(
                    ("ledger", "tallies", at, "start"),
                    f"It is above `most`, which is {tally['most']}. Raise `most`.",
                )
    for at, counter in enumerate(data["counters"]):
        if counter["points_of"] and not (score or ledger):
            yield Fault(("counters", at, "points_of"), "There is no `score` to count. Add [[score.lines]].")
    for at, ending in enumerate(data["endings"]):
        if ending["sudden"] and not ending["when"]:
            yield Fault(("endings", at), "A sudden ending needs `when`, or the game ends as it begins.")
        elif ending["by_points"] and (ending["winner"] or not (score or ledger)):
            yield Fault(
                ("endings", at, "by_points"), "The points decide it. Add a `score`, and leave `winner` out."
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
        if why := _why_it_cannot_count(line, data):
            yield Fault(("score", "lines", at), why)
    for path, schema, record in walk(score, Score, ("score",)):
        named = names_in(*formulas_of(record)) if schema is ScoreLine else names_in(record.get("when"))
        if circular := [id for id in named if id in values and values[id].get("points_of")]:
            yield Fault(path, f"Points cannot depend on “{circular[0]}”, which counts points. Use another.")
    if score["bands"] and (score["margins"] or len(data["sides"]) > 2):
        yield Fault(
            ("score", "bands"),
            "Bands are for one or two sides, and cannot go with `margins`. Keep only `margins`.",
        )
    yield from _check_bands(("score", "bands"), score["bands"])
    yield from _check_highest_first(("score", "margins"), score["margins"])


def _why_it_cannot_count(line: ScoreLineData, data: ScenarioData) -> str:
    is_earned = any(schema is Effect and each["score"] == line["id"] for _, schema, each in walk(data))
    if is_earned and line["counted"] != "when earned":
        return 'An effect names it as its `score`. Add counted = "when earned".'
    if (line["each"] or line["group"]) and line["counted"] != "at the end":
        return '`each` and `group` count at the end. Leave `counted` out, or write points = "2 * units(…)".'
    if line["each"] and line["per"]:
        return "Give `each` or `per`, not both."
    if line["each"] and not data["roster"]:
        return "`each` counts over the roster. Add a [roster]."
    return ""


def _why_it_miscounts(line: ScoreLineData, data: ScenarioData) -> str:
    """Return why a score line will not count as its author expects, or "" if it will."""
    if line["counted"] == "once" and line["per"]:
        return 'Counted "once", it would stop at the first one. Leave `counted` out.'
    earned = (each["score"] for _, schema, each in walk(data) if schema is Effect)
    if line["counted"] == "when earned" and line["id"] not in earned:
        return f'Nothing earns it. Give an event, a row or a card then = {{ score = "{line["id"]}" }}.'
    if line["counted"] != "at the end":
        return ""
    points = line["points"]
    # A count is priced in the turn in which it rises, so it needs no price for the last turn.
    needs_a_price = not (line["per"] or line["each"])
    side, turns = (line["when"]["side"], line["when"]["turns"]) if line["when"] else (None, None)
    last, ends_early = data["turns"], any(each["sudden"] for each in data["endings"])
    has_no_price = (
        last and isinstance(points, dict) and needs_a_price and ranges.in_turn(points, last) is None
    )
    too_early = has_no_price or (last and (turns or [0, last])[1] < last)
    if side or (too_early and not ends_early):
        return 'It is counted at the end, when it cannot hold. Add counted = "once" or counted = "each turn".'
    return ""


def _check_bands(path: KeyPath, bands: list[BandData]) -> Iterator[Fault]:
    for at, band in enumerate(bands):
        if (band["least"] is None) != (band is bands[-1]):
            yield Fault((*path, at), "Every band has `least` but the last, which takes all that is lower.")
            return
    yield from _check_highest_first(path, bands[:-1])


def _check_highest_first(path: KeyPath, bands: Sequence[BandData | MarginData]) -> Iterator[Fault]:
    leasts = [band["least"] for band in bands if band["least"] is not None]
    for at, (before, least) in enumerate(pairwise(leasts), 1):
        if least >= before:
            yield Doubt((*path, at), "It can never be reached. Put the highest `least` first.")

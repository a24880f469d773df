"""Writes a rehearsal's results as plain text, and as the data of the command's JSON."""

from collections.abc import Iterator
from typing import Any

from .results import CANNOT_TELL, NO_CHANCE, by_section, has_no_chance, how_many, results_of
from .runs import Rehearsal, Tally


def as_json(rehearsal: Rehearsal, tally: Tally) -> dict[str, Any]:
    results = [each for each in results_of(rehearsal, tally).values() if not each.is_dull]
    figures = {name: summary for each in results for name, summary in each.summaries().items()}
    return {"games": tally.games, "figures": figures}


def lines(rehearsal: Rehearsal, tally: Tally) -> Iterator[str]:
    yield f"{rehearsal.version.scenario.title}: {how_many(tally.games)} of its chance alone."
    yield CANNOT_TELL
    if has_no_chance(results := [results_of(rehearsal, tally)]):
        yield NO_CHANCE
    for section, rows in by_section(results).items():
        yield from ("", section)
        for row in rows:
            yield f"  {row.figure.title}"
            yield from (f"    {each.in_words()}" for each in row.results if each)
    yield from ("", "What we assumed")
    yield from (f"  {each}" for each in rehearsal.assumptions)

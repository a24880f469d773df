"""Finds the rulebooks to offer for a scenario, and merges the one that is chosen."""

from collections.abc import Mapping

from companion.engine.errors import Refused
from companion.engine.scenario import Scenario

from .loader import with_rulebook
from .problems import BadScenario
from .rulebook_merging import misfits
from .rulebooks import Rulebook


def offered_for(scenario: Scenario, books: Mapping[str, Rulebook]) -> list[Rulebook]:
    """Return the rulebooks whose phases a scenario has. Merging each would be too slow for the home page."""
    data = dict(scenario.data)
    return [] if data["rulebook"] else [each for each in books.values() if not misfits(data, each)]


def played_with(scenario: Scenario, id: str | None, books: Mapping[str, Rulebook]) -> Scenario:
    """Return a scenario with the rulebook of this id in it, or with no id as it is. Raises Refused."""
    if not id:
        return scenario
    if id not in books:
        raise Refused(f"There is no such rulebook. There is: {', '.join(books)}.", "rulebook")
    try:
        return with_rulebook(scenario, books[id])
    except BadScenario as error:
        why = error.problems[0].message
        raise Refused(f"“{books[id].title}” does not fit {scenario.title}. {why}", "rulebook") from None

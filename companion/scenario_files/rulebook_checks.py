"""Checks a rulebook by merging it into scenarios, since its charts mean nothing without one."""

from collections.abc import Iterable
from typing import NamedTuple

from companion.engine.scenario import Scenario

from .loader import sample_for, with_rulebook
from .playtest import playtest
from .problems import BadScenario, Problem
from .rulebook_merging import misfits
from .rulebooks import Rulebook


class Fit(NamedTuple):
    """What came of merging a rulebook into one scenario."""

    title: str
    merged: Scenario | None
    problems: list[Problem]


def fits(book: Rulebook, scenarios: Iterable[Scenario], *, play: bool = False) -> list[Fit]:
    """Return how a rulebook fits each scenario. With `play`, those that it fits are also played at random.

    Raises BadScenario if it does not fit one that it names, or fits neither any of them nor a plain sample.
    """
    tried = {each: _fit(book, each, play=play) for each in scenarios if not each.data["rulebook"]}
    named = [fit for each, fit in tried.items() if each.id in book.written.get("scenarios", {})]
    if problems := [_said_of(fit.title, each) for fit in named for each in fit.problems]:
        raise BadScenario(problems)
    if not any(fit.merged for fit in tried.values()) and (plain := _fit(book, None, play=play)).problems:
        # The scenario that comes nearest shows the rulebook's own mistakes, and not what a scenario lacks.
        near = [fit for each, fit in tried.items() if not misfits(dict(each.data), book)]
        raise BadScenario(min((plain, *near), key=lambda fit: len(fit.problems)).problems)
    return list(tried.values())


def in_words(book: Rulebook, found: Iterable[Fit]) -> str:
    """Return what `companion check` prints for a rulebook that has no problems."""
    lines = [
        f"It fits {fit.title}." if fit.merged else f"It does not fit {fit.title}. {fit.problems[0].message}"
        for fit in sorted(found, key=lambda fit: not fit.merged)
    ]
    return "\n".join([f"{book.title} ({book.id}) is ready to use.", *lines])


def _fit(book: Rulebook, scenario: Scenario | None, *, play: bool) -> Fit:
    title = scenario.title if scenario else ""
    try:
        merged = with_rulebook(scenario, book) if scenario else sample_for(book)
    except BadScenario as error:
        return Fit(title, None, error.problems)
    problems = playtest(merged) if play else []
    return Fit(title, None if problems else merged, problems)


def _said_of(title: str, problem: Problem) -> Problem:
    return problem._replace(message=f"In {title}: {problem.message}")

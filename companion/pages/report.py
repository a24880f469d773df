"""The after-action report as a page of the game."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from companion.engine import clock
from companion.engine.convention_table import ConventionTable
from companion.engine.paper import Lines, Sheet
from companion.engine.scenario import Scenario
from companion.mechanics.scoring.report import sheet
from companion.printing.print_page import HELPERS

from .forms import Posted

if TYPE_CHECKING:
    from .game import Table
    from .rendering import Page

STORY_PAGE = 400  # events


def report(table: "Table", page: "Page", asked: Posted) -> dict[str, Any]:
    past = page.view.turn_summaries()
    story, hall = sheet.story(past), page.visit.hall
    first = min(asked.number("from") or 0, max(len(story) - 1, 0))
    last = first + STORY_PAGE
    return {
        "headline": sheet.headline(past.game),
        "lead": sheet.lead(past),
        "credits": [_occasion(hall), *_players(page.view.scenario, hall)] if hall else [],
        "blocks": [] if first else sheet.summary(past),
        "chapters": sheet.chapters(past.game, story[first:last]),
        "earlier": max(first - STORY_PAGE, 0) if first else None,
        "later": last if last < len(story) else None,
        **HELPERS,
    }


def at_an_event(paper: Sheet, scenario: Scenario, hall: ConventionTable) -> Sheet:
    """With where it was played and by whom, which the event knows and the game does not."""
    result, *rest = paper.blocks
    players = [Lines("", names)] if (names := _players(scenario, hall)) else []
    return replace(paper, subtitle=_occasion(hall), blocks=[result, *players, *rest])


def _occasion(hall: ConventionTable) -> str:
    day = [f"{ends.day} {ends:%B %Y}"] if (ends := clock.moment(hall["ends"])) else []
    return " · ".join([hall["table"], hall["event"], *day])


def _players(scenario: Scenario, hall: ConventionTable) -> list[str]:
    names = hall["players"]
    named = [f"{seat.name}: {names[id]}" for id, seat in scenario.seats.items() if id in names]
    return [" · ".join(named)] * bool(named)

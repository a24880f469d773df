"""The after-action report as a page of the game, and the credits that an event adds to it."""

from dataclasses import replace
from typing import Any

from companion.engine import clock
from companion.engine.convention_table import ConventionTable
from companion.engine.paper import Lines, Sheet
from companion.engine.scenario import Scenario
from companion.mechanics.scoring.report import sheet
from companion.printing.print_page import HELPERS

from .page import Page
from .protocols import OpenGame

STORY_LINES_PER_PAGE = 400


def report_page(game: OpenGame, page: Page) -> dict[str, Any]:
    past = page.view.turn_summaries()
    story, table = sheet.story(past), page.context.convention_table
    first = min(page.asked.number("from") or 0, max(len(story) - 1, 0))
    last = first + STORY_LINES_PER_PAGE
    return {
        "headline": sheet.headline(past.game),
        "lead": sheet.lead(past),
        "credits": [_occasion(table), *_players(page.view.scenario, table)] if table else [],
        "blocks": [] if first else sheet.summary(past),
        "chapters": sheet.chapters(past.game, story[first:last]),
        "earlier": max(first - STORY_LINES_PER_PAGE, 0) if first else None,
        "later": last if last < len(story) else None,
        **HELPERS,
    }


def with_credits(report: Sheet, scenario: Scenario, table: ConventionTable) -> Sheet:
    """Add where the game was played and by whom, which the event knows and the game does not."""
    result, *rest = report.blocks
    players = [Lines("", names)] if (names := _players(scenario, table)) else []
    return replace(report, subtitle=_occasion(table), blocks=[result, *players, *rest])


def _occasion(table: ConventionTable) -> str:
    day = [f"{ends.day} {ends:%B %Y}"] if (ends := clock.parse_time(table["ends"])) else []
    return " · ".join([table["table"], table["event"], *day])


def _players(scenario: Scenario, table: ConventionTable) -> list[str]:
    """Return one line that names the players, or no line if none has a name."""
    names = table["players"]
    named = [f"{seat.name}: {names[id]}" for id, seat in scenario.seats.items() if id in names]
    return [" · ".join(named)] if named else []

"""The after-action report as a page of the game."""

from typing import TYPE_CHECKING, Any

from companion.mechanics.report import sheet
from companion.sheets.page import HELPERS

from .forms import Posted

if TYPE_CHECKING:
    from .game import Table
    from .rendering import Page

STORY_PAGE = 400  # events


def report(table: "Table", page: "Page", asked: Posted) -> dict[str, Any]:
    past = page.view.hindsight()
    first = min(asked.number("from") or 0, max(len(past.story) - 1, 0))
    last = first + STORY_PAGE
    return {
        "headline": sheet.headline(past.game),
        "lead": sheet.lead(past),
        "blocks": [] if first else sheet.summary(past),
        "chapters": sheet.chapters(past.game, past.story[first:last]),
        "earlier": max(first - STORY_PAGE, 0) if first else None,
        "later": last if last < len(past.story) else None,
        **HELPERS,
    }

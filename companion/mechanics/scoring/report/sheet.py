"""The report as a sheet, for its print page and its PDF."""

from collections.abc import Iterator, Sequence

from companion.engine.paper import Block, Lines, Sheet
from companion.engine.rules import Printable, Rules

from . import editing, events, outcome, story
from .parts import Report, StoryLine

NAME = "report"

rules = Rules.of(editing.rules, events.rules, outcome.rules)
# The sheet is not in the menu, which links to the report's page. That page links to the sheet.
rules.sheets[NAME] = Printable("After-action report", lambda view: as_sheet(story.report(view)), listed=False)


def as_sheet(report: Report) -> Sheet:
    points = [f"{when}: {text}" for when, text in report.turning_points]
    blocks = [
        Lines(report.headline, report.lead),
        *_blocks("", report.opening),
        *([Lines("The turning points", points)] if points else []),
        *(block for title, lines in report.chapters for block in _blocks(title, lines)),
        *report.figures,
    ]
    return Sheet(f"{report.title} · after-action report", report.occasion, blocks, report.credit, smallest=9)


def _blocks(title: str, lines: Sequence[StoryLine]) -> Iterator[Block]:
    if lines:
        yield Lines(
            title, [text for line in lines for text in (*line.details, *line.in_full.splitlines()) if text]
        )

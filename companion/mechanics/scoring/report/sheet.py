"""The report as a sheet, for its print page and its PDF."""

from collections.abc import Iterator, Sequence

from companion.engine.convention_table import ConventionTable
from companion.engine.paper import Block, Illustration, Lines, Sheet
from companion.engine.pictures import in_words
from companion.engine.rules import Printable, Rules
from companion.engine.view import View

from . import editing, events, outcome, story
from .parts import StoryLine

NAME = "report"

rules = Rules.of(editing.rules, events.rules, outcome.rules)


def for_view(view: View, table: ConventionTable | None = None) -> Sheet:
    """Return a seat's report as a sheet. `table` adds what an event knows of the game."""
    report = story.report(view, table)
    points = [f"{when}: {text}" for when, text in report.turning_points]
    blocks = [
        Lines(report.headline, report.lead),
        *_blocks(view, "", report.opening),
        *([Lines("The turning points", points)] if points else []),
        *(block for title, lines in report.chapters for block in _blocks(view, title, lines)),
        *report.figures,
    ]
    return Sheet(f"{report.title} · after-action report", report.occasion, blocks, report.credit, smallest=9)


def _blocks(view: View, title: str, lines: Sequence[StoryLine]) -> Iterator[Block]:
    """Yield a chapter's text, broken by its photos. Each follows the note that it belongs to."""
    texts: list[str] = []
    for line in lines:
        own = list(filter(None, (*line.details, *line.in_full.splitlines())))
        if not line.picture:
            texts += own
        elif file := view.picture_file(line.picture["id"]):
            if texts:
                yield Lines(title, texts)
            # The note is a block of its own, so that it can go to the next page with its photo.
            yield Lines("" if texts else title, own)
            yield Illustration(line.picture["id"], line.picture["words"], file)
            title, texts = "", []
        else:
            texts += [*own, in_words(line.picture)]
    if texts:
        yield Lines(title, texts)


# The sheet is not in the menu, which links to the report's page. That page links to the sheet.
rules.sheets[NAME] = Printable("After-action report", for_view, listed=False)

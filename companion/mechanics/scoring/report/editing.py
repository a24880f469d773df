"""The actions by which a referee edits the report: adding a paragraph, and hiding or showing a line."""

import re

from companion.engine.errors import require
from companion.engine.fields import NOTE_LENGTH, Choice, Field, Option, Text, Toggle
from companion.engine.game import Game
from companion.engine.rules import Rules

OPENING, CLOSING = "opening", "closing"
ADD_PARAGRAPH = "add_paragraph"
LOGGED_AS = "For the report: "
_KEYS = re.compile(r"[0-9a-f]{10}( [0-9a-f]{10})*")

rules = Rules()
# By a line's key: False hides it, and True opens a note of the referee's to every reader.
rules.keeps("report_lines", dict[str, bool], {})


def _editors(game: Game) -> list[str] | None:
    """Return the audience of an edit. A referee's paragraph may tell secrets, so it waits for the end."""
    return [] if game.has_referee else None


def _paragraph_fields(game: Game) -> list[Field]:
    turns = [Option(str(turn), game.scenario.turn_name(turn)) for turn in range(game.turn + 1)]
    places = [Option(OPENING, "The opening"), *turns, Option(CLOSING, "The close")]
    return [
        Text("text", "Your paragraph", longest=NOTE_LENGTH),
        Choice("where", "Where it goes", CLOSING, places),
    ]


@rules.action("Add the paragraph", fields=_paragraph_fields, after_the_end=True)
def add_paragraph(game: Game, text: str, where: str) -> str:
    # The report reads the paragraph from the action's row, so that a mend can reword or move it.
    game.log(LOGGED_AS + text, audience=_editors(game))
    return "the paragraph"


@rules.action(
    "Save",
    fields=lambda game: [Text("line", "Line", longest=200), Toggle("shown", "It is in the report")],
    after_the_end=True,
)
def show_line(game: Game, line: str, shown: bool) -> str:
    require(_KEYS.fullmatch(line), "The report has no such line.", "line")
    game.state["report_lines"] |= dict.fromkeys(line.split(), shown)
    game.log(f"A line of the report is {'shown' if shown else 'hidden'}.", audience=_editors(game))
    return "showing a line" if shown else "hiding a line"

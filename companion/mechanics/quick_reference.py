"""Two printed sheets: the one-page quick reference, and a seat's briefing."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from companion.engine.game import Game
from companion.engine.paper import Beside, Block, Column, Grid, Illustration, Lines, Sheet
from companion.engine.pictures import Picture, in_words
from companion.engine.rules import Printable, Rules
from companion.engine.scenario import Scenario
from companion.engine.scenario_data import SectionData
from companion.engine.view import View

rules = Rules()


def sequence_of_play(scenario: Scenario) -> list[str]:
    """Return the phases of a turn in words: one line for each side's turn, or one for them all."""
    if not scenario.has_side_turns:
        return [f"Each turn: {'; '.join(scenario.name_of(step) for step in scenario.phases)}."]
    return [
        f"{scenario.sides.get(side or '', 'All')}: {', '.join(step.title.lower() for step in steps)}."
        for side, steps in groupby(scenario.phases, lambda step: step.side)
    ]


def charts(view: View, notes: Sequence[Grid | Lines]) -> list[Block]:
    """Return the tables that a seat may see. Narrow ones share two columns with the `notes`."""
    wide: list[Block] = []
    narrow: list[list[Grid | Lines]] = []
    for table in view.panel("tables"):
        first, *others = table["heading"]
        columns = [Column(first, 1, "center")]
        columns += (
            [Column(title, 1, "center") for title in others] if len(others) > 1 else [Column(others[0], 5)]
        )
        parts: list[Grid | Lines] = [Grid(table["title"], columns, table["rows"])]
        parts += [Lines("", [table["text"]])] if table["text"] else []
        if len(columns) > 4:
            wide += parts
        else:
            narrow.append(parts)
    narrow += [[each] for each in notes]

    # Each block goes into the shorter half of the page, so that the halves come out even.
    halves: tuple[list[Grid | Lines], ...] = ([], [])
    for parts in narrow:
        min(halves, key=lambda half: sum(map(_height, half))).extend(parts)
    return [*wide, Beside(*halves)]


def reference_notes(view: View) -> list[Lines]:
    """Return the rules to look up that a scenario wants on paper."""
    return [_printed(view, each) for each in view.scenario.data["reference"] if each["on_sheet"]]


def _reference_sheet(view: View) -> Sheet:
    scenario = view.scenario
    notes = reference_notes(view)
    lead = Lines("", [*sequence_of_play(scenario), *view.panel("track")["key"]])
    # What the author wrote under a heading takes the place of what the app would write under it.
    headings = {each.title for each in notes}
    written = [
        each for each in view.reference_blocks() if not (isinstance(each, Lines) and each.title in headings)
    ]
    footer = scenario.data["credit"]
    if scenario.data["rulings"]:
        footer = f"Not all of it is the designer's word: see the app's Rulings page. {footer}"
    return Sheet(
        f"{scenario.title} · quick reference",
        "",
        [lead, *charts(view, notes), *written],
        footer,
    )


def _printed(view: View, section: SectionData) -> Lines:
    return Lines(section["title"], [view.filled(line, on_paper=True) for line in section["lines"]])


def _height(block: Grid | Lines) -> float:
    """Estimate a block's height in lines, when it is half a page wide."""
    if isinstance(block, Grid):
        return 2 + 1.3 * len(block.rows)
    return 2 + sum(len(line) // 60 + 1 for line in block.lines)


def briefing(view: View) -> list[Block]:
    """Return the scenario's briefings that a seat may read, and its own private one, for a sheet."""
    blocks: list[Block] = []
    for each in view.panel("briefings_as_written"):
        if not each["is_private"]:
            blocks += [Lines(each["title"], []), *(_printed(view, part) for part in each["sections"])]
        elif each["key"] == view.seat:
            blocks += [Lines(each["title"], part["lines"]) for part in each["sections"]]
        else:
            continue
        if each["picture"]:
            blocks.append(_illustration(view, each["picture"]))
    return blocks


def _illustration(view: View, picture: Picture) -> Block:
    if file := view.picture_file(picture["id"]):
        return Illustration(picture["id"], picture["words"], file)
    return Lines("", [in_words(picture)])


def _may_print_briefing(game: Game) -> bool:
    """Return whether this seat has a briefing sheet.

    A referee who reads several briefings has none, because opposing sides' briefings must not share a sheet.
    """
    readable = sum(game.sees(each["audience"]) for each in game.data["briefings"])
    has_own = any(each["seat"] == game.seat and each["briefing"] for each in game.commanders)
    return readable == 1 or bool(game.side and readable) or has_own


def _briefing_sheet(view: View) -> Sheet:
    scenario = view.scenario
    title = f"{scenario.title} · {view.name_of(view.seat)}"
    return Sheet(title, "Briefing", briefing(view), scenario.data["credit"], largest=12)


@rules.panel("option_values")
def _options(game: Game) -> dict[str, Any]:
    return {each["id"]: game.value(each["id"]) for each in game.data["options"]}


rules.sheets["briefing"] = Printable("Briefing", _briefing_sheet, open_to=_may_print_briefing)
rules.sheets["reference"] = Printable("Quick reference", _reference_sheet)

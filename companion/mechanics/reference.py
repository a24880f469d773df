"""The quick reference: a scenario's sequence of play, tables and rules on one page."""

from itertools import groupby

from companion.engine.paper import Beside, Block, Column, Grid, Lines, Sheet
from companion.engine.rules import Printable, Rules
from companion.engine.scenario import Scenario
from companion.engine.view import View

rules = Rules()


def sequence_of_play(scenario: Scenario) -> list[str]:
    if not scenario.has_side_turns:
        return [f"Each turn: {'; '.join(scenario.name_of(step) for step in scenario.phases)}."]
    return [
        f"{scenario.sides.get(side or '', 'Then')}: {', '.join(step.title.lower() for step in steps)}."
        for side, steps in groupby(scenario.phases, lambda step: step.side)
    ]


def _build(view: View) -> Sheet:
    scenario = view.scenario
    wide: list[Block] = []
    narrow: list[list[Grid | Lines]] = []
    for table in view.panel("tables"):
        first, *others = table["heading"]
        columns = [Column(first, 1, "center")]
        columns += [Column(title, 1, "center") for title in others] if others[1:] else [Column(others[0], 5)]
        parts: list[Grid | Lines] = [Grid(table["title"], columns, table["rows"])]
        parts += [Lines("", [table["text"]])] if table["text"] else []
        if len(columns) > 4:
            wide += parts
        else:
            narrow.append(parts)
    narrow += [
        [Lines(each["title"], each["lines"])] for each in scenario.data["reference"] if each["on_sheet"]
    ]

    # Each goes to the shorter side, so that the page is used evenly.
    sides: tuple[list[Grid | Lines], ...] = ([], [])
    for parts in narrow:
        min(sides, key=lambda side: sum(map(_height, side))).extend(parts)
    lead = Lines("", [*sequence_of_play(scenario), *view.panel("track")["key"]])
    footer = f"It includes Companion's own rulings: see the app's Rulings page. {scenario.data['credit']}"
    return Sheet(
        f"{scenario.title} · quick reference",
        "",
        [lead, *wide, Beside(*sides), *view.reference_blocks()],
        footer,
    )


def _height(block: Grid | Lines) -> float:
    """Roughly, in lines of half a page's width."""
    return 2 + (
        1.3 * len(block.rows) if isinstance(block, Grid) else sum(len(line) // 60 + 1 for line in block.lines)
    )


rules.sheets["reference"] = Printable("Quick reference", _build)

"""The quick reference: a scenario's sequence of play, tables and rules on one page. And the briefings."""

from itertools import groupby
from typing import Any

from companion.engine.game import Game, may_see
from companion.engine.paper import Beside, Block, Column, Grid, Lines, Sheet
from companion.engine.rules import Printable, Rules
from companion.engine.scenario import Scenario
from companion.engine.view import View

rules = Rules()


def sequence_of_play(scenario: Scenario) -> list[str]:
    if not scenario.has_side_turns:
        return [f"Each turn: {'; '.join(scenario.name_of(step) for step in scenario.phases)}."]
    return [
        f"{scenario.sides.get(side or '', 'All')}: {', '.join(step.title.lower() for step in steps)}."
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
    ruled = "Not all of it is the designer's word: see the app's Rulings page. " * bool(
        scenario.data["rulings"]
    )
    footer = ruled + scenario.data["credit"]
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


def briefing(scenario: Scenario, seat: str) -> list[Lines]:
    return [
        block
        for each in scenario.data["briefings"]
        if may_see(seat, each["audience"])
        for block in (
            Lines(each["title"], []),
            *(Lines(part["title"], part["lines"]) for part in each["sections"]),
        )
    ]


def _has_one_briefing(game: Game) -> bool:
    """A referee may read both sides', which must not share a sheet."""
    return sum(game.sees(each["audience"]) for each in game.data["briefings"]) == 1 or bool(
        game.side and briefing(game.scenario, game.seat)
    )


def _briefing(view: View) -> Sheet:
    scenario = view.scenario
    title = f"{scenario.title} · {scenario.seats[view.seat].name}"
    return Sheet(title, "Briefing", briefing(scenario, view.seat), scenario.data["credit"], largest=12)


@rules.panel("option_values")
def _options(game: Game) -> dict[str, Any]:
    return {each["id"]: game.value(each["id"]) for each in game.data["options"]}


rules.sheets["briefing"] = Printable("Briefing", _briefing, open_to=_has_one_briefing)
rules.sheets["reference"] = Printable("Quick reference", _build)

"""Looks ahead to the pre-rolled wind and weather, and prints them for the referee."""

from collections.abc import Iterator

from companion.engine import preroll
from companion.engine.game import Game
from companion.engine.paper import Block, Cell, Column, Grid, Lines, Sheet, Strong
from companion.engine.rules import Rules
from companion.engine.view import View

from .drifting import WIND, Change, Drifting, Level, is_rolled_at_start

MOST_PRE_ROLLED_TURNS = 30

rules = Rules()


def foreseen(state: Drifting) -> Iterator[tuple[int, Change]]:
    """Yield each pre-rolled change with its turn, as it will be if nothing else interferes."""
    game, level = state.game, state.start
    if is_rolled_at_start(state.declared):
        change = state.roll_start(preroll.foreseen(game, state.dice_name(0)))
        yield 0, change
        level = change.after
    for turn in range(1, min(game.last_turn, MOST_PRE_ROLLED_TURNS) + 1):
        if (then := state.supposing(level, turn)).changes_in(turn):
            change = then.roll_change(preroll.foreseen(game, state.dice_name(turn)))
            yield turn, change
            level = change.after


@rules.panel("winds_to_come")
def _to_come_panel(game: Game, id: str = WIND) -> list[tuple[int, str, list[str]]] | None:
    """Return each pre-rolled change as (its turn, its dice, the direction if any and the level)."""
    if not preroll.may_foresee(game):
        return None
    state = Drifting(game, id)

    def cells(level: Level) -> list[str]:
        if not state.wind:
            return [state.level_name(level.strength)]
        name = state.level_name(level.strength).removeprefix("Strength ").lower()
        return [state.rose.name(state.as_named(level.direction)), name]

    return [
        (turn, ", ".join(str(roll["face"]) for roll in change.rolls), cells(change.after))
        for turn, change in foreseen(state)
    ]


def sheet(kind: str, view: View) -> Sheet:
    """Return the pre-rolled record of the wind, or of all the weather."""
    data = view.scenario.data
    headings = {each["id"]: [each["label"]] for each in data["weather"]}
    if kind == WIND and data["wind"]:
        headings = {WIND: [f"Then {data['wind']['named']}", "Strength"]}
    lead = "Read each line out when its roll is due. The dice hold even if a result is corrected."
    blocks: list[Block] = [Lines("", [lead, *preroll.how_to_use(view.panel("fate"))])]
    for id, titles in headings.items():
        rows: list[list[Cell]] = [
            [view.scenario.turn_name(turn), dice, *map(Strong, cells)]
            for turn, dice, cells in view.panel(f"winds_to_come:{id}")
        ]
        columns = [Column("Rolled in"), *(Column(each, 1, "center") for each in ("Dice", *titles))]
        if rows:
            blocks.append(Grid("The wind" if id == WIND else titles[0], columns, rows))
    footer = f"Keep this from the players. {data['credit']}"
    return Sheet(f"{view.scenario.title} · the {kind}", f"Pre-rolled · {view.name}", blocks, footer)

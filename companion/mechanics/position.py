"""The game as it stands, on one page, to carry on with on paper. Every scenario has it."""

from companion.engine.paper import Block, Boxes, Column, Grid, Lines, Sheet
from companion.engine.rules import Printable, Rules
from companion.engine.view import View

rules = Rules()


def _build(view: View) -> Sheet:
    scenario = view.scenario
    track = ["✕" if turn < view.turn else str(turn) for turn in range(1, scenario.turns + 1)]
    where = f"Turn {view.turn} of {scenario.turns}" if view.turn else "Set-up"
    now = f"Over: {view.result['text']}" if view.result else f"{where}. {scenario.name_of(view.step)}"
    order: dict[str, list[str]] = {}
    for step in scenario.phases:
        order.setdefault(scenario.sides.get(step.side or "", "Then"), []).append(step.title.lower())
    blocks: list[Block] = [
        Grid(now, [Column("")], [[Boxes(track)]]),
        Lines("", [f"{side}: {', '.join(steps)}." for side, steps in order.items()]),
        *view.blocks(),
    ]
    return Sheet(f"{scenario.title}: the game as it stands", view.name, blocks, scenario.data["credit"])


rules.sheets["position"] = Printable("The game as it stands", _build)

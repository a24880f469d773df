"""The one-page sheet of the game as it stands, from which play can go on without the app."""

from companion.engine.paper import Block, Boxes, Column, Grid, Lines, Sheet
from companion.engine.rules import Printable, Rules
from companion.engine.view import View

from .quick_reference import sequence_of_play

rules = Rules()


def _build(view: View) -> Sheet:
    scenario = view.scenario
    turns = view.panel("track")["turns"]
    track = ["✕" if turn < view.turn else name for turn, name, _ in turns]
    where = f"Turn {view.turn} {view.panel('track')['extent']}" if view.turn else "Set-up"
    now = f"Over: {view.result['text']}" if view.result else f"{where}. {scenario.name_of(view.step)}"
    blocks: list[Block] = [
        Grid(now, [Column("")], [[Boxes(track)]]),
        Lines("", [*view.panel("track")["key"], *sequence_of_play(scenario)]),
        *view.blocks(),
    ]
    return Sheet(f"{scenario.title} · the game as it stands", view.name, blocks, scenario.data["credit"])


rules.sheets["position"] = Printable("The game as it stands", _build)

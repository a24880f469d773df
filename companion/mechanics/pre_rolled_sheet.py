"""The sheet that shows the referee every pre-rolled result. It joins the sheet of each `PreRoll`."""

from dataclasses import replace

from companion.engine import preroll
from companion.engine.game import Game
from companion.engine.paper import Sheet
from companion.engine.rules import Printable, Rules
from companion.engine.view import View

rules = Rules()


def _sheet(view: View) -> Sheet:
    scenario = view.scenario
    first, *others = (each.sheet(view) for each in scenario.rules.pre_rolls if each.sheet)
    if not others:
        return first
    blocks = list(first.blocks)
    for sheet in others:
        blocks += [block for block in sheet.blocks if block not in blocks]
    return replace(first, title=f"{scenario.title} · {preroll.what(scenario)}", blocks=blocks)


def _is_open(game: Game) -> bool:
    return preroll.may_foresee(game) and any(each.sheet for each in game.scenario.rules.pre_rolls)


rules.sheets[preroll.SHEET] = Printable("Pre-rolled record", _sheet, open_to=_is_open)

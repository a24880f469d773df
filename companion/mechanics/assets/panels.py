"""The assets as a seat sees them: on screen, on paper and in the API."""

from collections.abc import Iterator
from typing import Any

from companion.engine.game import Game
from companion.engine.paper import Block, Lines
from companion.engine.rules import Remark, Rules

from .. import formulas
from ..forces.roster import Element, Roster, Stand
from .stock import Stock, possible_stocks, stocks

rules = Rules()


def _own_stocks(game: Game) -> list[Stock]:
    """Return the stocks in play that are this seat's side's, or nobody's."""
    return [
        stock
        for asset in game.data["assets"]
        for stock in stocks(game, asset)
        if (not stock.side or game.is_on_side(stock.side)) and game.sees(stock.audience)
        if not stock.why_not_in_action
    ]


def _status(stock: Stock) -> str:
    """Return how a stock stands, such as "in effect this turn and the next" or "2 smoke rounds left"."""
    left = stock.left_in_words
    if not stock.unit and stock.asset["refill"] == "never" and stock.carried == 1 and stock.left <= 1:
        left = "ready, once a game" if stock.left else "" if stock.running() else "spent"
    lasting = [f"in effect {stock.lasts_in_words(each)}" for each in stock.running()]
    return "; ".join(filter(None, dict.fromkeys([*lasting, left]))) or "not in effect"


@rules.panel("assets")
def _panel(game: Game, where: str = "here") -> list[dict[str, Any]] | None:
    """Return the assets of this step and its side or, given "all", every one."""
    shown: dict[str, dict[str, Any]] = {}
    for stock in _own_stocks(game):
        asset = stock.asset
        is_here = game.step.id in asset["steps"] and (
            asset["side"] or game.step.side in (None, stock.side) or not stock.side
        )
        if (is_here or where == "all") and (asset["on_request"] or stock.running()):
            about = {**asset, "text": formulas.text_now(game, asset["text"])}
            shown.setdefault(asset["id"], {"asset": about, "stocks": []})["stocks"].append(
                {
                    "whose": {asset["per"]: stock.unit} if stock.unit else {},
                    "name": stock.unit_name,
                    "status": (status := _status(stock))[0].upper() + status[1:],
                    "left": stock.left,
                    "in_effect": bool(stock.running()),
                    "can_end": bool(asset["end_button"] and stock.can_end()),
                }
            )
    return list(shown.values()) or None


def _in_effect_on(game: Game, per: str, element: Element, stand: Stand | None = None) -> list[str]:
    """Return the labels of the assets that are in effect on one element or stand."""
    return [
        asset["label"]
        for asset in game.data["assets"]
        if asset["each"] and asset["per"] == per and game.sees(asset["audience"])
        if any(stock.running() for stock in possible_stocks(game, asset, element, stand))
    ]


@rules.remarks
def _remarks(game: Game, element: Element) -> Iterator[Remark]:
    yield from (Remark(label, "warn") for label in _in_effect_on(game, "element", element))


@rules.stand_notes
def _stand_notes(game: Game, stand: Stand) -> list[str]:
    # Most stands have had no use of anything, and the roster is slow to build for each of them.
    if not any(each["unit"] == stand["id"] for each in game.state["assets_lasting"]):
        return []
    element = Roster(game).find(stand["element"] or "")
    return _in_effect_on(game, "stand", element, stand) if element else []


@rules.fact("assets")
def _fact(game: Game) -> list[dict[str, Any]]:
    return [
        {
            "id": stock.asset["id"],
            "side": stock.side,
            "unit": stock.unit,
            "left": None if stock.asset["uses"] is None else stock.left,
            "in_effect": bool(stock.running()),
        }
        for stock in _own_stocks(game)
    ]


@rules.on_paper
def _position_sheet(game: Game) -> Iterator[Block]:
    held = _own_stocks(game)
    lines = [f"{each.name}: {_status(each)}." for each in held if not each.unit or each.running()]
    for asset in game.data["assets"] if game.turn else ():
        carried = [f"{each.unit_name} ({each.left})" for each in held if each.unit and each.asset is asset]
        if carried and asset["uses"] is not None:
            lines.append(f"{asset['label']}, {asset['noun']}s left: {', '.join(carried)}.")
    if lines:
        yield Lines("", [" ".join(lines)])

"""The assets as a seat sees them: on screen, on paper and in the API."""

from collections.abc import Iterator
from typing import Any

from companion.engine.game import Game
from companion.engine.paper import Block, Lines
from companion.engine.rules import Rules

from ..forces.roster import why_not_in_action
from .stock import Stock, stocks

rules = Rules()


def _own_stocks(game: Game) -> list[Stock]:
    """Return the stocks in play that are this seat's side's, or nobody's."""
    return [
        stock
        for asset in game.data["assets"]
        for stock in stocks(game, asset)
        if (not stock.side or game.is_on_side(stock.side)) and game.sees(stock.audience)
        if not (stock.element and stock.stand and why_not_in_action(stock.element, stock.stand))
    ]


def _status(stock: Stock) -> str:
    """Return how a stock stands, such as "In effect this turn and the next" or "2 smoke rounds left"."""
    left = stock.left_in_words
    if not stock.stand and stock.asset["refill"] == "never" and stock.carried == 1 and stock.left <= 1:
        left = "ready, once a game" if stock.left else "" if stock.running() else "spent"
    lasting = [f"in effect {stock.lasts_in_words(each)}" for each in stock.running()]
    words = "; ".join(filter(None, dict.fromkeys([*lasting, left]))) or "not in effect"
    return words[0].upper() + words[1:]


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
            shown.setdefault(asset["id"], {"asset": asset, "stocks": []})["stocks"].append(
                {
                    "stand": stock.stand and stock.stand["id"],
                    "name": stock.stand and stock.stand["name"],
                    "status": _status(stock),
                    "left": stock.left,
                    "in_effect": bool(stock.running()),
                    "can_end": bool(asset["end_button"] and stock.can_end()),
                }
            )
    return list(shown.values()) or None


@rules.fact("assets")
def _fact(game: Game) -> list[dict[str, Any]]:
    return [
        {
            "id": stock.asset["id"],
            "side": stock.side,
            "stand": stock.stand and stock.stand["id"],
            "left": None if stock.asset["uses"] is None else stock.left,
            "in_effect": bool(stock.running()),
        }
        for stock in _own_stocks(game)
    ]


@rules.on_paper
def _position_sheet(game: Game) -> Iterator[Block]:
    held = _own_stocks(game)
    lines = [f"{each.name}: {_status(each).lower()}." for each in held if not each.stand or each.running()]
    for asset in game.data["assets"] if game.turn else ():
        carried = [f"{each.stand['name']} {each.left}" for each in held if each.stand and each.asset is asset]
        if carried and asset["uses"] is not None:
            lines.append(f"{asset['noun'].capitalize()}s left: {', '.join(carried)}.")
    if lines:
        yield Lines("", [" ".join(lines)])

"""Keeps count of an asset's uses, and of how long each one lasts."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TypedDict

from companion.engine.dice import Roll
from companion.engine.game import Game, shared_by
from companion.engine.rules import FormulaName, Rules
from companion.engine.scenario import Position
from companion.engine.scenario_data import AssetData, Audience, ScenarioData
from companion.engine.words import count

from .. import formulas
from ..forces.roster import Element, Roster, Stand, why_not_in_action
from ..formulas.evaluation import Scope

MOST_USES = MOST_TURNS = 999


class Spell(TypedDict):
    """The turns for which one use of an asset lasts."""

    asset: str
    unit: str | None  # The id of the stand or element that carries it.
    first: int
    last: int
    stopped: bool  # It was ended early.
    told: bool  # The players have been told of its end.


rules = Rules()
rules.keeps("assets_used", dict[str, int], {})
rules.keeps("assets_lasting", list[Spell], [])


class Stock:
    """One asset as a side holds it or, if it has `each`, as one stand or element does."""

    def __init__(
        self, game: Game, asset: AssetData, element: Element | None = None, stand: Stand | None = None
    ) -> None:
        self.game, self.asset, self.element, self.stand = game, asset, element, stand
        carrier = stand or (element.record if element else None)
        self.unit: str | None = carrier["id"] if carrier else None
        self.unit_name: str = carrier["name"] if carrier else ""
        self.id = f"{asset['id']}:{self.unit}" if carrier else asset["id"]
        self.side = element.side if element else asset["side"]
        self.name = f"{self.unit_name}: {asset['label']}" if carrier else asset["label"]
        self.fewest_turns = 0 if asset["until"] else 1
        self._key = f"{self.id} in turn {game.turn}" if asset["refill"] == "each turn" else self.id

    @property
    def audience(self) -> Audience:
        """The seats that learn of its use."""
        of_element = Roster(self.game).audience(self.element) if self.element else None
        return shared_by([self.asset["audience"], of_element])

    @property
    def why_not_in_action(self) -> str | None:
        """Why its carrier cannot use it, whatever is left, or None if it can."""
        if not self.element:
            return None
        if not (stands := [self.stand] if self.stand else self.element.active):
            return f"{self.unit_name} is wiped out."
        return why_not_in_action(self.element, stands[0])

    @property
    def carried(self) -> int:
        """The uses that it starts with."""
        if self.asset["uses"] is None:
            return MOST_USES
        uses = formulas.whole(self.game, self.asset["uses"], element=self.element, stand=self.stand)
        return min(max(uses, 0), MOST_USES)

    @property
    def left(self) -> int:
        return max(0, self.carried - int(self.game.state["assets_used"].get(self._key, 0)))

    def set_left(self, left: int) -> None:
        if self.asset["uses"] is not None:
            self.game.state["assets_used"][self._key] = self.carried - min(max(left, 0), MOST_USES)

    @property
    def left_in_words(self) -> str:
        """Such as "2 smoke rounds left", or "" if it has no limit."""
        this_turn = " this turn" if self.asset["refill"] == "each turn" else ""
        return "" if self.asset["uses"] is None else f"{count(self.left, self.asset['noun'])} left{this_turn}"

    @property
    def spells(self) -> list[Spell]:
        """Each of its uses that lasted a while, oldest first."""
        own = (self.asset["id"], self.unit)
        return [each for each in self.game.state["assets_lasting"] if (each["asset"], each["unit"]) == own]

    def running(self, at: Position | None = None) -> list[Spell]:
        """Return its uses that are in effect, now or at the position `at`."""
        turn, step = at or self.game.position
        return [
            each
            for each in self.spells
            if each["first"] <= turn and not is_over(self.game, self.asset, each, Position(turn, step))
        ]

    def lasts_in_words(self, spell: Spell) -> str:
        """Return how long a use that is in effect still lasts, such as "this turn and the next"."""
        game, more = self.game, spell["last"] - self.game.turn
        if until := self.asset["until"]:
            turn = {-1: "this turn", 0: "the next turn"}.get(more, f"turn {spell['last'] + 1}")
            return f"until “{game.scenario.name_of(game.scenario.steps[until])}” of {turn}"
        if more > 1 and spell["last"] >= game.last_turn:
            return "until it is ended" if self.asset["end_button"] else "for the rest of the game"
        if not more:
            return "this turn only" if spell["first"] >= game.turn else "this turn, for the last time"
        return "this turn and the next" if more == 1 else f"this turn and {more} more"

    def begin(self, turn: int, turns: int) -> Spell:
        spell = Spell(
            asset=self.asset["id"],
            unit=self.unit,
            first=turn,
            last=max(turn, 1) + turns - 1,
            stopped=False,
            told=False,
        )
        self.game.state["assets_lasting"].append(spell)
        return spell

    def use(self, audience: Sequence[str] | None = None) -> None:
        """Spend one use, start its turns, and log that. The caller applies the asset's `then`."""
        game, asset, rolls, lasting = self.game, self.asset, list[Roll](), "used"
        self.set_left(self.left - 1)
        if asset["lasts"] is not None:
            label = f"how long {asset['label']} lasts{f' for {self.unit_name}' if self.unit else ''}"
            turns, rolls = formulas.roll(game, asset["lasts"], label, element=self.element, stand=self.stand)
            spell = self.begin(game.turn, min(max(turns, self.fewest_turns), MOST_TURNS))
            lasting = f"in effect {self.lasts_in_words(spell)}"
        left = self.left_in_words if self.unit or self.carried > 1 or self.left else ""
        said = "; ".join(filter(None, [lasting, left]))
        game.log(f"{self.name} is {said}.", *rolls, audience=shared_by([audience, self.audience]))

    def restock(self, more: int, rolls: list[Roll], audience: Sequence[str] | None) -> None:
        before = self.left
        self.set_left(before + more)
        text = f"{self.name} has {self.left_in_words} (was {before})."
        self.game.log(text, *rolls, audience=shared_by([audience, self.audience]))

    def last_turn_if_ended_now(self, spell: Spell) -> int:
        """Return the last turn of a use that is ended now. A turn counts once `strikes_in` is over."""
        strikes_in, game = self.asset["strikes_in"], self.game
        is_yet_to_strike = strikes_in and _place(game, game.step.id) <= _place(game, strikes_in)
        return max(spell["first"], game.turn - 1 if is_yet_to_strike else game.turn)

    def can_end(self) -> list[Spell]:
        """Return its uses that ending them now would cut short."""
        return [
            each
            for each in self.running()
            if not each["stopped"]
            and (not self.asset["strikes_in"] or self.last_turn_if_ended_now(each) < each["last"])
        ]

    def end(self, spell: Spell) -> None:
        """End a use early. The word that it is over comes separately, once it is."""
        spell["stopped"], spell["last"] = True, self.last_turn_if_ended_now(spell)
        if not is_over(self.game, self.asset, spell, self.game.position):
            self.game.log(f"{self.name} is called off, and has no further turn.", audience=self.audience)


def _place(game: Game, step: str) -> int:
    return list(game.scenario.steps).index(step)


def is_over(game: Game, asset: AssetData, spell: Spell, at: Position) -> bool:
    """Return whether a use has ended by a position."""
    if spell["stopped"]:
        return not asset["strikes_in"] or at.turn > spell["last"]
    end = (spell["last"] + 1, _place(game, asset["until"]) if asset["until"] else 0)
    return (at.turn, _place(game, at.step.id)) >= end


def declaration(game: Game, id: str) -> AssetData:
    return next(each for each in game.data["assets"] if each["id"] == id)


def carries(stock: Stock) -> bool:
    """Return whether the stock's stand or element is one of those that have the asset. A side always has."""
    asset = stock.asset
    return asset["side"] in (None, stock.side) and formulas.holds(
        stock.game, asset["each"], element=stock.element, stand=stock.stand
    )


def possible_stocks(
    game: Game, asset: AssetData, element: Element | None = None, stand: Stand | None = None
) -> list[Stock]:
    """Return the stocks that a stand, an element or the whole roster would have if each carried the asset."""
    if not asset["each"]:
        return [Stock(game, asset)]
    elements = [element] if element else Roster(game).elements
    if asset["per"] == "element":
        return [Stock(game, asset, each) for each in elements]
    return [Stock(game, asset, each, one) for each in elements for one in ([stand] if stand else each.stands)]


def stocks(
    game: Game, asset: AssetData, element: Element | None = None, stand: Stand | None = None
) -> list[Stock]:
    """Return an asset's one stock or, if it has `each`, those of a stand, an element or the whole roster."""
    return list(filter(carries, possible_stocks(game, asset, element, stand)))


def stock_of(game: Game, asset: AssetData, unit: str | None) -> Stock:
    """Return the stock of the stand or element with this id. If there is none, return the side's."""
    possible = possible_stocks(game, asset) if unit else []
    return next((each for each in possible if each.unit == unit), Stock(game, asset))


def _left(asset: AssetData, scope: Scope) -> int:
    held = stocks(scope.game, asset, scope.element, scope.stand)
    return sum(each.left for each in held if scope.stand or not (each.stand and each.stand["lost"]))


def _in_effect(asset: AssetData, scope: Scope) -> bool:
    possible = possible_stocks(scope.game, asset, scope.element, scope.stand)
    return any(each.running(scope.position) for each in possible)


def _audience(asset: AssetData, scope: Scope) -> Audience:
    return asset["audience"]


@rules.formula_names
def _formula_names(data: ScenarioData) -> Iterator[FormulaName]:
    for asset in data["assets"]:
        id, label, seen, of_unit = asset["id"], asset["label"], partial(_audience, asset), bool(asset["each"])
        if asset["uses"] is not None:
            yield FormulaName(
                f"{id}_left", f"{label} left", partial(_left, asset), audience=seen, of_unit=of_unit
            )
        if asset["lasts"] is not None:
            yield FormulaName(
                id, label, partial(_in_effect, asset), "yes or no", audience=seen, of_unit=of_unit
            )


@rules.invariants
def _lasting_assets_are_declared(game: Game) -> bool:
    return {each["asset"] for each in game.state["assets_lasting"]} <= {e["id"] for e in game.data["assets"]}

"""The app plays the Germans: it asks one question about each unit, and gives the unit its order."""

from collections.abc import Iterator
from functools import partial
from typing import Any, Literal

from companion.engine.errors import require
from companion.engine.fields import Choice, Field, Option, Several, Toggle
from companion.engine.game import Game
from companion.engine.rules import Correction, Rules
from companion.engine.sequence import at
from companion.engine.words import count, listed
from companion.mechanics import tables
from companion.mechanics.forces.roster import Roster, Stand

from .alarm import make_contact

Order = Literal["shoot", "close_in", "leave_road", "follow_road", "idle", "watch"]
ORDERS: dict[Order, str] = {
    "shoot": "Shoot at the closest commandos, and do not move",
    "close_in": "Go straight for the closest commandos",
    "leave_road": "Leave the road, and go straight for the closest commandos",
    "follow_road": "Follow the road toward the closest commandos",
    "idle": "Do nothing: no action this turn",
    "watch": "Hold fire: nobody is in range",
}
MOVING = ("close_in", "leave_road", "follow_road")

rules = Rules()
rules.bookkeeping += ["give_order", "order_the_rest"]
rules.keeps("off_road", list[str], [])
rules.keeps("orders", list[list[str]], [])  # this turn's orders, each as [unit id, order]
rules.keeps("orders_read", int, 0)  # how many of them came before the latest answer
rules.keeps("actions", dict[str, int], {})  # each unit's actions this turn, if they are rolled for

GERMAN_TURN = at("germans", reason="The Germans get their orders in their own turn.")


def _order_for(*, in_range: bool, off_road: bool, blocked: bool) -> Order:
    """Return an infantry unit's order. The first line that applies decides."""
    if in_range:
        return "shoot"
    if off_road:
        return "close_in"
    return "leave_road" if blocked else "follow_road"


@rules.on_step
def _clear_orders(game: Game) -> None:
    game.state["orders"], game.state["orders_read"], game.state["actions"] = [], 0, {}


def _without_orders(game: Game, *, pillboxes: bool) -> list[Stand]:
    ordered = {unit for unit, _ in game.state["orders"]}
    elements = [each for each in Roster(game).on_table("germans") if each.has("pillboxes") == pillboxes]
    return [unit for element in elements for unit in element.active if unit["id"] not in ordered]


def _mark_orders_read(game: Game) -> None:
    game.state["orders_read"] = len(game.state["orders"])


def _record_order(game: Game, unit: Stand, order: Order) -> None:
    game.state["orders"].append([unit["id"], order])
    if order == "shoot":
        make_contact(game)


# Dice for actions


def _yet_to_roll(game: Game) -> list[Stand]:
    units = _without_orders(game, pillboxes=False) if game.value("action_dice") else []
    return [unit for unit in units if unit["id"] not in game.state["actions"]]


def _require_dice_due(game: Game) -> None:
    require(_yet_to_roll(game), "No unit has to roll for its actions.")


@rules.action("Roll for their actions", when=[GERMAN_TURN, _require_dice_due], rolls=lambda game: True)
def roll_actions(game: Game) -> str:
    units = _yet_to_roll(game)
    throw = tables.throw_of(game, "actions")
    dice = [throw.dice(f"{unit['name']}'s actions") for unit in units]
    rolls = iter(game.dice.roll_all([die for unit_dice in dice for die in unit_dice]))
    for unit, unit_dice in zip(units, dice, strict=True):
        unit_rolls = [next(rolls) for _ in unit_dice]
        row = tables.reading_of(game, "actions", throw.total(unit_rolls)).row
        game.state["actions"][unit["id"]] = row["gives"]["actions"]
        game.log(f"{unit['name']}: {row['text'].lower()}.", *unit_rolls)
        if not row["gives"]["actions"]:
            _record_order(game, unit, "idle")
    return "the action dice"


# Infantry


def _require_unit_waiting(game: Game) -> None:
    require(_without_orders(game, pillboxes=False), "Every infantry unit has its order.")
    require(not _yet_to_roll(game), "The units roll for their actions first.")


def _next_unit(game: Game) -> Stand:
    return _without_orders(game, pillboxes=False)[0]


def _is_off_road(game: Game, unit: Stand) -> bool:
    return unit["id"] in game.state["off_road"]


def _waiting(game: Game) -> dict[str, Stand]:
    """Return the units that have no order yet by their ids, with the infantry first."""
    units = [*_without_orders(game, pillboxes=False), *_without_orders(game, pillboxes=True)]
    return {unit["id"]: unit for unit in units}


def _is_a_pillbox(game: Game, unit: Stand) -> bool:
    return unit in _without_orders(game, pillboxes=True)


def _order_fields(game: Game) -> list[Field]:
    waiting = _waiting(game)
    options = [Option(id, unit["name"]) for id, unit in waiting.items()]

    def situation(id: str) -> list[Field]:
        return _situation_fields(game, waiting[id])

    return [Choice("unit", "Which unit", options[0].value, options, then=situation, is_in_a_panel=True)]


def _situation_fields(game: Game, unit: Stand) -> list[Field]:
    # The road no longer matters to a unit that has left it, so it is not asked about.
    why_not_blocked = f"{unit['name']} has left the road already." if _is_off_road(game, unit) else None
    why_not_blocked = "A pillbox never moves." if _is_a_pillbox(game, unit) else why_not_blocked
    answers = [
        Option("clear", "Nobody in range" if why_not_blocked else "Nobody in range, road clear"),
        Option("in_range", "Commandos are in range"),
        Option("blocked", "Nobody in range, road blocked", why_not_blocked),
    ]
    return [Choice("situation", unit["name"], "clear", answers, as_buttons=True)]


@rules.action(
    lambda game: f"{_next_unit(game)['name']}: nobody in range",
    fields=_order_fields,
    when=[GERMAN_TURN, _require_unit_waiting],
)
def give_order(game: Game, unit: str, situation: str) -> str:
    stand = _waiting(game)[unit]
    _mark_orders_read(game)
    if _is_a_pillbox(game, stand):
        order: Order = "shoot" if situation == "in_range" else "watch"
        _record_order(game, stand, order)
    else:
        order = _order_infantry(game, stand, situation)
    game.log(f"{stand['name']}: {ORDERS[order].lower()}.")
    return f"order to {stand['name']}"


def _order_infantry(game: Game, unit: Stand, situation: str) -> Order:
    """Give a unit the order for its situation, and return that order."""
    order = _order_for(
        in_range=situation == "in_range", off_road=_is_off_road(game, unit), blocked=situation == "blocked"
    )
    if order == "leave_road":
        game.state["off_road"].append(unit["id"])
    _record_order(game, unit, order)
    return order


@rules.action("All the rest: nobody in range, roads clear", when=[GERMAN_TURN, _require_unit_waiting])
def order_the_rest(game: Game) -> str:
    """Give one answer for every unit and pillbox that is left, since most turns of a raid are quiet."""
    _mark_orders_read(game)
    for unit in _without_orders(game, pillboxes=False):
        _order_infantry(game, unit, "clear")
    for pillbox in _without_orders(game, pillboxes=True):
        _record_order(game, pillbox, "watch")
    game.log("Nobody else is in range or blocked. Each unit closes in, by road unless it has left the road.")
    return "the other orders"


@rules.panel("the_rest")
def _the_rest_panel(game: Game) -> dict[str, list[Option]] | None:
    """Return the units besides the next that could be in range, and those whose road could be blocked."""
    if not (infantry := _without_orders(game, pillboxes=False)):
        return None
    _, *others = _waiting(game).values()
    on_the_road = [unit for unit in infantry[1:] if not _is_off_road(game, unit)]
    return {
        situation: [Option(unit["id"], unit["name"]) for unit in units]
        for situation, units in (("in_range", others), ("blocked", on_the_road))
    }


# Pillboxes


def _require_pillbox_waiting(game: Game) -> None:
    require(_without_orders(game, pillboxes=True), "No pillbox is waiting for its order.")


def _pillbox_fields(game: Game) -> list[Field]:
    options = [Option(unit["id"], unit["name"]) for unit in _without_orders(game, pillboxes=True)]
    return [Several("in_range", "Which pillboxes have commandos in range, if any?", [], options)]


@rules.action("Order the pillboxes", fields=_pillbox_fields, when=[GERMAN_TURN, _require_pillbox_waiting])
def fire_pillboxes(game: Game, in_range: list[str]) -> str:
    pillboxes = _without_orders(game, pillboxes=True)
    _mark_orders_read(game)
    for pillbox in pillboxes:
        _record_order(game, pillbox, "shoot" if pillbox["id"] in in_range else "watch")
    firing = listed(each["name"] for each in pillboxes if each["id"] in in_range)
    game.log(f"{firing}: shoot at the closest commandos." if firing else "The pillboxes hold their fire.")
    return "the pillboxes' orders"


def _group_by_order(game: Game, orders: list[list[str]]) -> list[dict[str, Any]] | None:
    """Return a line for each order, with the units that have it."""
    names = {unit["id"]: unit["name"] for unit in Roster.stands_of(game)}
    groups: dict[str, list[str]] = {order: [] for order in ORDERS}
    for id, order in orders:
        if id in names:
            actions = game.state["actions"].get(id)
            groups[order].append(f"{names[id]} ({count(actions, 'action')})" if actions else names[id])
    return [
        {"who": listed(groups[order]), "text": text, "moves": order in MOVING}
        for order, text in ORDERS.items()
        if groups[order]
    ] or None


@rules.panel("orders")
def _orders_panel(game: Game) -> list[dict[str, Any]] | None:
    return _group_by_order(game, game.state["orders"][game.state["orders_read"] :])


@rules.panel("earlier_orders")
def _earlier_orders_panel(game: Game) -> list[dict[str, Any]] | None:
    return _group_by_order(game, game.state["orders"][: game.state["orders_read"]])


@rules.stand_notes
def _stand_notes(game: Game, unit: Stand) -> Iterator[str]:
    if _is_off_road(game, unit):
        yield "off the road"


@rules.corrections
def _corrections(game: Game) -> Iterator[Correction]:
    def fields(unit: Stand) -> list[Field]:
        return [Toggle("off_road", "It has left the road", _is_off_road(game, unit))]

    def overrule(unit: Stand, off_road: bool) -> None:
        others = set(game.state["off_road"]) - {unit["id"]}
        game.state["off_road"] = sorted(others | {unit["id"]} if off_road else others)

    for element in Roster(game).on_table("germans"):
        if element.has("pillboxes"):
            continue
        for unit in element.active:
            yield Correction(
                f"road:{unit['id']}",
                "Who has left the road",
                unit["name"],
                partial(fields, unit),
                partial(overrule, unit),
            )


@rules.invariants
def _orders_are_known(game: Game) -> bool:
    return all(len(each) == 2 and each[1] in ORDERS for each in game.state["orders"])

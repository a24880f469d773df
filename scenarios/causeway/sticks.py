"""The US plan before the drop: the intact company, the attached stands, and who jumps in which stick."""

from itertools import islice
from typing import Any, NamedTuple

from companion.engine.errors import require
from companion.engine.fields import Choice, Field, Option, Several
from companion.engine.game import Game
from companion.engine.rules import Rules
from companion.engine.scenario import REFEREE
from companion.mechanics.forces.panels import card, chips
from companion.mechanics.forces.roster import Element, Roster, Stand, has_mark

from .own_figures import own

rules = Rules()
rules.keeps("intact", str, "easy")
# Sticks are cut from this order of stands and are not stored, so they follow any change to the roster.
rules.keeps("jump_order", list[str], [])


class Stick(NamedTuple):
    company: Element
    name: str
    stands: list[Stand]


def has_dropped(game: Game) -> bool:
    return game.state["sticks"] is not None


def is_paratroops(element: Element) -> bool:
    return element.side == "us" and element.has("paratroops")


def companies(roster: Roster) -> list[Element]:
    return [element for element in roster.on_table() if is_paratroops(element)]


def intact_company(game: Game, roster: Roster) -> Element | None:
    """Return the company chosen to land intact. If it has left the roster, return the first company."""
    return min(companies(roster), key=lambda company: company.id != game.state["intact"], default=None)


def stick_size(game: Game, company_size: int, number: int) -> int:
    """Return the size of a company's stick, counted from 1. The first sticks take any spare stands."""
    size, spare = divmod(company_size, own(game)["sticks_in_a_company"])
    return size + 1 if number <= spare else size


def planned_sticks(game: Game, roster: Roster) -> list[Stick]:
    """Return the sticks of every company but the intact one."""
    place = {id: number for number, id in enumerate(game.state["jump_order"])}
    intact = intact_company(game, roster)
    sticks = []
    for company in companies(roster):
        if company is intact:
            continue
        queue = iter(sorted(company.active, key=lambda stand: place.get(stand["id"], len(place))))
        for number in range(1, own(game)["sticks_in_a_company"] + 1):
            if stands := list(islice(queue, stick_size(game, len(company.active), number))):
                sticks.append(Stick(company, f"{company.name.removesuffix(' Company')} {number}", stands))
    return sticks


def _require_before_the_drop(game: Game) -> None:
    require(game.turn == 0 and not has_dropped(game), "That is settled before the drop is rolled.")


def _intact_fields(game: Game) -> list[Field]:
    roster = Roster(game)
    intact = intact_company(game, roster)
    options = [
        Option(each.id, each.name, f"{each.name} lands intact already." if each is intact else None)
        for each in companies(roster)
    ]
    return [Choice("company", "Lands intact", options=options)]


@rules.action("Land it intact", fields=_intact_fields, when=[_require_before_the_drop])
def keep_intact(game: Game, company: str) -> str:
    game.state["intact"] = company
    game.log(f"{Roster(game)[company].name} will land intact.", audience=["us"])
    return "the intact company"


def _pick_two(stands: list[Stand]) -> list[Field]:
    options = [Option(stand["id"], stand["name"]) for stand in stands]
    return [Several("stands", "Stands to swap", options=options, least=2, most=2)]


def _swap_in_jump_order(game: Game, one: Stand, other: Stand) -> str:
    known = game.state["jump_order"]
    order = known + [stand["id"] for stand in Roster.stands_of(game) if stand["id"] not in known]
    swapped = {one["id"]: other["id"], other["id"]: one["id"]}
    game.state["jump_order"] = [swapped.get(id, id) for id in order]
    game.log(f"{one['name']} and {other['name']} swap places.", audience=["us"])
    return "the swap"


def _swap_attached_fields(game: Game) -> list[Field]:
    return _pick_two([stand for company in companies(Roster(game)) for stand in company.marked("attached")])


@rules.action("Swap the two", fields=_swap_attached_fields, when=[_require_before_the_drop])
def swap_attached(game: Game, stands: list[str]) -> str:
    one, other = map(Roster(game).stand, stands)
    require(one["element"] != other["element"], "Pick stands of two different companies.", "stands")
    one["element"], other["element"] = other["element"], one["element"]
    one["home"], other["home"] = other["home"], one["home"]
    return _swap_in_jump_order(game, one, other)


def _swap_in_sticks_fields(game: Game) -> list[Field]:
    return _pick_two([stand for stick in planned_sticks(game, Roster(game)) for stand in stick.stands])


@rules.action("Swap the two", fields=_swap_in_sticks_fields, when=[_require_before_the_drop])
def swap_in_sticks(game: Game, stands: list[str]) -> str:
    roster = Roster(game)
    one, other = map(roster.stand, stands)
    together = any(one in stick.stands and other in stick.stands for stick in planned_sticks(game, roster))
    require(one["element"] == other["element"], "Stands change sticks only within their company.", "stands")
    require(not together, "Those two are in the same stick.", "stands")
    return _swap_in_jump_order(game, one, other)


@rules.panel("companies")
def _companies_panel(game: Game) -> list[dict[str, Any]] | None:
    if has_dropped(game) or not game.is_on_side("us"):
        return None
    roster = Roster(game)
    return [
        {
            "card": card(game, company),
            "intact": company is intact_company(game, roster),
            "attached": chips(game, [stand for stand in company.active if has_mark(stand, "attached")]),
        }
        for company in companies(roster)
    ]


@rules.panel("sticks")
def _sticks_panel(game: Game) -> dict[str, list[dict[str, Any]]] | None:
    """Return the planned sticks by their company's id."""
    if has_dropped(game) or not game.is_on_side("us"):
        return None
    by_company: dict[str, list[dict[str, Any]]] = {}
    for company, name, stands in planned_sticks(game, Roster(game)):
        stick = {"company": company.name, "name": name, "stands": chips(game, stands)}
        by_company.setdefault(company.id, []).append(stick)
    return by_company


@rules.panel("order_of_battle")
def _order_of_battle_panel(game: Game) -> dict[str, int] | None:
    placeholders = sum(element.record["placeholder"] for element in Roster(game).elements)
    return {"placeholders": placeholders} if game.seat == REFEREE else None

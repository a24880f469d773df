"""What losses cost: maneuver modifiers, commanders, and German victory points."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from companion.engine.fields import Choice, Field
from companion.engine.game import Game
from companion.engine.paper import Beside, Block, Column, Grid, Lines
from companion.engine.rules import Remark, Rules
from companion.engine.sums import Sum
from companion.engine.words import count, signed
from companion.mechanics.forces.panels import acting, card
from companion.mechanics.forces.roster import Element, Roster, Stand, has_mark, why_not_in_action

from .own_figures import own
from .sticks import is_paratroops

rules = Rules()


class Band(NamedTuple):
    """A share of casualties from which an element's maneuver roll is modified."""

    percent: int
    modifier: int


def bands(game: Game) -> list[Band]:
    return sorted(Band(game.value(id), game.value(f"{id}_modifier")) for id in ("first_band", "second_band"))


def band_reached(game: Game, losses: int, stands: int) -> Band | None:
    """Return the worst casualty band that an element has reached, if any.

    `stands` includes the lost ones. Bands are inclusive, so 1 loss of 2 is in the 50% band.
    """
    reached = [each for each in bands(game) if 100 * losses >= each.percent * stands] if losses else []
    return min(reached, key=lambda each: (each.modifier, -each.percent), default=None)


def _maneuver_modifiers(game: Game, element: Element) -> Sum:
    modifiers = Sum()
    if reached := band_reached(game, len(element.lost), len(element.stands)):
        modifiers.add(reached.modifier, f"for {reached.percent}% casualties")
    if not element.lost and not is_paratroops(element):
        modifiers.add(own(game)["no_casualties"], "for no casualties")
    return modifiers


@rules.remarks
def _remarks(game: Game, element: Element) -> Iterator[Remark]:
    if not element.active:
        return
    if reached := band_reached(game, len(element.lost), len(element.stands)):
        yield Remark(f"{reached.percent}% band", "bad" if reached == bands(game)[-1] else "warn")
    commanders = len(element.marked("commander"))
    yield Remark(count(commanders, "commander") if commanders else "no commander")


@rules.panel("maneuver")
def _maneuver_panel(game: Game) -> list[dict[str, Any]] | None:
    return [
        {
            "card": card(game, element),
            "modifiers": _maneuver_modifiers(game, element),
            "no_roll": element.side == "us"
            and element.record["arrived"] == game.turn
            and not element.has("partisans"),
        }
        for element in acting(game, game.step.side)
    ] or None


@rules.fact("elements")
def _elements_fact(game: Game) -> list[dict[str, Any]]:
    return [
        {
            "id": element.id,
            "name": element.name,
            "side": element.side,
            "paratroops": is_paratroops(element),
            "stands": [
                {
                    "id": stand["id"],
                    "name": stand["name"],
                    "commander": has_mark(stand, "commander"),
                    "status": stand["status"],
                }
                for stand in element.active
            ],
            "losses": len(element.lost),
            "maneuver_modifier": _maneuver_modifiers(game, element).total,
        }
        for element in Roster(game).visible()
        if element.on_table
    ]


def _why_not_take_command(element: Element, stand: Stand) -> str | None:
    if element.has("patrol"):
        return f"{element.name} cannot take command: it has to rejoin its company's commander."
    if has_mark(stand, "commander"):
        return f"{stand['name']} is a commander already."
    return why_not_in_action(element, stand)


def _take_command_fields(game: Game) -> list[Field]:
    return [Choice("stand", "Stand", options=Roster(game).stand_options(_why_not_take_command))]


@rules.action("Takes command", fields=_take_command_fields)
def take_command(game: Game, stand: str) -> str:
    roster = Roster(game)
    leader = roster.stand(stand)
    leader["earned"].append("commander")
    element = roster[leader["element"] or ""]
    game.log(
        f"{leader['name']} takes command in {element.name}, for good.", audience=roster.audience(element)
    )
    return "taking command"


def _german_penalties(game: Game) -> list[tuple[int, int]]:
    """Return each penalty as (casualties over this percentage, victory points), worst first."""
    declared = [(each["over"], each["points"]) for each in own(game)["german_casualties"]]
    penalties = [(game.value(over) if isinstance(over, str) else over, points) for over, points in declared]
    return sorted(penalties, key=lambda each: (-each[0], each[1]))


@rules.points
def _german_casualty_points(game: Game) -> Iterator[tuple[str, int, str]]:
    """Yield the penalty of each German element. Only the worst one that applies counts."""
    for element in Roster(game).on_table("german"):
        lost, size = len(element.lost), len(element.stands)
        for percent, points in _german_penalties(game):
            if 100 * lost > percent * size:
                yield "german", points, f"{element.name} has lost {lost} of {size}, over {percent}%"
                break


@rules.panel("casualty_tables")
def _casualty_tables(game: Game) -> dict[str, list[tuple[str, str]]]:
    return {
        "maneuver": [
            ("None", f"{signed(own(game)['no_casualties'])}, but never for paratroops"),
            *((f"{each.percent}% or more", signed(each.modifier)) for each in bands(game)),
        ],
        "victory": [
            (f"Over {percent}%", signed(points)) for percent, points in reversed(_german_penalties(game))
        ],
    }


@rules.on_reference
def _quick_reference(game: Game) -> Iterator[Block]:
    tables, columns = _casualty_tables(game), [Column("Casualties"), Column("")]
    yield Beside(
        [Grid("The maneuver roll", columns, tables["maneuver"])],
        [Grid("Victory points for each German element", columns, tables["victory"])],
    )


@rules.on_paper
def _position_sheet(game: Game) -> Iterator[Block]:
    maneuver, victory = (
        "; ".join(f"{casualties.lower()}: {worth}" for casualties, worth in rows)
        for rows in _casualty_tables(game).values()
    )
    yield Lines(
        "Casualties", [f"The maneuver roll, for {maneuver}. Each German element's points, for {victory}."]
    )

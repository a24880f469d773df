"""Casualty bands: the modifier that an element's share of losses gives to one of the rulebook's rolls."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any, NamedTuple, cast

from companion.engine.game import Game
from companion.engine.paper import Block, Column, Grid, Lines
from companion.engine.rules import FormulaName, Remark, Rules
from companion.engine.scenario_data import CasualtiesData, ScenarioData
from companion.engine.sums import Sum
from companion.engine.words import signed

from ... import formulas
from ...formulas.evaluation import Scope
from ..panels import acting, card
from ..roster import Element

rules = Rules()


class Band(NamedTuple):
    percent: int
    modifier: int
    label: str
    text: str
    who: str | None


def _declared(game: Game) -> CasualtiesData:
    return cast(CasualtiesData, game.data["casualties"])


def bands(game: Game) -> list[Band]:
    """Return the casualty bands, lowest first. A scenario with no `[casualties]` has none."""
    found, modifier = [], 0
    for each in _declared(game)["bands"] if game.data["casualties"] else ():
        percent = formulas.whole(game, each["percent"])
        modifier = modifier if each["modifier"] is None else formulas.whole(game, each["modifier"])
        found.append(Band(percent, modifier, each["label"] or f"{percent}% band", each["text"], each["who"]))
    return sorted(found, key=lambda band: band[:2])


def _bands_of(game: Game, element: Element | None) -> list[Band]:
    return [
        band
        for band in bands(game)
        if not band.who or (element and formulas.holds(game, band.who, element=element))
    ]


def band_reached(game: Game, losses: int, stands: int, element: Element | None = None) -> Band | None:
    """Return the worst band for these losses, if any. `stands` includes the lost ones.

    A band that is only for some elements counts only if `element` is one of them.
    """
    if not (losses and game.data["casualties"]):
        return None
    share, is_strict = Fraction(100 * losses, stands), _declared(game)["over"]
    reached = [
        band
        for band in _bands_of(game, element)
        if share > band.percent or (share == band.percent and not is_strict)
    ]
    return max(reached, key=lambda band: (abs(band.modifier), band.percent), default=None)


def band_of(game: Game, element: Element) -> Band | None:
    return band_reached(game, len(element.lost), len(element.stands), element)


def modifiers(game: Game, element: Element) -> Sum:
    """Return what an element's losses, or its lack of them, add to the roll."""
    total, declared = Sum(), game.data["casualties"]
    if band := band_of(game, element):
        total.add(band.modifier, f"for {band.percent}% casualties")
    elif declared and not element.lost:
        bonus = formulas.whole(game, declared["no_losses"])
        if bonus and formulas.holds(game, declared["no_losses_for"], element=element):
            total.add(bonus, "for no casualties")
    return total


def _band_number(scope: Scope) -> int:
    band = band_of(scope.game, element := cast(Element, scope.element))
    return _bands_of(scope.game, element).index(band) + 1 if band else 0


def _modifier(scope: Scope) -> int:
    return modifiers(scope.game, cast(Element, scope.element)).total


def _has_just_arrived(scope: Scope) -> bool:
    return cast(Element, scope.element).record["arrived"] == scope.position.turn


@rules.formula_names
def _formula_names(data: ScenarioData) -> Iterator[FormulaName]:
    yield FormulaName("just_arrived", "just arrived", _has_just_arrived, "adjective", of_unit=True)
    yield FormulaName("band", "the casualty band", _band_number, of_unit=True)
    yield FormulaName("band_modifier", "the modifier for casualties", _modifier, of_unit=True)


@rules.remarks
def _remarks(game: Game, element: Element) -> Iterator[Remark]:
    if element.active and (band := band_of(game, element)):
        yield Remark(band.label, "bad" if band == _bands_of(game, element)[-1] else "warn")
        if band.text:
            yield Remark(game.filled(band.text))


@rules.panel("bands")
def _modifiers_panel(game: Game) -> list[dict[str, Any]] | None:
    exempt, sides = _declared(game)["no_roll"], [game.step.side] if game.step.side else game.scenario.sides
    return [
        {
            "card": card(game, element),
            "modifiers": modifiers(game, element),
            "no_roll": bool(exempt) and formulas.holds(game, exempt, element=element),
        }
        for side in sides
        for element in acting(game, side)
        if side != game.side or element.is_played_by(game)
    ] or None


@rules.panel("band_table")
def _band_table(game: Game) -> list[tuple[str, str]]:
    declared = _declared(game)

    def worth(modifier: int, who: str | None, *notes: str) -> str:
        limited = (
            f"{signed(modifier)} ({formulas.in_words(game, who, of_unit=True)})" if who else signed(modifier)
        )
        return ", ".join(filter(None, [limited, *notes]))

    bonus = formulas.whole(game, declared["no_losses"])
    return ([("None", worth(bonus, declared["no_losses_for"]))] if bonus else []) + [
        (
            f"Over {band.percent}%" if declared["over"] else f"{band.percent}% or more",
            worth(
                band.modifier,
                band.who,
                band.label.removesuffix(f"{band.percent}% band"),
                game.filled(band.text, on_paper=True),
            ),
        )
        for band in bands(game)
    ]


@rules.on_reference
@rules.panel("band_table_on_paper")
def _band_table_on_paper(game: Game) -> list[Block]:
    columns = [Column("Lost"), Column(f"The {_declared(game)['roll']} roll", 3)]
    return [Grid("Casualties", columns, _band_table(game))]


@rules.on_paper
def _position_sheet(game: Game) -> Iterator[Block]:
    rows = "; ".join(f"{casualties.lower()}: {worth}" for casualties, worth in _band_table(game))
    yield Lines("", [f"The {_declared(game)['roll']} roll, for casualties of {rows}."])

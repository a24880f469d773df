"""Brings an arrival's units on together: on a set turn, or by a roll that is repeated until it succeeds."""

from collections.abc import Iterator
from functools import partial

from companion.engine.errors import require
from companion.engine.fields import Field, Toggle
from companion.engine.game import Game, shared_by
from companion.engine.rules import Correction, Rules
from companion.engine.scenario_data import ArrivalData
from companion.engine.words import listed, lowered

from ... import formulas
from ...dice.notation import read_throw
from ..roster import Unit
from . import entering, records
from .targets import Target, target

rules = Rules()


def attempts(game: Game, arrival: ArrivalData) -> list[tuple[list[Unit], Target]]:
    """Return the groups of units that may try to come in this turn, each with what it needs."""
    units = records.to_send_for(game, arrival)
    groups = [[each] for each in units] if arrival["each"] or not units else [units]
    return [(group, needed) for group in groups if (needed := target(game, arrival, group[0]))]


def _due(game: Game) -> list[ArrivalData]:
    return [
        each
        for each in records.in_this_step(game, "together")
        if not records.progress(game, each)["tried"] and attempts(game, each)
    ]


def _can_fail(game: Game) -> bool:
    return not all(needed.is_sure for _, needed in attempts(game, _due(game)[0]))


@rules.action(
    lambda game: f"{'Roll for' if _can_fail(game) else 'Bring on'} {lowered(_due(game)[0]['label'])}",
    fields=lambda game: entering.entry_fields(game, _due(game)[0]),
    when=[lambda game: require(_due(game), "No reinforcement is due in this step.")],
    rolls=lambda game: _can_fail(game) or entering.rolls_to_enter(_due(game)[0]),
)
def reinforce(game: Game, entry: str | None = None) -> str:
    arrival = _due(game)[0]
    trying, now = attempts(game, arrival), records.stored_progress(game, arrival)
    labels = [
        # Whoever rolls real dice reads their labels, and must not learn what is waiting.
        group[0].name if arrival["each"] and records.visible(game, group) else arrival["label"]
        for group, needed in trying
        if not needed.is_sure
    ]
    rolled = iter(read_throw(arrival["dice"]).roll_each(game.dice, labels))
    now["tried"] = True
    for group, needed in trying:
        if not needed.is_sure:
            total, rolls = next(rolled)
            now["rolled"] |= dict.fromkeys((each.id for each in group), total)
            text = f"{listed(each.name for each in group)}: {total}, needing {needed}."
            figures = (each for each in (arrival["needs"], arrival["up_to"]) if isinstance(each, str))
            readers = [formulas.who_knows(game, *figures), *(records.audience(game, e) for e in group)]
            game.log(
                text if needed.is_met(total) else f"{text} Not yet.", *rolls, audience=shared_by(readers)
            )
            if not needed.is_met(total):
                continue
        entering.send_for(game, arrival, group, entry)
    return "the roll" if labels else "the arrival"


@rules.corrections
def _corrections(game: Game) -> Iterator[Correction]:
    def fields(arrival: ArrivalData) -> list[Field]:
        return [Toggle("called", f"Has {'called' if arrival['call'] else 'rolled'} this turn", True)]

    def try_again(arrival: ArrivalData, called: bool) -> None:
        records.stored_progress(game, arrival).update({"tried": False, "faces": [], "rolled": {}})

    for each in records.declared(game.data):
        if records.progress(game, each)["tried"]:
            side = each["side"] if each["call"] else None
            yield Correction(
                f"call:{each['id']}",
                "Arrivals",
                f"{records.heading(each)}: the {f'{game.scenario.sides[side]} call' if side else 'roll'}",
                partial(fields, each),
                partial(try_again, each),
                game.scenario.seats_of(side)
                if side
                else shared_by(records.audience(game, unit) for unit in records.members(game, each)),
            )

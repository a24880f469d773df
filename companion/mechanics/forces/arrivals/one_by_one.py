"""Lets a player bring an arrival's units on one by one: so many a turn, all, or as the dice allow."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from typing import cast

from companion.engine.dice import Die
from companion.engine.errors import Refused, require
from companion.engine.fields import Choice, Field, Whole
from companion.engine.game import Game, shared_by
from companion.engine.offers import is_decided
from companion.engine.rules import Correction, Rules
from companion.engine.scenario_data import ArrivalData, ArrivalRollData
from companion.engine.words import count

from ... import formulas
from ..roster import so_many_stands
from . import entering, records

MOST_DICE = 400

rules = Rules()


def open_now(game: Game) -> list[ArrivalData]:
    return [each for each in records.in_this_step(game, "one by one") if game.holds(each["when"])]


def dice_this_turn(game: Game, arrival: ArrivalData) -> int:
    """Return how many dice an arrival's `roll` has thrown this turn, or is due to throw."""
    if not (roll := arrival["roll"]):
        return 0
    if faces := records.progress(game, arrival)["faces"]:
        return len(faces)
    if not (game.holds(arrival["when"]) and records.to_send_for(game, arrival)):
        return 0
    later_turns = max(0, game.turn - formulas.first_turn(arrival["when"]))
    number = formulas.whole(game, roll["dice"]) + roll["more_each_turn"] * later_turns
    return min(max(number, 0), MOST_DICE)


def is_to_be_rolled(game: Game, arrival: ArrivalData) -> bool:
    return records.progress(game, arrival)["allowed"] is None and bool(dice_this_turn(game, arrival))


def still_allowed(game: Game, arrival: ArrivalData) -> int:
    """Return how many more units may come in this turn."""
    now, there = records.progress(game, arrival), len(records.to_send_for(game, arrival))
    allowed = now["allowed"]
    if allowed is None and (arrival["roll"] or arrival["each_turn"] is not None):
        allowed = 0 if arrival["roll"] else formulas.whole(game, arrival["each_turn"])
    return there if allowed is None else max(0, min(there, allowed - len(now["came"])))


def lowest_success(game: Game, arrival: ArrivalData) -> int:
    return formulas.whole(game, cast(ArrivalRollData, arrival["roll"])["succeeds_from"])


def chance_of_any(game: Game, arrival: ArrivalData) -> Fraction:
    sides = cast(ArrivalRollData, arrival["roll"])["sides"]
    failures = sum(face < lowest_success(game, arrival) for face in range(1, sides + 1))
    return 1 - Fraction(failures, sides) ** dice_this_turn(game, arrival)


def audience(game: Game, arrival: ArrivalData) -> list[str] | None:
    """Return the seats that may know how many are waiting."""
    return shared_by(records.audience(game, each) for each in records.members(game, arrival))


def _to_roll(game: Game) -> list[ArrivalData]:
    return [each for each in open_now(game) if is_to_be_rolled(game, each)]


def _roll_label(game: Game) -> str:
    arrival = _to_roll(game)[0]
    return f"Roll {count(dice_this_turn(game, arrival), 'die', 'dice')} for {arrival['label'].lower()}"


@rules.action(
    _roll_label,
    when=[lambda game: require(_to_roll(game), "No roll for arrivals is due in this step.")],
    rolls=lambda game: True,
)
def roll_arrivals(game: Game) -> str:
    arrival = _to_roll(game)[0]
    die = Die(cast(ArrivalRollData, arrival["roll"])["sides"], arrival["label"].lower())
    rolls, now = (
        game.dice.roll_all([die] * dice_this_turn(game, arrival)),
        records.stored_progress(game, arrival),
    )
    now["faces"] = [roll["face"] for roll in rolls]
    now["allowed"] = sum(face >= lowest_success(game, arrival) for face in now["faces"])
    number = still_allowed(game, arrival)
    coming = so_many_stands(game, number) if number and arrival["pool"] else number or "none"
    game.log(f"{records.heading(arrival)}: {coming} may come on.", *rolls, audience=audience(game, arrival))
    return "the roll"


def _the_roll_comes_first(game: Game) -> None:
    """Refuse to move on before the roll. A player may hold a unit back, but may not skip the roll."""
    if _to_roll(game) and not is_decided(game):
        raise Refused(f"This step comes first: {_roll_label(game)}.")


rules.guard(_the_roll_comes_first, "next", "skip")


def _with_units_to_come(game: Game) -> list[ArrivalData]:
    return [each for each in open_now(game) if still_allowed(game, each)]


def _on_offer(game: Game) -> list[ArrivalData]:
    """Return the first arrival with units to come, and the others with the same ways in.

    They are offered together, so that holding one unit back does not block the rest.
    """
    arrivals = _with_units_to_come(game)
    return [each for each in arrivals if each["entries"] == arrivals[0]["entries"]]


def _fields(game: Game) -> list[Field]:
    arrivals = _on_offer(game)
    units = {unit.id: unit for each in arrivals for unit in records.to_send_for(game, each)}
    options = [records.unit_option(game, each) for each in units.values()]
    which = Choice("stand", "Which one", options[0].value, options)
    # The way in comes first, since a long list of units would push it off a phone's screen.
    return [*entering.entry_fields(game, arrivals[0]), which]


@rules.action(
    lambda game: "Bring it on" if game.turn else "Deploy it",
    fields=_fields,
    when=[lambda game: require(_with_units_to_come(game), "Nothing more may arrive in this step.")],
    rolls=lambda game: any(map(entering.rolls_to_enter, _on_offer(game))),
)
def bring_on(game: Game, stand: str, entry: str | None = None) -> str:
    arrival, unit = next(
        (each, unit)
        for each in _on_offer(game)
        for unit in records.to_send_for(game, each)
        if unit.id == stand
    )
    entering.send_for(game, arrival, [unit], entry)
    return f"arrival of {unit.name}"


@rules.corrections
def _corrections(game: Game) -> Iterator[Correction]:
    def fields(arrival: ArrivalData) -> list[Field]:
        return [Whole("more", "How many may still come this turn", still_allowed(game, arrival))]

    def overrule(arrival: ArrivalData, more: int) -> None:
        now = records.stored_progress(game, arrival)
        now["allowed"] = len(now["came"]) + more

    for each in open_now(game):
        yield Correction(
            f"arriving:{each['id']}",
            "Arrivals",
            records.heading(each),
            partial(fields, each),
            partial(overrule, each),
            audience(game, each),
        )

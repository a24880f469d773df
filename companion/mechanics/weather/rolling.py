"""The actions that roll for the wind and the weather, their corrections, and their pre-rolled record."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from companion.engine import preroll
from companion.engine.errors import require
from companion.engine.fields import Choice, Field, Option, Whole
from companion.engine.game import Game, shared_by
from companion.engine.paper import Block, Lines
from companion.engine.rules import Action, Correction, PreRoll, Reminder, Rules
from companion.engine.scenario_data import ScenarioData
from companion.engine.words import listed

from ..effects import Chain
from ..tables import lookup
from . import record
from .drifting import WIND, Change, Drifting, declarations, is_rolled_at_start

rules = Rules()


def every_state(game: Game, kind: str | None = None) -> list[Drifting]:
    """Return the drifting states. The `kind` "wind" or "weather" picks those of one key of the file."""
    return [Drifting(game, id) for id in declarations(game.data) if kind in (None, _kind(id))]


def _kind(id: str) -> str:
    return WIND if id == WIND else "weather"


def has_dice(data: ScenarioData, id: str) -> bool:
    """Return whether a drifting state changes by dice. Otherwise it follows the turn, with no tap."""
    return any(each["dice"] for each in data["tables"] if each["id"] in declarations(data)[id]["tables"])


def who_knows_the_odds(state: Drifting) -> list[str] | None:
    tables = [lookup.table(state.game, id) for id in state.declared["tables"]]
    modifiers = [lookup.who_knows_the_modifiers(state.game, each["id"]) for each in tables]
    return shared_by([state.audience, *modifiers, *(each["audience"] for each in tables)])


def _nouns(game: Game, states: list[Drifting]) -> str:
    return listed(dict.fromkeys(each.noun if game.sees(each.audience) else "the weather" for each in states))


def _apply(state: Drifting, change: Change, told: str) -> None:
    state.store(change.after)
    state.game.log(told, *change.rolls, audience=state.audience)
    for reading in change.readings:
        Chain(state.game).apply(reading.row["then"], state.audience)


def _to_start(kind: str, game: Game) -> list[Drifting]:
    here = [each for each in every_state(game, kind) if each.declared["start_step"] == game.step.id]
    require(here, f"The first {kind} is rolled in its own step of set-up.")
    require(not all(each.is_known for each in here), f"The first {kind} has been rolled.")
    return [each for each in here if not each.is_known]


def _roll_start(kind: str, game: Game) -> str:
    for each in _to_start(kind, game):
        change = each.roll_start(preroll.dice(game, each.dice_name(0)))
        _apply(each, change, f"{each.noun.capitalize()} is {each.in_words(change.after)}.")
    return f"the {kind}"


def _to_change(kind: str, game: Game) -> list[Drifting]:
    rolled = [each for each in every_state(game, kind) if has_dice(game.data, each.id)]
    here = [each for each in rolled if each.declared["step"] == game.step.id]
    require(here, f"The {kind} is adjusted in its own phase.")
    require(kind not in game.state["done"], f"The {kind} has been adjusted this turn.")
    # A roll in the last turn is not asked for, but a referee who plays on may make it.
    due = [each for each in here if each.changes_in(game.turn)]
    due = due or [each for each in here if game.turn == game.last_turn and each.declared["for_next_turn"]]
    require(due, f"The {kind} does not change in this turn.")
    return due


def _change(state: Drifting, change: Change) -> None:
    verb = "stays" if change.after == state.now else "is now"
    working = "".join(f"{each.working}. " for each in change.readings)
    told = f"{state.noun.capitalize()} {verb} {state.in_words(change.after)}."
    if (readers := who_knows_the_odds(state)) != shared_by([state.audience]) and working:
        state.game.log(working.strip(), audience=readers)
        working = ""
    _apply(state, change, working + told)


def _roll_change(kind: str, game: Game) -> str:
    for each in _to_change(kind, game):
        _change(each, each.roll_change(preroll.dice(game, each.dice_name(game.turn))))
    game.state["done"].append(kind)
    return f"the {kind} roll"


def _action(name: str, run: Callable[[Game], str], states: Callable[[Game], list[Drifting]]) -> Action:
    def check(game: Game) -> None:
        states(game)

    return Action(
        name,
        run,
        lambda game: f"{'Reveal' if preroll.is_fixed(game) else 'Roll'} {_nouns(game, states(game))}",
        when=[check],
        rolls=lambda game: not preroll.is_fixed(game),
        due=lambda game: not game.turn or any(each.changes_in(game.turn) for each in states(game)),
    )


def _has_begun(kind: str, game: Game) -> bool:
    return any(each.is_stored for each in every_state(game, kind))


def rules_of(data: ScenarioData, kind: str) -> Rules:
    """Return the state and the actions for a scenario's wind, or for all of its weather."""
    made, ids = Rules(), [id for id in declarations(data) if _kind(id) == kind]
    if kind == WIND:
        made.keeps(WIND, list[int] | None, None)
    else:
        made.keeps("weather", dict[str, int], {})
    for name, run, states in (
        (f"roll_{kind}", _roll_start, _to_start),
        (f"adjust_{kind}", _roll_change, _to_change),
    ):
        made.actions[name] = _action(name, partial(run, kind), partial(states, kind))
    if any(has_dice(data, id) or is_rolled_at_start(declarations(data)[id]) for id in ids):
        made.pre_rolls.append(PreRoll(f"the {kind}", partial(_has_begun, kind), partial(record.sheet, kind)))
    return made


@rules.on_step
def _follow_the_turn(game: Game) -> None:
    for each in every_state(game):
        is_due = each.declared["step"] == game.step.id and each.changes_in(game.turn)
        if is_due and not has_dice(game.data, each.id) and (after := next(iter(each.chances()))) != each.now:
            _change(each, Change(after, [], []))


@rules.reminders
def _last_turn(game: Game) -> Iterator[Reminder]:
    if game.turn == game.last_turn:
        here = [each for each in every_state(game) if each.declared["step"] == game.step.id]
        if idle := [each for each in here if each.declared["for_next_turn"] and has_dice(game.data, each.id)]:
            yield Reminder("No roll", f"This is the last turn, so {_nouns(game, idle)} needs no adjusting.")


@rules.on_paper
def _position_sheet(game: Game) -> Iterator[Block]:
    known = [each for each in every_state(game) if each.is_known and game.sees(each.audience)]
    if known:
        yield Lines(
            "", [" ".join(f"{each.noun.capitalize()} is {each.in_words(each.now)}." for each in known)]
        )


def _number_or_name(name: str, label: str, now: int, names: dict[int, str]) -> Field:
    """Return a field for a number, which offers the numbers by their names if they have any."""
    if all(str(number) == each for number, each in names.items()):
        return Whole(name, label, now, min(names), max(names))
    return Choice(name, label, names[now], [Option(each, each) for each in names.values()])


@rules.corrections
def _corrections(game: Game) -> Iterator[Correction]:
    def fields(state: Drifting) -> list[Field]:
        declared, (direction, strength) = state.declared, state.now
        levels = declared["levels"] or map(str, range(declared["least"], declared["most"] + 1))
        names = dict(enumerate(levels, declared["least"]))
        if not state.wind:
            return [_number_or_name("level", state.label, strength, names)]
        label, points = f"Blows {state.wind['named']}", dict(enumerate(state.rose.names, 1))
        return [
            _number_or_name("direction", label, state.as_named(direction), points),
            _number_or_name("strength", "Strength", strength, names),
        ]

    def overrule(state: Drifting, direction: Any = None, strength: Any = None, level: Any = None) -> None:
        after = state.changed(state.now, {"to": strength if state.wind else level})
        state.store(after._replace(direction=state.as_named(state.rose.find(direction) or 1)))

    for each in every_state(game):
        id = WIND if each.wind else f"weather:{each.id}"
        shown = each.noun.capitalize()
        yield Correction(id, "The game", shown, partial(fields, each), partial(overrule, each), each.audience)


@rules.invariants
def _weather_is_on_its_scales(game: Game) -> bool:
    if game.data["wind"] and game.state[WIND] is not None and len(game.state[WIND]) != 2:
        return False
    return all(
        1 <= each.now.direction <= each.rose.size
        and each.declared["least"] <= each.now.strength <= each.declared["most"]
        for each in every_state(game)
    )

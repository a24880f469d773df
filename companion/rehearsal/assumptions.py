"""Stands in for what the players decide, and says in sentences what was assumed."""

from collections.abc import Iterator, Sequence
from typing import Any

from companion.engine.fields import declared
from companion.engine.game import Game
from companion.engine.scenario import Position
from companion.engine.scenario_data import AnyValueData, ConditionData, ScenarioData
from companion.engine.words import listed, lowered
from companion.mechanics import formulas, values
from companion.mechanics.forces import arrivals, drops

from .playing import last_turn

MOST_NUMBERS_TRIED = 100
_NAMES_A_TABLE = ("table", "roll", "start_table", "entry_table")
_FREE_KEYS = ("gives", "values", "meanings", "numbers")  # The keys under these are the author's own words.


def assume(game: Game) -> list[str]:
    """Put what a rehearsal assumes into a new game's state, and return a sentence for each assumption."""
    own = [each for hook in game.scenario.rules.assumptions if (each := hook(game))]
    met = [
        f"From the start, so that {lowered(label)} can come: {answer}."
        for label, step, condition in _needs(game)
        for answer in _meet(game, step, condition)
    ]
    return [*_always(game), *own, *met, *_left_alone(game)]


def _always(game: Game) -> Iterator[str]:
    yield "Nobody fights, so no shot, melee or morale check costs anything or sets anything off."
    yield "The referee taps only the big button, so every choice is its default."
    manners = {arrivals.manner(each) for each in arrivals.declared(game.data)}
    if "call" in manners:
        yield "A side calls for reinforcements whenever it may, and asks for the first on its list."
    if "one by one" in manners:
        yield "No unit is held back once it may come on."
    if any(each["grounds"] for each in game.data["drops"]):
        yield "Nobody is lost to the ground that they land on, since the app has no map."
    if game.data["rules"]:
        yield "Only the drops and arrivals that its file lists are counted, and none that its Python adds."
    if game.scenario.turns > last_turn(game.scenario):
        yield f"Play stops after turn {last_turn(game.scenario)}, since the scenario sets no earlier end."


def _needs(game: Game) -> Iterator[tuple[str, str, ConditionData | None]]:
    """Yield each condition on an arrival or a drop, after the label and the step of what waits for it."""
    for arrival in arrivals.declared(game.data):
        for condition in (arrival["when"], *(each["when"] for each in arrival["requires"])):
            yield arrival["label"], arrival["step"], condition
    for drop in drops.declared(game.data):
        yield drop["label"], drop["step"] or "", drop["when"]


def _ever_holds(game: Game, step: str, condition: ConditionData | None) -> bool:
    turns = (turn for turn in range(last_turn(game.scenario) + 1) if game.scenario.has(turn, step))
    return any(game.holds(condition, Position(turn, game.scenario.steps[step])) for turn in turns)


def _set_by_hand(game: Game, *conditions: ConditionData | None) -> list[AnyValueData]:
    """Return the flags and counters in these conditions that only the table can change."""
    named = set(formulas.names_in(*conditions)) - _changed_by_chance(game.data)
    return [
        each
        for each in values.tracked(game)
        if each["id"] in named and each["asked"] and not values.counts_by_itself(each)
    ]


def _changed_by_chance(data: ScenarioData) -> set[str]:
    """Return the flags and counters that an effect can change without anyone choosing to roll or draw."""
    to_reach: dict[tuple[str, str], object] = {("table", each["id"]): each for each in data["tables"]}
    to_reach |= {("cup", each["id"]): each for each in data["cups"]}
    parts: list[Any] = [data["events"], data["drops"], data["wind"], data["weather"], arrivals.declared(data)]
    parts += [each for each in data["cups"] if each["steps"]]
    changed = set()
    while parts:
        part = parts.pop()
        if isinstance(part, list):
            parts += part
        elif isinstance(part, dict):
            parts += [each for key, each in part.items() if key not in _FREE_KEYS]
            if "joins" in part:  # Only an effect has this key.
                changed |= {part["flag"], part["counter"]}
            tables = [*part.get("tables", ()), *map(part.get, _NAMES_A_TABLE)]
            parts += [to_reach.pop(("table", id), None) for id in tables if isinstance(id, str)]
            parts.append(to_reach.pop(("cup", str(part.get("draw"))), None))
    return changed


def _other_answers(value: AnyValueData) -> Sequence[Any]:
    """Return what else a flag or a counter can be set to, with the numbers nearest its default first."""
    if value["kind"] == "whole":
        default = value["default"]
        near = range(default - MOST_NUMBERS_TRIED, default + MOST_NUMBERS_TRIED)
        return sorted(
            (n for n in near if value["least"] <= n <= value["most"]), key=lambda n: abs(n - default)
        )
    return [not value["default"]] if value["kind"] == "toggle" else value["choices"]


def _meet(game: Game, step: str, condition: ConditionData | None) -> list[str]:
    """Answer what the referee would be asked, so that a condition can hold. Return the answers in words.

    It tries each answer alone, and then all the ticks together. What could end the game is never answered.
    """
    deciding = _set_by_hand(game, *(each["when"] for each in game.data["endings"] if each["sudden"]))
    asked = [each for each in _set_by_hand(game, condition) if each not in deciding]
    if not asked or _ever_holds(game, step, condition):
        return []
    trials = [[(each, answer)] for each in asked for answer in _other_answers(each)]
    trials.append([(each, True) for each in asked if each["kind"] == "toggle"])
    for trial in trials:
        answered = game.state["values"] | {each["id"]: answer for each, answer in trial}
        if _ever_holds(Game(game.scenario, game.state | {"values": answered}), step, condition):
            game.state["values"] = answered
            return [_in_words(*each) for each in trial]
    return []


def _in_words(value: AnyValueData, answer: Any) -> str:
    return f"“{value['label'].rstrip('?')}” is {declared(value, answer).show(answer)}"


def _left_alone(game: Game) -> Iterator[str]:
    """Yield a sentence on the flags and counters that something waits for, and that are never answered."""
    conditions = [condition for *_, condition in _needs(game)]
    conditions += [each["when"] for each in game.data["events"]]
    conditions += [each["when"] for each in game.data["endings"] if each["sudden"]]
    unchanged = [e for e in _set_by_hand(game, *conditions) if game.value(e["id"]) == e["default"]]
    if unchanged:
        answers = listed(_in_words(each, each["default"]) for each in unchanged)
        yield f"What only the table can tell stays as it starts: {answers}."

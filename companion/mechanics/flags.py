"""The flags and counters that the referee sets with a tap, and the panel of options."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from companion.engine.errors import require
from companion.engine.fields import Choice, Field, Option, Toggle, Whole, declared
from companion.engine.game import Game
from companion.engine.paper import Block, Lines
from companion.engine.rules import ANY_SIDE, Rules
from companion.engine.scenario import Position
from companion.engine.scenario_data import CounterData, FlagData, OptionData, ScenarioData

from .values import counts_by_itself, current_audience, tracked

rules = Rules()
rules.let_without_referee(ANY_SIDE, "set_flag", "choose", "adjust")


def _asked(game: Game, kind: str | None = None) -> dict[str, FlagData | CounterData]:
    """Return the flags and counters that this seat is asked about now, by id. `kind` narrows them."""
    return {
        each["id"]: each
        for each in tracked(game)
        if each["asked"]
        and kind in (None, each["kind"])
        and game.holds(each["when"])
        and game.sees(current_audience(game, each))
    }


def _pick(game: Game, name: str, kind: str, **details: Any) -> Choice:
    return Choice(
        name,
        "What",
        options=[
            Option(id, each["label"]) for id, each in _asked(game, kind).items() if not counts_by_itself(each)
        ],
        **details,
    )


def _set(game: Game, id: str, value: Any) -> str:
    declaration = _asked(game)[id]
    field = declared(declaration, None)
    require(game.value(id) != value, "That is the answer already.")
    game.state["values"][id] = field.read(value)
    game.log(f"{field.label.rstrip('?')}: {field.show(value)}.", audience=declaration["audience"])
    return "the answer"


@rules.action("Tick", fields=lambda game: [_pick(game, "flag", "toggle"), Toggle("done", "It is so", True)])
def set_flag(game: Game, flag: str, done: bool) -> str:
    return _set(game, flag, done)


def _choice_fields(game: Game) -> list[Field]:
    def choices(id: str) -> list[Field]:
        declaration = next(each for each in game.data["flags"] if each["id"] == id)
        return [
            Choice(
                "choice",
                declaration["label"],
                options=[Option(each, each) for each in declaration["choices"]],
            )
        ]

    return [_pick(game, "flag", "choice", then=choices)]


@rules.action("Choose", fields=_choice_fields)
def choose(game: Game, flag: str, choice: str) -> str:
    return _set(game, flag, choice)


@rules.action(
    "Adjust",
    fields=lambda game: [_pick(game, "counter", "whole"), Whole("number", "How many more", 1, -99, 99)],
)
def adjust(game: Game, counter: str, number: int) -> str:
    return _set(game, counter, game.value(counter) + number)


class ShownValue(NamedTuple):
    field: Field
    fixed: bool  # A fixed value is shown, but a tap does not change it.


@rules.panel("flags")
def _flags(game: Game, group: str | None = None) -> list[ShownValue] | None:
    return [
        ShownValue(declared(each, game.value(each["id"])), not each["asked"] or counts_by_itself(each))
        for each in tracked(game)
        if (game.step.id in each["steps"] if each["steps"] else each["asked"])
        and group in (None, each["group"])
        and game.holds(each["when"])
        and game.sees(current_audience(game, each))
    ] or None


@rules.stops
def _something_is_asked_there(game: Game, position: Position) -> bool:
    return any(
        each["asked"] and position.step.id in each["steps"] and game.holds(each["when"], position)
        for each in tracked(game)
    )


def asked_options(data: ScenarioData) -> list[OptionData]:
    """Return the options for the options panel. It leaves out those set at the start or beside a ruling."""
    ruled = {id for ruling in data["rulings"] for id in ruling["options"]}
    return [
        each for each in data["options"] if each["asked"] and not each["at_start"] and each["id"] not in ruled
    ]


@rules.panel("options")
def _options(game: Game) -> list[Field] | None:
    return [declared(each, game.value(each["id"])) for each in asked_options(game.data)] or None


@rules.on_paper
def _on_paper(game: Game) -> Iterator[Block]:
    if fields := [declared(each, game.value(id)) for id, each in _asked(game).items()]:
        yield Lines(
            "", [" ".join(f"{each.label.rstrip('?')}: {each.show(each.default)}." for each in fields)]
        )

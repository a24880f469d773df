"""Something that happens once in its step, in every turn that its condition holds: often a table roll."""

from typing import Any, TypedDict

from companion.engine.dice import Roll
from companion.engine.errors import require
from companion.engine.game import Game
from companion.engine.rules import Rules
from companion.engine.words import listed

from . import effects, tables


class Happened(TypedDict):
    event: str
    turn: int
    roll: int | None
    text: str


rules = Rules()
rules.keeps("happened", list[Happened], [])


def happened(game: Game, event: str) -> list[Happened]:
    return [each for each in game.state["happened"] if each["event"] == event]


def _due(game: Game) -> list[dict[str, Any]]:
    return [
        event
        for event in game.data["events"]
        if event["step"] == game.step.id
        and game.holds(event["when"])
        and not any(each["turn"] == game.turn for each in happened(game, event["id"]))
    ]


def _one_is_due(game: Game) -> None:
    require(_due(game), "Nothing is due to happen in this step.")


@rules.action(
    lambda game: _due(game)[0]["label"], when=[_one_is_due], rolls=lambda game: bool(_due(game)[0]["table"])
)
def resolve_event(game: Game) -> str:
    event = _due(game)[0]
    title: str = event["label"]
    added, outcome, total = effects.apply(game, event["then"]), "", None
    rolls: list[Roll] = []
    if table := event["table"]:
        title = tables.table(game, table)["title"]
        rolls, total, row, result, _ = tables.read(
            game, table, game.dice, title.lower(), added=tables.modifiers(game, table)
        )
        added += effects.apply(game, row["then"])
        outcome = f": {result[:1].lower()}{result[1:]}"
    text = f"{listed(stand['name'] for stand in added) or title}{outcome}."
    game.state["happened"].append(Happened(event=event["id"], turn=game.turn, roll=total, text=text))
    game.log(text, *rolls)
    return "the roll" if rolls else title.lower()


@rules.panel("events")
def _panel(game: Game) -> dict[str, Any] | None:
    here = {event["id"] for event in game.data["events"] if event["step"] == game.step.id}
    past = [each for each in game.state["happened"] if each["turn"] == game.turn and each["event"] in here]
    ahead = [
        (tables.table(game, each["table"])["dice"], tables.printed(game, each["table"]))
        for each in _due(game)
        if each["table"]
    ]
    return {"past": past, "tables": ahead[:1]} if past or ahead else None

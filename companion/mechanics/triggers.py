"""Something that happens once in its step, in every turn that its condition holds: often a table roll."""

from typing import Any, TypedDict

from companion.engine import odds
from companion.engine.errors import require
from companion.engine.game import Game
from companion.engine.rules import Rules
from companion.engine.scenario_data import EventData
from companion.engine.words import sentence

from . import step_results, values
from .effects import Chain, rolls_or_draws
from .tables import lookup
from .values import first_turn


class Happened(TypedDict):
    event: str
    turn: int
    roll: int | None


rules = Rules()
rules.keeps("happened", list[Happened], [])


def happened(game: Game, event: str) -> list[Happened]:
    return [each for each in game.state["happened"] if each["event"] == event]


def _is_due(game: Game, event: EventData) -> bool:
    if event["step"] != game.step.id or not game.holds(event["when"]):
        return False
    first = max(first_turn(event["when"]), 1)
    its_turn = not game.turn or (game.turn - first) % event["every"] == 0
    return its_turn and not any(
        event["once"] or each["turn"] == game.turn for each in happened(game, event["id"])
    )


def _due(game: Game) -> list[EventData]:
    return [event for event in game.data["events"] if _is_due(game, event)]


def _happen(game: Game, event: EventData) -> None:
    chain, audience = Chain(game), event["audience"]
    if event["text"] or not event["table"]:
        game.log(sentence(": ".join(filter(None, [event["label"], event["text"]]))), audience=audience)
    chain.apply(event["then"], audience)
    reading = chain.roll(event["table"], event["column"], audience=audience) if event["table"] else None
    roll = reading.total if reading else None
    game.state["happened"].append(Happened(event=event["id"], turn=game.turn, roll=roll))


@rules.on_step
def _let_the_automatic_ones_happen(game: Game) -> None:
    since = len(game.entries)
    for event in game.data["events"]:
        if event["automatic"] and _is_due(game, event):
            _happen(game, event)
    step_results.keep(game, since)


def _label(game: Game) -> str:
    event = _due(game)[0]
    return str(event["label"]) if game.sees(event["audience"]) else "Something hidden happens"


def _rolls(game: Game) -> bool:
    return bool(_due(game)[0]["table"]) or rolls_or_draws(_due(game)[0]["then"])


@rules.action(
    _label, when=[lambda game: require(_due(game), "Nothing is due to happen in this step.")], rolls=_rolls
)
def resolve_event(game: Game) -> str:
    event = _due(game)[0]
    _happen(game, event)
    step_results.keep(game)
    return "the roll" if event["table"] else f"“{event['label']}”"


@rules.panel("events")
def _ahead(game: Game) -> dict[str, Any] | None:
    """The table that is about to be rolled on."""
    event = next(iter(_due(game)), None)
    if (
        not event
        or not event["table"]
        or not (game.sees(event["audience"]) and values.knows(game, event["when"]))
    ):
        return None
    table = lookup.table(game, event["table"])
    if not game.sees(table["audience"]):
        return None
    is_open = game.sees(lookup.who_knows_the_modifiers(game, table["id"]))
    added = lookup.modifiers(game, table["id"])
    chances = lookup.chances(game, table["id"], event["column"], added) if is_open else None
    column = 1 + table["columns"].index(event["column"]) if event["column"] else 1
    rows = [(row[0], row[column]) for row in lookup.printed(game, table["id"])]
    return {
        "heading": [table["dice"], table["title"]],
        "modifiers": added.terms if is_open else [],
        # Rows that say the same share one chance, which stands at the first.
        "rows": [
            (rolls, result, odds.percent(chances.pop(result)) if chances and result in chances else "")
            for rolls, result in rows
        ],
    }

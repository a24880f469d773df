"""Resolves the events that happen to the game as a whole, with a tap or as their step begins."""

from typing import Any, TypedDict

from companion.engine import odds
from companion.engine.errors import require
from companion.engine.game import Game
from companion.engine.rules import Rules
from companion.engine.scenario_data import EventData
from companion.engine.words import sentence

from .. import formulas, step_results, values
from ..effects import Chain, rolls_or_draws
from ..tables import lookup
from . import schedule


class Happened(TypedDict):
    event: str
    turn: int
    roll: int | None


rules = Rules()
rules.keeps("happened", list[Happened], [])


def happened(game: Game, event: str) -> list[Happened]:
    """Return a record of each time that an event has happened."""
    return [each for each in game.state["happened"] if each["event"] == event]


def _is_due(game: Game, event: EventData) -> bool:
    return schedule.falls_at(game, event, game.position) and not any(
        event["once"] or each["turn"] == game.turn for each in happened(game, event["id"])
    )


def _due(game: Game) -> list[EventData]:
    return [event for event in schedule.for_the_game(game.data) if _is_due(game, event)]


def _resolve(game: Game, event: EventData) -> None:
    chain, audience = Chain(game), event["audience"]
    if event["text"] or not event["table"]:
        text = sentence(": ".join(filter(None, [event["label"], event["text"]])))
        # Without a tap nobody could type real dice, so an automatic event leaves its text's dice as words.
        formulas.log_text(game, text, None if event["automatic"] else event["label"], audience=audience)
    chain.apply(event["then"], audience)
    reading = chain.roll(event["table"], event["column"], audience=audience) if event["table"] else None
    roll = reading.total if reading else None
    game.state["happened"].append(Happened(event=event["id"], turn=game.turn, roll=roll))


@rules.on_step
def _resolve_automatic_events(game: Game) -> None:
    since = len(game.entries)
    for event in schedule.for_the_game(game.data):
        if event["automatic"] and _is_due(game, event):
            _resolve(game, event)
    step_results.keep(game, since)


def _label(game: Game) -> str:
    event = _due(game)[0]
    return event["label"] if game.sees(event["audience"]) else "Something hidden happens"


def _rolls(game: Game) -> bool:
    event = _due(game)[0]
    return bool(event["table"]) or rolls_or_draws(event["then"]) or formulas.text_has_dice(event["text"])


@rules.action(
    _label, when=[lambda game: require(_due(game), "Nothing is due to happen in this step.")], rolls=_rolls
)
def resolve_event(game: Game) -> str:
    event = _due(game)[0]
    _resolve(game, event)
    step_results.keep(game)
    return "the roll" if event["table"] else f"“{event['label']}”"


@rules.panel("events")
def _next_table(game: Game) -> dict[str, Any] | None:
    """Return the table that the next event will roll on, with its odds, if this seat may see it."""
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
    sees_modifiers = game.sees(lookup.who_knows_the_modifiers(game, table["id"]))
    added = lookup.modifiers(game, table["id"])
    chances = lookup.chances(game, table["id"], event["column"], added) if sees_modifiers else None
    column = 1 + table["columns"].index(event["column"]) if event["column"] else 1
    rows = [(row[0], row[column]) for row in lookup.printed(game, table["id"])]
    return {
        "heading": [table["dice"], table["title"]],
        "modifiers": added.terms if sees_modifiers else [],
        # Rows with the same result share one chance, which is shown on the first of them.
        "rows": [
            (rolls, result, odds.percent(chances.pop(result)) if chances and result in chances else "")
            for rolls, result in rows
        ],
    }

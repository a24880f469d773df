"""Contact, which is the first shot or melee, and the German reinforcements that follow it."""

from collections.abc import Iterator
from typing import Any

from companion.engine.errors import require
from companion.engine.fields import Field, Whole
from companion.engine.game import Game
from companion.engine.paper import Block, Lines
from companion.engine.rules import Correction, Reminder, Rules
from companion.engine.sequence import in_play
from companion.mechanics import tables, triggers
from companion.mechanics.forces.roster import MOST_STANDS, Roster

FIGHTING = "fighting"  # A rulebook may add this flag, and tick it with a shot or a melee.

rules = Rules()
rules.turning_points += ["contact"]
rules.keeps("contact", int | None, None)  # the turn in which contact was made


def first_arrival(game: Game) -> int | None:
    """Return the turn in which the first reinforcement arrives, or None before contact."""
    turn: int | None = game.state["contact"]
    if not turn or game.value("arrive_at_once"):
        return turn
    return turn + 1


def _reinforcement_is_due(game: Game) -> bool:
    first = first_arrival(game)
    return first is not None and game.turn >= first


def _roster_is_full(game: Game) -> bool:
    return len(Roster.stands_of(game)) >= MOST_STANDS


@rules.on_step
def _update_alarm(game: Game) -> None:
    """Set the flags on which the arrival event and a rulebook's charts depend."""
    game.state["values"]["alarm"] = _reinforcement_is_due(game) and not _roster_is_full(game)
    if FIGHTING in game.state["values"]:
        game.state["values"][FIGHTING] = game.state["contact"] is not None


@rules.reminders
def _remind_roster_is_full(game: Game) -> Iterator[Reminder]:
    if _reinforcement_is_due(game) and _roster_is_full(game) and game.step is not game.scenario.verdict:
        yield Reminder(
            "No more reinforcements",
            f"The roster is full, at {MOST_STANDS} units. To make room, remove some under Forces.",
        )


def make_contact(game: Game) -> None:
    if game.state["contact"] is None:
        game.state["contact"] = game.turn
        _update_alarm(game)
        game.log(f"Contact. Reinforcements arrive from turn {first_arrival(game)}.")


@rules.after_action
def _make_contact_by_a_roll(game: Game) -> None:
    if game.turn and game.state["values"].get(FIGHTING):
        make_contact(game)


@rules.assumptions
def _contact_at_once(game: Game) -> str:
    game.state["contact"] = 1
    return "Contact is made in turn 1, which is the worst case for the commandos."


def _require_no_contact(game: Game) -> None:
    require(game.state["contact"] is None, "Contact has been made already.")


@rules.action("A shot or a melee: contact", when=[in_play, _require_no_contact])
def contact(game: Game) -> str:
    make_contact(game)
    return "the contact"


@rules.reminders
def _remind_of_contact(game: Game) -> Iterator[Reminder]:
    quiet = game.state["contact"] is None and game.step is not game.scenario.verdict
    if quiet and any(unit["lost"] for unit in Roster.stands_of(game)):
        yield Reminder("Was that contact?", "A unit is destroyed. If a shot or a melee did it, tap contact.")


@rules.fact("arrivals")
def _arrivals_fact(game: Game) -> list[dict[str, Any]]:
    return [
        {
            "turn": each["turn"],
            "roll": each["roll"],
            "entry": tables.look_up(game, "arrival", each["roll"] or 1)["gives"].get("entry"),
        }
        for each in triggers.happened(game, "arrival")
    ]


@rules.panel("contact")
def _contact_panel(game: Game) -> dict[str, Any]:
    return {"turn": game.state["contact"], "first_arrival": first_arrival(game)}


@rules.on_paper
def _position_sheet(game: Game) -> Iterator[Block]:
    first = first_arrival(game)
    yield Lines(
        "", [f"A German unit arrives in every turn from turn {first}." if first else "No contact yet."]
    )


@rules.corrections
def _corrections(game: Game) -> Iterator[Correction]:
    def fields() -> list[Field]:
        return [Whole("turn", "Made in turn (0 is not yet)", game.state["contact"] or 0, 0, game.last_turn)]

    def overrule(turn: int) -> None:
        game.state["contact"] = turn or None
        _update_alarm(game)

    yield Correction("contact", "The game", "Contact", fields, overrule)

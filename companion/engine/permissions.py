"""Which actions are a player's. The referee may do anything, and the table nothing.

With a referee, a player has only what `Rules.let` gives: their side's bookkeeping. With none, a player
also has what `Rules.let_without_referee` gives and the tasks of their own steps. Anything else they can
ask the opponent to agree to.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypedDict

from .errors import NotYourSeat, require
from .fields import Choice, Field, Several, Toggle
from .game import Game
from .rules import ANY_SIDE, NOBODY, OWN_UNITS, WHOSE_STEP, Rules
from .scenario import REFEREE, TABLE, Scenario
from .state import State

# Besides a seat, what whoever starts a game can be.
ONE_PHONE = "one phone"


class Table(TypedDict):
    referee: bool
    players_act: bool
    one_phone: bool  # both sides share it, so it may hold every secret


rules = Rules()
rules.keeps("table", Table, {"referee": True, "players_act": True, "one_phone": False})
rules.let_without_referee(NOBODY, "allow_players")


@rules.action(
    "Save",
    fields=lambda game: [
        Toggle("allowed", "Players may do their own bookkeeping", not game.state["table"]["players_act"])
    ],
)
def allow_players(game: Game, allowed: bool) -> str:
    game.state["table"]["players_act"] = allowed
    game.log("Players may do their own bookkeeping." if allowed else "Only the referee keeps the books.")
    return "the players' leave"


@rules.panel("players_act")
def _players_act(game: Game) -> bool:
    return bool(game.state["table"]["players_act"])


def open_table(game: Game, starter: str) -> None:
    """Whoever starts the game is its referee, or else there is none."""
    sides = {id: seat.side for id, seat in game.scenario.seats.items() if seat.side}
    # In a step of a side with no seat, nobody would have the big button.
    all_seated = {step.side for step in game.scenario.steps.values()} <= {None, *sides.values()}
    playable = all_seated and len({*sides.values()}) > 1 and starter in (*sides, ONE_PHONE)
    require(
        starter == REFEREE or playable, f"{game.scenario.title} cannot be played that way without a referee."
    )
    game.state["table"] |= {"referee": starter == REFEREE, "one_phone": starter == ONE_PHONE}


def seats_in(scenario: Scenario, state: State) -> list[str]:
    return [seat for seat in scenario.seats if seat != REFEREE or state["table"]["referee"]]


def seats_that_see_everything(scenario: Scenario, state: State) -> list[str]:
    """The seats that between them see everything: what someone holds who has the whole game."""
    return (
        [REFEREE] if state["table"]["referee"] else [id for id, seat in scenario.seats.items() if seat.side]
    )


def referee_only(seat: str) -> None:
    if seat != REFEREE:
        raise NotYourSeat("Only the referee can do that.")


def _whose(game: Game, name: str) -> str | None:
    """A side, one of the constants of `rules`, or None where nobody has it as of right."""
    rules = game.scenario.rules
    whose = rules.permits.get(name)
    if not game.has_referee:
        whose = (
            rules.permits_without_referee.get(name)
            or whose
            or (WHOSE_STEP if name in game.step.tasks else None)
        )
    whose = whose(game) if callable(whose) else whose
    return (game.step.side or ANY_SIDE) if whose == WHOSE_STEP else whose


def needs_agreement(game: Game, name: str) -> bool:
    if game.side is None or game.has_referee:
        return False
    action = game.scenario.rules.actions.get(name)
    return action is not None and not action.any_seat and _whose(game, name) is None


def check(game: Game, name: str) -> None:
    """Raises NotYourSeat. It comes before any rule, since a rule's reason could give a secret away."""
    if game.seat == REFEREE or (game.seat != TABLE and game.scenario.rules.actions[name].any_seat):
        return
    whose = _whose(game, name)
    if game.side is None or whose == NOBODY or (whose is None and game.has_referee):
        referee_only(game.seat)
    if game.has_referee and not game.state["table"]["players_act"]:
        raise NotYourSeat("The referee keeps the books in this game.")
    if whose not in (None, ANY_SIDE, OWN_UNITS, game.side):
        raise NotYourSeat(f"That is for the {game.scenario.sides.get(whose or '', 'other')} side to do.")


def fields_of(game: Game, name: str) -> Sequence[Field]:
    """The action's fields, without the choices that are not this seat's to make or to know."""
    fields = game.scenario.rules.actions[name].fields(game)
    if game.side is None or (whose := _whose(game, name)) not in (OWN_UNITS, None):
        return fields
    things = {id: thing for hook in game.scenario.rules.owners for id, thing in hook(game).items()}
    withheld = {
        id for id, (side, seen) in things.items() if not seen or (whose == OWN_UNITS and side != game.side)
    }
    return _without(fields, withheld)


def _without(fields: Sequence[Field], withheld: set[str]) -> list[Field]:
    def narrowed(then: Callable[[str], Sequence[Field]]) -> Callable[[str], Sequence[Field]]:
        return lambda chosen: _without(then(chosen), withheld)

    def narrow(field: Field) -> Field:
        if not isinstance(field, Choice | Several):
            return field
        field = replace(
            field, options=[each for each in field.options if each.value not in withheld], narrowed=True
        )
        if isinstance(field, Choice):
            field.then = field.then and narrowed(field.then)
            field.default = None if field.default in withheld else field.default
        return field

    return [narrow(field) for field in fields]

"""Decides which seat may take which action. The referee may take any, and the table's shared screen none.

In a game with a referee, a player may do only their side's bookkeeping, as granted by `Rules.let`. In a game
with none, a player may also do what `Rules.let_without_referee` grants, and the tasks of their own steps. An
action that belongs to no side then needs the opponent's agreement.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Literal, TypedDict

from .errors import NotYourSeat, require
from .fields import Choice, Field, Option, Several, Toggle, changes
from .game import Game, commanders_in
from .rules import ANY_SIDE, EVERY_PLAYER, NOBODY, OWN_UNITS, SIDES_UNITS, WHOSE_STEP, Rules
from .scenario import REFEREE, TABLE, Scenario
from .state import State

# A game is started either by a seat or by this, which means that both sides share one phone.
ONE_PHONE = "one phone"


class Seating(TypedDict):
    """How a game is run. The state keeps it under "table"."""

    referee: bool
    players_act: bool
    one_phone: bool  # Both sides share one phone, so that phone may hold every secret.


class PlayerRolls(TypedDict):
    """Which players may roll on tables for their own units in a game with a referee, and with what dice."""

    who: Literal["referee", "commanders", "players"]
    real_dice: bool


_WHO_ROLLS = [
    Option("referee", "Only the referee"),
    Option("commanders", "Commanders"),
    Option("players", "Every player"),
]

rules = Rules()
rules.keeps("player_rolls", PlayerRolls, {"who": "commanders", "real_dice": True})
rules.keeps("table", Seating, {"referee": True, "players_act": True, "one_phone": False})
rules.let_without_referee(NOBODY, "allow_players", "allow_rolls")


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


def _units_roll(game: Game) -> None:
    require(any(each["actor"] for each in game.data["tables"]), "No table here is rolled for a unit.")


def _roll_settings(game: Game) -> list[Field]:
    now = game.state["player_rolls"]
    return [
        Choice("who", "Who may roll for their own units", now["who"], _WHO_ROLLS),
        Toggle("real_dice", "Players may type in real dice", now["real_dice"]),
    ]


@rules.action("Save", fields=_roll_settings, when=[_units_roll])
def allow_rolls(game: Game, **settings: object) -> str:
    changed = changes(_roll_settings(game), settings)
    require(changed, "Nothing was changed.")
    game.state["player_rolls"] = settings
    game.log(f"{'. '.join(changed)}.")
    return "who may roll"


def who_rolls_for_units(game: Game) -> str:
    """Return ANY_SIDE if the referee lets this seat roll for its units, and otherwise NOBODY."""
    who, hooks = game.state["player_rolls"]["who"], game.scenario.rules.seats_with_units
    # A seat of the scenario's own counts as a commander's once it has been given units.
    is_commander = game.seat not in game.scenario.seats or any(game.seat in hook(game) for hook in hooks)
    return ANY_SIDE if who == "players" or (who == "commanders" and is_commander) else NOBODY


def may_type_dice(game: Game) -> bool:
    return game.side is None or bool(game.state["player_rolls"]["real_dice"])


def set_seating(game: Game, starter: str) -> None:
    """Record whether a new game has a referee. It has one only if the referee's seat starts it."""
    sides = {id: seat.side for id, seat in game.scenario.seats.items() if seat.side}
    # In a step of a side with no seat, nobody would have the big button.
    all_seated = {step.side for step in game.scenario.steps.values()} <= {None, *sides.values()}
    playable = all_seated and len({*sides.values()}) > 1 and starter in (*sides, ONE_PHONE)
    require(
        starter == REFEREE or playable, f"{game.scenario.title} cannot be played that way without a referee."
    )
    game.state["table"] |= {"referee": starter == REFEREE, "one_phone": starter == ONE_PHONE}


def seats_in(scenario: Scenario, state: State) -> list[str]:
    """Return the ids of the seats that this game has."""
    *own, table = (seat for seat in scenario.seats if seat != REFEREE or state["table"]["referee"])
    return [*own, *(each["seat"] for each in commanders_in(state)), table]


def seats_that_see_everything(scenario: Scenario, state: State) -> list[str]:
    """Return the seats that together see the whole game: the referee, or else every player."""
    return (
        [REFEREE] if state["table"]["referee"] else [id for id, seat in scenario.seats.items() if seat.side]
    )


def referee_only(seat: str) -> None:
    if seat != REFEREE:
        raise NotYourSeat("Only the referee can do that.")


def _who_may(game: Game, name: str) -> str | None:
    """Return who may take an action: a side's id, a constant from `rules`, or None if it is not granted."""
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
    return action is not None and not action.any_seat and _who_may(game, name) is None


def check(game: Game, name: str) -> None:
    """Raise NotYourSeat unless this seat may take the action.

    Call it before any rule's check, because a rule's reason for refusing could give a secret away.
    """
    if game.seat == REFEREE or (game.seat != TABLE and game.scenario.rules.actions[name].any_seat):
        return
    whose = _who_may(game, name)
    if game.side is None or whose == NOBODY or (whose is None and game.has_referee):
        referee_only(game.seat)
    if game.has_referee and not game.state["table"]["players_act"] and whose != EVERY_PLAYER:
        raise NotYourSeat("The referee keeps the books in this game.")
    if whose not in (None, ANY_SIDE, EVERY_PLAYER, OWN_UNITS, SIDES_UNITS, game.side):
        raise NotYourSeat(f"That is for the {game.scenario.sides.get(whose or '', 'other')} side to do.")


def fields_of(game: Game, name: str) -> Sequence[Field]:
    """Return an action's fields, less the options that this seat may not pick or may not know of."""
    fields = game.scenario.rules.actions[name].fields(game)
    if game.side is None or not fields:
        return fields
    whose = _who_may(game, name)
    is_for_own_side = whose in (OWN_UNITS, SIDES_UNITS)
    is_narrowed = is_for_own_side or whose is None
    if not (is_narrowed or game.commanders):
        return fields
    withheld = set()
    for hook in game.scenario.rules.owners:
        for id, (side, seen, seat) in hook(game).items():
            if side != game.side:
                is_withheld = is_for_own_side or (is_narrowed and not seen)
            else:
                is_a_fellows = seat is not None and not game.plays(seat)
                is_withheld = (is_a_fellows and whose != SIDES_UNITS) or (is_narrowed and not seen)
            if is_withheld:
                withheld.add(id)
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

"""The US battery, the German barrage, and smoke rounds. Rolls to call for fire are left to the rulebook."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from companion.engine.errors import require
from companion.engine.fields import Choice, Field, Toggle, Whole
from companion.engine.game import Game
from companion.engine.paper import Block, Lines
from companion.engine.rules import Correction, Reminder, Rules
from companion.engine.scenario import Position
from companion.engine.sequence import in_play
from companion.engine.words import count, signed
from companion.mechanics.forces.roster import Element, Roster, Stand, why_not_in_action
from companion.mechanics.tables import look_up

from .own_figures import own

rules = Rules()
rules.keeps("smoke_fired", dict[str, int], {})
rules.keeps("barrage_called", int | None, None)  # the turn of the call
rules.keeps("barrage_stopped", int | None, None)  # the last turn in which it falls, after a cease-fire


@rules.fact("artillery_modifier")
def artillery_modifier(game: Game) -> int:
    modifier: int = look_up(game, "artillery", game.turn)["gives"]["modifier"]
    return modifier


# Smoke


def _smoke_carried(game: Game, stand: Stand) -> int:
    rounds_by_mark = own(game)["smoke_rounds"].get(stand["side"], {})
    return max((rounds_by_mark.get(mark, 0) for mark in stand["marks"]), default=0)


def _smoke_left(game: Game, stand: Stand) -> int:
    return max(0, _smoke_carried(game, stand) - int(game.state["smoke_fired"].get(stand["id"], 0)))


def _stands_with_smoke(game: Game, side: str) -> list[Stand]:
    return [
        stand for each in Roster(game).on_table(side) for stand in each.active if _smoke_carried(game, stand)
    ]


def _smoke_fields(game: Game) -> list[Field]:
    def why_not(element: Element, stand: Stand) -> str | None:
        if not _smoke_carried(game, stand):
            return f"{stand['name']} carries no smoke."
        if not _smoke_left(game, stand):
            return f"{stand['name']} has no smoke left."
        return why_not_in_action(element, stand)

    return [Choice("stand", "Who fires", options=Roster(game).stand_options(why_not))]


@rules.action("Fire smoke", fields=_smoke_fields, when=[in_play])
def fire_smoke(game: Game, stand: str) -> str:
    firing = Roster(game).stand(stand)
    game.state["smoke_fired"][stand] = game.state["smoke_fired"].get(stand, 0) + 1
    game.log(f"{firing['name']} fires smoke, and has {count(_smoke_left(game, firing), 'round')} left.")
    return "the smoke round"


# The barrage


def _barrage_turns(game: Game) -> range:
    first = game.state["barrage_called"]
    if first is None:
        return range(0)
    last = game.state["barrage_stopped"] or first + own(game)["barrage_turns"] - 1
    return range(first, last + 1)


def _barrage_falls_in(game: Game, turn: int) -> bool:
    return turn in _barrage_turns(game)


def _barrage_duration(game: Game) -> str:
    more = _barrage_turns(game)[-1] - game.turn
    if more == 0:
        return "this turn only"
    return "this turn and the next" if more == 1 else f"this turn and {more} more"


def _require_barrage_unused(game: Game) -> None:
    require(game.state["barrage_called"] is None, "The barrage fires once a game, and has been called.")


@rules.action("The call succeeded: start the barrage", when=[in_play, _require_barrage_unused])
def call_barrage(game: Game) -> str:
    game.state["barrage_called"] = game.turn
    game.log(f"The 120mm barrage falls on its registered point, {_barrage_duration(game)}.")
    return "the barrage"


def _last_turn_fallen(game: Game) -> int:
    """Return the last turn in which the barrage has already fallen.

    In the turn of the call it falls at once. In later turns it falls in the German indirect fire phase.
    """
    phases = [step.id for step in game.scenario.phases]
    yet_to_fall = game.step.id in phases[: phases.index("german_indirect_fire") + 1]
    return int(max(game.state["barrage_called"], game.turn - 1 if yet_to_fall else game.turn))


def _require_barrage_running(game: Game) -> None:
    require(game.state["barrage_called"] is not None, "The barrage has not been called.")
    require(game.state["barrage_stopped"] is None, "The barrage has been stopped already.")
    require(_barrage_falls_in(game, _last_turn_fallen(game) + 1), "The barrage has run its course.")


@rules.action("A cease-fire call succeeded", when=[_require_barrage_running])
def cease_fire(game: Game) -> str:
    game.state["barrage_stopped"] = _last_turn_fallen(game)
    game.log("Cease fire: the barrage has no further turn, and cannot be called again.")
    return "the cease-fire"


def _barrage_status(game: Game) -> str:
    if game.state["barrage_called"] is None:
        return "Ready, once a game"
    if not _barrage_falls_in(game, game.turn):
        return "Spent"
    last_of_several = game.state["barrage_called"] < game.turn == _barrage_turns(game)[-1]
    return "Falls this turn, for the last time" if last_of_several else f"Falls {_barrage_duration(game)}"


@rules.stops
def _stop_for_barrage(game: Game, position: Position) -> bool:
    return position.step.id == "german_indirect_fire" and _barrage_falls_in(game, position.turn)


# Panels, reminders, the position sheet and corrections


def _smoke_rows(game: Game, side: str) -> list[dict[str, Any]]:
    return [
        {"id": each["id"], "name": each["name"], "left": _smoke_left(game, each)}
        for each in _stands_with_smoke(game, side)
    ]


@rules.panel("us_support")
def _us_support_panel(game: Game) -> dict[str, Any] | None:
    if not game.is_on_side("us"):
        return None
    return {
        "modifier": artillery_modifier(game),
        "batteries": game.value("batteries"),
        "smoke": _smoke_rows(game, "us"),
    }


@rules.panel("german_support")
def _german_support_panel(game: Game) -> dict[str, Any] | None:
    if not game.is_on_side("german"):
        return None
    points = {"120mm barrage": "barrage_point", "80mm mortar": "mortar_point", "75mm gun": "gun_point"}
    return {
        "barrage": _barrage_status(game),
        "falling": _barrage_falls_in(game, game.turn),
        "points": [(name, point) for name, id in points.items() if (point := game.state["values"].get(id))],
        "smoke": _smoke_rows(game, "german"),
    }


@rules.reminders
def _reminders(game: Game) -> Iterator[Reminder]:
    if game.step.id == "us_start" and (modifier := artillery_modifier(game)):
        yield Reminder("This turn", f"Calls to the 105mm battery are at {signed(modifier)}.")
    if game.step.id in ("us_maneuver", "german_maneuver") and _barrage_falls_in(game, game.turn):
        yield Reminder("120mm barrage", "It is in effect this turn.")


@rules.on_paper
def _position_sheet(game: Game) -> Iterator[Block]:
    lines = []
    if us := _us_support_panel(game):
        batteries = count(us["batteries"], "US 105mm battery", "US 105mm batteries")
        lines.append(f"{batteries}, now called at {signed(us['modifier'])}.")
    if german := _german_support_panel(game):
        lines.append(f"120mm barrage: {german['barrage'].lower()}.")
    smoke = [f"{row['name']} {row['left']}" for side in (us, german) if side for row in side["smoke"]]
    if smoke and game.turn:
        lines.append(f"Smoke rounds left: {', '.join(smoke)}.")
    if lines:
        yield Lines("Fire support", [" ".join(lines)])


@rules.corrections
def _corrections(game: Game) -> Iterator[Correction]:
    def barrage_fields() -> list[Field]:
        return [
            Whole(
                "turn",
                "Called in turn (0 is not yet)",
                game.state["barrage_called"] or 0,
                0,
                game.scenario.turns,
            ),
            Toggle("stopped", "Stopped by a cease-fire", game.state["barrage_stopped"] is not None),
        ]

    def overrule_barrage(turn: int, stopped: bool) -> None:
        game.state["barrage_called"] = turn or None
        game.state["barrage_stopped"] = turn if turn and stopped else None

    def smoke_fields(stand: Stand) -> list[Field]:
        return [Whole("left", "Smoke rounds left", _smoke_left(game, stand), 0, 9)]

    def overrule_smoke(stand: Stand, left: int) -> None:
        game.state["smoke_fired"][stand["id"]] = _smoke_carried(game, stand) - left

    yield Correction("barrage", "Fire support", "The 120mm barrage", barrage_fields, overrule_barrage)
    for stand in filter(partial(_smoke_carried, game), Roster.stands_of(game)):
        fields, overrule = partial(smoke_fields, stand), partial(overrule_smoke, stand)
        seats = game.scenario.seats_of(stand["side"])
        yield Correction(
            f"smoke:{stand['id']}", "Fire support", f"{stand['name']}: smoke", fields, overrule, seats
        )

"""Both sides' calls for reinforcements: a D8, low is good."""

from collections.abc import Iterator
from functools import partial
from typing import Any, TypedDict

from companion.engine import odds
from companion.engine.dice import Dice, Roll
from companion.engine.errors import require
from companion.engine.fields import Choice, Field, Option, Text, Toggle, Whole
from companion.engine.game import Game
from companion.engine.offers import why_not
from companion.engine.paper import Block, Lines
from companion.engine.rules import Correction, Remark, Reminder, Rules
from companion.engine.scenario import Position
from companion.engine.sequence import at, in_play
from companion.engine.words import listed
from companion.mechanics.rosters.roster import Element, Roster
from companion.mechanics.tables import look_up, printed

US_ORDER = ("us_recon", "us_tanks")
OTHER = "other"


class Call(TypedDict):
    turn: int
    face: int | None
    text: str


rules = Rules()
rules.keeps("checkpoint", int | None, None)  # the turn in which the US first occupied it
rules.keeps("calls", dict[str, Call], {})  # each side's latest
rules.keeps("on_the_road", dict[str, int], {})  # German elements, with the turn in which they enter


def _succeeds_up_to(game: Game) -> int:
    highest: int = look_up(game, "reinforcements", game.turn)["gives"]["succeeds_up_to"]
    return highest


def _needs_a_roll(game: Game) -> bool:
    return _succeeds_up_to(game) < 8


def _answered(game: Game, side: str, dice: Dice) -> tuple[bool, list[Roll]]:
    if not _needs_a_roll(game):
        return True, []
    roll = dice.roll(8, f"the {game.scenario.sides[side]} call for reinforcements")
    return roll["face"] <= _succeeds_up_to(game), [roll]


def _called_this_turn(game: Game, side: str) -> Call | None:
    call: Call | None = game.state["calls"].get(side)
    return call if call and call["turn"] == game.turn else None


def _may_call(side: str, game: Game) -> None:
    last_without = look_up(game, "reinforcements", game.turn)["range"][1]
    require(_succeeds_up_to(game), f"Reinforcements cannot be called before turn {last_without + 1}.")
    require(not _called_this_turn(game, side), "Each side makes one call a turn, and this one has been made.")


def _record(game: Game, side: str, rolls: list[Roll], text: str) -> str:
    game.state["calls"][side] = Call(turn=game.turn, face=rolls[0]["face"] if rolls else None, text=text)
    audience = game.scenario.seats_of(side)
    game.log(f"{game.scenario.sides[side]} call for reinforcements. {text}", *rolls, audience=audience)
    return "the call"


# The US


def _checkpoint_not_taken(game: Game) -> None:
    require(game.state["checkpoint"] is None, "The checkpoint's capture is recorded already.")


@rules.action(
    "The US has occupied the checkpoint",
    fields=lambda game: [Toggle("earlier", "In an earlier turn")],
    when=[in_play, _checkpoint_not_taken],
)
def occupy_checkpoint(game: Game, earlier: bool) -> str:
    require(not earlier or game.turn > 1, "There is no turn before turn 1.", "earlier")
    game.state["checkpoint"] = game.turn - earlier
    game.log(
        f"The US {'occupied the checkpoint in an earlier turn' if earlier else 'occupies the checkpoint'}."
    )
    return "the checkpoint"


def _held_checkpoint_earlier(game: Game) -> bool:
    return game.state["checkpoint"] is not None and game.state["checkpoint"] < game.turn


def _exit_is_secured(game: Game) -> None:
    secured = _held_checkpoint_earlier(game) or game.value("call_from_nearby")
    require(secured, "The US can call only if it occupied the checkpoint in an earlier turn.")


def _us_queue(game: Game) -> list[Element]:
    waiting = [element for element in Roster(game).waiting("us") if not element.has("partisans")]
    return sorted(waiting, key=lambda each: (*US_ORDER, each.id).index(each.id))


def _us_fields(game: Game) -> list[Field]:
    def describe_other(chosen: str) -> list[Field]:
        described = [Text("name", "Name", "4th Infantry group"), Whole("stands", "Stands", 3, 1, 30)]
        return described if chosen == OTHER else []

    queue = _us_queue(game)
    choices = [
        *((each.id, each.name) for each in queue),
        (OTHER, "Something else, of the referee's choosing"),
    ]
    first_id, first_name = choices[0]
    fixed = f"{first_name} comes next: recon first, then the tanks." if first_id in US_ORDER else None
    barred = {id: fixed for id, _ in choices if id != first_id}
    if game.side:
        barred[OTHER] = fixed or "A player calls only what is on the roster."
    options = [Option(id, name, barred.get(id)) for id, name in choices]
    return [Choice("element", "Who comes", first_id, options, then=describe_other)]


@rules.action(
    "Call for reinforcements",
    fields=_us_fields,
    when=[
        at("us_start", reason="The US calls at the start of its turn."),
        partial(_may_call, "us"),
        _exit_is_secured,
    ],
    rolls=_needs_a_roll,
    due=lambda game: bool(_us_queue(game)),
)
def call_us(game: Game, element: str, name: str = "", stands: int = 0) -> str:
    answered, rolls = _answered(game, "us", game.dice)
    if not answered:
        return _record(game, "us", rolls, "No one comes this turn.")
    roster = Roster(game)
    if element == OTHER:
        coming = roster.muster({"name": name, "side": "us", "reinforcement": True})
        roster.recruit(coming, [{"name": name, "count": stands, "marks": []}], for_good=False)
    else:
        coming = roster[element]
    coming.record["arrived"] = game.turn
    return _record(
        game, "us", rolls, f"{coming.name} arrives this turn, in column at the causeway's east end."
    )


# The Germans


def _a_commander_is_left(game: Game) -> None:
    commanders = any(element.marked("commander") for element in Roster(game).on_table("german"))
    require(commanders, "It takes a battalion or company commander to call, and none is left.")


def _someone_is_left_to_call(game: Game) -> None:
    uncalled = any(each.id not in game.state["on_the_road"] for each in Roster(game).waiting("german"))
    require(uncalled, "The Germans have no one left to call.")


def _german_fields(game: Game) -> list[Field]:
    called = game.state["on_the_road"]
    options = [
        Option(each.id, each.name, f"{each.name} is on its way already." if each.id in called else None)
        for each in Roster(game).waiting("german")
    ]
    return [
        Choice(
            "element", "Who comes", next((each.value for each in options if not each.barred), None), options
        )
    ]


def _too_late(game: Game) -> bool:
    return game.turn == game.scenario.turns


@rules.action(
    "Call for reinforcements",
    fields=_german_fields,
    when=[
        at("german_start", reason="The Germans call at the start of their turn."),
        partial(_may_call, "german"),
        _someone_is_left_to_call,
        _a_commander_is_left,
    ],
    rolls=_needs_a_roll,
    due=lambda game: not _too_late(game),
)
def call_german(game: Game, element: str) -> str:
    answered, rolls = _answered(game, "german", game.dice)
    if not answered:
        return _record(game, "german", rolls, "No one is coming.")
    game.state["on_the_road"][element] = game.turn + 1
    when = (
        "in the next turn, which is too late for this game"
        if _too_late(game)
        else f"in the maneuver phase of turn {game.turn + 1}"
    )
    return _record(game, "german", rolls, f"{Roster(game)[element].name} enters by the south road {when}.")


def _entering(game: Game, position: Position) -> list[str]:
    due = game.state["on_the_road"].items() if position.step.id == "german_maneuver" else ()
    return sorted(id for id, turn in due if turn <= position.turn)


rules.stops(lambda game, position: bool(_entering(game, position)))


@rules.on_step
def _germans_enter(game: Game) -> None:
    for id in _entering(game, game.position):
        del game.state["on_the_road"][id]
        if (element := Roster(game).find(id)) and not element.on_table:
            element.record["arrived"] = game.turn
            game.log(f"{element.name} enters by the south road.")


# What is shown


def _new_this_turn(game: Game, side: str) -> list[str]:
    new = [each for each in Roster(game).on_table(side) if each.record["arrived"] == game.turn]
    return [element.name for element in new if not element.has("partisans")]


@rules.stops
def _us_column_moves(game: Game, position: Position) -> bool:
    return position.step.id == "us_maneuver" and bool(_new_this_turn(game, "us"))


@rules.reminders
def _reminders(game: Game) -> Iterator[Reminder]:
    if game.step.id == "us_maneuver" and (new := _new_this_turn(game, "us")):
        yield Reminder(
            listed(new), "Arrives on the causeway with one automatic action, and may use road movement."
        )
    if game.step.id == "german_maneuver" and (new := _new_this_turn(game, "german")):
        yield Reminder(listed(new), "Enters now, by the south road.")


@rules.remarks
def _on_its_way(game: Game, element: Element) -> Iterator[Remark]:
    if not element.on_table and (turn := game.state["on_the_road"].get(element.id)):
        yield Remark(f"enters in turn {turn}", "good")


def _call_panel(side: str, game: Game) -> dict[str, Any] | None:
    if not game.is_on_side(side) or not _succeeds_up_to(game):
        return None
    return {
        "rule": look_up(game, "reinforcements", game.turn)["text"],
        "chance": odds.percent(odds.chances(lambda dice: _answered(game, side, dice)[0])[True]),
        "call": _called_this_turn(game, side),
        "why_not": why_not(Game(game.scenario, game.state), f"call_{side}"),
        "too_late": _too_late(game),
        "only_nearby": game.value("call_from_nearby") and not _held_checkpoint_earlier(game) and side == "us",
    }


rules.panel("us_call")(partial(_call_panel, "us"))
rules.panel("german_call")(partial(_call_panel, "german"))


@rules.panel("checkpoint")
def _checkpoint(game: Game) -> dict[str, Any]:
    return {"turn": game.state["checkpoint"]}


@rules.on_paper
def _on_paper(game: Game) -> Iterator[Block]:
    turn = game.state["checkpoint"]
    taken = (
        f"The US occupied the checkpoint by turn {turn}."
        if turn
        else "The US has not occupied the checkpoint."
    )
    nearby = " It may call from within 5″ of it." * (game.value("call_from_nearby") and game.is_on_side("us"))
    chances = " ".join(f"Turn {turns}: {text.lower()}." for turns, text in printed(game, "reinforcements"))
    yield Lines("Reinforcements, on a D8", [chances, taken + nearby])


@rules.corrections
def _corrections(game: Game) -> Iterator[Correction]:
    last = game.scenario.turns

    def checkpoint_fields() -> list[Field]:
        return [
            Whole(
                "turn",
                "First occupied by the US in turn (0 is not yet)",
                game.state["checkpoint"] or 0,
                0,
                last,
            )
        ]

    def overrule_checkpoint(turn: int) -> None:
        game.state["checkpoint"] = turn or None

    def call_fields() -> list[Field]:
        return [Toggle("called", "Has called this turn", True)]

    def forget_call(side: str, called: bool) -> None:
        del game.state["calls"][side]

    def road_fields(id: str) -> list[Field]:
        return [
            Whole("turn", "Due in turn (0 is not called)", game.state["on_the_road"].get(id, 0), 0, last + 1)
        ]

    def overrule_road(id: str, turn: int) -> None:
        game.state["on_the_road"][id] = turn
        if not turn:
            del game.state["on_the_road"][id]

    yield Correction("checkpoint", "Reinforcements", "The checkpoint", checkpoint_fields, overrule_checkpoint)
    for side, name in game.scenario.sides.items():
        if _called_this_turn(game, side):
            seats = game.scenario.seats_of(side)
            yield Correction(
                f"call:{side}",
                "Reinforcements",
                f"The {name} call",
                call_fields,
                partial(forget_call, side),
                seats,
            )
    for each in Roster(game).waiting("german"):
        fields, overrule = partial(road_fields, each.id), partial(overrule_road, each.id)
        seats = game.scenario.seats_of("german")
        yield Correction(
            f"road:{each.id}", "Reinforcements", f"{each.name}: when it is due", fields, overrule, seats
        )

"""Stands that wait in a pool and arrive one by one: so many a turn, all at once, or as the dice allow."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from typing import Any, TypedDict, cast

from companion.engine import odds
from companion.engine.dice import Dice, Die, Roll
from companion.engine.errors import Refused, require
from companion.engine.fields import Choice, Field, Option, Whole
from companion.engine.game import Game
from companion.engine.offers import is_decided, task_due
from companion.engine.rules import Correction, Rules
from companion.engine.scenario_data import ArrivalData, ArrivalRollData
from companion.engine.words import count

from ..formulas import first_turn
from .panels import signs
from .roster import Roster, Stand, so_many_stands


class ArrivedStand(TypedDict):
    name: str
    entry: str | None


class Arriving(TypedDict):
    """The progress of one `[[arrivals]]` entry, in the latest turn in which it had any."""

    turn: int
    faces: list[int]
    allowed: int | None  # This many stands may come. It is None until it is rolled or corrected.
    came: list[ArrivedStand]


rules = Rules()
rules.keeps("arriving", dict[str, Arriving], {})


def declared(game: Game) -> dict[str, ArrivalData]:
    return {each["id"]: each for each in game.data["arrivals"]}


def waiting(game: Game, pool: str) -> list[Stand]:
    """Return the stands that wait in a pool."""
    return [
        each
        for each in Roster.stands_of(game)
        if each["pool"] == pool and each["element"] and not each["lost"]
    ]


def as_option(game: Game, stand: Stand) -> Option:
    """Return a stand as an option. The label shows its marks, which matter to the choice."""
    return Option(stand["id"], f"{stand['name']} {signs(game, stand)}".strip())


def _this_turn(game: Game, id: str) -> Arriving:
    known: Arriving | None = game.state["arriving"].get(id)
    return (
        known
        if known and known["turn"] == game.turn
        else Arriving(turn=game.turn, faces=[], allowed=None, came=[])
    )


def dice_this_turn(game: Game, arrival: ArrivalData) -> int:
    """Return how many dice an arrival has rolled this turn, or is due to roll."""
    if faces := _this_turn(game, arrival["id"])["faces"]:
        return len(faces)
    if not (arrival["roll"] and game.holds(arrival["when"]) and waiting(game, arrival["pool"])):
        return 0
    first = first_turn(arrival["when"])
    return arrival["roll"]["dice"] + arrival["roll"]["more_each_turn"] * max(0, game.turn - first)


def _in_this_step(game: Game) -> list[ArrivalData]:
    return [
        each for each in game.data["arrivals"] if each["step"] == game.step.id and game.holds(each["when"])
    ]


def _to_roll(game: Game) -> list[ArrivalData]:
    return [
        each
        for each in _in_this_step(game)
        if dice_this_turn(game, each) and _this_turn(game, each["id"])["allowed"] is None
    ]


def _still_allowed(game: Game, arrival: ArrivalData) -> int:
    """Return how many more stands may arrive this turn."""
    now, there = _this_turn(game, arrival["id"]), len(waiting(game, arrival["pool"]))
    allowed = now["allowed"]
    if allowed is None:
        allowed = 0 if arrival["roll"] else arrival["each_turn"]
    return there if allowed is None else max(0, min(there, allowed - len(now["came"])))


def _needs(game: Game, roll: ArrivalRollData) -> int:
    """Return the lowest face that succeeds."""
    face = roll["succeeds_from"]
    return face if isinstance(face, int) else int(game.value(face))


def _successes(game: Game, arrival: ArrivalData, dice: Dice, number: int) -> tuple[int, list[Roll]]:
    declared_roll = cast(ArrivalRollData, arrival["roll"])
    rolls = dice.roll_all([Die(declared_roll["sides"], arrival["label"].lower())] * number)
    return sum(roll["face"] >= _needs(game, declared_roll) for roll in rolls), rolls


def _a_roll_is_due(game: Game) -> None:
    require(_to_roll(game), "No roll for arrivals is due in this step.")


def _roll_label(game: Game) -> str:
    arrival = _to_roll(game)[0]
    return f"Roll {count(dice_this_turn(game, arrival), 'die', 'dice')} for {arrival['label'].lower()}"


@rules.action(_roll_label, when=[_a_roll_is_due], rolls=lambda game: True)
def roll_arrivals(game: Game) -> str:
    arrival = _to_roll(game)[0]
    allowed, rolls = _successes(game, arrival, game.dice, dice_this_turn(game, arrival))
    faces = [roll["face"] for roll in rolls]
    game.state["arriving"][arrival["id"]] = Arriving(turn=game.turn, faces=faces, allowed=allowed, came=[])
    number = _still_allowed(game, arrival)
    coming = so_many_stands(game, number) if number else "none"
    game.log(f"{arrival['label']}: {coming} may come on.", *rolls)
    return "the roll"


def _the_roll_comes_first(game: Game) -> None:
    """Refuse to move on before the roll. A player may hold a stand back, but may not skip the roll."""
    if _to_roll(game) and not is_decided(game):
        raise Refused(f"This step comes first: {_roll_label(game)}.")


rules.guard(_the_roll_comes_first, "next", "skip")


def _with_stands_to_come(game: Game) -> list[ArrivalData]:
    return [each for each in _in_this_step(game) if _still_allowed(game, each)]


def _one_may_come(game: Game) -> None:
    require(_with_stands_to_come(game), "Nothing more may arrive in this step.")


def _entry_options(game: Game, entries: list[str]) -> list[Option]:
    used = {came["entry"] for id in declared(game) for came in _this_turn(game, id)["came"]}
    reason = "No way in takes a second unit in a turn until each has had one."
    return [
        Option(each, each, reason if each in used and not used.issuperset(entries) else None)
        for each in entries
    ]


def _fields(game: Game) -> list[Field]:
    arrival = _with_stands_to_come(game)[0]
    # Other pools are offered too, so that holding one stand back does not block them.
    pools = dict.fromkeys(
        each["pool"] for each in _with_stands_to_come(game) if each["entries"] == arrival["entries"]
    )
    stands = [as_option(game, stand) for pool in pools for stand in waiting(game, pool)]
    fields: list[Field] = [Choice("stand", "Which one", stands[0].value, stands)]
    if entries := _entry_options(game, arrival["entries"]):
        fields.append(
            Choice(
                "entry", "Where it enters", next(each.value for each in entries if not each.barred), entries
            )
        )
    return fields


@rules.action(lambda game: "Bring it on" if game.turn else "Deploy it", fields=_fields, when=[_one_may_come])
def bring_on(game: Game, stand: str, entry: str | None = None) -> str:
    coming = Roster(game).stand(stand)
    arrival = next(each for each in _with_stands_to_come(game) if each["pool"] == coming["pool"])
    now = game.state["arriving"][arrival["id"]] = _this_turn(game, arrival["id"])
    now["came"].append(ArrivedStand(name=coming["name"], entry=entry))
    coming["pool"] = None
    game.log(f"{arrival['label']}: {coming['name']}{f', by the {entry.lower()}' if entry else ''}.")
    return f"arrival of {coming['name']}"


@rules.panel("arrivals")
def _panel(game: Game) -> list[dict[str, Any]] | None:
    def chance_of_any(arrival: ArrivalData) -> str:
        one_die = odds.chances(lambda dice: _successes(game, arrival, dice, 1)[0])
        return odds.percent(1 - one_die.get(0, Fraction()) ** dice_this_turn(game, arrival))

    # Another task's question must not be pushed off a small screen.
    if is_decided(game) or task_due(game) not in (None, "roll_arrivals", "bring_on"):
        return None
    return [
        {
            **_this_turn(game, each["id"]),
            **{key: each[key] for key in ("label", "text")},
            "waiting": len(waiting(game, each["pool"])),
            "may_come": _still_allowed(game, each),
            "needs": each["roll"] and _needs(game, each["roll"]),
            "chance": chance_of_any(each) if each in _to_roll(game) else None,
        }
        for each in _in_this_step(game)
        if waiting(game, each["pool"]) or _this_turn(game, each["id"])["came"]
    ] or None


@rules.corrections
def _corrections(game: Game) -> Iterator[Correction]:
    def fields(arrival: ArrivalData) -> list[Field]:
        return [Whole("more", "How many may still come this turn", _still_allowed(game, arrival))]

    def overrule(id: str, more: int) -> None:
        now = game.state["arriving"][id] = _this_turn(game, id)
        now["allowed"] = len(now["came"]) + more

    for each in _in_this_step(game):
        yield Correction(
            f"arriving:{each['id']}",
            "The game",
            each["label"],
            partial(fields, each),
            partial(overrule, each["id"]),
        )

"""The drop: a D8 and a D20 for each stick, and the groups that the survivors form."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple, TypedDict

from companion.engine import preroll
from companion.engine.dice import Die, Roll
from companion.engine.errors import require
from companion.engine.fields import Field, Whole
from companion.engine.game import Game
from companion.engine.rules import Correction, PreRoll, Rules
from companion.engine.sequence import at
from companion.mechanics import tables
from companion.mechanics.forces.panels import acting, card, chips
from companion.mechanics.forces.roster import MOST_STANDS, Element, Roster, has_mark

from .sticks import has_dropped, intact_company, planned_sticks
from .toll import Status, fates, toll


class Jumper(TypedDict):
    id: str
    name: str
    commander: bool
    status: Status


class Landed(TypedDict):
    company: str
    name: str
    d8: int
    d20: int
    stands: list[Jumper]


class Slot(NamedTuple):
    """A stick as a fate knows it: by numbers, since the intact company is not chosen yet."""

    company: int  # among those that jump, from 1
    stick: int

    @property
    def name(self) -> str:
        return f"company {self.company} stick {self.stick}"


rules = Rules()
rules.keeps("sticks", list[Landed] | None, None)
rules.keeps("groups", dict[str, str], {})  # the element formed at each drop point
rules.keeps("intact_size", int, 0)  # as it landed, whatever becomes of it
rules.pre_rolls.append(PreRoll("the drop", has_dropped))


def slots(companies: Sequence[str]) -> list[Slot]:
    """`companies` has the company of each stick."""
    jumping = list(dict.fromkeys(companies))
    return [Slot(jumping.index(id) + 1, companies[:at].count(id) + 1) for at, id in enumerate(companies)]


def dice_of(game: Game, stick: str) -> list[Die]:
    landing = tables.throw_of(game, "dispersal").dice(f"{stick}'s landing")
    return [*landing, Die(game.data["own"]["drop_points"], f"{stick}'s drop point")]


def landing_and_point(game: Game, rolls: list[Roll]) -> tuple[int, int]:
    """The record calls them the D8 and the D20, whatever dice a variant rolls."""
    return tables.throw_of(game, "dispersal").total(rolls[:-1]), rolls[-1]["face"]


def dice_names(game: Game) -> tuple[str, str]:
    return str(tables.throw_of(game, "dispersal")), f"D{game.data['own']['drop_points']}"


def order_of_hits(game: Game, slot: Slot, size: int) -> list[int]:
    """The places in a pre-rolled stick, from the one that fares worst."""
    return preroll.order(game, f"{slot.name} hits", size)


def _roll(game: Game, names: list[str], places: list[Slot]) -> list[list[Roll]]:
    """Each stick's dice."""
    dice = [dice_of(game, name) for name in names]
    if preroll.is_fixed(game):
        return [preroll.dice(game, slot.name).roll_all(its) for its, slot in zip(dice, places, strict=True)]
    rolls = iter(game.dice.roll_all([die for its in dice for die in its]))
    return [[next(rolls) for _ in its] for its in dice]


def _not_dropped_yet(game: Game) -> None:
    require(not has_dropped(game), "The drop is rolled already. Undo it to roll again.")


@rules.action(
    lambda game: "Reveal the drop" if preroll.is_fixed(game) else "Roll the drop",
    when=[_not_dropped_yet, at("drop", reason="The drop is rolled in its own step of set-up.")],
    rolls=lambda game: not preroll.is_fixed(game),
)
def disperse(game: Game) -> str:
    roster = Roster(game)
    sticks = planned_sticks(game, roster)
    if intact := intact_company(game, roster):
        game.state["intact"], game.state["intact_size"] = intact.id, len(intact.stands)
    rolls = _roll(game, [stick.name for stick in sticks], slots([stick.company.id for stick in sticks]))

    game.state["sticks"] = []
    for stick, its_rolls in zip(sticks, rolls, strict=True):
        d8, d20 = landing_and_point(game, its_rolls)
        jumpers = [
            Jumper(id=stand["id"], name=stand["name"], commander=has_mark(stand, "commander"), status="good")
            for stand in stick.stands
        ]
        landed = Landed(company=stick.company.id, name=stick.name, d8=d8, d20=d20, stands=jumpers)
        game.state["sticks"].append(landed)
        _deal_fates(game, landed)
        game.log(_told(game, landed), *its_rolls, audience=["us"])
    for landed in sorted(game.state["sticks"], key=lambda each: each["d20"]):
        _gather(game, roster, landed)
    game.log(str(toll(game)), audience=["us"])
    return "the drop"


def _deal_fates(game: Game, stick: Landed) -> None:
    """Who gets which is drawn blind, worst first, until all who are left fare alike."""
    waiting = {jumper["id"]: jumper for jumper in stick["stands"]}
    due = fates(game, stick["d8"], len(waiting))
    if preroll.is_fixed(game):
        sticks = game.state["sticks"]
        its_slot = slots([each["company"] for each in sticks])[sticks.index(stick)]
        for place, status in zip(order_of_hits(game, its_slot, len(due)), due, strict=True):
            stick["stands"][place]["status"] = status
        return
    for status in due:
        by_lot = status != due[-1]
        id = (
            game.dice.draw(list(waiting), f"who is {status} in {stick['name']}")
            if by_lot
            else next(iter(waiting))
        )
        waiting.pop(id)["status"] = status


def _gather(game: Game, roster: Roster, stick: Landed) -> None:
    """Survivors join the group at their drop point. The dead leave the game, and are no one's losses."""
    fate_of = {jumper["id"]: jumper["status"] for jumper in stick["stands"]}
    for stand in [stand for stand in roster.stands if stand["id"] in fate_of]:
        if fate_of[stand["id"]] == "killed":
            roster.move([stand], None)
        else:
            stand["status"] = fate_of[stand["id"]]
            group = _group_at(game, roster, stick["d20"])
            group.record["player"] = (
                group.record["player"] or roster[stand["element"] or group.id].record["player"]
            )
            roster.move([stand], group)


def _group_at(game: Game, roster: Roster, point: int) -> Element:
    group = roster.find(game.state["groups"].get(str(point), ""))
    if group is None:
        group = roster.muster({"name": f"Point {point}", "side": "us", "traits": ["paratroops"]})
        game.state["groups"][str(point)] = group.id
    return group


def _told(game: Game, stick: Landed) -> str:
    said = {"good": "in good order"}
    stands = ", ".join(
        f"{each['name']} {said.get(each['status'], each['status'])}" for each in stick["stands"]
    )
    modified = tables.table(game, "dispersal")["modifiers"]
    working = f" {tables.reading_of(game, 'dispersal', stick['d8']).working}." if modified else ""
    return f"{stick['name']} lands at point {stick['d20']}: {stands}.{working}"


def may_see_the_drop(game: Game) -> bool:
    return game.is_on_side("us") or (game.turn > 0 and has_dropped(game))


def _something_has_landed(game: Game) -> None:
    require(game.turn > 0 or has_dropped(game), "The fighting starts after the drop.")


rules.guard(_something_has_landed, "lose_stand", "set_status", "take_command", "tick_element")


@rules.fact("sticks")
def _sticks(game: Game) -> list[dict[str, Any]]:
    return [
        {**stick, "stands": [{"id": each["id"], "status": each["status"]} for each in stick["stands"]]}
        for stick in (game.state["sticks"] if has_dropped(game) and may_see_the_drop(game) else [])
    ]


@rules.panel("drop")
def _drop(game: Game) -> dict[str, Any] | None:
    if not may_see_the_drop(game):
        return None
    roster = Roster(game)
    intact = roster.find(game.state["intact"]) if has_dropped(game) else intact_company(game, roster)
    if not has_dropped(game):
        return {
            "intact": intact and intact.name,
            "planned": len(planned_sticks(game, roster)),
            "sticks": None,
            "dice": dice_names(game),
        }
    names = {stand["id"]: stand["name"] for stand in roster.stands}
    sticks = [
        {
            **stick,
            "stands": [{**each, "name": names.get(each["id"], each["name"])} for each in stick["stands"]],
        }
        for stick in game.state["sticks"]
    ]
    alive = {stick["d20"] for stick in sticks if any(each["status"] != "killed" for each in stick["stands"])}
    night = toll(game)
    return {
        "intact": intact and intact.name,
        "sticks": sticks,
        "groups": len(alive),
        "comparison": str(night),
        "unlucky": night.unlucky,
        "dice": dice_names(game),
    }


@rules.panel("placing")
def _placing(game: Game) -> list[dict[str, Any]] | None:
    return [
        {
            "card": card(game, group),
            "stands": chips(game, group.active),
            "intact": group.id == game.state["intact"],
        }
        for group in acting(game, "us")
    ] or None


@rules.invariants
def _intact_company_fits_a_roster(game: Game) -> bool:
    return bool(0 <= game.state["intact_size"] <= MOST_STANDS)


@rules.corrections
def _corrections(game: Game) -> Iterator[Correction]:
    def fields(stick: Landed) -> list[Field]:
        throw = tables.throw_of(game, "dispersal")
        return [
            Whole("d8", str(throw), stick["d8"], throw.results()[0], throw.results()[-1]),
            Whole("d20", "Drop point", stick["d20"], 1, game.data["own"]["drop_points"]),
        ]

    def land_again(stick: Landed, d8: int, d20: int) -> None:
        require(d8 in tables.throw_of(game, "dispersal").results(), "Those dice cannot roll that.", "d8")
        stick["d20"] = d20
        if d8 != stick["d8"]:
            stick["d8"] = d8
            _deal_fates(game, stick)
        # Once play has begun the stands have moved on, and only the record changes.
        if game.turn == 0:
            roster = Roster(game)
            _gather(game, roster, stick)
            roster.tidy()
        game.log(_told(game, stick), audience=["us"])

    for number, stick in enumerate(game.state["sticks"] or []):
        label = stick["name"] if game.turn == 0 else f"{stick['name']} (the record only)"
        yield Correction(
            f"stick:{number}", "The drop", label, partial(fields, stick), partial(land_again, stick), ["us"]
        )

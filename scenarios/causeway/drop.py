"""The drop: a D8 and a D20 for each stick, and the groups that the survivors form."""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypedDict, get_args

from companion.engine import preroll
from companion.engine.dice import Die, Roll
from companion.engine.errors import require
from companion.engine.game import Game
from companion.engine.rules import PreRoll, Rules
from companion.engine.sequence import at
from companion.mechanics import tables
from companion.mechanics.forces.panels import acting, card, chips
from companion.mechanics.forces.roster import MOST_STANDS, Element, Roster, has_mark

from .drop_losses import Status, drop_losses, landing_statuses
from .own_figures import own
from .sticks import has_dropped, intact_company, planned_sticks


class LandedStand(TypedDict):
    id: str
    name: str
    commander: bool
    status: Status


class LandedStick(TypedDict):
    company: str
    name: str
    d8: int
    d20: int
    stands: list[LandedStand]


class StickNumber(NamedTuple):
    """Identifies a stick in a pre-rolled drop, which is rolled before the intact company is chosen."""

    company: int  # counted from 1, among the companies that scatter
    stick: int

    @property
    def name(self) -> str:
        return f"company {self.company} stick {self.stick}"


rules = Rules()
rules.keeps("sticks", list[LandedStick] | None, None)
rules.keeps("groups", dict[str, str], {})  # the id of the element formed at each drop point
rules.keeps("intact_size", int, 0)  # the intact company's size when it landed
rules.pre_rolls.append(PreRoll("the drop", has_dropped))


def stick_numbers(companies: Sequence[str]) -> list[StickNumber]:
    """Return the number of each stick, given the id of each stick's company."""
    jumping = list(dict.fromkeys(companies))
    return [
        StickNumber(jumping.index(id) + 1, companies[:at].count(id) + 1) for at, id in enumerate(companies)
    ]


def stick_dice(game: Game, stick: str) -> list[Die]:
    landing = tables.throw_of(game, "dispersal").dice(f"{stick}'s landing")
    return [*landing, Die(own(game)["drop_points"], f"{stick}'s drop point")]


def landing_and_point(game: Game, rolls: list[Roll]) -> tuple[int, int]:
    """Return a stick's landing roll and its drop point.

    The state calls them `d8` and `d20`, whatever dice a variant rolls.
    """
    return tables.throw_of(game, "dispersal").total(rolls[:-1]), rolls[-1]["face"]


def dice_names(game: Game) -> tuple[str, str]:
    return str(tables.throw_of(game, "dispersal")), f"D{own(game)['drop_points']}"


def order_of_hits(game: Game, number: StickNumber, size: int) -> list[int]:
    """Return the places in a pre-rolled stick, starting with that of the stand that fares worst."""
    return preroll.order(game, f"{number.name} hits", size)


def _roll_sticks(game: Game, names: list[str], numbers: list[StickNumber]) -> list[list[Roll]]:
    """Return each stick's rolls. Real dice are asked for all at once."""
    dice_by_stick = [stick_dice(game, name) for name in names]
    if preroll.is_fixed(game):
        return [
            preroll.dice(game, number.name).roll_all(dice)
            for dice, number in zip(dice_by_stick, numbers, strict=True)
        ]
    rolls = iter(game.dice.roll_all([die for dice in dice_by_stick for die in dice]))
    return [[next(rolls) for _ in dice] for dice in dice_by_stick]


def _require_not_dropped(game: Game) -> None:
    require(not has_dropped(game), "The drop is rolled already. Undo it to roll again.")


@rules.action(
    lambda game: "Reveal the drop" if preroll.is_fixed(game) else "Roll the drop",
    when=[_require_not_dropped, at("drop", reason="The drop is rolled in its own step of set-up.")],
    rolls=lambda game: not preroll.is_fixed(game),
)
def disperse(game: Game) -> str:
    roster = Roster(game)
    sticks = planned_sticks(game, roster)
    if intact := intact_company(game, roster):
        game.state["intact"], game.state["intact_size"] = intact.id, len(intact.stands)
    rolls = _roll_sticks(
        game, [stick.name for stick in sticks], stick_numbers([stick.company.id for stick in sticks])
    )

    game.state["sticks"] = []
    for stick, stick_rolls in zip(sticks, rolls, strict=True):
        d8, d20 = landing_and_point(game, stick_rolls)
        stands = [
            LandedStand(
                id=stand["id"], name=stand["name"], commander=has_mark(stand, "commander"), status="good"
            )
            for stand in stick.stands
        ]
        landed = LandedStick(company=stick.company.id, name=stick.name, d8=d8, d20=d20, stands=stands)
        game.state["sticks"].append(landed)
        assign_statuses(game, landed)
        game.log(describe_landing(game, landed), *stick_rolls, audience=["us"])
    for landed in sorted(game.state["sticks"], key=lambda each: each["d20"]):
        _form_group(game, roster, landed)
    game.log(str(drop_losses(game)), audience=["us"])
    return "the drop"


def assign_statuses(game: Game, stick: LandedStick) -> None:
    """Decide which stand gets which result. They are drawn blind, worst first, until the rest fare alike.

    If the landing is corrected during play, the stands that fared worst before are hit first.
    """
    waiting = {stand["id"]: stand for stand in stick["stands"]}
    statuses = landing_statuses(game, stick["d8"], len(waiting))
    if preroll.is_fixed(game):
        sticks = game.state["sticks"]
        number = stick_numbers([each["company"] for each in sticks])[sticks.index(stick)]
        for place, status in zip(order_of_hits(game, number, len(statuses)), statuses, strict=True):
            stick["stands"][place]["status"] = status
        return
    for status in statuses:
        if status == statuses[-1]:
            id = next(iter(waiting))
        else:
            worst = min((each["status"] for each in waiting.values()), key=get_args(Status).index)
            among = [id for id, each in waiting.items() if each["status"] == worst or not game.turn]
            id = game.dice.draw(among, f"who is {status} in {stick['name']}")
        waiting.pop(id)["status"] = status


def _form_group(game: Game, roster: Roster, stick: LandedStick) -> None:
    """Move a stick's survivors into the provisional maneuver element at their drop point.

    Stands killed in the drop leave the game, and count neither as losses nor as starting strength.
    """
    status_of = {each["id"]: each["status"] for each in stick["stands"]}
    for stand in [stand for stand in roster.stands if stand["id"] in status_of]:
        if status_of[stand["id"]] == "killed":
            roster.move([stand], None)
        else:
            stand["status"] = status_of[stand["id"]]
            group = group_at(game, roster, stick["d20"])
            group.record["player"] = (
                group.record["player"] or roster[stand["element"] or group.id].record["player"]
            )
            roster.move([stand], group)


def group_at(game: Game, roster: Roster, point: int) -> Element:
    """Return the element at a drop point, creating it for the first stands that land there."""
    group = roster.find(game.state["groups"].get(str(point), ""))
    if group is None:
        group = roster.muster({"name": f"Point {point}", "side": "us", "traits": ["paratroops"]})
        game.state["groups"][str(point)] = group.id
    return group


def describe_landing(game: Game, stick: LandedStick) -> str:
    words = {"good": "in good order"}
    stands = ", ".join(
        f"{each['name']} {words.get(each['status'], each['status'])}" for each in stick["stands"]
    )
    modified = tables.table(game, "dispersal")["modifiers"]
    working = f" {tables.reading_of(game, 'dispersal', stick['d8']).working}." if modified else ""
    return f"{stick['name']} lands at point {stick['d20']}: {stands}.{working}"


def may_see_the_drop(game: Game) -> bool:
    """Return whether the seat may see the drop. The Germans deploy without seeing it."""
    return game.is_on_side("us") or (game.turn > 0 and has_dropped(game))


def _require_dropped(game: Game) -> None:
    require(game.turn > 0 or has_dropped(game), "The fighting starts after the drop.")


rules.guard(_require_dropped, "lose_stand", "set_status", "take_command", "tick_element")


@rules.fact("sticks")
def _sticks_fact(game: Game) -> list[dict[str, Any]]:
    return [
        {**stick, "stands": [{"id": each["id"], "status": each["status"]} for each in stick["stands"]]}
        for stick in (game.state["sticks"] if has_dropped(game) and may_see_the_drop(game) else [])
    ]


@rules.panel("drop")
def _drop_panel(game: Game) -> dict[str, Any] | None:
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
    losses = drop_losses(game)
    return {
        "intact": intact and intact.name,
        "sticks": sticks,
        "groups": len(alive),
        "comparison": str(losses),
        "unlucky": losses.unlucky,
        "dice": dice_names(game),
    }


@rules.panel("placing")
def _placing_panel(game: Game) -> list[dict[str, Any]] | None:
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

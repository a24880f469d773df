"""The drops as a seat sees them: the plan, the landing, and the groups to place."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from companion.engine.game import Game
from companion.engine.rules import Rules
from companion.engine.scenario_data import DropData
from companion.engine.words import listed

from ...tables import lookup
from ...weather.wind import Wind, wind_in_words
from ..panels import SHADES, card, chips
from ..roster import Roster
from . import losses, scatter
from .landing import where
from .records import (
    KILLED,
    LandedStick,
    declared,
    is_due,
    is_made,
    is_placed_singly,
    point_count,
    point_name,
    record_of,
    sticks_by_place,
    visible,
)
from .sticks import Plan, attached, own_plans, sticks_to_fill

rules = Rules()


class StatusLook(NamedTuple):
    label: str
    sign: str
    shade: str


class ShownStand(NamedTuple):
    name: str
    marks: str  # It holds the signs of the marks that the stand jumped with.
    look: StatusLook
    is_killed: bool


class ShownStick(NamedTuple):
    name: str
    landing: int | None
    point: str
    drift: str
    angle: float | None  # It turns an arrow to show the drift, if the stick drifts at all.
    stands: list[ShownStand]


def status_looks(game: Game) -> dict[str, StatusLook]:
    """Return how each result of a landing is shown. A status with no sign of its own is given one."""
    statuses = game.roster_data["statuses"]
    return {
        each["id"]: StatusLook(
            each["label"].lower(),
            each["sign"] or (each["label"][:2] if at else "✓"),
            SHADES[min(at, len(SHADES) - 1)],
        )
        for at, each in enumerate(statuses)
    } | {KILLED: StatusLook(KILLED, "✕", "lost")}


def shown_sticks(game: Game, drop: DropData, sticks: Sequence[LandedStick]) -> list[ShownStick]:
    looks, now = status_looks(game), {stand["id"]: stand for stand in Roster.stands_of(game)}

    def marks(id: str) -> str:
        has = now[id]["marks"] if id in now else []
        return "".join(each["sign"] for each in game.roster_data["marks"] if each["id"] in has)

    def shown(stick: LandedStick) -> ShownStick:
        drift, angle = "", None
        if drop["scatter"] and stick["direction"]:
            drift = scatter.in_words(game, drop["scatter"], stick["direction"], stick["distance"] or 0)
            angle = scatter.angle(game, drop["scatter"], stick["direction"]) if stick["distance"] else None
        stands = [
            ShownStand(
                now.get(each["id"], each)["name"],
                marks(each["id"]),
                looks[each["status"]],
                each["status"] == KILLED,
            )
            for each in stick["stands"]
        ]
        point = point_name(drop, stick["point"]) if stick["point"] else ""
        return ShownStick(stick["name"], stick["landing"], point, drift, angle, stands)

    return list(map(shown, sticks))


def wind_of(game: Game, drop: DropData) -> str:
    """Return in words the wind that a drop scattered in, or "" if there was none."""
    blew = record_of(game, drop)["wind"]
    return wind_in_words(game, Wind(*blew)) if blew else ""


def dice_names(game: Game, drop: DropData) -> tuple[str, str]:
    """Return the dice for the landing and for the drop point. Each is empty if it is not rolled."""
    return (
        str(lookup.throw_of(game, drop["table"])) if drop["table"] else "",
        f"D{point_count(drop)}" if drop["points"] else "",
    )


def _what_is_rolled(game: Game, drop: DropData) -> str:
    def explained(dice: str) -> str:
        sides = dice.removeprefix("D")
        return f"a {dice} ({sides} sides)" if sides in ("4", "8", "10", "12", "20") else dice

    landing, point = dice_names(game, drop)
    rolls = [
        landing and f"{explained(landing)} for how it lands",
        point and f"{explained(point)} for where",
        "the dice for its drift" if drop["scatter"] else "",
    ]
    return listed(filter(None, rolls))


def legend(game: Game, sticks: Sequence[ShownStick]) -> list[tuple[str, str]]:
    """Return the sign and the meaning of each result, and of each mark that these sticks have."""
    used = "".join(stand.marks for stick in sticks for stand in stick.stands)
    marks = [each for each in game.roster_data["marks"] if each["sign"] and each["sign"] in used]
    return [
        *((look.sign, look.label) for look in status_looks(game).values()),
        *((each["sign"], each["label"].lower()) for each in marks),
    ]


def _unlucky_side(game: Game, drop: DropData) -> str | None:
    """Return the name of the side that an unusual drop has hurt, if there is one such side."""
    found, sides = losses.comparison(game, drop), dict(game.scenario.sides)
    own = sides.pop(drop["side"])
    if found and found.luck == "bad":
        return own
    return next(iter(sides.values())) if found and found.luck == "lucky" and len(sides) == 1 else None


def is_now(game: Game, drop: DropData) -> bool:
    """Return whether a drop is due or was made in this very step. A step with no drop can show any."""
    if all(each["step"] != game.step.id for each in declared(game.data)):
        return True
    return is_due(game, drop) or (drop["step"], record_of(game, drop)["turn"]) == (game.step.id, game.turn)


@rules.panel("drop")
def _drop_panel(game: Game) -> list[dict[str, Any]] | None:
    plans = {each.drop["id"]: each for each in own_plans(game, Roster(game))}

    def shown(drop: DropData) -> dict[str, Any]:
        common = {"label": drop["label"], "is_now": is_now(game, drop), "is_made": is_made(game, drop)}
        if plan := plans.get(drop["id"]):
            return common | {
                "planned": len(plan.sticks),
                "jumping": [each.name for each in plan.elements if each not in plan.intact],
                "intact": [each.name for each in plan.intact],
                "rolled": _what_is_rolled(game, drop),
            }
        sticks = shown_sticks(game, drop, record_of(game, drop)["sticks"])
        return common | {
            "sticks": sticks,
            "dice": dice_names(game, drop)[0],
            "wind": wind_of(game, drop),
            "legend": legend(game, sticks),
            "groups": losses.groups_landed(game, drop),
            "comparison": losses.summary(game, drop),
            "unlucky": _unlucky_side(game, drop),
        }

    return [shown(each) for each in visible(game) if each["step"]] or None


def _plans_now(game: Game) -> list[Plan]:
    return [each for each in own_plans(game, Roster(game)) if is_now(game, each.drop)]


@rules.panel("companies")
def _companies_panel(game: Game) -> list[dict[str, Any]] | None:
    """Return the elements from which the intact ones are chosen, or between which stands are swapped."""
    return [
        {
            "drop": plan.drop["id"],
            "card": card(game, element),
            "intact": element in plan.intact,
            "where": plan.drop["intact"]["where"] if plan.drop["intact"] and plan.intact else None,
            "attached": chips(game, attached(plan.drop, element)),
        }
        for plan in _plans_now(game)
        if plan.intact or plan.drop["attached"]
        for element in plan.elements
    ] or None


@rules.panel("sticks")
def _sticks_panel(game: Game) -> dict[str, list[dict[str, Any]]] | None:
    """Return the planned sticks by their element's id."""
    by_element: dict[str, list[dict[str, Any]]] = {}
    for element, name, _, stands in (stick for plan in _plans_now(game) for stick in sticks_to_fill(plan)):
        if element:
            stick = {"element": element.name, "name": name, "stands": chips(game, stands)}
            by_element.setdefault(element.id, []).append(stick)
    return by_element or None


@rules.panel("placing")
def _placing_panel(game: Game) -> list[dict[str, Any]] | None:
    """Return the groups of each drop that was made in this turn, to be ticked off as they are placed."""
    roster = Roster(game)

    def groups(drop: DropData) -> list[dict[str, Any]]:
        record = record_of(game, drop)
        places = dict.fromkeys(record["intact"], drop["intact"]["where"] if drop["intact"] else "")
        for place, sticks in sticks_by_place(drop, record["sticks"]).items():
            # A group that is named for its point needs no directions, unless its sticks drift from there.
            is_named = drop["groups"] == "by point" and not drop["scatter"]
            spots = [(each["name"], where(game, drop, each)) for each in sticks if not is_named]
            told = (spot if len(sticks) == 1 else f"{name} {spot}" for name, spot in spots if spot)
            places[record["groups"].get(place, place)] = "; ".join(told)
        return [
            {
                "card": card(game, group),
                "where": spot,
                "stands": [] if id in record["intact"] else chips(game, group.active),
            }
            for id, spot in places.items()
            if (group := roster.find(id)) and group.active
        ]

    return [
        {"text": drop["text"], "groups": found}
        for drop in visible(game)
        if record_of(game, drop)["turn"] == game.turn and is_now(game, drop)
        if not is_placed_singly(drop) and (found := groups(drop))
    ] or None


@rules.fact("sticks")
def sticks_fact(game: Game) -> list[dict[str, Any]]:
    return [
        {
            **{key: value for key, value in stick.items() if key != "stands"},
            "drop": drop["id"],
            "stands": [{"id": each["id"], "status": each["status"]} for each in stick["stands"]],
        }
        for drop in visible(game)
        for stick in record_of(game, drop)["sticks"]
    ]

"""Corrects a stick's dice, on the record and on the roster, and keeps what has happened in play since."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from companion.engine.errors import require
from companion.engine.fields import Choice, Field, Option, Whole
from companion.engine.game import Game
from companion.engine.rules import Correction, Rules
from companion.engine.scenario_data import DropData
from companion.engine.words import listed

from ...tables import lookup
from ..roster import Element, Roster, Stand
from . import scatter
from .landing import assign_statuses, describe_landing, group_at, kill
from .records import (
    KILLED,
    LandedStick,
    audience,
    gathering_place,
    made,
    point_count,
    record_of,
    sticks_by_place,
)

rules = Rules()


def _in_the_game(roster: Roster, drop: DropData, sticks: list[LandedStick]) -> list[Stand]:
    """Return the stands that these sticks' landings left in an element, lost in play or not."""
    stays = drop["killed_are_losses"]
    ids = {each["id"] for stick in sticks for each in stick["stands"] if stays or each["status"] != KILLED}
    return [stand for stand in roster.stands if stand["id"] in ids and stand["element"]]


def _element_of(roster: Roster, stands: list[Stand]) -> Element | None:
    return roster[stands[0]["element"] or ""] if stands else None


def _has_reorganized(game: Game, roster: Roster, drop: DropData, place: str) -> bool:
    """Return whether the stands that landed at a place are no longer just the group that formed there."""
    record = record_of(game, drop)
    here = _in_the_game(roster, drop, sticks_by_place(drop, record["sticks"])[place])
    jumped = {
        each["id"]
        for wave in made(game)
        for stick in record_of(game, wave)["sticks"]
        for each in stick["stands"]
    }
    formed = record["groups"].get(place)
    group = roster.find(formed or "")
    # A stand that the referee added to the group did not come from another group.
    members = {
        stand["id"]
        for stand in (group.stands if group else ())
        if stand["id"] in jumped or stand["home"] not in (None, formed)
    }
    return bool(game.turn) and members != {stand["id"] for stand in here}


def _change_results(game: Game, roster: Roster, drop: DropData, number: int, home: Element | None) -> None:
    """Read a stick's landing again, and put the stands that are back in the game into `home`."""
    stick = record_of(game, drop)["sticks"][number]
    before = {each["id"]: each["status"] for each in stick["stands"]}
    assign_statuses(game, drop, number)
    after = {each["id"]: each["status"] for each in stick["stands"]}
    for stand in [stand for stand in roster.stands if stand["id"] in after]:
        old, new = before[stand["id"]], after[stand["id"]]
        if new == old:
            continue
        if new == KILLED:
            kill(roster, drop, stand)
        elif old == KILLED and drop["killed_are_losses"]:
            stand["status"], stand["lost"] = new, False
        elif old == KILLED and not stand["element"]:
            stand["status"] = new
            place = gathering_place(drop, stick, number)
            roster.move([stand], home or group_at(game, roster, drop, stick, place))
        elif stand["status"] == old:  # Any other status was given in play, and stays.
            stand["status"] = new


def _land_again(game: Game, drop: DropData, number: int, **given: Any) -> None:
    sticks, roster = record_of(game, drop)["sticks"], Roster(game)
    stick, numbers = sticks[number], {name: int(value) for name, value in given.items()}
    landing = numbers.pop("landing", None)
    if drop["table"]:
        can_roll = landing in lookup.throw_of(game, drop["table"]).results()
        require(can_roll, "Those dice cannot roll that.", "landing")
    standing, old_place = _in_the_game(roster, drop, [stick]), gathering_place(drop, stick, number)
    stays = (
        bool(standing) and drop["groups"] == "by point" and _has_reorganized(game, roster, drop, old_place)
    )

    stick.update(numbers)  # type: ignore[typeddict-item]
    place = gathering_place(drop, stick, number)
    # The group at the place may have joined another since, so it is found by its stands.
    neighbours = [each for each in sticks_by_place(drop, sticks)[place] if each is not stick]
    new_group = _element_of(roster, _in_the_game(roster, drop, neighbours))
    if (old_group := _element_of(roster, standing)) and place != old_place and not stays:
        new_group = new_group or group_at(game, roster, drop, stick, place)
        new_group.inherit_command(old_group)
        roster.move(standing, new_group)
    if landing != stick["landing"]:
        stick["landing"] = landing
        _change_results(game, roster, drop, number, _element_of(roster, standing) or new_group)
    roster.tidy()

    text = describe_landing(game, drop, stick)
    if place != old_place and stays and (kept := _in_the_game(roster, drop, [stick])):
        groups = dict.fromkeys(roster[stand["element"] or ""].name for stand in kept)
        text += f" Its stands have reorganized since, and stay with {listed(groups)}."
    game.log(text, audience=audience(game, drop))


def _fields(game: Game, drop: DropData, stick: LandedStick) -> list[Field]:
    fields: list[Field] = []
    if drop["table"]:
        throw = lookup.throw_of(game, drop["table"])
        fields.append(Whole("landing", str(throw), stick["landing"], throw.lowest, throw.highest))
    if isinstance(drop["points"], list):
        points = [Option(str(at), name) for at, name in enumerate(drop["points"], 1)]
        fields.append(Choice("point", "Drop point", str(stick["point"]), points))
    elif drop["points"]:
        fields.append(Whole("point", "Drop point", stick["point"], 1, point_count(drop)))
    if drop["scatter"]:
        rose = scatter.rose(game, drop["scatter"])
        directions = [Option(str(each), rose.name(each)) for each in range(1, rose.size + 1)]
        fields += [
            Choice("direction", "Drifts toward", str(stick["direction"]), directions),
            Whole(
                "distance", f"Distance in {drop['scatter']['unit']}", stick["distance"], 0, scatter.FARTHEST
            ),
        ]
    return fields


@rules.corrections
def corrections(game: Game) -> Iterator[Correction]:
    """Yield a correction for each stick. Its id has its number, after the drop's id in a later wave."""
    for drop in made(game):
        wave = "" if drop is game.data["drops"][0] else f"{drop['id']}:"
        has_dice = drop["table"] or drop["points"] or drop["scatter"]
        for number, stick in enumerate(record_of(game, drop)["sticks"] if has_dice else ()):
            yield Correction(
                f"stick:{wave}{number}",
                drop["label"],
                stick["name"],
                partial(_fields, game, drop, stick),
                partial(_land_again, game, drop, number),
                audience(game, drop),
            )


@rules.invariants
def _sticks_drift_in_known_directions(game: Game) -> bool:
    return all(
        1 <= (stick["direction"] or 0) <= scatter.rose(game, drop["scatter"]).size
        for drop in made(game)
        if drop["scatter"]
        for stick in record_of(game, drop)["sticks"]
    )

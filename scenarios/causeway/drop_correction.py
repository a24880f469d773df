"""Corrects a stick's dice, on the record and on the roster, and keeps what has happened in play since."""

from collections.abc import Iterator
from functools import partial

from companion.engine.errors import require
from companion.engine.fields import Field, Whole
from companion.engine.game import Game
from companion.engine.rules import Correction, Rules
from companion.engine.words import listed
from companion.mechanics import tables
from companion.mechanics.forces.roster import Element, Roster, Stand

from .drop import LandedStick, assign_statuses, describe_landing, group_at
from .drop_losses import Status
from .own_figures import own

rules = Rules()


def _survivors(roster: Roster, sticks: list[LandedStick]) -> list[Stand]:
    """Return the stands that survived these sticks' landings and are in the game, lost in play or not."""
    ids = {each["id"] for stick in sticks for each in stick["stands"] if each["status"] != "killed"}
    return [stand for stand in roster.stands if stand["id"] in ids and stand["element"]]


def _sticks_at(game: Game, point: int) -> list[LandedStick]:
    return [stick for stick in game.state["sticks"] if stick["d20"] == point]


def _element_of(roster: Roster, stands: list[Stand]) -> Element | None:
    return roster[stands[0]["element"] or ""] if stands else None


def _has_reorganized(game: Game, roster: Roster, stick: LandedStick) -> bool:
    """Return whether the stick's stands are in any group but the one that formed at their drop point."""
    landed = {stand["id"] for stand in _survivors(roster, _sticks_at(game, stick["d20"]))}
    jumped = {each["id"] for other in game.state["sticks"] for each in other["stands"]}
    formed = game.state["groups"].get(str(stick["d20"]))
    group = roster.find(formed or "")
    # A stand that the referee added to the group did not come from another group.
    members = {
        stand["id"]
        for stand in (group.stands if group else ())
        if stand["id"] in jumped or stand["home"] not in (None, formed)
    }
    return bool(game.turn and _survivors(roster, [stick]) and members != landed)


def _move_stands(
    game: Game, roster: Roster, stick: LandedStick, before: dict[str, Status], home: Element | None
) -> None:
    """Give the stands their corrected results, and put those that are back in the game into `home`."""
    after = {each["id"]: each["status"] for each in stick["stands"]}
    for stand in [stand for stand in roster.stands if stand["id"] in after]:
        old, new = before[stand["id"]], after[stand["id"]]
        if new == old:
            continue
        if new == "killed":
            roster.move([stand], None)
        elif old == "killed" and not stand["element"]:
            stand["status"] = new
            roster.move([stand], home or group_at(game, roster, stick["d20"]))
        elif stand["status"] == old:  # Any other status was given in play, and stays.
            stand["status"] = new


def _land_again(game: Game, stick: LandedStick, d8: int, d20: int) -> None:
    require(d8 in tables.throw_of(game, "dispersal").results(), "Those dice cannot roll that.", "d8")
    roster, before = Roster(game), {each["id"]: each["status"] for each in stick["stands"]}
    standing = _survivors(roster, [stick])
    old_group = _element_of(roster, standing)
    # The group at the point may have joined another since, so it is found by its stands.
    neighbours = _survivors(roster, [each for each in _sticks_at(game, d20) if each is not stick])
    new_group = _element_of(roster, neighbours)
    changes_point, stays = d20 != stick["d20"], _has_reorganized(game, roster, stick)

    stick["d20"] = d20
    if old_group and changes_point and not stays:
        new_group = new_group or group_at(game, roster, d20)
        new_group.record["player"] = new_group.record["player"] or old_group.record["player"]
        roster.move(standing, new_group)
    if d8 != stick["d8"]:
        stick["d8"] = d8
        assign_statuses(game, stick)
        _move_stands(game, roster, stick, before, _element_of(roster, standing) or new_group)
    roster.tidy()

    text = describe_landing(game, stick)
    if changes_point and stays and (kept := _survivors(roster, [stick])):
        groups = dict.fromkeys(roster[stand["element"] or ""].name for stand in kept)
        text += f" Its stands have reorganized since, and stay with {listed(groups)}."
    game.log(text, audience=["us"])


@rules.corrections
def _corrections(game: Game) -> Iterator[Correction]:
    def fields(stick: LandedStick) -> list[Field]:
        throw = tables.throw_of(game, "dispersal")
        return [
            Whole("d8", str(throw), stick["d8"], throw.results()[0], throw.results()[-1]),
            Whole("d20", "Drop point", stick["d20"], 1, own(game)["drop_points"]),
        ]

    for number, stick in enumerate(game.state["sticks"] or []):
        yield Correction(
            f"stick:{number}",
            "The drop",
            stick["name"],
            partial(fields, stick),
            partial(_land_again, game, stick),
            ["us"],
        )

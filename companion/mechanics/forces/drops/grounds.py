"""What follows as each stick is put on the table: its tick, the ground that it finds, or a new drift."""

from typing import Any

from companion.engine.errors import require
from companion.engine.fields import Choice, Field, Option, Toggle
from companion.engine.game import Game
from companion.engine.rules import OWN_UNITS, Rules
from companion.engine.scenario_data import DropData, GroundData
from companion.engine.words import listed, lowered

from ... import formulas
from ...checklists import require_a_change
from ..roster import Roster, Stand
from . import rolling, scatter
from .landing import where
from .panels import is_now
from .records import KILLED, LandedStick, audience, has_hidden_stands, is_placed_singly, record_of, visible
from .sticks import Stick

Landed = tuple[DropData, LandedStick]

rules = Rules()
rules.let(OWN_UNITS, "place")
rules.let_without_referee(OWN_UNITS, "come_down", "scatter_again")


def unit_of(stick: LandedStick) -> str:
    """Return the id by which actions name a stick, which is that of its first stand to survive the jump."""
    return next((each["id"] for each in stick["stands"] if each["status"] != KILLED), "")


def _on_the_ground(game: Game) -> list[Landed]:
    """Return the sticks that this seat sees, and whose first survivor is still in the game."""
    ids = {each["id"] for each in Roster.stands_of(game) if each["element"]}
    sticks = [(drop, each) for drop in visible(game) for each in record_of(game, drop)["sticks"]]
    return [(drop, stick) for drop, stick in sticks if unit_of(stick) in ids]


def stick_of(game: Game, unit: str) -> Landed:
    sticks = ((drop, each) for drop in game.data["drops"] for each in record_of(game, drop)["sticks"])
    return next((drop, stick) for drop, stick in sticks if unit_of(stick) == unit)


def _survivors(game: Game, stick: LandedStick) -> list[Stand]:
    ids = {each["id"] for each in stick["stands"] if each["status"] != KILLED}
    return [each for each in Roster.stands_of(game) if each["id"] in ids and each["element"]]


def _ground(drop: DropData, id: str | None) -> GroundData | None:
    return next((each for each in drop["grounds"] if each["id"] == id), None)


def _matching(game: Game, condition: str | None, stands: list[Stand]) -> list[Stand]:
    roster = Roster(game)
    return [
        each
        for each in stands
        if condition and formulas.holds(game, condition, element=roster[each["element"] or ""], stand=each)
    ]


def killed_by(game: Game, drop: DropData, stick: LandedStick) -> list[Stand]:
    """Return the stands that a stick's ground kills."""
    ground = _ground(drop, stick["ground"])
    return _matching(game, ground["kills"], _survivors(game, stick)) if ground else []


def take_back(game: Game, drop: DropData, stick: LandedStick) -> None:
    """Undo what a stick's ground did, so that another can be entered."""
    ground, stands = _ground(drop, stick["ground"]), _survivors(game, stick)
    landed_as = {each["id"]: each["status"] for each in stick["stands"]}
    for stand in stands:
        stand["lost"] &= stand["id"] not in stick["lost_there"]
        if ground and stand["status"] == ground["status"]:
            stand["status"] = landed_as[stand["id"]]
    require(not all(each["lost"] for each in stands), f"That {game.roster_data['stand']} is lost.")
    stick["ground"], stick["lost_there"] = None, []


def land_on(game: Game, drop: DropData, stick: LandedStick, id: str) -> list[Stand]:
    """Put a stick on one of the drop's grounds, in place of any earlier one. Return the stands lost there."""
    take_back(game, drop, stick)
    stick["ground"], stick["placed"] = id, True
    lost = [each for each in killed_by(game, drop, stick) if not each["lost"]]
    stick["lost_there"] = [each["id"] for each in lost]
    ground = _ground(drop, id)
    for stand in _survivors(game, stick):
        stand["lost"] |= stand in lost
        if ground and ground["status"] and not stand["lost"]:
            stand["status"] = ground["status"]
    return lost


def _name(drop: DropData, stick: LandedStick) -> str:
    """Return a stick's name, after that of its stand if it is placed singly under another name."""
    if not is_placed_singly(drop):
        return stick["name"]
    return ": ".join(dict.fromkeys([stick["stands"][0]["name"], stick["name"]]))


def stick_field(sticks: list[Landed], **details: Any) -> Choice:
    options = [Option(unit_of(stick), _name(drop, stick)) for drop, stick in sticks]
    return Choice("unit", "Who", options=options, **details)


def ground_field(game: Game, unit: str) -> Choice:
    drop, stick = stick_of(game, unit)
    stands = _survivors(game, stick)
    options = [
        Option(each["id"], each["label"])
        for each in drop["grounds"]
        if not each["who"] or _matching(game, each["who"], stands)
    ]
    offered = [each.value for each in options]
    chosen = stick["ground"] if stick["ground"] in offered else next(iter(offered), None)
    return Choice("ground", "Where it came down", chosen, options)


def _come_down_fields(game: Game) -> list[Field]:
    sticks = [(drop, stick) for drop, stick in _on_the_ground(game) if drop["grounds"]]
    return [stick_field(sticks, then=lambda unit: [ground_field(game, unit)])]


@rules.action("It came down there", fields=_come_down_fields, opposite="scatter_again")
def come_down(game: Game, unit: str, ground: str) -> str:
    drop, stick = stick_of(game, unit)
    lost, found = land_on(game, drop, stick, ground), _ground(drop, ground)
    assert found, "The field offers only the drop's grounds."
    said = [
        f"{stick['name']} is down: {lowered(found['label'])}.",
        f"Lost there: {listed(each['name'] for each in lost)}." if lost else "",
    ]
    note = found["text"] if any(not each["lost"] for each in _survivors(game, stick)) else ""
    before = " ".join(filter(None, said)) + (" " if note else "")
    formulas.log_text(game, note, None, around=(before, ""), audience=audience(game, drop))
    return "the landing"


def _is_being_placed(game: Game, drop: DropData, stick: LandedStick) -> bool:
    """Return whether a stick's drop was made in this very step or, if that has no step, it is hidden."""
    if not drop["step"]:
        return has_hidden_stands(game, [stick])
    return (drop["step"], record_of(game, drop)["turn"]) == (game.step.id, game.turn)


def _being_placed(game: Game) -> list[Landed]:
    return [each for each in _on_the_ground(game) if _is_being_placed(game, *each)]


def drift_again(game: Game, drop: DropData, stick: LandedStick, who: str, seats: list[str] | None) -> None:
    """Roll a stick's scatter again, in the wind of its drop, and log that to these seats as `who`'s."""
    assert drop["scatter"], "Only a stick that drifted can drift again."
    take_back(game, drop, stick)
    blew = record_of(game, drop)["wind"]
    then = Game(game.scenario, game.state | ({"wind": blew} if blew else {}))
    then.dice, stands = game.dice, _survivors(game, stick)
    jumping = Stick(Roster(game)[stands[0]["element"] or ""], stick["name"], len(stands), stands)
    ((again, rolls),) = rolling.roll_sticks(then, {**drop, "table": None, "points": None}, [jumping])
    stick["direction"], stick["distance"], stick["placed"] = again["direction"], again["distance"], False
    drift = scatter.in_words(game, drop["scatter"], again["direction"] or 1, again["distance"] or 0)
    game.log(f"{who} {'drifts' if again['distance'] else 'lands'} {drift} instead.", *rolls, audience=seats)


def drifting_fields(game: Game) -> list[Field]:
    return [stick_field([each for each in _being_placed(game) if each[0]["scatter"]])]


@rules.action("Scatter it again", fields=drifting_fields, rolls=lambda game: True)
def scatter_again(game: Game, unit: str) -> str:
    drop, stick = stick_of(game, unit)
    drift_again(game, drop, stick, stick["name"], audience(game, drop))
    return "the new scatter"


def _place_fields(game: Game) -> list[Field]:
    sticks = [each for each in _being_placed(game) if is_placed_singly(each[0])]
    return [stick_field(sticks), Toggle("done", "On the table", True)]


@rules.action("Tick off", fields=_place_fields)
def place(game: Game, unit: str, done: bool) -> str:
    drop, stick = stick_of(game, unit)
    require_a_change(stick["placed"], done)
    stick["placed"] = done
    # Python rules name their sticks by what both sides see, such as where each left its plane.
    seats = audience(game, drop) if drop["step"] else None
    game.log(f"{'Placed' if done else 'Not placed after all'}: {stick['name']}.", audience=seats)
    return "the tick"


def outcome(drop: DropData, stick: LandedStick) -> str:
    """Return the ground that a stick found, unless that is the first and plain one."""
    ground = _ground(drop, stick["ground"])
    return lowered(ground["label"]) if ground and ground is not drop["grounds"][0] else ""


def shown(game: Game, drop: DropData) -> dict[str, Any]:
    """Return a drop for the `landings` panel, whoever may see it."""
    record, now = record_of(game, drop), {each["id"]: each for each in Roster.stands_of(game)}
    hidden = {each["id"] for each in game.state["elements"] if each["hidden"]}
    is_its_step = (drop["step"], record["turn"]) == (game.step.id, game.turn)
    rows = []
    for stick in record["sticks"]:
        if not (stand := now.get(unit_of(stick))) or not stand["element"]:
            continue
        is_single, drift = is_placed_singly(drop), drop["scatter"]
        direction, distance = stick["direction"] or 1, stick["distance"]
        name = stand["name"] if is_single else stick["name"]
        about = [stick["name"] if stick["name"] != name else ""]
        about.append(where(game, drop, stick) if drop["points"] or not is_single else "")
        rows.append(
            {
                "unit": stand["id"],
                "stick": stick["name"],
                "name": name,
                "about": " · ".join(filter(None, about)),
                "outcome": ", ".join(filter(None, [outcome(drop, stick), "lost" if stand["lost"] else ""])),
                "to_tick": is_single and (is_its_step if drop["step"] else stand["element"] in hidden),
                "placed": stick["placed"],
                "distance": distance,
                "toward": scatter.rose(game, drift).name(direction) if drift else "",
                "angle": scatter.angle(game, drift, direction) if drift else 0,
            }
        )
    return {
        "rows": rows,
        "grounds": [each["label"] for each in drop["grounds"][1:4]],
        "is_now": game.turn <= (record["turn"] or 0) + 1,
        "is_its_step": is_its_step,
        "text": drop["text"],
    }


@rules.panel("landings")
def _landings_panel(game: Game) -> list[dict[str, Any]] | None:
    return [
        shown(game, drop)
        for drop in visible(game)
        if record_of(game, drop)["sticks"] and (drop["grounds"] or is_placed_singly(drop))
        if is_now(game, drop)
    ] or None

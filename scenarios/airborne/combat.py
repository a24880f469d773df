"""The combat calculator: its form, the roll, and the losses."""

from collections.abc import Sequence
from typing import Any, TypedDict

from companion.engine.errors import Refused, require
from companion.engine.fields import Choice, Field, Option, Several, Toggle, Whole
from companion.engine.game import Game
from companion.engine.rules import Rules
from companion.engine.words import listed
from companion.mechanics import tables
from companion.mechanics.forces.roster import Roster, Stand
from companion.mechanics.tables import columns

from . import losses, missions, weapons
from .combat_odds import SUGGESTED, Assessment, assess, attack_strength, best_defender, defence_value
from .drop import require_ready_to_drop
from .hawks import is_out_of_order
from .targets import (
    INTERCEPTION_STEPS,
    attacker_options,
    attacking_side,
    committed_attack,
    target_options,
    transports_in_reach,
)
from .units import TARGETS, face_up, type_of

LONGEST_ROUTE = 99
MOST_FACE_BUTTONS = 12  # The calculator has a button for each face of a die up to this size.


class Attack(TypedDict):
    turn: int
    step: str
    side: str
    column: str
    result: str
    working: str
    outcome: str


rules = Rules()
rules.keeps("last_attack", Attack | None, None)


@rules.data_upgrades
def _add_column_by(data: Any, today: Any) -> None:
    """Let release 0.1.0's table find its column. With headings that are not odds, the referee picks it."""
    for table in data["tables"]:
        if table["id"] == "combat" and table["column_by"] in (None, "signed ratio"):
            table["column_by"] = columns.kind_of(table["columns"], "signed ratio", "ratio")


def _require_time_to_attack(game: Game) -> None:
    if game.step.id in INTERCEPTION_STEPS:
        require(game.turn > 1, "Nobody attacks the transports on turn 1.")
        require(transports_in_reach(game), "No transport is flying.")
    else:
        require(
            game.step.id in ("us_combat", "koni_combat", "koni_landing"),
            "Attacks are made in a combat phase.",
        )


def _unit_fields(game: Game) -> list[Field]:
    if game.step.id == "koni_landing":
        return []  # Koni names the units when it commits to the attack.
    attackers = attacker_options(game)
    targets = target_options(game, face_up(game, "koni" if attacking_side(game) == "us" else "us"))
    first = transports_in_reach(game)[:1] if game.step.id in INTERCEPTION_STEPS else []
    return [
        Several("attackers", "Attackers", [], attackers),
        Several("targets", "Target", first, targets, least=len(first), most=len(first) or None),
    ]


def _drop_route_length(game: Game) -> int:
    """Return the length of the drop route, or 0 if the planes cannot drop now."""
    try:
        missions.AIR_PHASE(game)
        require_ready_to_drop(game)
    except Refused:
        return 0
    return missions.route_hexes(game)


def _route_length_for_seat(game: Game) -> int:
    """Return the route length to put in this seat's form.

    Koni always gets the longest, since the true length would give away the loads, and no length at all would
    give away an airlift.
    """
    if game.is_on_side("us"):
        return _drop_route_length(game)
    coming = game.step.id == "us_air" and missions.flying(game, "approach")
    return LONGEST_ROUTE if coming else 0


def _column_fields(game: Game) -> list[Field]:
    printed = [Option(each, each.replace("-", "−")) for each in tables.table(game, "combat")["columns"]]
    return [
        Choice("column", "Column", SUGGESTED, [Option(SUGGESTED, "Suggested"), *printed]),
        Whole("terrain", "Terrain modifier", 0, -6, 6),
    ]


def _strength_fields(attack: int = 0, defence: int = 0) -> list[Field]:
    """Return the fields for both strengths. A strength left at 0 is taken from the units that are picked."""
    return [
        Whole("attack", "Attack strength", attack, min(attack, 1), 99),
        Whole("defence", "Defence", defence, min(defence, 1), 99),
    ]


def _committed_fields(game: Game, attackers: list[Stand], targets: list[Stand]) -> list[Field]:
    """Return the fields for the attack that Koni has committed to.

    The big button rolls this attack, so a strength that the units do not give starts at 1.
    """
    defender = best_defender(game, targets)
    attack = attack_strength(game, attackers, type_of(game, defender).target)
    return [
        *_strength_fields(min(attack, 99) or 1, defence_value(game, defender) or 1),
        *_column_fields(game),
    ]


def _attack_fields(game: Game) -> list[Field]:
    if commitment := committed_attack(game):
        return _committed_fields(game, *commitment)
    kinds = [Option(each, each.capitalize()) for each in TARGETS]
    fields = [
        *_unit_fields(game),
        *_strength_fields(),
        Choice("against", "With no target picked, it is", "soft", kinds),
        *_column_fields(game),
    ]
    if attacking_side(game) == "koni" and game.step.id not in INTERCEPTION_STEPS:
        fields.append(Toggle("trees", "The target is in the trees"))
    if hexes := _route_length_for_seat(game):
        fields.append(Whole("route_hex", "Hexes of its drop route flown so far", 0, 0, hexes))
    return fields


def _assess_attack(
    game: Game, attackers: Sequence[str] = (), targets: Sequence[str] = (), **details: Any
) -> tuple[list[Stand], list[Stand], Assessment]:
    """Return the attacking units, the defending units and the assessment."""
    roster = Roster(game)
    attacking, defending = committed_attack(game) or (
        [*map(roster.stand, attackers)],
        [*map(roster.stand, targets)],
    )
    return attacking, defending, assess(game, attacking_side(game), attacking, defending, **details)


def _preview(game: Game, route_hex: int = 0, **details: Any) -> dict[str, Any]:
    assessment = _assess_attack(game, **details)[2]
    results = tables.chances_shown(game, "combat", assessment.column, assessment.modifiers)
    return assessment._asdict() | {"results": results}


@rules.action(
    "Roll the attack",
    fields=_attack_fields,
    when=[_require_time_to_attack],
    rolls=lambda game: True,
    due=lambda game: bool(committed_attack(game)),
    preview=_preview,
)
def attack(game: Game, route_hex: int = 0, **details: Any) -> str:
    attacking, defending, assessment = _assess_attack(game, **details)
    # A broken Hawk is refused only at the roll, since both players may be looking at the form and the odds.
    broken = any(is_out_of_order(game, unit) for unit in attacking)
    require(not broken, "Those units cannot make this attack.", "attackers")
    side, route_hex = attacking_side(game), min(route_hex, _drop_route_length(game))
    reading = tables.read(game, "combat", game.dice, "the attack", assessment.column, assessment.modifiers)
    for unit in attacking:
        weapons.spend_ammunition(game, unit, assessment.target)
    destroyed = losses.apply_result(game, reading.result, attacking, defending)
    for flight in missions.flights(game):
        if flight["leg"] == "approach" and any(unit["id"] == flight["plane"] for unit in destroyed):
            flight["down_at"] = route_hex

    outcome = tables.table(game, "combat")["meanings"].get(reading.result, reading.result)
    if destroyed:
        outcome += f": {listed(unit['name'] for unit in destroyed)}"
    game.state["committed"] = None
    game.state["last_attack"] = Attack(
        turn=game.turn,
        step=game.step.id,
        side=side,
        column=assessment.column,
        result=reading.result,
        working=reading.working,
        outcome=outcome,
    )
    who = listed(unit["name"] for unit in attacking) or game.scenario.sides[side]
    whom = listed(unit["name"] for unit in defending)
    game.log(f"{outcome}. {reading.working}: {who} attacking{f' {whom}' if whom else ''}.", *reading.rolls)
    return "this attack"


@rules.fact("last_attack")
def _last_attack_fact(game: Game) -> dict[str, Any] | None:
    last = game.state["last_attack"]
    return {key: last[key] for key in ("turn", "side", "column", "result")} if last else None


@rules.panel("combat")
def combat_panel(game: Game) -> dict[str, Any]:
    last = game.state["last_attack"]
    dice, sides, _ = tables.throw_of(game, "combat")
    return {
        "last": dict(last) if last and (last["turn"], last["step"]) == (game.turn, game.step.id) else None,
        "to_mark": losses.one_of_each_kind(game),
        "one_die": sides if dice == 1 and sides <= MOST_FACE_BUTTONS else None,
    }


@rules.panel("interception")
def _interception_panel(game: Game) -> dict[str, Any] | None:
    panel = combat_panel(game)
    return panel if panel["last"] or (game.turn > 1 and transports_in_reach(game)) else None

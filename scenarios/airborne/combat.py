"""The combat calculator: who may attack whom, the roll, and the losses."""

from typing import Any, TypedDict

from companion.engine import odds as chance
from companion.engine.errors import Refused, require
from companion.engine.fields import Choice, Field, Option, Several, Toggle, Whole
from companion.engine.game import Game
from companion.engine.rules import Rules
from companion.engine.words import listed
from companion.mechanics import tables
from companion.mechanics.rosters.roster import Roster, Stand

from . import cargo, missions, weapons
from .drop import over_the_route
from .hawks import is_out_of_order
from .landings import plight
from .odds import SUGGESTED, Assessment, assess, attack_values, defence_value
from .units import TARGETS, face_up, figures, in_play, type_of
from .wind import is_night

INTERCEPTING = ("us_air", "us_movement")
LONGEST_ROUTE = 99


class Attack(TypedDict):
    turn: int
    step: str
    side: str
    column: str
    result: str
    working: str
    outcome: str


class Commitment(TypedDict):
    attackers: list[str]
    targets: list[str]


rules = Rules()
rules.keeps("last_attack", Attack | None, None)
rules.keeps("committed", Commitment | None, None)  # to an attack on landing


def attacking_side(game: Game) -> str:
    return "us" if game.step.id == "us_combat" else "koni"


def _a_phase_for_it(game: Game) -> None:
    if game.step.id in INTERCEPTING:
        require(game.turn > 1, "Nobody attacks the transports on turn 1.")
        require(_transports_in_reach(game), "No transport is flying.")
    else:
        require(
            game.step.id in ("us_combat", "koni_combat", "koni_landing"),
            "Attacks are made in a combat phase.",
        )


def _transports_in_reach(game: Game) -> list[str]:
    """In the US's own phases Koni fires only at planes as they fly."""
    planes = missions.flying(game)
    if game.step.id == "us_movement":
        planes = [
            each
            for each in planes
            if each["kind"] == "airlift" and (each["leg"], each["since"]) == ("exit", game.turn)
        ]
    elif game.step.id == "us_air":
        planes = [each for each in planes if each["leg"] != "ground"]
    return [each["plane"] for each in planes]


def _label(game: Game, unit: Stand, values: str) -> str:
    """The same for counters that are alike, so that a form can show them as one."""
    notes = [
        *weapons.notes(game, unit),
        *filter(None, [plight(game, unit) if unit["side"] == "us" else None]),
    ]
    # It matters which plane, or which Hawk battery, is meant.
    name = unit["name"] if unit["home"] in ("c130", "hawk") else unit["name"].rstrip("0123456789 ")
    return ", ".join([f"{name} {values}".strip(), *notes])


def _why_not_attack(game: Game, unit: Stand, values: Any) -> str | None:
    sort = type_of(game, unit).sort
    if sort == "pallet" or (values and not any(values)):
        return f"{unit['name']} has nothing to attack with."
    if game.step.id in INTERCEPTING and values and not values[TARGETS.index("air")]:
        return f"{unit['name']} cannot attack air targets."
    if game.step.id == "koni_landing" and values and not any(values[: TARGETS.index("air")]):
        return f"{unit['name']} can attack only air targets."
    if unit["side"] == "us":
        return (where := plight(game, unit)) and f"{unit['name']} is {where}, and cannot attack."
    return "Koni aircraft cannot attack at night." if sort == "aircraft" and is_night(game) else None


def attacker_options(game: Game) -> list[Option]:
    options = []
    for unit in face_up(game, attacking_side(game)):
        values = attack_values(game, unit)
        label = _label(game, unit, figures(values) if values else "")
        options.append(Option(unit["id"], label, _why_not_attack(game, unit, values)))
    return options


def _target_options(game: Game, units: list[Stand]) -> list[Option]:
    in_reach = _transports_in_reach(game)

    def why_not(unit: Stand) -> str | None:
        if type_of(game, unit).sort == "pallet":
            return "A pallet is destroyed without a roll."
        if unit["home"] == "c130":
            if game.turn == 1:
                return "Nobody attacks the transports on turn 1."
            return None if unit["id"] in in_reach else f"{unit['name']} is not in reach."
        return "Now Koni can fire only at transports." if game.step.id in INTERCEPTING else None

    return [
        Option(
            unit["id"],
            _label(game, unit, f"({defence_value(game, unit)}{'A' * type_of(game, unit).armored})"),
            why_not(unit),
        )
        for unit in units
    ]


def _unit_fields(game: Game) -> list[Field]:
    attackers = attacker_options(game)
    if game.step.id == "koni_landing":
        committed: Commitment = game.state["committed"] or {"attackers": [], "targets": []}
        sworn = [each for each in attackers if each.value in committed["attackers"] and not each.barred]
        seen = _target_options(
            game, [unit for unit in in_play(game, "us") if unit["id"] in committed["targets"]]
        )
        return [
            Several("attackers", "Attackers", [each.value for each in sworn], sworn),
            Several("targets", "Target", [each.value for each in seen if not each.barred], seen),
        ]
    targets = _target_options(game, face_up(game, "koni" if attacking_side(game) == "us" else "us"))
    first = _transports_in_reach(game)[:1] if game.step.id in INTERCEPTING else []
    return [
        Several("attackers", "Attackers", [], attackers),
        Several("targets", "Target", first, targets, least=len(first), most=len(first) or None),
    ]


def _route_being_flown(game: Game) -> int:
    """Its length, if the planes can drop now."""
    try:
        missions.AIR_PHASE(game)
        over_the_route(game)
    except Refused:
        return 0
    return cargo.route_hexes(game, [each["load"] for each in missions.flying(game, "approach", "drop")])


def _route_as_known(game: Game) -> int:
    """Its length would tell Koni the loads, and its absence that the mission is an airlift."""
    if game.is_on_side("us"):
        return _route_being_flown(game)
    coming = game.step.id == "us_air" and missions.flying(game, "approach")
    return LONGEST_ROUTE if coming else 0


def _fields(game: Game) -> list[Field]:
    columns = [
        Option(SUGGESTED, "Suggested"),
        *(Option(each, each.replace("-", "−")) for each in tables.table(game, "combat")["columns"]),
    ]
    fields = [
        *_unit_fields(game),
        Whole("attack", "Attack strength (0 takes the units')", 0, 0, 99),
        Whole("defence", "Defence (0 takes the units')", 0, 0, 99),
        Choice(
            "against",
            "With no target picked, it is",
            "soft",
            [Option(each, each.capitalize()) for each in TARGETS],
        ),
        Choice("column", "Column", SUGGESTED, columns),
        Whole("terrain", "Terrain modifier", 0, -6, 6),
    ]
    if attacking_side(game) == "koni" and game.step.id not in INTERCEPTING:
        fields.append(Toggle("trees", "The target is in the trees"))
    if hexes := _route_as_known(game):
        fields.append(Whole("route_hex", "Hexes of its drop route flown so far", 0, 0, hexes))
    return fields


def _assessed(
    game: Game, attackers: list[str], targets: list[str], trees: bool = False, **numbers: Any
) -> tuple[list[Stand], list[Stand], Assessment]:
    roster = Roster(game)
    attacking, defending = [roster.stand(id) for id in attackers], [roster.stand(id) for id in targets]
    return (
        attacking,
        defending,
        assess(game, attacking_side(game), attacking, defending, trees=trees, **numbers),
    )


def _preview(game: Game, route_hex: int = 0, **details: Any) -> dict[str, Any]:
    assessment = _assessed(game, **details)[2]
    meanings = tables.table(game, "combat")["meanings"]
    results = tables.chances(game, "combat", assessment.column, assessment.modifiers)
    return {
        **assessment._asdict(),
        "results": [
            (result, meanings[result], chance.percent(share), int(share * 6))
            for result, share in results.items()
        ],
    }


@rules.action(
    "Roll the attack", fields=_fields, when=[_a_phase_for_it], rolls=lambda game: True, preview=_preview
)
def attack(game: Game, route_hex: int = 0, **details: Any) -> str:
    attacking, defending, assessment = _assessed(game, **details)
    # Not until the roll: both players may be looking at the choices and the odds.
    broken = any(is_out_of_order(game, unit) for unit in attacking)
    require(not broken, "Those units cannot make this attack.", "attackers")
    side, route_hex = attacking_side(game), min(route_hex, _route_being_flown(game))
    reading = tables.read(game, "combat", game.dice, "the attack", assessment.column, assessment.modifiers)
    for unit in attacking:
        weapons.spend(game, unit, assessment.target)
    destroyed = {"AX": attacking, "DX": defending}.get(reading.result, [])
    destroyed = [*destroyed, *weapons.pallets_with(game, destroyed)]
    for unit in destroyed:
        unit["lost"] = True
    for flight in missions.flights(game):
        if flight["leg"] == "approach" and any(unit["id"] == flight["plane"] for unit in destroyed):
            flight["down_at"] = route_hex

    outcome = tables.table(game, "combat")["meanings"][reading.result]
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


@rules.on_step
def _commitments_lapse(game: Game) -> None:
    game.state["committed"] = None


@rules.fact("last_attack")
def _last_attack(game: Game) -> dict[str, Any] | None:
    last = game.state["last_attack"]
    return last and {key: last[key] for key in ("turn", "side", "column", "result")}


@rules.panel("combat")
def latest(game: Game) -> dict[str, Any]:
    last = game.state["last_attack"]
    return {
        "last": dict(last) if last and (last["turn"], last["step"]) == (game.turn, game.step.id) else None
    }


@rules.panel("interception")
def _interception(game: Game) -> dict[str, Any] | None:
    return latest(game) if latest(game)["last"] or (game.turn > 1 and _transports_in_reach(game)) else None

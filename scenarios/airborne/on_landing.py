"""On-landing combat: Koni commits to an attack before it sees the target."""

from typing import Any

from companion.engine.errors import require
from companion.engine.fields import Field, Option, Several
from companion.engine.game import Game
from companion.engine.rules import Rules
from companion.engine.sequence import at
from companion.engine.words import listed
from companion.mechanics.forces.drops.records import LandedStick
from companion.mechanics.forces.roster import Roster, Stand

from .combat import combat_panel
from .combat_odds import best_defender
from .drop import face_down_units
from .targets import Commitment, attacker_options, committed_attack
from .units import type_of

rules = Rules()


def _in_reach(game: Game) -> list[tuple[LandedStick, Stand]]:
    """Return the face-down units that came down on or next to a Koni unit."""
    near = game.state["near_koni"]
    return [(each, unit) for each, unit in face_down_units(game) if unit["id"] in near and not unit["lost"]]


def _require_no_commitment(game: Game) -> None:
    require(not committed_attack(game), "Koni has committed to an attack, which is rolled first.")


def _commit_fields(game: Game) -> list[Field]:
    targets = [Option(unit["id"], each["name"].capitalize()) for each, unit in _in_reach(game)]
    return [
        Several("targets", "The face-down unit or stack", options=targets, least=1),
        Several("attackers", "Attackers (or enter their strength next)", [], attacker_options(game)),
    ]


@rules.action(
    "Commit, and turn it over",
    fields=_commit_fields,
    when=[
        at("koni_landing", reason="Koni commits to such attacks in the on-landing combat phase."),
        _require_no_commitment,
    ],
)
def commit_attack(game: Game, targets: list[str], attackers: list[str]) -> str:
    roster = Roster(game)
    stack = [roster.stand(id) for id in targets]
    game.state["attacked_on_landing"] = sorted({*game.state["attacked_on_landing"], *targets})
    game.has_revealed = True
    found = f"Koni commits, and finds {listed(unit['name'] for unit in stack)}."
    fighters = [unit for unit in stack if type_of(game, unit).sort != "pallet"]
    if not fighters:
        for pallet in stack:
            pallet["lost"] = True
        game.log(f"{found} A pallet is destroyed without a roll.")
        return "the commitment"
    game.state["committed"] = Commitment(attackers=attackers, targets=[unit["id"] for unit in fighters])
    kind = type_of(game, best_defender(game, fighters)).target
    game.log(found if committed_attack(game) else f"{found} Its attackers cannot harm {kind} targets.")
    return "the commitment"


@rules.panel("on_landing")
def _on_landing_panel(game: Game) -> dict[str, Any]:
    commitment, attacked = committed_attack(game), game.state["attacked_on_landing"]
    return {
        **combat_panel(game),
        "units": [
            {
                # Both players may be looking at this screen, so even the referee's hides face-down units.
                "name": unit["name"] if unit["id"] in attacked else "Face-down unit",
                "attacked": unit["id"] in attacked,
                "koni": game.state["near_koni"][unit["id"]],
                "place": stick["name"],
                "ground": stick["ground"],
            }
            for stick, unit in _in_reach(game)
        ],
        "committed": [listed(unit["name"] for unit in side) for side in commitment] if commitment else None,
    }

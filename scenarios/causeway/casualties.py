"""The keys that Causeway adds to the API's elements, and release 0.1.0's German losses as score lines."""

from collections.abc import Collection, Iterator
from typing import Any

from companion.engine.game import Game
from companion.engine.rules import Rules
from companion.mechanics.forces.groups.facts import elements_fact
from companion.mechanics.forces.roster import Roster

GROUP = "german_casualties"

rules = Rules()
rules.former_figures[GROUP] = [
    {"id": "light", "over": 25, "points": -1},
    {"id": "heavy", "over": 50, "points": -2},
    {"id": "worst", "over": "worst_penalty_over", "points": -3},
]


@rules.fact("elements")
def _elements_fact(game: Game) -> list[dict[str, Any]]:
    roster = Roster(game)
    return [
        each
        | {"paratroops": roster[each["id"]].has("paratroops"), "maneuver_modifier": each["band_modifier"]}
        for each in elements_fact(game)
    ]


@rules.own_ids
def _ids(data: Any) -> Iterator[tuple[str, str, Collection[str]]]:
    yield f"{GROUP}.*.over", "option or counter with a number", _numbers(data)


def _numbers(data: Any) -> list[str]:
    return [each["id"] for each in (*data["options"], *data["counters"]) if each["kind"] == "whole"]


@rules.data_upgrades
def _move_penalties(data: Any, today: Any) -> None:
    """Turn the former figure into score lines. Each element pays for the highest share that it is over."""
    data["reference_panels"] = [name for name in data["reference_panels"] if name != "casualty_tables"]
    for each in (*data["setup"], *data["phases"], *data["pages"]):
        each["panels"] = ["points" if name == "casualty_tables" else name for name in each["panels"]]
    if (penalties := data["own"].pop(GROUP, None)) is None or not data["score"]:
        return
    # The check reports a share that names nothing, at the place where it was written.
    penalties = [
        each for each in penalties if type(each["over"]) is not str or each["over"] in _numbers(data)
    ]
    penalties.sort(
        key=lambda each: (-(100 if isinstance(each["over"], str) else each["over"]), each["points"])
    )
    lines = data["score"]["lines"] = [each for each in data["score"]["lines"] if each["group"] != GROUP]
    for at, each in enumerate(penalties):
        over, parts = each["over"], [f"german and on_table and 100 * losses > {each['over']} * size"]
        # A share that an option sets comes first, so it gives way to any later one that is higher.
        for later in penalties[at + 1 :]:
            if str in (type(over), type(later["over"])):
                is_worse = f"{later['over']} {'>=' if later['points'] < each['points'] else '>'} {over}"
                parts.append(f"not ({is_worse} and 100 * losses > {later['over']} * size)")
        reason = f"Casualties over {f'{{{over}}}' if isinstance(over, str) else over}%"
        line = {"id": f"casualties_{each['id']}", "side": "german", "reason": reason, "group": GROUP}
        lines.append(line | {"points": each["points"], "each": " and ".join(parts)})

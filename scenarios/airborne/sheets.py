"""The printed loading sheet, and the unit tables of the quick reference."""

from collections.abc import Iterator
from typing import Any

from companion.engine.game import Game
from companion.engine.paper import Beside, Block, Cell, Column, Grid, Lines, Sheet, Strong
from companion.engine.rules import Printable, Rules
from companion.engine.view import View
from companion.engine.words import count

from . import cargo, missions
from .loading import plane_type, planner_panel
from .units import unit_tables, unit_types

rules = Rules()


def _is_us(game: Game) -> bool:
    return game.is_on_side("us")


@rules.panel("loading_sheet")
def _loading_sheet_panel(game: Game) -> dict[str, Any] | None:
    """Return the loads of the mission on its way in or, if there is none, of the one being planned."""
    plan = planner_panel(game)
    if plan is None:
        return None
    coming = missions.flying(game, "approach")
    loads = [each["load"] for each in coming] or game.state["plan"]["loads"]
    kind = coming[0]["kind"] if coming else plan["kind"]
    plane = unit_types(game)["c17" if missions.is_c17(coming[0]) else "c130"] if coming else plane_type(game)
    left = cargo.counters_left(game, game.state["plan"]["loads"])
    loadable = [id for id, *_ in plan["units"]]
    units = cargo.in_order(game, dict.fromkeys([*loadable, *(id for load in loads for id in load)], 1))
    return {
        "title": f"{'A drop' if kind == 'drop' else 'An airlift'} by {len(loads)} × {plane.name}",
        "route": cargo.route_hexes(game, loads) if kind == "drop" else None,
        "totals": [f"{cargo.spaces(game, load)} of {plane.spaces}" for load in loads],
        "rows": [
            (
                cargo.name_of(game, id),
                cargo.cargo_type(game, id).spaces,
                [load.get(id) for load in loads],
                left[id],
            )
            for id in units
        ],
        "order": [
            [(jump.hex, cargo.name_of(game, jump.cargo)) for jump in cargo.jump_order(game, load)]
            for load in (loads if kind == "drop" else [])
        ],
    }


def _loading_sheet(view: View) -> Sheet:
    loads = view.panel("loading_sheet")
    planes = [Column(f"Plane {number}", 1, "center") for number in range(1, len(loads["totals"]) + 1)]
    rows: list[list[Cell]] = [
        [name, str(spaces), *(Strong(str(number or "")) for number in aboard), str(left)]
        for name, spaces, aboard, left in loads["rows"]
    ]
    rows.append([Strong("Spaces taken"), "", *map(Strong, loads["totals"]), ""])
    columns = [
        Column("Unit", 2.5),
        Column("Spaces each", 1, "center"),
        *planes,
        Column("Counters left", 1, "center"),
    ]
    blocks: list[Block] = [Grid(loads["title"], columns, rows)]
    if loads["route"]:
        by_hex: list[list[Cell]] = [
            [str(hex), *(", ".join(name for at, name in order if at == hex) for order in loads["order"])]
            for hex in range(1, loads["route"] + 1)
        ]
        title = f"The route: {count(loads['route'], 'hex', 'hexes')}, straight, over no town or airstrip"
        blocks.append(
            Grid(title, [Column("Hex", 1, "center"), *(Column(each.title, 5) for each in planes)], by_hex)
        )
    return Sheet(
        f"{view.scenario.title} · loading sheet",
        view.name,
        blocks,
        f"Keep this from Koni. {view.scenario.data['credit']}",
    )


@rules.on_reference
def _quick_reference(game: Game) -> Iterator[Block]:
    def grid(table: dict[str, Any]) -> Grid:
        first, *others = table["heading"]
        return Grid(
            table["title"],
            [Column(first, 3.2), *(Column(title, 1, "center") for title in others)],
            table["rows"],
        )

    us, koni = unit_tables(game)
    yield Beside([grid(us)], [grid(koni), Lines("", ["Attack: soft / armored / air. A: armored."])])


rules.sheets["loading"] = Printable("Loading sheet", _loading_sheet, open_to=_is_us)

"""The four powers: who plays them, and their reinforcements."""

import re
from collections.abc import Iterator
from typing import Any

from companion.engine.fields import Choice, Field, Option, Toggle
from companion.engine.game import Game
from companion.engine.paper import Block, Lines
from companion.engine.rules import Planned, Rules
from companion.engine.sequence import at
from companion.mechanics import tables
from companion.mechanics.checklists import set_tick

rules = Rules()
rules.bookkeeping += ["place_reinforcements"]
rules.turning_points += ["france", "commonwealth", "germany", "italy"]
rules.retellings |= {
    r"France: Vichy\.": "France gives in, and the Vichy government takes over.",
    r"(France|Germany|Italy): Conquered\.": r"\1 is conquered.",
    r"Commonwealth: Conquered\.": "The Commonwealth is conquered.",
}

# The powers that each player takes, by the number of players.
SEATING = {
    2: [["france", "commonwealth"], ["germany", "italy"]],
    3: [["france"], ["commonwealth"], ["germany", "italy"]],
    4: [["france"], ["commonwealth"], ["germany"], ["italy"]],
}
REINFORCING = at("reinforcements", reason="Reinforcements arrive at the start of a turn.")
EMPTY_CELLS = ("", "none", "-", "–")
_INFANTRY = re.compile(r"(?:(\d+) )?INF")


def is_out_of_war(game: Game, power: str) -> bool:
    return game.value(power) in ("Vichy", "Conquered")


@rules.panel("seating")
def _seating_panel(game: Game) -> dict[str, Any]:
    players = [
        [game.scenario.seats[power].name for power in powers] for powers in SEATING[game.value("players")]
    ]
    return {"players": players, "choices": [Option(str(number), str(number)) for number in SEATING]}


@rules.panel("counter_names")
def _counter_names_panel(game: Game) -> list[str]:
    return [
        line for each in game.data["reference"] if each["title"] == "The counters" for line in each["lines"]
    ]


def _scheduled(game: Game, turn: int) -> dict[str, list[str]]:
    """Return each power's reinforcements for a turn, whether or not it is still in the war."""
    cells = zip(
        tables.table(game, "reinforcements")["columns"],
        tables.look_up(game, "reinforcements", turn)["cells"],
        strict=True,
    )
    # A column's heading may be its power's id or its name.
    powers = {
        name.lower(): id for id, seat in game.scenario.seats.items() for name in (id, seat.name) if seat.side
    }
    return {
        powers[column.lower()]: [
            unit for each in cell.split(",") if (unit := each.strip()).lower() not in EMPTY_CELLS
        ]
        for column, cell in cells
        if column.lower() in powers
    }


def _has_swapped(game: Game, power: str) -> bool:
    return f"swap:{power}" in game.state["done"]


def _units_due(game: Game, power: str) -> list[str]:
    """Return a power's reinforcements for this turn, with an HQ in place of an INF if it has swapped."""
    units = _scheduled(game, game.turn)[power]
    if not _has_swapped(game, power):
        return units
    infantry = sum(int(found[1] or 1) for unit in units if (found := _INFANTRY.fullmatch(unit))) - 1
    others = [unit for unit in units if not _INFANTRY.fullmatch(unit)]
    due = ["HQ (drawn at random)"]
    if infantry:
        due.append("INF" if infantry == 1 else f"{infantry} INF")
    return due + others


def _why_not_swap(game: Game, power: str) -> str | None:
    name = game.scenario.seats[power].name
    if is_out_of_war(game, power):
        return f"{name} is out of the war, and its reinforcements are cancelled."
    if game.turn < game.value("first_swap"):
        return "No HQ may be swapped in yet."
    if not any(map(_INFANTRY.fullmatch, _scheduled(game, game.turn)[power])):
        return f"{name} has no INF due this turn."
    return f"{name} has made its one swap this turn." if _has_swapped(game, power) else None


def _swap_fields(game: Game) -> list[Field]:
    options = [
        Option(power, game.scenario.seats[power].name, _why_not_swap(game, power))
        for power in _scheduled(game, game.turn)
    ]
    return [Choice("power", "Power", options=options)]


@rules.action("Swap an INF for an HQ", fields=_swap_fields, when=[REINFORCING])
def swap_for_hq(game: Game, power: str) -> str:
    game.state["done"].append(f"swap:{power}")
    game.log(
        f"{game.scenario.seats[power].name} swaps an INF for an HQ, drawn at random from its force pool."
    )
    return "the swap"


def _placed_fields(game: Game) -> list[Field]:
    due = [
        power
        for power, units in _scheduled(game, game.turn).items()
        if units and not is_out_of_war(game, power)
    ]
    return [
        Choice("power", "Power", options=[Option(each, game.scenario.seats[each].name) for each in due]),
        Toggle("done", "Placed", True),
    ]


@rules.action("Tick off", fields=_placed_fields, when=[REINFORCING])
def place_reinforcements(game: Game, power: str, done: bool) -> str:
    name = game.scenario.seats[power].name
    game.log(
        f"{name} places {', '.join(_units_due(game, power))}."
        if done
        else f"{name} has not placed its units after all."
    )
    return set_tick(game, f"placed:{power}", done)


@rules.panel("reinforcements")
def _reinforcements_panel(game: Game) -> list[dict[str, Any]]:
    return [
        {
            "id": power,
            "name": game.scenario.seats[power].name,
            "units": _units_due(game, power),
            "cancelled": is_out_of_war(game, power),
            "placed": f"placed:{power}" in game.state["done"],
        }
        for power in _scheduled(game, game.turn)
    ]


@rules.timetable
def _reinforcements_to_come(game: Game, turns: range) -> Iterator[Planned]:
    for turn in (each for each in turns if each > 1):
        for power, units in _scheduled(game, turn).items():
            if units and not is_out_of_war(game, power):
                yield Planned(f"{game.scenario.seats[power].name}: reinforcements", [turn])


@rules.on_paper
def _position_sheet(game: Game) -> Iterator[Block]:
    lines = [
        f"{game.scenario.turn_name(turn)}. "
        + " ".join(
            f"{game.scenario.seats[power].name}: {', '.join(units)}."
            for power, units in _scheduled(game, turn).items()
            if units and not is_out_of_war(game, power)
        )
        for turn in range(max(game.turn + 1, 2), game.last_turn + 1)
        if any(_scheduled(game, turn).values())
    ]
    if lines:
        yield Lines("Reinforcements to come", lines)

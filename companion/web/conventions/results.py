"""What is taken away from an event: its results, and the file that holds all of it."""

import csv
import io
import re
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from flask import Response, request

from companion.engine.errors import require
from companion.engine.scenario import REFEREE
from companion.store.conventions import files, standings
from companion.store.conventions.events import Event, Table
from companion.store.conventions.standings import Standing

from .. import downloads

SEPARATORS = {"comma": ",", "semicolon": ";"}
# After a separator too: a spreadsheet that expects the other one starts a cell there.
_FORMULA = re.compile(r"""(^|[,;])(?=[\s"]*[=+\-@＝＋－＠])""")

Cell = str | float | None


class Side(NamedTuple):
    name: str
    players: str
    points: float | None
    won: bool


def sides(table: Table, standing: Standing) -> list[Side]:
    scenario, winner = standing.scenario, standing.result and standing.result["winner"]
    return [
        Side(
            name,
            " and ".join(table.players[seat] for seat in scenario.seats_of(side) if seat in table.players),
            (standing.score or {}).get(side),
            side == winner,
        )
        for side, name in scenario.sides.items()
    ]


def whole_event(event: Event) -> Response:
    content = files.write(event)
    return downloads.file(content, "application/octet-stream", event.name, files.ENDING, attached=True)


def as_csv(event: Event) -> Response:
    """With a byte-order mark, without which Excel misreads accents."""
    asked = request.args.get("separator", "comma")
    require(asked in SEPARATORS, f"The separator is {' or '.join(SEPARATORS)}.", "separator")
    text, found = io.StringIO(), standings.of(event, datetime.now(UTC))
    most = max([2, *(len(standing.scenario.sides) for _, standing in found if standing)])
    headings = ["Slot", "Table", "Scenario", "Status", "Turn", "Minutes", "Winner", "Result", "Referee"]
    headings += [
        f"Side {number}{part}" for number in range(1, most + 1) for part in ("", " players", " points")
    ]
    writer = csv.writer(text, delimiter=SEPARATORS[asked])
    writer.writerow(headings)
    for table, standing in found:
        cells = [_safe(cell, decimal_comma=asked == "semicolon") for cell in _row(table, standing)]
        writer.writerow(cells + [""] * (len(headings) - len(cells)))
    content = text.getvalue().encode("utf-8-sig")
    return downloads.file(content, "text/csv", f"{event.name} results", "csv", attached=True)


def _row(table: Table, standing: Standing | None) -> Sequence[Cell]:
    place: list[Cell] = [table.slot.label, table.number]
    if standing is None:
        return [*place, None, "Damaged", None, None, None, None, table.players.get(REFEREE)]
    result, clock, both = standing.result, standing.clock, sides(table, standing)
    return [
        *place,
        standing.scenario.title,
        "Over" if result else "In play" if clock.started else "Not started",
        standing.turn,
        round(clock.total / 60),
        next((side.name for side in both if side.won), None),
        result["text"] if result else None,
        table.players.get(REFEREE),
        *(cell for side in both for cell in (side.name, side.players, side.points)),
    ]


def _safe(cell: Cell, *, decimal_comma: bool) -> str:
    if isinstance(cell, str):
        return _FORMULA.sub(r"\1'", cell)
    return "" if cell is None else str(cell).replace(".", "," if decimal_comma else ".")

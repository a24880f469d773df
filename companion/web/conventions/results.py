"""An event's downloads: its results as CSV, and the file that holds the whole event."""

import csv
import io
import re
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from flask import Response, request

from companion.engine.errors import require
from companion.engine.scenario import REFEREE
from companion.mechanics.scoring.report.outcome import players_of
from companion.store.conventions import files, standings
from companion.store.conventions.events import Event, Table
from companion.store.conventions.standings import Standing

from .. import downloads

SEPARATORS = {"comma": ",", "semicolon": ";"}
# Matches where a spreadsheet would see the start of a formula. That includes after either separator,
# since a spreadsheet that expects the other one starts a new cell there.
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
            players_of(scenario, side, table.players | standing.players),
            (standing.score or {}).get(side),
            side == winner,
        )
        for side, name in scenario.sides.items()
    ]


def event_file(event: Event) -> Response:
    content = files.write(event)
    return downloads.file(content, "application/octet-stream", event.name, files.ENDING, attached=True)


def as_csv(event: Event) -> Response:
    """Return the results as CSV. It has a byte-order mark, without which Excel misreads accents."""
    asked = request.args.get("separator", "comma")
    require(asked in SEPARATORS, f"The separator is {' or '.join(SEPARATORS)}.", "separator")
    text, found = io.StringIO(), standings.of(event, datetime.now(UTC))
    most_sides = max([2, *(len(standing.scenario.sides) for _, standing in found if standing)])
    headings = ["Slot", "Table", "Scenario", "Status", "Turn", "Minutes", "Winner", "Result", "Referee"]
    headings += [
        f"Side {number}{part}" for number in range(1, most_sides + 1) for part in ("", " players", " points")
    ]
    writer = csv.writer(text, delimiter=SEPARATORS[asked])
    writer.writerow(headings)
    for table, standing in found:
        cells = [_cell_text(cell, decimal_comma=asked == "semicolon") for cell in _row(table, standing)]
        writer.writerow(cells + [""] * (len(headings) - len(cells)))
    content = text.getvalue().encode("utf-8-sig")
    return downloads.file(content, "text/csv", f"{event.name} results", "csv", attached=True)


def _row(table: Table, standing: Standing | None) -> Sequence[Cell]:
    place: list[Cell] = [table.slot.label, table.number]
    if standing is None:
        return [*place, None, "Damaged", None, None, None, None, table.players.get(REFEREE)]
    result, clock, table_sides = standing.result, standing.clock, sides(table, standing)
    return [
        *place,
        standing.scenario.title,
        "Over" if result else "In play" if clock.started else "Not started",
        standing.turn,
        round(clock.total / 60),
        next((side.name for side in table_sides if side.won), None),
        result["text"] if result else None,
        table.players.get(REFEREE),
        *(cell for side in table_sides for cell in (side.name, side.players, side.points)),
    ]


def _cell_text(cell: Cell, *, decimal_comma: bool) -> str:
    """Return the cell as text that a spreadsheet will not run as a formula."""
    if isinstance(cell, str):
        return _FORMULA.sub(r"\1'", cell)
    return "" if cell is None else str(cell).replace(".", "," if decimal_comma else ".")

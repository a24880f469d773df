"""Checks that a table's rows cover every roll exactly once, and have a cell for each column."""

from collections.abc import Iterator

from companion.engine.scenario_data import ScenarioData, TableData
from companion.mechanics.ranges import HIGHEST, LOWEST, shown
from companion.mechanics.tables.dice_notation import read_throw

from ..problems import Doubt, Fault, KeyPath


def faults(data: ScenarioData) -> Iterator[Fault]:
    for at, table in enumerate(data["tables"]):
        yield from _check_cells(("tables", at), table)
        yield from _check_ranges(("tables", at), table, data)
        if not table["dice"] and (table["modifiers"] or any(row["then"] for row in table["rows"])):
            yield Fault(
                ("tables", at),
                "With no `dice` it is read by the turn, and takes no `modifiers` and no `then`.",
            )


def _check_cells(path: KeyPath, table: TableData) -> Iterator[Fault]:
    columns = table["columns"]
    if len(set(columns)) < len(columns):
        yield Fault((*path, "columns"), "Two columns have the same heading.")
    for at, row in enumerate(table["rows"]):
        if len(row["cells"]) != len(columns):
            yield Fault(
                (*path, "rows", at),
                f"The table has {len(columns)} `columns`, and this row has {len(row['cells'])} `cells`. "
                "Give it one for each.",
            )
        elif not (columns or row["text"].strip() or row["then"] or row["gives"]):
            yield Doubt(
                (*path, "rows", at), 'The row has no result. Give it one, such as text = "No effect".'
            )


def _check_ranges(path: KeyPath, table: TableData, data: ScenarioData) -> Iterator[Fault]:
    rows = [row["range"] for row in table["rows"]]
    throw = read_throw(table["dice"]) if table["dice"] else None
    results = throw.results() if throw else list(range(1, (data["turns"] or 1) + 1))
    # A D66 cannot roll 17 to 20 and their like, nor a D6x10 11 to 19, so the rows need not cover those.
    skips = throw and (table["dice"] in ("D66", "D666") or not table["modifiers"])

    def gap(at: int, low: int, high: int) -> Iterator[Fault]:
        left_out = [each for each in results if low <= each <= high] if skips else range(low, high + 1)
        if left_out:
            what = f"{'' if table['dice'] else 'turn '}{shown(left_out[0], left_out[-1])}"
            yield Fault((*path, "rows", at), f"No row covers {what}. Add one, or widen this row's range.")

    if rows != sorted(rows):
        at = next(at for at in range(1, len(rows)) if rows[at] < rows[at - 1])
        yield Fault(
            (*path, "rows", at), f"The row {shown(*rows[at])} is out of order. Put the lowest row first."
        )
        return
    reached = min(results[0], rows[0][0]) - 1
    for at, (low, high) in enumerate(rows):
        if low <= reached:
            both = shown(low, min(high, reached))
            yield Fault(
                (*path, "rows", at), f"This row overlaps the one before: both cover {both}. Narrow one."
            )
        yield from gap(at, reached + 1, low - 1)
        reached = max(reached, high)
    # A variant may add turns without adding rows. The last row then covers them.
    if throw and throw.is_open_ended and reached < HIGHEST:
        advice = f'{throw} has no highest roll. End the table with an open row, such as "{rows[-1][0]}+".'
        yield Fault((*path, "rows", len(rows) - 1), advice)
    elif throw or not data["extends"]:
        yield from gap(len(rows) - 1, reached + 1, results[-1])
    if table["dice"] and not table["modifiers"]:
        for at, ends in enumerate(rows):
            if beyond := [
                end for end in ends if LOWEST < end < HIGHEST and not results[0] <= end <= results[-1]
            ]:
                advice = "Change the range, or add `modifiers`."
                if (table["dice"], beyond[0]) == ("D10", 0):
                    advice = 'For a die that is read from 0, write dice = "D10 0-9".'
                yield Doubt((*path, "rows", at), f"{table['dice']} cannot roll {beyond[0]}. {advice}")

"""Checks that a table's rows cover every roll exactly once, and have a cell for each column."""

from collections.abc import Iterator

from companion.engine.scenario_data import ScenarioData, Span, TableData
from companion.mechanics.dice.notation import read_throw
from companion.mechanics.formulas.syntax import Node, parse
from companion.mechanics.ranges import HIGHEST, LOWEST, shown
from companion.mechanics.tables import columns
from companion.mechanics.tables.wording import natural_in_words, rolls_in_words
from companion.mechanics.weather.drifting import declarations

from ..problems import Doubt, Fault, KeyPath, quoted, suggestion


def faults(data: ScenarioData) -> Iterator[Fault]:
    for at, table in enumerate(data["tables"]):
        yield from _check_cells(("tables", at), table)
        if table["dice"] and table["under"] is not None and not read_throw(table["dice"]).words:
            yield from _check_margins(("tables", at), table)
        else:
            yield from _check_ranges(("tables", at), table, data)
        if not table["dice"] and (table["modifiers"] or any(row["then"] for row in table["rows"])):
            yield Fault(
                ("tables", at),
                "With no `dice` it is read by the turn. Give it `dice`, or leave out `modifiers` and `then`.",
            )
        yield from _check_columns(("tables", at), table)
        yield from _check_column_formula(("tables", at, "column"), table)
        yield from _check_strengths(("tables", at), table)
        yield from _check_special_rolls(("tables", at), table, data)


def _check_columns(path: KeyPath, table: TableData) -> Iterator[Fault]:
    if not table["column_by"]:
        for key in (key for key in ("shifts", "below", "above") if table[key]):
            yield Fault((*path, key), f'`{key}` needs strengths. Add column_by = "ratio" or "difference".')
    elif not table["columns"]:
        yield Fault((*path, "column_by"), 'Give the headings too, such as columns = ["1:2", "1:1", "2:1"].')
    else:
        try:
            columns.headings(table["columns"], table["column_by"])
        except ValueError as error:
            yield Fault((*path, "columns"), str(error))


def _outcomes(node: Node) -> list[Node]:
    """Return the parts of a formula that can be its value."""
    return [each for arm in node.args[1:] for each in _outcomes(arm)] if node.op == "if" else [node]


def _check_column_formula(path: KeyPath, table: TableData) -> Iterator[Fault]:
    if not table["column"]:
        return
    if not (headings := table["columns"]) or not table["dice"]:
        yield Fault(path, "There is no column to pick. Give the table `dice` and `columns`.")
    elif table["column_by"]:
        yield Fault(path, "Give `column` or `column_by`, not both.")
    else:
        for each in _outcomes(parse(table["column"])):
            if each.op == "literal" and each.value not in (*headings, *range(1, len(headings) + 1)):
                wanted = str(each.value)
                yield Fault(path, f"It has no column {quoted(wanted)}. {suggestion(wanted, headings)}")


def _check_strengths(path: KeyPath, table: TableData) -> Iterator[Fault]:
    wanted = {
        "attack": "strength",
        "defence": "strength",
        "column_by": "ratio",
        "actor": "alive",
        "target": "enemy",
    }
    lacking = [f'{key} = "{example}"' for key, example in wanted.items() if table.get(key) is None]
    for key in [key for key in ("attack", "defence") if table[key] is not None][:1] if lacking else ():
        yield Fault((*path, key), f"An attack by units needs more keys. Add {' and '.join(lacking)}, say.")


def _check_special_rolls(path: KeyPath, table: TableData, data: ScenarioData) -> Iterator[Fault]:
    used = [key for key in ("under", "naturals", "column_by", "then") if table[key] not in (None, [])]
    if not table["dice"]:
        yield from (Fault((*path, key), f'`{key}` needs a roll. Add dice = "2D6", say.') for key in used)
        return
    throw = read_throw(table["dice"])
    for key in ("under", "naturals", "modifiers") if throw.words else ():
        if table[key] not in (None, []):
            yield Fault((*path, key), f"A die with words on it has no number. Leave `{key}` out.")
    by_rows = [id for each in declarations(data).values() for id in (each["start_table"], *each["tables"])]
    if table["id"] in (*by_rows, *(drop["table"] for drop in data["drops"])):
        advice = (
            "A drop or the weather reads only the rows. Leave this out, and give those rolls their own rows."
        )
        yield from (Fault((*path, key), advice) for key in used)
    for at, natural in enumerate(table["naturals"]):
        place, (low, high) = (*path, "naturals", at), natural["roll"] or (LOWEST, HIGHEST)
        if not (natural["roll"] or natural["doubles"]):
            yield Fault(place, "Say which dice it is for: roll = 12, or doubles = true.")
        elif not (natural["reads_as"] or natural["text"] or natural["then"]):
            yield Fault(place, "Say what it does, with `reads_as`, `text` or `then`.")
        elif natural["doubles"] and not throw.is_a_pair:
            yield Fault(
                (*place, "doubles"), f"A double needs just two dice, and {throw} is not that. Use `roll`."
            )
        elif not any(
            low <= each <= high for each in (throw.doubles() if natural["doubles"] else throw.ways())
        ):
            wanted = natural_in_words(natural)
            yield Fault(
                (*place, "roll"), f"{throw} cannot give {wanted}. Give the total before any modifier."
            )


def _lowest_first(table: TableData) -> list[tuple[int, Span]]:
    """Return each row's place in the file, with its range."""
    return sorted(enumerate(row["range"] for row in table["rows"]), key=lambda each: each[1])


def _check_margins(path: KeyPath, table: TableData) -> Iterator[Fault]:
    """Check that a roll-under table has one row for every pass and every failure."""
    reached = LOWEST - 1
    rows = _lowest_first(table)
    for at, (low, high) in [*rows, (rows[-1][0], [HIGHEST + 1, HIGHEST + 1])]:
        place = (*path, "rows", at)
        if low <= reached:
            both = rolls_in_words(table, [low, min(high, reached)]).lower()
            yield Fault(place, f"Two rows cover “{both}”. Narrow one, as in “pass by 0-2” or “fail by 1-2”.")
        elif low > reached + 1:
            missing = rolls_in_words(table, [reached + 1, min(low - 1, 0) if reached < 0 else low - 1])
            yield Fault(place, f'A result has no row. Add one with range = "{missing.lower()}".')
        reached = max(reached, high)


def _check_cells(path: KeyPath, table: TableData) -> Iterator[Fault]:
    columns = table["columns"]
    if len(set(columns)) < len(columns):
        yield Fault((*path, "columns"), "Two columns have the same heading. Rename one.")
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

    def in_words(low: int, high: int) -> str:
        return rolls_in_words(table, [low, high]) if throw else shown(low, high)

    def gap(at: int, low: int, high: int) -> Iterator[Fault]:
        left_out = [each for each in results if low <= each <= high] if skips else range(low, high + 1)
        if left_out:
            what = in_words(left_out[0], left_out[-1])
            what = what if table["dice"] else f"turn {what}"
            yield Fault((*path, "rows", at), f"No row covers {what}. Add one, or widen this row's range.")

    if rows != sorted(rows) and not (throw and throw.words):
        at = next(at for at in range(1, len(rows)) if rows[at] < rows[at - 1])
        yield Fault(
            (*path, "rows", at), f"The row {shown(*rows[at])} is out of order. Put the lowest row first."
        )
        return
    reached = min(results[0], min(rows)[0]) - 1
    for at, (low, high) in _lowest_first(table):
        if low <= reached:
            both = in_words(low, min(high, reached))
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

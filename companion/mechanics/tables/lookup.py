"""Reads a scenario's tables by a roll or by the turn, applies their modifiers, and gives their odds."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from fractions import Fraction
from functools import partial
from itertools import product
from operator import itemgetter
from typing import Any, NamedTuple, TypeVar

from companion.engine import odds
from companion.engine.dice import Dice, Roll
from companion.engine.game import Game, shared_by
from companion.engine.rules import Rules
from companion.engine.scenario_data import ModifierData, NaturalData, RowData, TableData
from companion.engine.sums import Sum
from companion.engine.words import figure, signed

from .. import formulas, ranges
from ..dice import own_dice
from ..dice.notation import Throw, read_throw
from ..dice.throws import is_double
from ..forces.roster import Element, Roster, Stand
from . import columns, wording

rules = Rules()

_Found = TypeVar("_Found")


class Reading(NamedTuple):
    """The outcome of a roll on a table."""

    rolls: list[Roll]
    total: int  # It is the modified roll, less any target, and is held within the table's range.
    row: RowData
    result: str
    working: str  # It explains the total, as in "Rolled 4, Night −1 = 3".


def table(game: Game, id: str) -> TableData:
    return game.scenario.tables[id]


def is_rolled_on_request(declared: TableData) -> bool:
    return bool(declared["dice"] and declared["on_request"])


def is_offered(game: Game, declared: TableData) -> bool:
    """Return whether a table can be rolled on at will now, and this seat sees it."""
    return is_rolled_on_request(declared) and game.sees(declared["audience"]) and game.holds(declared["when"])


def look_up(game: Game, id: str, number: int) -> RowData:
    """Return a table's row for a number. Beyond either end of the table, the row at that end applies."""
    # Rows that are named by words are in any order.
    rows = sorted(table(game, id)["rows"], key=itemgetter("range"))
    for row in rows:
        if number <= row["range"][1]:
            return row
    return rows[-1]


def modifiers(
    game: Game,
    id: str,
    claimed: Collection[str] = (),
    *,
    target: int | None = None,
    element: Element | None = None,
    stand: Stand | None = None,
) -> Sum:
    """Return the table's modifiers that apply now. One that is `asked` applies only if it is `claimed`.

    On a table with `under` they change the target, so the sum begins with that, or with `target` if given.
    A modifier that speaks of a unit applies only to a roll for an `element`, or for one `stand` of it.
    """
    declared, total = table(game, id), Sum()
    if declared["under"] is not None:
        own = formulas.whole(game, declared["under"], element=element, stand=stand)
        total.add(own if target is None else target, "Target")
    return _added_to(total, game, declared, declared["modifiers"], claimed, element, stand)


def shifts(
    game: Game,
    id: str,
    claimed: Collection[str] = (),
    element: Element | None = None,
    stand: Stand | None = None,
) -> Sum:
    """Return the column shifts that apply now. One that is `asked` applies only if it is `claimed`."""
    return _added_to(Sum(), game, table(game, id), table(game, id)["shifts"], claimed, element, stand)


def column_of(game: Game, declared: TableData, element: Element | None, stand: Stand | None) -> str | None:
    """Return the heading that a table's `column` gives, if it has one. A number is held within the table."""
    if not declared["column"]:
        return None
    headings = declared["columns"]
    ((value, _),) = formulas.values_of(game, [formulas.Wanted(declared["column"], "", element, stand)])
    if isinstance(value, str | list):
        return str(value) if value in headings else headings[0]
    return headings[_within(int(value), 1, len(headings)) - 1]


def speaks_of_a_unit(game: Game, *written: formulas.Formula) -> bool:
    return any(formulas.needs_a_unit(game, formulas.tree_of(each)) for each in written)


def is_fought_together(declared: TableData) -> bool:
    """Return whether the units that are picked for a table add their strengths and make one roll."""
    return declared["attack"] is not None


def _for_each_pair(
    game: Game, declared: TableData, element: Element | None, work: Callable[[Element | None], _Found]
) -> list[_Found]:
    """Return what `work` gives for an element or, in a combined attack, for each pair of opponents."""
    roles = game.roles
    if not is_fought_together(declared) or not roles.keys() >= {formulas.ACTOR, formulas.TARGET}:
        return [work(element)]
    found = []
    for actor, target in product(roles[formulas.ACTOR], roles[formulas.TARGET]):
        # `target.pins` reads the first of the targets, while `units(target)` still counts them all.
        game.roles = {
            formulas.ACTOR: [actor, *roles[formulas.ACTOR]],
            formulas.TARGET: [target, *roles[formulas.TARGET]],
        }
        found.append(work(Roster(game)[actor]))
    game.roles = roles
    return found


def _added_to(
    total: Sum,
    game: Game,
    declared: TableData,
    terms: Sequence[ModifierData],
    claimed: Collection[str],
    element: Element | None = None,
    stand: Stand | None = None,
) -> Sum:
    def amount_of(term: ModifierData, unit: Element | None) -> int:
        if not unit and speaks_of_a_unit(game, term["amount"], term["when"]):
            return 0
        applies = formulas.holds(game, term["when"], element=unit, stand=stand)
        return formulas.whole(game, term["amount"], element=unit, stand=stand) if applies else 0

    for each in terms:
        amount = max(_for_each_pair(game, declared, element, partial(amount_of, each)), key=abs)
        amount *= game.value(each["per"]) if each["per"] else 1
        if amount and (each["id"] in claimed or not each["asked"]):
            total.add(amount, each["reason"])
    return total


def who_knows_the_modifiers(game: Game, id: str, element: Element | None = None) -> list[str] | None:
    """Return the seats that see all behind a table's modifiers, shifts, target and strengths.

    None is everyone. Only they may see the odds and the working, which would give those values away.
    """
    declared = table(game, id)
    every = [*declared["modifiers"], *declared["shifts"]]
    behind: list[formulas.Formula] = [part for each in every for part in (each["amount"], each["when"])]
    behind.append(declared["column"])
    behind += [formulas.value_named(each["per"]) for each in every if each["per"]]

    def who_knows(unit: Element | None) -> list[str] | None:
        defender = (
            Roster(game).find(game.roles[formulas.TARGET][0]) if formulas.TARGET in game.roles else None
        )
        of_the_unit = formulas.who_knows(game, declared["under"], declared["attack"], *behind, element=unit)
        return shared_by([of_the_unit, formulas.who_knows(game, declared["defence"], element=defender)])

    return shared_by(_for_each_pair(game, declared, element, who_knows))


def _within(number: int, low: int, high: int) -> int:
    return min(max(number, low), high)


def _modified(game: Game, declared: TableData, rolled: int, added: Sum) -> tuple[int, str]:
    """Return the number that is looked up for a roll, and the working."""
    throw = throw_of(game, declared["id"])
    terms = [f"{reason} {signed(amount)}" for amount, reason in added.terms]
    if declared["under"] is not None:
        start = added.terms[0].amount if terms else formulas.whole(game, declared["under"])
        target = added.total if terms else start
        detail = f" ({', '.join([figure(start), *terms[1:]])})" if terms[1:] else ""
        return rolled - target, f"Rolled {rolled} against {figure(target)}{detail}"
    if throw.words:
        return rolled, f"Rolled {throw.words[rolled]}"
    modified = throw.modified(rolled, added.total)
    working = ", ".join([f"Rolled {rolled}", *terms])
    held = _within(modified, declared["rows"][0]["range"][0], declared["rows"][-1]["range"][1])
    if terms:
        working += f" = {figure(modified)}{f', read as {figure(held)}' if held != modified else ''}"
    return held, working


def _reading(
    game: Game, id: str, rolled: int, column: str | None, added: Sum, naturals: Sequence[NaturalData] = ()
) -> Reading:
    declared = table(game, id)
    total, working = _modified(game, declared, rolled, added)
    if column is not None:
        working += f" in column {column}"
    if forced := next((each["reads_as"] for each in naturals if each["reads_as"]), None):
        total = _within(total, *forced)
    row = look_up(game, id, total)
    result = row["text"] if column is None else row["cells"][declared["columns"].index(column)]
    row = row.copy()
    row["then"] = [*row["then"], *declared["then"]]
    if not naturals:
        return Reading([], total, row, result, working)
    # The result may gain words, so the effects that depend on it are picked out first.
    own = [each.copy() for each in row["then"] if each["result"] in (None, result)]
    for effect in own:
        effect["result"] = None
    row["then"] = [*own, *(effect for each in naturals for effect in each["then"])]
    if texts := [each["text"] for each in naturals if each["text"]]:
        meaning = declared["meanings"].get(result)
        result = "; ".join(filter(None, [f"{result} ({meaning})" if meaning else result.rstrip("."), *texts]))
    return Reading([], total, row, result, f"{working}: {wording.natural_in_words(naturals[0])}")


def _naturals(declared: TableData, rolled: int, are_doubles: bool) -> list[NaturalData]:
    return [
        each
        for each in declared["naturals"]
        if (are_doubles or not each["doubles"]) and rolled == _within(rolled, *(each["roll"] or [rolled] * 2))
    ]


def read(
    game: Game,
    id: str,
    dice: Dice,
    label: str,
    column: str | None = None,
    added: Sum | None = None,
    thrown: tuple[int, list[Roll]] | None = None,
) -> Reading:
    """Roll on a table, unless its dice are `thrown` already. This logs nothing and applies no effect."""
    declared = table(game, id)
    if column and (result := columns.automatic_result(declared, column)):
        row = RowData(range=[0, 0], text=result, cells=[], then=declared["then"], gives={})
        return Reading([], 0, row, result, f"No roll is needed {column}")
    rolled, rolls = thrown or throw_of(game, id).roll(dice, label)
    naturals = _naturals(declared, rolled, is_double(rolls))
    return _reading(game, id, rolled, column, added or Sum(), naturals)._replace(rolls=rolls)


def throw_of(game: Game, id: str) -> Throw:
    """Return the dice that a table is rolled with. Raise ValueError for a table that is read by the turn."""
    return read_throw(table(game, id)["dice"] or "")


def reading_of(game: Game, id: str, rolled: int) -> Reading:
    """Return the reading for a total that a rule rolled itself.

    Every modifier whose condition holds applies, including those that the referee would be asked about.
    """
    every = [each["id"] for each in table(game, id)["modifiers"]]
    return _reading(game, id, rolled, None, modifiers(game, id, every))


def chances(game: Game, id: str, column: str | None = None, added: Sum | None = None) -> dict[str, Fraction]:
    """Return the chance of each possible result, in the order of the rows."""
    declared, throw, found = table(game, id), throw_of(game, id), Counter[str]()
    if result := columns.automatic_result(declared, column):
        return {result: Fraction(1)}
    ways, doubles = throw.ways(), throw.doubles() if declared["naturals"] else Counter[int]()
    for rolled in sorted(ways):
        for are_doubles, number in ((False, ways[rolled] - doubles[rolled]), (True, doubles[rolled])):
            if number:
                naturals = _naturals(declared, rolled, are_doubles)
                found[_reading(game, id, rolled, column, added or Sum(), naturals).result] += number
    return {
        formulas.text_in_words(game, result): Fraction(number, ways.total())
        for result, number in found.items()
    }


def chances_shown(
    game: Game, id: str, column: str | None, added: Sum
) -> list[tuple[str, str | None, str, float]]:
    """Return each possible result with its meaning, and with its chance in words and as a number."""
    return [
        (result or "Nothing", table(game, id)["meanings"].get(result), odds.percent(chance), float(chance))
        for result, chance in chances(game, id, column, added).items()
    ]


def _heading_of(game: Game, declared: TableData, row: RowData) -> str:
    """Return the rolls or the turns that a row covers, in words."""
    first, last = row["range"]
    if declared["dice"]:
        return wording.rolls_in_words(declared, row["range"])
    first, last = max(first, 1), last if game.is_open_ended else min(last, game.last_turn)
    return (
        game.scenario.turn_name(first)
        if first == last <= len(game.data["turn_names"])
        else ranges.shown(first, last)
    )


def printed(game: Game, id: str) -> list[tuple[str, ...]]:
    """Return a table's rows for display. Each is its range in words, followed by its cells."""
    declared = table(game, id)
    return [
        (
            _heading_of(game, declared, row),
            *(formulas.text_in_words(game, cell) for cell in row["cells"] or [row["text"]]),
        )
        for row in declared["rows"]
        if declared["dice"] or row["range"][0] <= game.last_turn
    ]


@rules.panel("this_turn")
def _rows_in_force(game: Game) -> list[tuple[str, list[tuple[str, str]]]] | None:
    return [
        (each["title"], list(zip(each["columns"] or [""], cells, strict=True)))
        for each in game.data["tables"]
        if not each["dice"]
        and game.step.id in each["steps"]
        and game.sees(each["audience"])
        and game.holds(each["when"])
        for row in [look_up(game, each["id"], game.turn)]
        for cells in [[formulas.text_now(game, cell) for cell in row["cells"] or [row["text"]]]]
    ] or None


@rules.panel("tables")
def _tables_panel(game: Game) -> list[dict[str, Any]]:
    def row_in_force(each: TableData) -> str | None:
        by_turn = game.turn and not each["dice"]
        return _heading_of(game, each, look_up(game, each["id"], game.turn)) if by_turn else None

    return [
        {
            "id": each["id"],
            "title": each["title"],
            "text": wording.notes(game, each),
            "heading": [own_dice.named(game.data, each["dice"] or "Turn"), *(each["columns"] or ["Result"])],
            "rows": printed(game, each["id"]),
            "now": row_in_force(each),
        }
        for each in game.data["tables"]
        if game.sees(each["audience"])
    ]

"""The ledger on screen and on paper, which shows the list of points turn by turn."""

from collections import Counter
from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import accumulate
from typing import Any

from companion.engine.game import Game
from companion.engine.paper import Beside, Block, Cell, Column, Grid, Lines, Sheet, Strong
from companion.engine.rules import Printable, Rules
from companion.engine.view import View
from companion.engine.words import figure, signed

from . import ledger, lines
from .ledger import declared, exact

rules = Rules()

CHART_MARGIN = 20  # The chart shows this many points beyond the outermost band.


@rules.panel("holdings")
def _holdings(game: Game, group: str | None = None) -> dict[str, Any]:
    holders, choices = ledger.page(game)["holders"], ledger.holder_options(game)
    rows = [
        (id, each["label"], holders[id] or ledger.NEUTRAL)
        for id, each in declared(game, "holdings").items()
        if group in (None, each["group"])
    ]
    held = Counter(holder for *_, holder in rows)
    return {
        "title": (group or "holdings").replace("_", " "),
        "summary": ", ".join(f"{each.label} {held[each.value]}" for each in choices if held[each.value]),
        "choices": choices,
        "holdings": rows,
    }


@rules.panel("tallies")
def _tallies(game: Game, group: str | None = None) -> dict[str, Any]:
    counts = ledger.page(game)["counts"]
    rows: list[dict[str, Any]] = [
        each | {"points": exact(each["points"]), "number": counts[id]}
        for id, each in declared(game, "tallies").items()
        if group in (None, each["group"])
    ]
    sides = {name: [row for row in rows if row["side"] == side] for side, name in game.scenario.sides.items()}
    worth = {name: sum(row["points"] * row["number"] for row in own) for name, own in sides.items()}
    summary = [f"{name} {signed(points)}" for name, points in worth.items() if points]
    summary += [
        f"{row['label']} {row['number']} of {row['start']}" for row in rows if row["number"] < row["start"]
    ]
    return {"title": (group or "tallies").replace("_", " "), "summary": ", ".join(summary), "sides": sides}


def _turn(game: Game, turn: int | None, shown: list[lines.ScoredLine]) -> dict[str, Any]:
    """Return each side's points in a turn or, for None, the points that belong to no turn."""
    sides = [
        (name, [line for line in shown if (line.side, line.turn) == (side, turn)])
        for side, name in game.scenario.sides.items()
    ]
    return {
        "name": game.scenario.turn_name(turn) if turn else "Besides the turns",
        "so_far": (turn or 0) > ledger.turns_scored(game),
        "sides": [(name, sum((line.points for line in own), Fraction()), own) for name, own in sides],
    }


def band_rows(game: Game) -> list[tuple[str, str]]:
    """Return each victory band as its range in words and its result."""
    rows, above = [], None
    for band in game.ledger_data["bands"]:
        least = band["least"]
        if above is None or least is None:
            extent = f"{figure(least or 0)} or more" if above is None else f"{figure(above - 1)} or less"
        else:
            extent = f"{figure(least)} to {figure(above - 1)}"
        rows.append((extent, band["text"]))
        above = least
    return rows


def _chart(game: Game, differences: list[Fraction]) -> dict[str, Any]:
    """Return the chart of the difference in points.

    Positions are percentages: heights run down from the top, and widths run from the start of the game.
    """
    bands = game.ledger_data["bands"]
    edges = [band["least"] - Fraction(1, 2) for band in bands if band["least"] is not None]
    top = max([*(edge + CHART_MARGIN for edge in edges), *(each + 5 for each in differences)])
    bottom = min([*(edge - CHART_MARGIN for edge in edges), *(each - 5 for each in differences)])

    def height(points: Fraction) -> float:
        return round(float((top - points) * 100 / (top - bottom)), 1)

    limits = [0, *map(height, edges), 100]
    # There is little room beside the chart, so a last word that every band has is left out.
    shared = len({band["text"].split()[-1] for band in bands}) == 1
    names = [band["text"].rsplit(" ", 1)[0] if shared else band["text"] for band in bands]
    return {
        "bands": [
            (names[at], game.scenario.side_number(band["winner"]), *limits[at : at + 2])
            for at, band in enumerate(bands[: len(edges) + 1])
        ],
        "points": [
            (round(100 * turn / game.last_turn, 1), height(each), each)
            for turn, each in enumerate(differences)
        ],
        "turns": [
            (round(100 * turn / game.last_turn, 1), game.scenario.turn_name(turn))
            for turn in range(1, game.last_turn + 1)
        ],
    }


@rules.panel("ledger")
def _ledger(game: Game) -> dict[str, Any]:
    shown = lines.scored(game, len(ledger.turns_shown(game)))
    turns = [_turn(game, turn, shown) for turn in ledger.turns_shown(game)]
    scored = [[points for _, points, _ in turn["sides"]] for turn in turns if not turn["so_far"]]
    differences = list(accumulate((first - second for first, second in scored), initial=Fraction()))
    first, second = totals = lines.totals(game).values()
    return {
        "turns": turns,
        "besides": [_turn(game, None, shown)] if any(line.turn is None for line in shown) else [],
        "unplayed": game.scenario.turn_name(game.turn) if len(turns) < game.turn else None,
        "totals": list(zip(game.scenario.sides.values(), totals, strict=True)),
        "difference": first - second,
        "rounded": lines.rounded(first - second),
        "band": lines.band(game, first - second)["text"],
        "chart": _chart(game, differences),
    }


@rules.panel("ledger_tables")
def _tables(game: Game) -> dict[str, Any]:
    first, second = game.scenario.sides.values()
    worth: dict[tuple[str, str], list[str]] = {}
    for each in game.ledger_data["holdings"]:
        worth.setdefault(
            (signed(exact(each["points"])), f"Each of the {each['group'].replace('_', ' ')} held"), []
        )
    for tally in game.ledger_data["tallies"]:
        worth.setdefault((signed(exact(tally["points"])), tally["label"]), []).append(
            game.scenario.sides[tally["side"]]
        )
    return {
        "points": [
            (points, f"{what} ({sides[0]})" if len(sides) == 1 else what)
            for (points, what), sides in worth.items()
            if points != "0"
        ],
        "bands_title": f"{first} less {second}",
        "bands": band_rows(game),
    }


def _grids(tables: dict[str, Any]) -> Beside:
    return Beside(
        [Grid("Points in each turn", [Column("Each"), Column("For", 5)], tables["points"])],
        [Grid("Victory", [Column(tables["bands_title"], 2), Column("Result", 3)], tables["bands"])],
    )


rules.on_reference(lambda game: [_grids(_tables(game))])


def _standing(ledger: dict[str, Any]) -> str:
    """Return the totals and the difference as a sentence, given the data of the "ledger" panel."""
    (first, first_points), (second, second_points) = ledger["totals"]
    exactly = (
        "" if ledger["rounded"] == ledger["difference"] else f" (exactly {signed(ledger['difference'])})"
    )
    points = f"{first} {figure(first_points)}, {second} {figure(second_points)}"
    return f"{points}. The difference is {signed(ledger['rounded'])}{exactly}: {ledger['band']}."


@rules.panel("score_sheet")
def _rows(game: Game) -> list[tuple[str, list[list[Cell]]]]:
    """Return each side's rows of the score sheet, with a cell for each turn. Future turns are blank."""
    turns = ledger.turns_shown(game)
    pages = [ledger.page(game, turn) for turn in turns]
    shown = lines.scored(game, len(turns))
    sums = [lines.by_side(game, (line for line in shown if line.turn == turn)) for turn in turns]
    others = [line for line in lines.scored(game, 0) if line.turn in turns]
    holdings = [each for each in game.ledger_data["holdings"] if each["points"]]
    own = [
        {
            (side, what): number
            for side, _, reason in ledger.points_from_rules(game, turn)
            for what, _, number in [reason.partition(": ")]
        }
        for turn in turns or [1]
    ]

    def row(label: Cell, each: str, cells: Iterable[Cell]) -> list[Cell]:
        return [label, each, *cells, *[""] * (game.last_turn - len(turns))]

    def in_bold(label: str, points: Iterable[Fraction]) -> list[Cell]:
        return row(Strong(label), "", (Strong(figure(each)) for each in points))

    def rows(side: str) -> Iterator[list[Cell]]:
        for group, points in dict.fromkeys((each["group"], each["points"]) for each in holdings):
            ids = [each["id"] for each in holdings if (each["group"], each["points"]) == (group, points)]
            held = (str(sum(page["holders"][id] == side for id in ids)) for page in pages)
            yield row(f"{group.replace('_', ' ').capitalize()} held", signed(exact(points)), held)
        for each in game.ledger_data["tallies"]:
            if each["side"] == side and each["points"]:
                counts = (str(page["counts"][each["id"]]) for page in pages)
                yield row(each["label"], signed(exact(each["points"])), counts)
        for key in dict.fromkeys(key for turn in own for key in turn if key[0] == side):
            yield row(key[1], "", (turn.get(key, "0") for turn in own[: len(turns)]))
        for reason in dict.fromkeys(line.reason for line in others if line.side == side):
            same = [line for line in others if (line.side, line.reason) == (side, reason)]
            yield row(reason, "", (figure(sum(e.points for e in same if e.turn == turn)) for turn in turns))
        yield in_bold("Points this turn", (each[side] for each in sums))
        yield in_bold("Total so far", accumulate(each[side] for each in sums))

    first, second = game.scenario.sides
    difference = in_bold("So far", accumulate(each[first] - each[second] for each in sums))
    return [
        *((name, list(rows(side))) for side, name in game.scenario.sides.items()),
        ("The difference", [difference]),
    ]


def _score_sheet(view: View) -> Sheet:
    scenario, tables = view.scenario, view.panel("ledger_tables")
    last = view.last_turn or scenario.turns
    turns = [Column(scenario.turn_name(turn), 1, "center") for turn in range(1, last + 1)]
    blocks: list[Block] = [
        Grid("", [Column(name, 5.5), Column("Each", 0.8, "center"), *turns], rows, roomy=True)
        for name, rows in view.panel("score_sheet")
    ]
    bands = "; ".join(f"{extent}: {text}" for extent, text in tables["bands"])
    ledger = view.panel("ledger")
    so_far = [f"{turn['name']} is not yet scored. Before it: " for turn in ledger["turns"] if turn["so_far"]]
    notes = ["".join([*so_far, _standing(ledger)])] if view.turn else []
    notes[:0] = [
        f"Besides the turns: {name} {signed(line.points)}, {line.reason}."
        for each in ledger["besides"]
        for name, _, own in each["sides"]
        for line in own
    ]
    notes.append(f"{tables['bands_title']}, rounded only at the end and with halves upward. {bands}.")
    return Sheet(
        f"{scenario.title} · score sheet", view.name, [*blocks, Lines("", notes)], scenario.data["credit"]
    )


rules.sheets["score"] = Printable("Score sheet", _score_sheet, blank=True)


@rules.on_paper
def _on_paper(game: Game) -> Iterator[Block]:
    shown, holders = _ledger(game), ledger.page(game)["holders"]
    held = {
        option.label: [
            each["label"]
            for id, each in declared(game, "holdings").items()
            if (holders[id] or ledger.NEUTRAL) == option.value
        ]
        for option in ledger.holder_options(game)
    }
    yield Lines("The turns scored so far", [_standing(shown)])
    yield Lines(
        "Who holds what", [f"{name}: {', '.join(labels)}." for name, labels in held.items() if labels]
    )
    for turn in shown["turns"][-1:]:
        sides = [
            Lines(
                f"{name} in {turn['name']}: {figure(total)}",
                [f"{signed(line.points)} {line.reason}" for line in own],
            )
            for name, total, own in turn["sides"]
        ]
        yield Beside(sides[:1], sides[1:])

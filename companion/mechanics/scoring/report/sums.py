"""The report's tables: how the result was worked out, and each commander's losses."""

from collections.abc import Iterator
from fractions import Fraction

from companion.engine.fields import declared
from companion.engine.game import Game
from companion.engine.paper import Beside, Block, Cell, Column, Grid, Lines, Strong
from companion.engine.referee import declarations
from companion.engine.words import figure, signed

from ... import values
from ...forces.roster import Element, Roster
from .. import ledger, lines
from ..ledger_display import band_rows
from ..score_display import tally
from .changes import owners

POINTS = Column("Points", 1.2, "center")


def blocks(game: Game) -> Iterator[Block]:
    if game.data["ledger"] and ledger_turns(game):
        yield from _ledger(game)
    elif game.data["score"]:
        yield _points(game)
    if rows := _conditions(game):
        yield Grid("What the result rests on", [Column("", 5), Column("", 1.5, "center")], rows)
    for hook in game.scenario.rules.on_report:
        yield from hook(game)


def ledger_turns(game: Game) -> range:
    """Return the turns of the ledger that the report covers."""
    return range(1, ledger.turns_scored(game) + 1)


def _points(game: Game) -> Beside:
    grids = [
        Grid(
            f"Points: {game.scenario.sides[side]}",
            [Column("For", 5), POINTS],
            [
                *([[reason, signed(amount)] for amount, reason in points.terms] or [["Nothing scored"]]),
                [Strong("Total"), Strong(figure(points.total))],
            ],
        )
        for side, points in tally(game).items()
    ]
    return Beside(grids[::2], grids[1::2])


def _ledger(game: Game) -> Iterator[Block]:
    scored, totals, grids = lines.scored(game), lines.totals(game), []
    turns = dict.fromkeys([*ledger_turns(game), *(line.turn for line in scored)])
    for side, name in game.scenario.sides.items():
        rows: list[list[Cell]] = []
        for turn in turns:
            own = [line for line in scored if (line.side, line.turn) == (side, turn)]
            working = "\n".join(f"{signed(line.points)} {line.reason}" for line in own)
            points = sum((line.points for line in own), Fraction())
            rows.append(
                [game.scenario.turn_name(turn) if turn else "Besides", working or "Nothing", figure(points)]
            )
        rows.append([Strong("Total"), "", Strong(figure(totals[side]))])
        grids.append(Grid(f"Points: {name}", [Column("Turn", 1.9), Column("For", 5), POINTS], rows))
    (first, second), (ahead, behind) = game.scenario.sides.values(), totals.values()
    difference = ahead - behind
    extent, band = band_rows(game)[game.ledger_data["bands"].index(lines.band(game, difference))]
    whole = lines.rounded(difference)
    rounded = "" if whole == difference else f", rounded to {signed(whole)}"
    working = f"{first} {figure(ahead)} less {second} {figure(behind)} is {signed(difference)}{rounded}."
    yield Lines("", [f"{working} {band}: {extent}."])
    yield Beside(grids[:1], grids[1:])


def losses(game: Game) -> Iterator[Beside]:
    """Yield a table of losses for each commander, and for each side's units that have none."""
    elements = [each for each in Roster(game).visible() if each.on_table] if game.data["roster"] else []
    if not any(each.lost for each in elements):
        return
    names = owners(game)
    by_owner: dict[str, list[Element]] = {}
    for element in sorted(elements, key=lambda each: game.scenario.side_number(each.side)):
        by_owner.setdefault(names[element.side, element.seat], []).append(element)
    grids = []
    for name, own in by_owner.items():
        rows: list[list[Cell]] = [[e.name, str(len(e.lost)), str(len(e.stands))] for e in own if e.lost]
        lost, stands = sum(len(e.lost) for e in own), sum(len(e.stands) for e in own)
        columns = [Column("Unit", 4), Column("Lost", 1, "center"), Column("Of", 1, "center")]
        total = [Strong("The whole force"), Strong(str(lost)), Strong(str(stands))]
        grids.append(Grid(f"Losses: {name}", columns, [*rows, total]))
    half = (len(grids) + 1) // 2
    yield Beside(grids[:half], grids[half:])


def _conditions(game: Game) -> list[list[Cell]]:
    """Return a row for each value that the scenario's endings test."""
    asked = {id for ending in game.data["endings"] for id in values.named_in(ending["when"])}
    return [
        [field.label, Strong(field.show(field.default))]
        for each in declarations(game)
        if each["id"] in asked and game.sees(values.audience_of(each))
        for field in [declared(each, game.value(each["id"]))]
    ]

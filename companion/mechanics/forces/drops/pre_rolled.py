"""The printed record of pre-rolled drops.

It is printed before the sticks are filled, so it says who is hit by place in the stick, and not by name.
"""

from string import ascii_uppercase

from companion.engine import preroll
from companion.engine.game import Game
from companion.engine.paper import Block, Cell, Column, Grid, Lines, Sheet, Strong
from companion.engine.rules import PreRoll, Rules
from companion.engine.scenario_data import DropData
from companion.engine.view import View
from companion.engine.words import listed, signed

from ... import formulas
from ...tables import lookup
from ...weather.wind import foreseen_wind, wind_in_words
from ..roster import Roster
from . import record_sheet, rolling
from .panels import shown_sticks
from .record_sheet import Record
from .records import LandedStand, LandedStick, is_in_setup, made, sticks_by_place
from .sticks import Plan, plans, stick_sizes

rules = Rules()


def _when_due(game: Game, drop: DropData) -> Game:
    """Return the game as far as it can be foreseen for a drop: with the turn and the wind of then."""
    turn = 0 if is_in_setup(game.data, drop) else max(formulas.first_turn(drop["when"]), game.turn, 1)
    wind = list(foreseen_wind(game, turn, drop["step"] or ""))
    return Game(game.scenario, game.state | {"turn": turn, "step": drop["step"], "wind": wind})


def _foreseen_sticks(game: Game, plan: Plan) -> list[LandedStick]:
    """Return the sticks as they will land. Their stands have results, but no names."""
    drop, unhurt = plan.drop, game.roster_data["statuses"][0]["id"]
    sticks = [stick for stick, _ in rolling.pre_roll_sticks(game, drop, plan.sticks, preroll.foreseen)]
    numbers = rolling.stick_numbers([stick.element for stick in plan.sticks])
    for stick, planned, number in zip(sticks, plan.sticks, numbers, strict=True):
        statuses = [unhurt] * planned.size
        if drop["table"] and stick["landing"] is not None:
            row = rolling.landing_row(game, drop["table"], stick["landing"], stick["modifier"])
            statuses = rolling.statuses_in(game, row, planned.size)
        hits = sorted(zip(rolling.order_of_hits(game, drop, number, planned.size), statuses, strict=True))
        stick["stands"] = [LandedStand(id="", name="", status=status) for _, status in hits]
        if plan.intact:
            stick["name"] = f"{_letters(number.element)}{number.stick}"
    return sticks


def _letters(number: int) -> str:
    """Return A for 1, Z for 26 and AA for 27."""
    return _letters((number - 1) // 26) + ascii_uppercase[(number - 1) % 26] if number else ""


def _sticks_grid(game: Game, plan: Plan, sticks: list[LandedStick]) -> Grid:
    drop, word = plan.drop, game.roster_data["stand"]
    numbers = rolling.stick_numbers([stick["element"] for stick in sticks])
    sizes = [stick_sizes(game, drop, len(each.active)) for each in plan.elements] if plan.intact else []
    is_numbered = any(stick.size > 3 for stick in plan.sticks)
    rows: list[list[Cell]] = []
    for stick, number in zip(shown_sticks(game, drop, sticks), numbers, strict=True):
        rows.append([Strong(stick.name), *record_sheet.dice_cells(stick)])
        if drop["table"]:
            # The order of hits covers the largest size that this stick can have, whoever lands intact.
            most = max(
                [len(stick.stands), *(size for each in sizes for size in each[number.stick - 1 :][:1])]
            )
            order = ", ".join(str(place + 1) for place in rolling.order_of_hits(game, drop, number, most))
            fates = [
                f"{place}\N{NO-BREAK SPACE}{record_sheet.fate(each)}"
                if is_numbered
                else f"{record_sheet.fate(each)}:"
                for place, each in enumerate(stick.stands, 1)
            ]
            rows[-1] += [order, *record_sheet.in_three_columns(fates)]
    titles = [f"1st {word}: its fate, and its name", f"2nd {word}", f"3rd {word}"]
    if is_numbered:
        titles = [f"Each {word}'s fate, by its place", "", ""]
    hits = [Column("Order of hits", 1.4, "center"), *(Column(title, 3.5) for title in titles)]
    first = Column("Stick", 0.8, "center") if plan.intact else Column("Stick", 1.7)
    columns = [first, *record_sheet.dice_columns(game, drop), *(hits if drop["table"] else [])]
    return Grid(record_sheet.title_for(game, drop, "The sticks"), columns, rows, roomy=True)


def _groups_grid(game: Game, plan: Plan, sticks: list[LandedStick]) -> list[Block]:
    drop = plan.drop
    rows = [
        record_sheet.group_row(game, "Intact", "Name: " + "_" * 14, len(each.stands)) for each in plan.intact
    ]
    for place, here in sticks_by_place(drop, sticks).items() if drop["groups"] == "by point" else ():
        shown = shown_sticks(game, drop, here)
        left = {stick.name: sum(not each.is_killed for each in stick.stands) for stick in shown}
        if who := listed(f"{number} from stick {name}" for name, number in left.items() if number):
            stands = [each for stick in shown for each in stick.stands]
            rows.append(record_sheet.group_row(game, place, who, *record_sheet.strength(drop, stands)))
    return record_sheet.groups_grid(game, drop, rows)


def _lead(game: Game, plan: Plan) -> list[str]:
    drop, lines = plan.drop, []
    if plan.intact:
        lines.append(
            f"The {game.scenario.sides[drop['side']]} player chooses who lands intact and fills the sticks "
            "before seeing this. Those that jump are A, B and so on, in this order: "
            f"{', '.join(each.name for each in plan.elements)}."
        )
    if plan.intact and len({len(each.active) for each in plan.elements}) > 1:
        lines.append(
            "They differ in size. Where a stick is not of the size shown, deal the table's results, "
            "worst first, in the order of hits, passing over any empty place."
        )
    if game.data["wind"]:
        when = f" in {game.scenario.turn_name(game.turn).lower()}" if game.turn else ""
        blowing = wind_in_words(game, foreseen_wind(game, game.turn, game.step.id))
        lines.append(f"{drop['label']} is worked out for its coming{when}, with the wind {blowing}.")
    if drop["table"] and lookup.table(game, drop["table"])["modifiers"]:
        added = rolling.modifier(game, drop["table"])
        lines.append(f"The fates are for a modifier of {signed(added)}. With another, read the table again.")
    return lines


@rules.panel("drops_to_come")
def _drops_to_come(game: Game) -> Record | None:
    """Return the drops that are still to come. Only the referee sees them, and only until they are made."""
    if not preroll.may_foresee(game) or not (coming := plans(game, Roster(game))):
        return None
    blocks: list[Block] = []
    for plan in coming:
        then = _when_due(game, plan.drop)
        sticks = _foreseen_sticks(then, plan)
        blocks += [Lines("", lead)] if (lead := _lead(then, plan)) else []
        blocks += [_sticks_grid(then, plan, sticks), *_groups_grid(then, plan, sticks)]
    blocks += record_sheet.rules_blocks(game, [each.drop for each in coming])
    return Record(
        blocks, "Keep this from the players: each side may see a drop only once it is on the table."
    )


def _sheet(view: View) -> Sheet:
    if not (record := view.panel("drops_to_come")):
        return view.sheet("dispersal")
    code = Lines("", preroll.how_to_use(view.panel("fate")))
    return record_sheet.as_sheet(
        view, f"Pre-rolled · {view.name}", record._replace(blocks=[code, *record.blocks])
    )


rules.pre_rolls.append(PreRoll("the drop", lambda game: bool(made(game)), _sheet))

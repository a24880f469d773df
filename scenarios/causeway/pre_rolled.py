"""The printed record of a pre-rolled drop.

It is printed before the sticks are filled, so it says who is hit by place in the stick, and not by name.
"""

from collections import defaultdict
from string import ascii_uppercase
from typing import Any

from companion.engine import preroll
from companion.engine.game import Game
from companion.engine.paper import Boxes, Cell, Column, Grid, Lines, Sheet, Strong
from companion.engine.rules import Printable, Rules
from companion.engine.view import View
from companion.engine.words import listed
from companion.mechanics.forces.roster import Roster

from . import drop, record
from .drop_losses import landing_statuses
from .sticks import companies, has_dropped, planned_sticks, stick_size

rules = Rules()

HIT_COLUMNS = [
    Column("Order of hits", 1.4, "center"),
    Column("1st stand: its fate, and its name", 3.5),
    Column("2nd stand", 3.5),
    Column("3rd stand", 3.5),
]


@rules.panel("pre_rolled")
def _pre_rolled_panel(game: Game) -> dict[str, Any] | None:
    """Return the drop that is to come. Only the referee sees it, and only until it is revealed."""
    if not preroll.may_foresee(game) or has_dropped(game):
        return None
    roster = Roster(game)
    largest = max((len(company.active) for company in companies(roster)), default=0)
    planned = planned_sticks(game, roster)
    sticks: list[dict[str, Any]] = []
    for stick, number in zip(planned, drop.stick_numbers([each.company.id for each in planned]), strict=True):
        d8, d20 = drop.landing_and_point(
            game, preroll.foreseen(game, number.name).roll_all(drop.stick_dice(game, ""))
        )
        size = len(stick.stands)
        hits = zip(drop.order_of_hits(game, number, size), landing_statuses(game, d8, size), strict=True)
        # The order of hits covers the largest size that this stick can have, whichever company lands intact.
        most = stick_size(game, largest, number.stick)
        sticks.append(
            {
                "name": f"{ascii_uppercase[(number.company - 1) % 26]}{number.stick}",
                "d8": d8,
                "d20": d20,
                "order": [place + 1 for place in drop.order_of_hits(game, number, most)],
                "fates": [status for _, status in sorted(hits)],
            }
        )
    alive: dict[int, dict[str, int]] = defaultdict(dict)
    for each in sticks:
        if survivors := sum(status != "killed" for status in each["fates"]):
            alive[each["d20"]][each["name"]] = survivors
    return {
        "companies": [company.name for company in companies(roster)],
        "even": len({len(company.active) for company in companies(roster)}) <= 1,
        "sticks": sticks,
        "groups": [
            (point, who, record.loss_boxes(game, sum(who.values()))) for point, who in sorted(alive.items())
        ],
    }


def _place_cells(statuses: list[str]) -> list[Cell]:
    texts = record.in_three_columns([f"{record.STATUS_WORDS[status]}:" for status in statuses])
    return [Strong(text) if text.startswith(record.STATUS_WORDS["killed"]) else text for text in texts]


def _pre_rolled_record(view: View) -> Sheet:
    rolled, figures = view.panel("pre_rolled"), view.panel("record")
    if rolled is None:
        return record.filled_in_record(view)
    sticks = [
        [
            Strong(stick["name"]),
            str(stick["d8"]),
            Strong(str(stick["d20"])),
            ", ".join(map(str, stick["order"])),
            *_place_cells(stick["fates"]),
        ]
        for stick in rolled["sticks"]
    ]
    size = figures["intact_size"]
    groups: list[list[Cell]] = [
        [Strong("Intact"), "Company: ______________", str(size), Boxes(figures["boxes"].get(size, []))]
    ]
    for point, who, marks in rolled["groups"]:
        there = listed(f"{left} from stick {name}" for name, left in who.items())
        groups.append([Strong(str(point)), there, str(len(marks)), Boxes(marks)])
    lead = [
        "The US player chooses the intact company and fills the sticks before seeing this. "
        f"The companies that jump are A, B and so on, in this order: {', '.join(rolled['companies'])}.",
    ]
    if not rolled["even"]:
        lead.append(
            "The companies differ in size. Where a stick is not of the size shown, deal the table's "
            "results, worst first, in the order of hits, passing over any empty place."
        )
    lead += preroll.how_to_use(view.panel("fate"))
    return record.record_sheet(
        view,
        f"Pre-rolled · {view.name}",
        Grid(
            "The sticks",
            [Column("Stick", 0.8, "center"), *record.dice_columns(view), *HIT_COLUMNS],
            sticks,
            roomy=True,
        ),
        Grid("The groups on the ground", record.GROUP_COLUMNS, groups),
        [Lines("", lead)],
        "Keep this from both players until the drop, and from the Germans until they have deployed.",
    )


rules.sheets[preroll.SHEET] = Printable(
    "Pre-rolled dispersal record", _pre_rolled_record, open_to=preroll.may_foresee
)

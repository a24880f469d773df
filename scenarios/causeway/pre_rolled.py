"""A pre-rolled drop on paper. It has the dice and who is hit, by place: the names come later."""

from collections import defaultdict
from typing import Any

from companion.engine import preroll
from companion.engine.game import Game
from companion.engine.paper import Boxes, Cell, Column, Grid, Lines, Sheet, Strong
from companion.engine.rules import Printable, Rules
from companion.engine.view import View
from companion.engine.words import listed
from companion.mechanics.forces.roster import Roster

from . import drop, record
from .sticks import companies, has_dropped, planned_sticks, sticks_in_a_company
from .toll import fates

rules = Rules()

HIT_COLUMNS = [
    Column("Order of hits", 1.4, "center"),
    Column("1st stand: its fate, and its name", 3.5),
    Column("2nd stand", 3.5),
    Column("3rd stand", 3.5),
]


@rules.panel("pre_rolled")
def _foreseen(game: Game) -> dict[str, Any] | None:
    if not preroll.may_foresee(game) or has_dropped(game):
        return None
    roster = Roster(game)
    largest = max((len(company.active) for company in companies(roster)), default=0)
    planned = planned_sticks(game, roster)
    sticks: list[dict[str, Any]] = []
    for stick, slot in zip(planned, drop.slots([each.company.id for each in planned]), strict=True):
        d8, d20 = drop.landing_and_point(
            game, preroll.foreseen(game, slot.name).roll_all(drop.dice_of(game, ""))
        )
        size = len(stick.stands)
        hits = zip(drop.order_of_hits(game, slot, size), fates(game, d8, size), strict=True)
        # For as many places as this stick can have, whichever company lands intact.
        most = largest // sticks_in_a_company(game) + (slot.stick <= largest % sticks_in_a_company(game))
        sticks.append(
            {
                "name": f"{chr(ord('A') + (slot.company - 1) % 26)}{slot.stick}",
                "d8": d8,
                "d20": d20,
                "order": [place + 1 for place in drop.order_of_hits(game, slot, most)],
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
            (point, who, record.band_marks(game, sum(who.values()))) for point, who in sorted(alive.items())
        ],
    }


def _places(statuses: list[str]) -> list[Cell]:
    said = record.in_three([f"{record.SAID[status]}:" for status in statuses])
    return [Strong(text) if text.startswith(record.SAID["killed"]) else text for text in said]


def _build(view: View) -> Sheet:
    night, figures = view.panel("pre_rolled"), view.panel("record")
    if night is None:
        return record.filled_in(view)
    sticks = [
        [
            Strong(s["name"]),
            str(s["d8"]),
            Strong(str(s["d20"])),
            ", ".join(map(str, s["order"])),
            *_places(s["fates"]),
        ]
        for s in night["sticks"]
    ]
    size = figures["intact_size"]
    groups: list[list[Cell]] = [
        [Strong("Intact"), "Company: ______________", str(size), Boxes(figures["boxes"].get(size, []))]
    ]
    for point, who, marks in night["groups"]:
        there = listed(f"{left} from stick {name}" for name, left in who.items())
        groups.append([Strong(str(point)), there, str(len(marks)), Boxes(marks)])
    lead = [
        "The US player chooses the intact company and fills the sticks before seeing this. "
        f"The companies that jump are A, B and so on, in this order: {', '.join(night['companies'])}.",
        *(
            []
            if night["even"]
            else [
                "The companies differ in size. Where a stick is not of the size shown, deal the table's "
                "results, worst first, in the order of hits, passing over any empty place."
            ]
        ),
        *preroll.how_to_use(view.panel("fate")),
    ]
    return record.sheet(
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


rules.sheets[preroll.SHEET] = Printable("Pre-rolled dispersal record", _build, open_to=preroll.may_foresee)

"""The printed dispersal record, filled in or blank."""

from itertools import pairwise
from typing import Any

from companion.engine.game import Game
from companion.engine.paper import Beside, Block, Boxes, Cell, Column, Grid, Lines, Sheet, Strong
from companion.engine.rules import Printable, Rules
from companion.engine.view import View
from companion.engine.words import signed
from companion.mechanics.forces.groups.bands import band_reached, bands
from companion.mechanics.forces.roster import Roster
from companion.mechanics.tables import printed

from .drop import dice_names, may_see_the_drop
from .own_figures import own
from .sticks import has_dropped, intact_company

rules = Rules()

BLANK_GROUP_ROWS = 12
BLANK_BOXES = 13
SECRECY_WARNING = "Keep this from the German player until the Germans have deployed."
STATUS_WORDS = {
    "killed": "KILLED",
    "disordered": "disordered",
    "suppressed": "suppressed",
    "good": "good order",
}

STAND_COLUMNS = [Column("Stands and their fate", 3.4), Column("", 3.4), Column("", 3.2)]
GROUP_COLUMNS = [
    Column("Point", 0.9, "center"),
    Column("Who is there", 5.2),
    Column("Stands", 0.9, "center"),
    Column("Losses: cross off from the left", 4.5),
]


@rules.panel("record")
def _record_panel(game: Game) -> dict[str, Any] | None:
    """Return what the record needs besides the drop itself."""
    if not may_see_the_drop(game):
        return None
    if has_dropped(game):
        size = game.state["intact_size"]
    else:
        size = len(company.stands) if (company := intact_company(game, Roster(game))) else 0
    jumped = sum(len(stick["stands"]) for stick in game.state["sticks"] or [])
    sizes = range(1, max(size, jumped) + 1)
    return {
        "intact_size": size,
        "dice": dice_names(game),
        "sticks_each": own(game)["sticks_in_a_company"],
        "table": printed(game, "dispersal"),
        "bands": bands(game),
        "boxes": {stands: loss_boxes(game, stands) for stands in sizes},
    }


def loss_boxes(game: Game, stands: int) -> list[str]:
    """Return the text in a group's boxes, one for each loss. A box that starts a band has its modifier."""
    reached = [band_reached(game, losses, stands) for losses in range(stands + 1)]
    return [signed(now.modifier) if now and now != before else "" for before, now in pairwise(reached)]


def dice_columns(view: View) -> list[Column]:
    return [Column(name, 0.6, "center") for name in view.panel("record")["dice"]]


def _starred_name(name: str, commander: bool) -> str:
    return f"{name}\N{NO-BREAK SPACE}★" if commander else name


def _stand_cells(stands: list[dict[str, Any]]) -> list[Cell]:
    """Return a cell for each stand of a stick, with the killed ones in bold."""
    texts = [
        f"{_starred_name(each['name'], each['commander'])}: {STATUS_WORDS[each['status']]}" for each in stands
    ]
    return [
        Strong(text) if text.endswith(STATUS_WORDS["killed"]) else text for text in in_three_columns(texts)
    ]


def in_three_columns(stands: list[str]) -> list[str]:
    """Return a stick's stands as cells. Any beyond the third share the third column."""
    return [*stands[:2], ";  ".join(stands[2:])]


def _describe_survivors(stands: list[dict[str, Any]]) -> str:
    state = {"disordered": "\N{NO-BREAK SPACE}(D)", "suppressed": "\N{NO-BREAK SPACE}(S)", "good": ""}
    return ", ".join(
        _starred_name(each["name"], each["commander"]) + state[each["status"]] for each in stands
    )


def _empty_groups() -> list[list[Cell]]:
    return [["", "", "", Boxes([""] * BLANK_BOXES)] for _ in range(BLANK_GROUP_ROWS)]


def record_sheet(
    view: View, subtitle: str, sticks: Grid, groups: Grid, lead: list[Block], warning: str = SECRECY_WARNING
) -> Sheet:
    """Return a dispersal record: `lead`, the sticks, the groups, and the dispersal table with its notes."""
    figures = view.panel("record")
    modifiers = " and ".join(f"{signed(each.modifier)} from {each.percent}%" for each in figures["bands"])
    table = Grid(
        "", [Column(figures["dice"][0], 1, "center"), Column("The stick lands with", 6)], figures["table"]
    )
    notes = [
        f"The {figures['dice'][1]} is the drop point: place within 1″, after the Germans have deployed.",
        "Survivors at one point are one provisional maneuver element (PME).",
        "Stands killed in the drop are neither its strength nor its losses.",
        f"Maneuver roll: {modifiers} casualties (our assumption). Paratroops never get +1 for no casualties.",
        "★ commander, (S) suppressed, (D) disordered.",
    ]
    return Sheet(
        f"{view.scenario.title} · dispersal record",
        subtitle,
        [*lead, sticks, groups, Beside([table], [Lines("", notes)])],
        f"{warning} {view.scenario.data['credit']}",
    )


def _blank_record(view: View) -> Sheet:
    in_a_company = view.panel("record")["sticks_each"]
    sticks = [[str(row % in_a_company + 1), "", "", "", "", ""] for row in range(2 * in_a_company)]
    columns = [Column("Company, stick", 2.2), *dice_columns(view), *STAND_COLUMNS]
    groups: list[list[Cell]] = [["Intact", "", "", Boxes([""] * BLANK_BOXES)], *_empty_groups()]
    return record_sheet(
        view,
        "Game: ______________________________",
        Grid("The sticks", columns, sticks, roomy=True),
        Grid("The groups on the ground", GROUP_COLUMNS, groups, roomy=True),
        [],
    )


def filled_in_record(view: View) -> Sheet:
    """Return the game's record. Before the drop it lists the sticks, and leaves the dice empty."""
    drop, figures = view.panel("drop"), view.panel("record")
    groups: list[list[Cell]] = []
    if size := figures["intact_size"]:
        where = f"{drop['intact'] or 'The intact company'}, in woods by the open area west of town"
        groups.append([Strong("Intact"), where, str(size), Boxes(figures["boxes"][size])])

    sticks: list[list[Cell]]
    if drop["sticks"] is None:
        sticks = [
            [
                Strong(stick["name"]),
                "",
                "",
                *in_three_columns([f"{each.name} {each.marks}".strip() for each in stick["stands"]]),
            ]
            for company in view.panel("sticks").values()
            for stick in company
        ]
        groups += _empty_groups()
        lead: list[Block] = []
    else:
        sticks = [
            [
                Strong(stick["name"]),
                str(stick["d8"]),
                Strong(str(stick["d20"])),
                *_stand_cells(stick["stands"]),
            ]
            for stick in drop["sticks"]
        ]
        for point in sorted({stick["d20"] for stick in drop["sticks"]}):
            here = [each for stick in drop["sticks"] if stick["d20"] == point for each in stick["stands"]]
            if alive := [each for each in here if each["status"] != "killed"]:
                groups.append(
                    [
                        Strong(str(point)),
                        _describe_survivors(alive),
                        str(len(alive)),
                        Boxes(figures["boxes"][len(alive)]),
                    ]
                )
        lead = [Lines("", [drop["comparison"]])]

    to_fill_in = drop["sticks"] is None
    return record_sheet(
        view,
        view.name,
        Grid(
            "The sticks",
            [Column("Stick", 1.7), *dice_columns(view), *STAND_COLUMNS],
            sticks,
            roomy=to_fill_in,
        ),
        Grid("The groups on the ground", GROUP_COLUMNS, groups, roomy=to_fill_in),
        lead,
    )


rules.sheets["dispersal"] = Printable("Dispersal record", filled_in_record, open_to=may_see_the_drop)
rules.sheets["dispersal_blank"] = Printable(
    "Blank dispersal record", _blank_record, open_to=may_see_the_drop, blank=True
)

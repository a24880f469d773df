"""The printed dispersal record, filled in or blank."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import islice, pairwise
from math import ceil
from typing import NamedTuple

from companion.engine.game import Game
from companion.engine.paper import Beside, Block, Boxes, Cell, Column, Grid, Lines, Sheet, Strong
from companion.engine.rules import Printable, Rules
from companion.engine.scenario_data import DropData
from companion.engine.view import View
from companion.engine.words import listed, lowered, sentence, signed

from ...tables import lookup, wording
from ..groups.bands import band_reached, bands
from ..panels import chips
from ..roster import Roster
from . import grounds, losses, scatter
from .landing import where
from .panels import ShownStand, ShownStick, dice_names, legend, shown_sticks, wind_of
from .records import (
    audience,
    is_in_setup,
    is_made,
    is_placed_singly,
    point_count,
    record_of,
    sticks_by_place,
    visible,
)
from .rolling import stick_numbers
from .sticks import Plan, own_plans

rules = Rules()

BLANK_BOXES = 13
BLANK_ROWS = 52  # So many single stands fill a page.
SPACE = "\N{NO-BREAK SPACE}"


class Record(NamedTuple):
    """What a dispersal record holds."""

    blocks: list[Block]
    warning: str


def group_row(game: Game, place: str, who: str, stands: int, lost: int = 0) -> list[Cell]:
    """Return a group's row, with a box for each of its `stands`, and those that are `lost` crossed off.

    A box that starts a casualty band has its modifier.
    """
    reached = [band_reached(game, each, stands) for each in range(stands + 1)]
    boxes = [signed(now.modifier) if now and now != before else "" for before, now in pairwise(reached)]
    return [Strong(place), who, str(stands - lost), Boxes([*["✕"] * lost, *boxes[lost:]])]


def strength(drop: DropData, stands: Sequence[ShownStand]) -> tuple[int, int]:
    """Return the size of the group that these stands form, and the losses that it starts with."""
    killed = sum(each.is_killed for each in stands)
    return (len(stands), killed) if drop["killed_are_losses"] else (len(stands) - killed, 0)


def _empty_groups(drop: DropData, elements: Sequence[object]) -> list[list[Cell]]:
    """Return a row for each group that can form, given each stick's element."""
    most = {"by point": point_count(drop), "by stick": len(elements), "none": len(set(elements))}
    rows = min(len(elements), most[drop["groups"]])
    return [["", "", "", Boxes([""] * BLANK_BOXES)] for _ in range(rows)]


def title_for(game: Game, drop: DropData, title: str) -> str:
    return f"{drop['label']}: {lowered(title)}" if len(game.data["drops"]) > 1 else title


def groups_grid(game: Game, drop: DropData, rows: list[list[Cell]], *, roomy: bool = False) -> list[Block]:
    is_number = drop["groups"] == "by point" and isinstance(drop["points"], int)
    columns = [
        Column("Point", 0.9, "center") if is_number else Column("Group", 2),
        Column("Who is there", 5.2),
        Column(game.roster_data["plural"].capitalize(), 0.9, "center"),
        Column("Losses: cross off from the left", 4.5),
    ]
    return [Grid(title_for(game, drop, "The groups on the ground"), columns, rows, roomy)] if rows else []


def dice_columns(game: Game, drop: DropData) -> list[Column]:
    landing, point = dice_names(game, drop)
    return [
        *([Column(landing, 0.7, "center")] if landing else []),
        *([Column(point, 0.7, "center")] if isinstance(drop["points"], int) else []),
        *([Column(f"Point ({point})", 1.8)] if isinstance(drop["points"], list) else []),
        *([Column("Drift", 2.2)] if drop["scatter"] else []),
    ]


def dice_cells(stick: ShownStick) -> list[Cell]:
    landing = [] if stick.landing is None else [str(stick.landing)]
    return [*landing, *map(Strong, filter(None, [stick.point, stick.drift]))]


def _sticks_grid(game: Game, drop: DropData, first: Column, rows: list[list[Cell]], *, roomy: bool) -> Grid:
    title = game.roster_data["plural"].capitalize() + (" and their fate" if drop["table"] else "")
    columns = [first, *dice_columns(game, drop), Column(title, 3.4), Column("", 3.4), Column("", 3.2)]
    return Grid(title_for(game, drop, "The sticks"), columns, rows, roomy)


def in_three_columns(texts: Sequence[str]) -> list[Cell]:
    """Return a stick's stands as three cells. A cell with only killed stands is in bold."""
    waiting = iter(texts)
    cells = [list(islice(waiting, ceil((len(texts) - column) / 3))) for column in range(3)]
    return [
        Strong(";  ".join(cell)) if cell and all("KILLED" in each for each in cell) else ";  ".join(cell)
        for cell in cells
    ]


def fate(stand: ShownStand) -> str:
    return stand.look.label.upper() if stand.is_killed else stand.look.label


def _marked_name(stand: ShownStand) -> str:
    return f"{stand.name}{SPACE}{stand.marks}" if stand.marks else stand.name


def _intact_rows(game: Game, drop: DropData, sizes: Sequence[tuple[str, int]]) -> list[list[Cell]]:
    names = {each["id"]: each["name"] for each in game.state["elements"]}
    place = drop["intact"]["where"] if drop["intact"] else ""
    return [group_row(game, "Intact", ", ".join(filter(None, [names.get(id), place])), n) for id, n in sizes]


def _lead(game: Game, drop: DropData) -> str:
    turn, wind = record_of(game, drop)["turn"], wind_of(game, drop)
    when = f"{game.scenario.turn_name(turn)}." if turn else ""
    return " ".join(filter(None, [when, wind and f"The wind is {wind}.", losses.summary(game, drop)]))


def _single_rows(game: Game, drop: DropData) -> list[list[Cell]]:
    sticks = record_of(game, drop)["sticks"]
    lost = {each["id"] for each in Roster.stands_of(game) if each["lost"]}
    rows: list[list[Cell]] = []
    for stick, shown in zip(sticks, shown_sticks(game, drop, sticks), strict=True):
        stand = shown.stands[0]
        notes = [fate(stand) if drop["table"] else "", grounds.outcome(drop, stick)]
        notes.append("lost" if grounds.unit_of(stick) in lost else "")
        who = ", ".join(filter(None, [_marked_name(stand), *notes]))
        name = "" if shown.name == stand.name else shown.name
        rows.append([Boxes(["✓" if stick["placed"] else ""]), name, who, *dice_cells(shown)])
    return rows


def _singly(game: Game, drop: DropData, plan: Plan | None, *, blank: bool) -> list[Block]:
    """Return the record of stands that are placed singly, in two halves side by side."""
    dice = [replace(each, width=each.width * 1.9) for each in dice_columns(game, drop)]
    columns = [
        Column("", 0.8),
        Column("Stick", 4.2),
        Column(game.roster_data["stand"].capitalize(), 4),
        *dice,
    ]
    is_filled = is_made(game, drop) and not blank
    if is_filled:
        lead, rows = _lead(game, drop), _single_rows(game, drop)
    else:
        lead = "Turn ____." + (" The wind: ____________." if game.data["wind"] else "")
        number = len(plan.sticks if plan else record_of(game, drop)["sticks"]) if drop["step"] else BLANK_ROWS
        names = [each.name for each in plan.sticks] if plan and not blank else [""] * number
        rows = [[Boxes([""]), name, "", *[""] * len(dice)] for name in names]
    half = ceil(len(rows) / 2)
    halves = [
        [Grid("", columns, part, roomy=not is_filled)] if part else [] for part in (rows[:half], rows[half:])
    ]
    return [Lines(title_for(game, drop, "The sticks"), [lead]), Beside(*halves)]


def _as_landed(game: Game, drop: DropData) -> list[Block]:
    record = record_of(game, drop)
    rows = [
        [
            Strong(stick.name),
            *dice_cells(stick),
            *in_three_columns(
                [_marked_name(each) + (f": {fate(each)}" if drop["table"] else "") for each in stick.stands]
            ),
        ]
        for stick in shown_sticks(game, drop, record["sticks"])
    ]
    groups = _intact_rows(game, drop, list(zip(record["intact"], record["intact_sizes"], strict=True)))
    names = {each["id"]: each["name"] for each in game.state["elements"]}
    for place, sticks in sticks_by_place(drop, record["sticks"]).items():
        stands = [each for stick in shown_sticks(game, drop, sticks) for each in stick.stands]
        who = ", ".join(
            _marked_name(each) + ("" if each.look.shade == "good" else f"{SPACE}({each.look.sign})")
            for each in stands
            if not each.is_killed
        )
        name = {"by point": place, "by stick": sticks[0]["name"]}.get(drop["groups"], names.get(place))
        if drop["groups"] == "by stick" and who and (spot := where(game, drop, sticks[0])):
            who = f"{spot[0].upper()}{spot[1:]}: {who}"
        if who:
            groups.append(group_row(game, name or drop["label"], who, *strength(drop, stands)))
    found = [
        f"{stick['name']}: {ground}."
        for stick in record["sticks"]
        if (ground := grounds.outcome(drop, stick))
    ]
    return [
        Lines("", [" ".join([_lead(game, drop), *found])]),
        _sticks_grid(game, drop, Column("Stick", 1.7), rows, roomy=False),
        *groups_grid(game, drop, groups),
    ]


def _as_planned(game: Game, plan: Plan) -> list[Block]:
    drop = plan.drop
    rows = [
        [
            Strong(stick.name),
            *[""] * len(dice_columns(game, drop)),
            *in_three_columns([f"{each.name} {each.marks}".strip() for each in chips(game, stick.stands)]),
        ]
        for stick in plan.sticks
    ]
    groups = _intact_rows(game, drop, [(each.id, len(each.stands)) for each in plan.intact])
    groups += _empty_groups(drop, [stick.element for stick in plan.sticks])
    return [
        _sticks_grid(game, drop, Column("Stick", 1.7), rows, roomy=True),
        *groups_grid(game, drop, groups, roomy=True),
    ]


def _filled(game: Game, drop: DropData, plan: Plan | None) -> list[Block]:
    if is_placed_singly(drop):
        return _singly(game, drop, plan, blank=False)
    return _as_planned(game, plan) if plan else _as_landed(game, drop)


def _blank(game: Game, drop: DropData, plan: Plan | None) -> list[Block]:
    if is_placed_singly(drop):
        return _singly(game, drop, plan, blank=True)
    record = record_of(game, drop)
    elements = (
        [each.element for each in plan.sticks] if plan else [each["element"] for each in record["sticks"]]
    )
    width = len(dice_columns(game, drop)) + 3
    rows: list[list[Cell]] = [[str(number.stick), *[""] * width] for number in stick_numbers(elements)]
    intact: list[list[Cell]] = [["Intact", "", "", Boxes([""] * BLANK_BOXES)]]
    groups = intact * len(plan.intact if plan else record["intact"]) + _empty_groups(drop, elements)
    return [
        _sticks_grid(game, drop, Column("Element, stick", 2.2), rows, roomy=True),
        *groups_grid(game, drop, groups, roomy=True),
    ]


def _notes(game: Game, drop: DropData) -> list[str]:
    plural, points = game.roster_data["plural"], drop["points"]
    named = (
        ", ".join(f"{at}{SPACE}{name}" for at, name in enumerate(points, 1))
        if isinstance(points, list)
        else ""
    )
    jumper = game.roster_data["stand"] if is_placed_singly(drop) else "stick"
    killed = "count as losses" if drop["killed_are_losses"] else "are neither strength nor losses"
    return [
        *([f"The {dice_names(game, drop)[1]} is the drop point{named and f': {named}'}."] if points else []),
        *([scatter.rule_in_words(game, drop["scatter"], jumper)] if drop["scatter"] else []),
        *([sentence(game.filled(drop["text"], on_paper=True))] if drop["text"] else []),
        *([f"{plural.capitalize()} killed in the drop {killed}."] if drop["table"] else []),
        *(game.filled(each, on_paper=True) for each in drop["notes"]),
    ]


def rules_blocks(game: Game, drops: Sequence[DropData]) -> list[Block]:
    """Return the landing tables and the notes that end a record."""
    tables = [
        Grid(
            lookup.table(game, id)["title"] if len({each["table"] for each in drops}) > 1 else "",
            [Column(str(lookup.throw_of(game, id)), 1, "center"), Column("The stick lands with", 6)],
            [*lookup.printed(game, id), *(("", text) for text in _modifiers(game, id))],
        )
        for id in dict.fromkeys(each["table"] for each in drops)
        if id and game.sees(lookup.table(game, id)["audience"])
    ]
    by_drop = [(drop, _notes(game, drop)) for drop in drops]
    shared = [note for note in by_drop[0][1] if all(note in notes for _, notes in by_drop)]
    own = [
        f"{drop['label']}: {lowered(note)}" for drop, notes in by_drop for note in notes if note not in shared
    ]
    sticks = [each for drop in drops for each in shown_sticks(game, drop, record_of(game, drop)["sticks"])]
    signs = ", ".join(f"{sign}{SPACE}{label}" for sign, label in legend(game, sticks) if sign not in "✓✕")
    notes = Lines("", [*own, *shared, *_band_notes(game), *([f"{signs}."] if signs else [])])
    return [Beside(tables, [notes])] if tables else [notes]


def _band_notes(game: Game) -> list[str]:
    casualties = game.data["casualties"]
    if not (casualties and (for_all := [each for each in bands(game) if not each.who])):
        return []
    word = "over" if casualties["over"] else "from"
    modifiers = listed(f"{signed(each.modifier)} {word} {each.percent}%" for each in for_all)
    return [f"The {casualties['roll']} roll: {modifiers} casualties."]


def _modifiers(game: Game, table: str) -> list[str]:
    return [wording.modifier_in_words(game, each) for each in lookup.table(game, table)["modifiers"]]


def _record(game: Game, part: Callable[[Game, DropData, Plan | None], list[Block]]) -> Record | None:
    if not (drops := visible(game)):
        return None
    plans = {each.drop["id"]: each for each in own_plans(game, Roster(game))}
    blocks = [block for drop in drops for block in part(game, drop, plans.get(drop["id"]))]
    return Record([*blocks, *rules_blocks(game, drops)], _warning(game, drops))


def _warning(game: Game, drops: Sequence[DropData]) -> str:
    is_hidden = game.roster_data["hidden_in_setup"]
    secret = [
        each
        for each in drops
        if audience(game, each) is not None or (is_hidden and is_in_setup(game.data, each))
    ]
    others = [name for id, name in game.scenario.sides.items() if any(each["side"] != id for each in secret)]
    return f"Keep this from the {listed(others)} player until all are on the table." if others else ""


rules.panel("dispersal")(lambda game: _record(game, _filled))
rules.panel("dispersal_blank")(lambda game: _record(game, _blank))


def as_sheet(view: View, subtitle: str, record: Record) -> Sheet:
    footer = f"{record.warning} {view.scenario.data['credit']}".strip()
    return Sheet(f"{view.scenario.title} · dispersal record", subtitle, record.blocks, footer)


def _is_open(game: Game) -> bool:
    return bool(visible(game))


rules.sheets["dispersal"] = Printable(
    "Dispersal record", lambda view: as_sheet(view, view.name, view.panel("dispersal")), open_to=_is_open
)
rules.sheets["dispersal_blank"] = Printable(
    "Blank dispersal record",
    lambda view: as_sheet(view, f"Game: {'_' * 30}", view.panel("dispersal_blank")),
    open_to=_is_open,
    blank=True,
)

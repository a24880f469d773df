"""The roster as a seat sees it, on screen and on paper."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from companion.engine.game import Game
from companion.engine.paper import Block, Boxes, Cell, Column, Grid, Lines, Strong
from companion.engine.rules import Remark, Rules

from .bookkeeping import has_acted
from .roster import Element, Roster, Stand, has_mark, so_many_stands

rules = Rules()

SHADES = ("good", "warn", "worse")  # These colour a roster's first status, its second, and any later one.


class Chip(NamedTuple):
    """A stand on screen."""

    id: str
    name: str
    shade: str  # It is one of SHADES, "lost" or "waiting".
    sign: str
    label: str
    marks: str  # It holds the signs of the stand's marks.
    lost: bool
    note: str
    tag: str = ""  # It is also on the label of the stand's base.


class Card(NamedTuple):
    """An element on screen."""

    id: str
    name: str
    side_number: int
    player: str
    active: int
    losses: int
    summary: str
    badges: list[Remark]
    acted: bool
    on_table: bool
    is_own: bool = True  # whether this seat may change it


def signs(game: Game, stand: Stand) -> str:
    """Return the signs of a stand's marks, joined together."""
    if not stand["marks"] and not stand["earned"]:
        return ""
    return "".join(mark["sign"] for mark in game.roster_data["marks"] if has_mark(stand, mark["id"]))


def tag(game: Game, stand: Stand) -> str:
    """Return a stand's tag, such as "U17": its side's initial and the number in its id."""
    initial = next(filter(str.isalpha, game.scenario.sides[stand["side"]]), "")
    return initial.upper() + stand["id"][1:]


def chips(game: Game, stands: list[Stand]) -> list[Chip]:
    """Return stands as the screen shows them."""
    looks = {
        each["id"]: (SHADES[min(at, len(SHADES) - 1)], each["sign"], each["label"])
        for at, each in enumerate(game.roster_data["statuses"])
    }
    looks["lost"] = ("lost", "✕", "Lost")
    pools = {pool["id"]: pool["label"].lower() for pool in game.roster_data["pools"]}
    hooks, made = game.scenario.rules.stand_notes, []
    for stand in stands:
        status, note = "lost" if stand["lost"] else stand["status"], pools.get(stand["pool"] or "", "")
        if hooks and not stand["lost"]:
            note = ", ".join(filter(None, [note, *(each for hook in hooks for each in hook(game, stand))]))
        shade, sign, label = looks[status]
        shade = "waiting" if stand["pool"] else shade
        marks, lost = signs(game, stand), stand["lost"]
        made.append(Chip(stand["id"], stand["name"], shade, sign, label, marks, lost, note, tag(game, stand)))
    return made


def card(game: Game, element: Element) -> Card:
    """Return an element as the screen shows it."""
    statuses = [stand["status"] for stand in element.active]
    active, size = len(statuses), len(element.stands)
    remarks = [remark for hook in game.scenario.rules.remarks for remark in hook(game, element)]
    if element.record["placeholder"] and (game.turn == 0 or not element.on_table):
        remarks.append(Remark("placeholder", "warn"))
    summary = [
        so_many_stands(game, active) if active else "Wiped out",
        f"{size - active} of {size} lost" if active < size else "",
        *(
            f"{number} {each['label'].lower()}"
            for each in game.roster_data["statuses"][1:]
            if (number := statuses.count(each["id"]))
        ),
        *(remark.text for remark in remarks if not remark.tone),
        element.record["note"],
    ]
    return Card(
        element.id,
        element.name,
        game.scenario.side_number(element.side),
        game.name_of(element.seat) if element.seat else element.record["player"],
        active,
        size - active,
        " · ".join(filter(None, summary)),
        [remark for remark in remarks if remark.tone],
        has_acted(game, element),
        element.on_table,
        game.side in (None, element.side) and (not element.seat or game.plays(element.seat)),
    )


@rules.panel("legend")
def legend(game: Game) -> list[tuple[str, str]]:
    """Return each sign of a status or a mark, with its meaning."""
    declared = game.roster_data
    return [
        (each["sign"], each["label"].lower())
        for each in (*declared["statuses"], *declared["marks"])
        if each["sign"]
    ]


@rules.panel("forces")
def _forces(game: Game) -> dict[str, Any]:
    elements = sorted(Roster(game).visible(), key=lambda element: not element.on_table)
    return {
        "sides": [
            (
                side,
                name,
                [(card(game, each), chips(game, each.stands)) for each in elements if each.side == side],
            )
            for side, name in game.scenario.sides.items()
        ],
        "legend": legend(game),
    }


def acting(game: Game, side: str | None) -> list[Element]:
    """Return a side's elements that can act, among those that this seat sees."""
    return [each for each in Roster(game).visible() if each.side == side and each.on_table and each.active]


@rules.panel("acting")
def _acting(game: Game) -> list[Card] | None:
    return [card(game, element) for element in acting(game, game.step.side)] or None


@rules.panel("reacting")
def _reacting(game: Game) -> list[Card] | None:
    others = [side for side in game.scenario.sides if side != game.step.side]
    return [card(game, element) for side in others for element in acting(game, side)] or None


def box_mark(chip: Chip) -> str:
    """Return what is printed in a stand's box. That of a plain stand in good order is empty."""
    return chip.sign if chip.lost else chip.marks + ("" if chip.shade == SHADES[0] else chip.sign)


def key_to_the_boxes(game: Game) -> Lines:
    unprinted = game.roster_data["statuses"][0]["sign"]
    key = ", ".join(f"{sign} {label}" for sign, label in [("✕", "lost"), *legend(game)] if sign != unprinted)
    return Lines("", [f"In the boxes: {key}."])


def notes_on(shown: Card) -> list[str]:
    """Return how an element stands, for a sheet."""
    absent = [] if shown.on_table else ["Not on the table yet"]
    return [*absent, shown.summary, *(badge.text for badge in shown.badges)]


@rules.on_paper
def _roster_on_paper(game: Game) -> Iterator[Block]:
    def row(element: Element) -> list[Cell]:
        shown, stands = card(game, element), chips(game, element.stands)
        notes = [
            *notes_on(shown),
            shown.player,
            *(f"{each.name}: {each.note}" for each in stands if each.note),
        ]
        return [Strong(shown.name), Boxes([*map(box_mark, stands)]), " · ".join(filter(None, notes))]

    visible = sorted(Roster(game).visible(), key=lambda element: not element.on_table)
    for side, name in game.scenario.sides.items():
        if rows := [row(element) for element in visible if element.side == side]:
            yield Grid(
                "",
                [
                    Column(name, 2),
                    Column(f"A box for each {game.roster_data['stand']}", 4),
                    Column("Now", 4),
                ],
                rows,
            )
    yield key_to_the_boxes(game)

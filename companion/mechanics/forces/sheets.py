"""A player's units on paper: as a list for their force card, and as labels for the bases."""

from companion.engine.game import Game
from companion.engine.paper import Block, Cell, Column, Grid, Label, Labels, Lines, NamedBoxes, Sheet, Strong
from companion.engine.rules import Printable, Rules
from companion.engine.scenario import REFEREE, TABLE
from companion.engine.view import View

from .panels import box_mark, card, chips, key_to_the_boxes, notes_on, tag
from .roster import Element, Roster

rules = Rules()

_LABEL_TYPE_SIZE = 8  # in points: a label is then about 23 mm wide


def _own(game: Game) -> list[Element]:
    """Return the elements that a seat prints as its own.

    A side's own seat also has those that nobody commands, and so has a commander until they are given any.
    """
    visible = sorted(Roster(game).visible(), key=lambda element: not element.on_table)
    if game.side is None:
        return visible
    given = [each for each in visible if each.seat == game.seat]
    if given and game.seat not in game.scenario.seats:
        return given
    return [each for each in visible if each.side == game.side and each.seat in (None, game.seat)]


@rules.panel("own_unit_ids")
def _own_ids(game: Game) -> set[str]:
    return {each.id for each in _own(game)}


def _row(game: Game, element: Element) -> list[Cell]:
    stands = [
        (box_mark(each), f"{each.tag} {each.name}{f', {each.note}' if each.note else ''}")
        for each in chips(game, element.stands)
    ]
    return [Strong(element.name), NamedBoxes(stands), " · ".join(notes_on(card(game, element)))]


@rules.panel("own_units_on_paper")
def _own_on_paper(game: Game) -> list[Block]:
    title = "Your units" if game.side else "The units"
    if not (elements := _own(game)):
        return [Lines(title, ["There are none yet."])]
    if game.seat not in game.scenario.seats and not elements[0].seat:
        title = "Your side's units that nobody commands yet"
    boxes = f"Cross off each {game.roster_data['stand']} that is lost"
    columns = [Column("Unit", 2.1), Column(boxes, 10), Column("Now", 3.5)]
    return [Grid(title, columns, [_row(game, each) for each in elements]), key_to_the_boxes(game)]


@rules.panel("base_labels")
def _labels(game: Game) -> list[Labels]:
    """Return each side's labels, in the order of their tags. The referee's include stands that are out."""
    own = _own_ids(game)
    stands = [each for each in Roster.stands_of(game) if game.seat == REFEREE or each["element"] in own]
    stands.sort(key=lambda each: int(each["id"][1:]))
    return [
        Labels(name, labels)
        for side, name in game.scenario.sides.items()
        if (labels := [Label(tag(game, each), each["name"]) for each in stands if each["side"] == side])
    ]


def _labels_sheet(view: View) -> Sheet:
    return Sheet(
        f"{view.scenario.title} · labels for the bases",
        view.name if view.is_referee else f"{view.name} · {view.name_of(view.seat)}",
        view.panel("base_labels") or [Lines("", ["There is nothing to label yet."])],
        "Cut them apart, and stick each on its base. The screen and the force cards show the same tags.",
        smallest=_LABEL_TYPE_SIZE,
        largest=_LABEL_TYPE_SIZE,
    )


rules.sheets["labels"] = Printable(
    "Labels for the bases", _labels_sheet, open_to=lambda game: game.seat != TABLE
)

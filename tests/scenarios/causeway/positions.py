"""Builds small Causeway positions, using only the actions that a referee has."""

from html import unescape

from companion.pages import game as pages
from tests.support.playing import CONTEXT
from tests.support.table import Table

PLAYERS = ["us", "german", "german_352", "table"]


def before_the_drop(table=None, **start):
    table = table or Table("causeway", **start)
    table.do("quick_start")
    return table


def drop_dice(*rolls, sticks=12):
    """Return the faces for a drop, given (D8, D20) for the first sticks.

    The other sticks land unhurt, each at the point of its own number.
    """
    rest = [(8, number) for number in range(len(rolls) + 1, sticks + 1)]
    return [face for pair in (*rolls, *rest) for face in pair]


def dropped(*rolls, table=None, **start):
    table = before_the_drop(table, **start)
    table.do("disperse", dice=drop_dice(*rolls))
    return table


def jump(table, turn, step):
    if (table.view().turn, table.view().step.id) != (turn, step):
        table.do("correct", what="position", turn=turn, step=step)
    return table


def playing(turn=1, step="us_start", **start):
    return jump(dropped(**start), turn, step)


def elements(table, side=None, seat=None):
    """Return the elements on the table, by name."""
    shown = table.view(seat).facts()["elements"]
    return {each["name"]: each for each in shown if side in (None, each["side"])}


def element(table, name):
    return elements(table)[name]


def ids(table, *names):
    return [element(table, name)["id"] for name in names]


def stand(table, name):
    return next(each["id"] for each in table.state["stands"] if each["name"] == name)


def strength(table, name):
    """Return an element's (active stands, losses)."""
    found = element(table, name)
    return len(found["stands"]), found["losses"]


def commanders(table, name):
    return [each["id"] for each in element(table, name)["stands"] if each["commander"]]


def modifier(table, name):
    return element(table, name)["maneuver_modifier"]


def lose(table, name, how_many=1):
    """Lose an element's last stands, which spares its commanders."""
    for each in element(table, name)["stands"][::-1][:how_many]:
        table.do("lose_stand", stand=each["id"])


def group(table, name, active, losses=0, leaders=0, side="us", traits=("paratroops",)):
    """Put a new element on the table, and return its id."""
    table.do("add_element", name=name, side=side, stands=active + losses, traits=list(traits))
    lose(table, name, losses)
    for each in element(table, name)["stands"][:leaders]:
        table.do("take_command", stand=each["id"])
    return element(table, name)["id"]


def bring_on(table, element_id):
    table.do("correct", what=f"arrival:{element_id}", turn=table.view().turn)


def forces(table, seat=None):
    """Return each element's card and stands by its name, reinforcements included."""
    sides = table.view(seat).panel("forces")["sides"]
    return {card.name: (card, chips) for _, _, shown in sides for card, chips in shown}


def badges(table, name):
    return [badge.text for badge in forces(table)[name][0].badges]


def log(table, seat=None):
    return "\n".join(line["text"] for line in table.lines(seat=seat))


def screen(table, page="", seat="referee"):
    before, table.seat = table.seat, seat
    reply = pages.show(table, CONTEXT, page)
    table.seat = before
    return unescape(" ".join(reply.html.split()))


def smoke(table, side):
    """Return the smoke rounds that each of a side's stands on the table has left, by its name."""
    names = {each["id"]: each["name"] for element in table.facts["elements"] for each in element["stands"]}
    held = [each for each in table.facts["assets"] if (each["id"], each["side"]) == ("smoke", side)]
    return {names[each["unit"]]: each["left"] for each in held}


def barrage_falls(table):
    return next(each["in_effect"] for each in table.facts["assets"] if each["id"] == "barrage")

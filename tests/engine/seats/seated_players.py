"""Players at a table in memory, with a referee or with none."""

from companion import scenario_files
from companion.pages import game as pages
from companion.pages import game_pages
from companion.pages.rendering import RequestContext
from tests.support.table import Table

CONTEXT = RequestContext(root="/", static="/static/", version="test", csrf="", nonce="n", real_dice=False)
PAGES = [name for name in game_pages.PAGES if name not in ("form", "dice")]


def players(scenario):
    return [id for id, seat in scenario.seats.items() if seat.side]


TWO_SIDED = [id for id, scenario in scenario_files.installed().items() if players(scenario)]


def sit(scenario, referee=False, **start):
    starter = "referee" if referee else players(scenario_files.installed()[scenario])[0]
    return Table(scenario, starter=starter, **start)


def opponent(table, seat):
    seats = table.scenario.seats
    return next(id for id in players(table.scenario) if seats[id].side != seats[seat].side)


def leader(table):
    """Return the first seat that has the big button."""
    return next(seat for seat in table.view().seats if table.view(seat).primary)


def act(table, seat, action, /, **details):
    """Take an action for a seat: by itself, through the referee, or with the opponent's agreement."""
    view = table.view(seat)
    row = table.do(action, by="referee" if view.has_referee and not view.can(action) else seat, **details)
    return table.do("agree", by=opponent(table, seat)) if table.head.asked else row


def press(table, **details):
    seat = leader(table)
    return table.do(table.view(seat).primary.name, by=seat, **details)


def play_to(table, turn, step):
    while (table.state["turn"], table.state["step"]) != (turn, step):
        assert table.state["turn"] <= turn
        press(table)
    return table


def jump(table, turn, step):
    act(table, players(table.scenario)[0], "correct", what="position", turn=turn, step=step)
    return table


def stands(table, side):
    return [each["id"] for each in table.state["stands"] if each["side"] == side and each["element"]]


def texts(table, seat):
    return [line["text"] for line in table.lines(seat=seat)]


def page_names(scenario):
    shown = [name for name in PAGES if scenario.data["roster"] or name not in ("forces", "roster")]
    return shown + [f"page-{page['id']}" for page in scenario.data["pages"]]


def page(table, seat, address):
    before, table.seat = table.seat, seat
    try:
        return pages.show(table, CONTEXT, address)
    finally:
        table.seat = before

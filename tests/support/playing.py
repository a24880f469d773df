"""Helpers for the tests of several scenarios, to jump to a step, print, play at random and call the API."""

from contextlib import contextmanager
from io import BytesIO
from random import Random

from pypdf import PdfReader

from companion.engine import gate
from companion.pages import game as pages
from companion.pages.rendering import RequestContext
from companion.printing.pdf import write_pdf
from tests.support.random_player import take_a_turn
from tests.web.clients import Seat, Server

PAPERS = ["a4", "letter"]
CONTEXT = RequestContext(root="/", static="/static/", version="test", csrf="", nonce="n", real_dice=False)


def jump(table, turn, step):
    table.do("correct", what="position", turn=turn, step=step)
    return table


def stand(table, name):
    return next(each["id"] for each in table.state["stands"] if each["name"] == name)


def lose(table, *names):
    for name in names:
        table.do("lose_stand", stand=stand(table, name))
    return table


def choices(table, action, field):
    return [option.label for option in table.view().offer(action).field(field).offered]


def declare(table):
    """Press the big button through the verdict, from a decided game or the last step. Return the result."""
    table.press()
    assert table.state["step"] == "verdict"
    table.press()
    return table.view().result


def html(table, page=""):
    reply = pages.show(table, CONTEXT, page)
    assert reply.status == 200
    return " ".join(reply.html.split())


def printed(table, sheet, paper):
    """Return the text of a sheet, which must be one page."""
    (page,) = PdfReader(BytesIO(write_pdf(table.view().sheet(sheet), paper))).pages
    return " ".join(page.extract_text().split())


def missing(text, *expected):
    return [words for words in expected if words not in text]


def wander(table, seed, last_turn):
    """Play at random up to a turn, yielding each row. Actions that would end the game or jump are dropped."""
    chance = Random(seed)
    for _ in range(3000):
        if table.state["turn"] >= last_turn:
            return
        head, rows = table.head, len(table.rows)
        if not (row := take_a_turn(table, chance)):
            continue
        jumped = row["action"] == "correct" and row["args"]["what"] == "position"
        if jumped or table.state["step"] == "verdict" or "The game is decided" in table.reminders():
            table.head, table.rows = head, table.rows[:rows]
            continue
        gate.check_state(table.scenario, table.state)
        if chance.random() < 0.1:
            html(table)
        yield row
    raise AssertionError("The game goes nowhere.")


@contextmanager
def over_http(folder, scenario, **options):
    """Start a game on a new server, and yield the referee's seat and the names of all the seats."""
    server = Server(folder / "data")
    try:
        game = server.create(scenario=scenario, options=options).json
        yield Seat(server, game["id"], game["seats"]["referee"]), set(game["seats"])
    finally:
        server.stop()

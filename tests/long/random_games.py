"""Plays a whole game at random from all of its seats, and looks for a crash, a dead end or a leak."""

from contextlib import suppress
from copy import copy
from random import Random

from companion import scenario_files
from companion.engine import agreement, gate, smoke_check
from companion.engine.errors import Refused
from companion.engine.game import Game
from companion.engine.history import log, saved
from companion.mechanics.forces.roster import Roster
from companion.store.scenario_copies import from_a_file
from tests.engine.seats.seated_players import opponent, page, page_names, players
from tests.support.random_player import RARE, take
from tests.support.table import Table

MOST_ROWS = 5000
WEIGHTS = RARE | {"enter_late": 0}
# These are the chances after each action. The checks cost far more than the action does.
LOOK, TELL_A_SECRET = 0.004, 0.01
COMPARE = 0.05  # after an action that some seat may not read of
IMPORT = 0.1  # after a game


class QuickTable(Table):
    """A table that skips the trip through JSON. An import makes that trip for it."""

    def _store(self, head, row):
        self.head = head
        self.rows.append(row)
        return row


def units_in_sight(table):
    roster = Roster(Game(table.scenario, table.state)) if "elements" in table.state else None
    in_sight = [each for each in roster.on_table() if roster.audience(each) is None] if roster else []
    return [(each.record, each.stands) for each in in_sight]


def told_of(scenario, seat, row):
    """Return the lines that a seat reads of an action, and who else reads each, as the report tells it."""
    readers = [each["audience"] for each in row["entries"] if scenario.may_see(seat, each["audience"])]
    return log.lines(scenario, seat, [row]), readers


class RandomGame:
    """One game. With an odd seed it has no referee, if its scenario allows that."""

    def __init__(self, scenario, seed):
        self.chance, self.players = Random(seed), players(scenario_files.installed()[scenario])
        starter = self.players[0] if self.players and seed % 2 else "referee"
        self.table = QuickTable(scenario, seed=seed, starter=starter)
        self.seats = self.table.view().seats
        self.acting = [seat for seat in self.seats if seat != "table"]
        self.names = list(dict.fromkeys((*self.table.scenario.rules.actions, *agreement.HISTORY_ACTIONS)))
        self.weights = [WEIGHTS.get(name, 1) for name in self.names]
        self.pages = page_names(self.table.scenario)
        self.notes, self.plots = {}, {}  # the seats that may read each secret text

    def play(self):
        """Play to the end, and return the number of actions. Raises an error at any fault."""
        table, chance = self.table, self.chance
        while table.state["result"] is None:
            assert len(table.rows) < MOST_ROWS, "A dead end: the game goes nowhere."
            before = table.head
            row = self.act()
            if row and row["action"] in ("unseal", "amend", "strike"):
                self.plots.clear()
            is_secret = row and any(each["audience"] is not None for each in row["entries"])
            if is_secret and chance.random() < COMPARE:
                self.compare_with_a_twin(before, row)
            if chance.random() < TELL_A_SECRET and table.state["result"] is None:
                self.tell_a_secret(chance.choice(self.acting))
            if chance.random() < LOOK:
                self.look(chance.choice(self.seats), chance.choice(["", chance.choice(self.pages)]))
        self.look(chance.choice(self.seats), chance.choice(self.pages))
        gate.check_state(table.scenario, table.state)
        if chance.random() < IMPORT:
            smoke_check.show_everything(table.view(chance.choice(self.seats)))
            file = saved.write(saved.Saved("A game", table.scenario, table.head, table.rows))
            assert saved.read(file, from_a_file, chance).head.state == table.state
        return table.head.rev

    def act(self):
        """Answer a question, press the big button or take any action. Return its row, or None if refused."""
        table, chance = self.table, self.chance
        if table.head.asked:
            view = table.view(opponent(table, table.head.asked["seat"]))
            return take(table, view, "agree" if chance.random() < 0.75 else "decline", chance)
        if chance.random() < 0.5:
            seat, button = next(
                ((seat, button) for seat in self.acting if (button := table.view(seat).primary)), (None, None)
            )
            assert button, "A dead end: no seat has the big button."
            return table.do(button.name, by=seat)
        is_the_referees = "referee" in self.acting and chance.random() < 0.5
        view = table.view("referee" if is_the_referees else chance.choice(self.acting))
        # An open-ended game has to be called off.
        if table.scenario.open_ended and view.turn > 8 and chance.random() < 0.1 and view.can("end_game"):
            return take(table, view, "end_game", chance)
        # Drawing until one is on offer is far quicker than listing the offers.
        name = next(filter(view.can, chance.choices(self.names, self.weights, k=len(self.names))), None)
        return name and take(table, view, name, chance)

    def tell_a_secret(self, seat):
        """Write a note or seal a plot, which only the seat and the referee may read."""
        table, text = self.table, f"secret{len(self.table.rows)}x"
        if self.chance.random() < 0.5 and table.view(seat).can("seal"):
            table.do("seal", by=seat, text=text)
            self.plots[text] = {"referee", seat}
        elif table.view(seat).can("note"):
            table.do("note", by=seat, text=text)
            self.notes[text] = {"referee", seat}

    def look(self, seat, name):
        """Check that a seat's page, JSON and log hold no secret text of another's."""
        table = self.table
        reply = page(table, seat, name)
        assert reply.status == 200
        assert "<script>" not in reply.html and "<b>bold" not in reply.html
        shown = f"{reply.html}{table.view(seat).as_json()}{[line['text'] for line in table.lines(seat=seat)]}"
        for text, readers in (self.notes if table.view().over else self.notes | self.plots).items():
            assert seat in readers or text not in shown, f"A leak: {seat} can read {text} at /{name}."

    def compare_with_a_twin(self, before, row):
        """Do the last action again with other choices and dice. A seat told the same must see the same."""
        table, twin = self.table, copy(self.table)
        twin.head, twin.rows = before, table.rows[:-1]
        # Changing a kind of counter also changes those that lie face up, which every seat rightly sees.
        if row["action"] in (*agreement.HISTORY_ACTIONS, "edit_cup"):
            return
        other = None
        with suppress(Refused):
            other = take(twin, twin.view(row["seat"]), row["action"], self.chance)
        if not other or other["action"] != row["action"] or other["entries"] == row["entries"]:
            return
        # A secret action can put units on the table, which every seat rightly sees.
        if units_in_sight(table) != units_in_sight(twin):
            return
        told = {seat: [told_of(table.scenario, seat, each) for each in (row, other)] for seat in self.seats}
        if unaware := [seat for seat, (one, two) in told.items() if one == two and seat != row["seat"]]:
            seat, name = self.chance.choice(unaware), self.chance.choice(["", self.chance.choice(self.pages)])
            one, two = (f"{each.view(seat).as_json()}{page(each, seat, name).html}" for each in (table, twin))
            at = max(
                0, next((at for at, (a, b) in enumerate(zip(one, two, strict=False)) if a != b), 0) - 200
            )
            assert one == two, (
                f"A leak: {seat} can tell {row['entries']} from {other['entries']} by its JSON or /{name}:\n"
                f"{one[at : at + 400]!r}\n{two[at : at + 400]!r}"
            )

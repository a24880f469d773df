"""A game in memory, played through the same gate and history as a stored one."""

import json
from random import Random

import pytest

from companion import scenario_files
from companion.engine.errors import Refused
from companion.engine.history import log, recording
from companion.engine.history.rows import Head, Request
from companion.engine.view import View


class Table:
    def __init__(
        self, scenario, *, seed=1, options=None, earlier=None, seat="referee", starter="referee", fate=None
    ):
        self.scenario = scenario_files.installed()[scenario] if isinstance(scenario, str) else scenario
        self.seat = seat
        self.chance = Random(seed)
        self.head, first = recording.start(
            self.scenario,
            options=options or {},
            seed=None,
            chance=self.chance,
            now="",
            earlier=earlier,
            starter=starter,
            fate=fate,
        )
        self.rows = [first]

    @property
    def state(self):
        return self.head.state

    @property
    def facts(self):
        return self.view().facts()

    def view(self, seat=None):
        return View(
            self.scenario, self.head, seat or self.seat, id="test", name="Test game", rows=lambda: self.rows
        )

    def seats(self):
        return [self.seat]

    def rows_between(self, first, last):
        return self.rows[first : last + 1]

    def try_out(self, request):
        return recording.play(
            self.scenario, self.head, request, rows=self.rows_between, chance=self.chance, now=""
        )

    def play(self, request):
        return self._store(*self.try_out(request))

    def _store(self, head, row):
        # The head and the row pass through JSON, as they do in a database.
        stored, row = json.loads(json.dumps([vars(head), row]))
        self.head = Head(**stored)
        self.rows.append(row)
        return row

    def give_notice(self, request, refusal):
        done = recording.refused_late(
            self.scenario, self.head, request, refusal, rows=self.rows_between, now=""
        )
        return bool(done and self._store(*done))

    def lines(self, first=0, last=None, seat=None):
        return log.whole(self.scenario, seat or self.seat, self.rows[max(first, 0) :], last)

    def do(self, action, /, *, dice=None, draws=(), by="referee", **args):
        return self.play(Request(by, action, self.head.rev, args=args, dice=dice, draws=draws))

    def refusal(self, action, /, **details):
        """Return the reason why an action is refused."""
        with pytest.raises(Refused) as refused:
            self.do(action, **details)
        return refused.value.message

    def press(self, **details):
        """Press the big button."""
        return self.do(self.view().primary.name, **details)

    def go_to(self, turn, step):
        """Move on to a step, leaving optional tasks undone."""
        while (self.state["turn"], self.state["step"]) != (turn, step):
            assert self.state["turn"] <= turn and not self.view().over, f"Passed {step} of turn {turn}"
            self.do("next" if self.view().offer("next") else self.view().primary.name)

    def offered(self, seat=None):
        return {offer.name for offer in self.view(seat).offers()}

    def reminders(self, seat=None):
        return " ".join(f"{title}: {text}" for title, text in self.view(seat).reminders())

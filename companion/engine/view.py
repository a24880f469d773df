"""What one seat may see of a game. Templates, the API and sheets get this, never the state.

Each part is worked out on request, because a page needs few of them.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from functools import cached_property
from random import Random
from typing import Any

from . import agreement, clock, gate, offers, permissions, sequence, waiting
from .dice import Dice, Die, NeedDice
from .errors import NotYourSeat, Refused, require
from .fields import Choice
from .game import Commander, Game
from .history import mending, notices, past_action
from .history.past_action import PastAction
from .history.replay import MOVES
from .history.rows import AMEND, ENTER_LATE, Head, Row
from .history.turn_summaries import TurnSummaries
from .offers import Offer
from .paper import Block, Sheet
from .pictures import Upload
from .rules import Printable, Reminder, Result
from .scenario import REFEREE, Scenario


class View:
    def __init__(
        self,
        scenario: Scenario,
        head: Head,
        seat: str,
        *,
        id: str,
        name: str,
        rows: Callable[[], Sequence[Row]] = list,
        picture_file: Callable[[str], bytes | None] = lambda id: None,
        pictures_to_come: int = 0,
    ) -> None:
        self._rows = rows
        # This returns the JPEG file of any picture of the game, or None if it is missing. It minds no
        # audience, so give it only an id from this seat's own log or briefings.
        self.picture_file = picture_file
        self.pictures_to_come = pictures_to_come  # how many a phone has yet to copy from the server
        self._game = Game(scenario, head.state, seat)
        self._head = head
        self._on_offer: dict[str, Offer | None] = {}
        self._rules = scenario.rules
        self.scenario = scenario
        self.id = id
        self.name = name
        self.seat = seat
        self.is_referee = seat == REFEREE
        self.side = self._game.side
        self.has_referee = self._game.has_referee
        self.seats = permissions.seats_in(scenario, head.state)
        self.one_phone: bool = head.state["table"]["one_phone"]
        # This says whether the seat may keep a copy for playing offline, which holds every secret.
        self.may_play_offline = self.is_referee or (self.one_phone and self.side is not None)
        self.may_type_dice = permissions.may_type_dice(self._game)
        self.may_export = agreement.may_export(self._game, head)
        self.asked = head.asked["text"] if head.asked else None
        self.notices = notices.unread(head, seat)
        self.rev = head.rev
        self.turn, self.step = self._game.position
        self.last_turn = None if self._game.is_open_ended else self._game.last_turn
        self.is_shortened = head.state["last_turn"] is not None
        self.over = self._game.over
        self.result: Result | None = head.state["result"]

    @cached_property
    def primary(self) -> Offer | None:
        """The action on this seat's big button."""
        if self.over or not offers.has_big_button(self._game):
            return None
        return offers.task_on_offer(self._game) or self.offer(offers.NEXT)

    @cached_property
    def commanders(self) -> list[Commander]:
        """The commanders at the table, each with their private briefing only if this seat may read it."""
        return [
            {**each, "briefing": each["briefing"] if self._game.plays(each["seat"]) else ""}
            for each in self._game.commanders
        ]

    def commanders_of(self, side: str) -> list[Commander]:
        return [each for each in self.commanders if self.scenario.seats[each["seat"]].side == side]

    def name_of(self, seat: str) -> str:
        return self._game.name_of(seat)

    def for_seat(self, seat: str) -> "View":
        """Return another seat's view of the same game. Raise NotYourSeat unless this is the referee's."""
        permissions.referee_only(self.seat)
        return View(
            self.scenario,
            self._head,
            seat,
            id=self.id,
            name=self.name,
            rows=self._rows,
            picture_file=self.picture_file,
            pictures_to_come=self.pictures_to_come,
        )

    def require_offer(self, name: str, args: Mapping[str, Any]) -> Offer:
        """Return an action's offer, as `offer` does, but raise Refused if it is not on offer."""
        if agreement.is_history_action(self.scenario, name):
            return agreement.offer(self._game, self._head, name)
        return offers.offer(self._game, name, args)

    def offer(self, name: str, /, **args: Any) -> Offer | None:
        """Return an action's offer, with any fields that the choices in `args` open, or None.

        The answer for no arguments is cached, because a page asks again for each row of a list.
        """
        if not args and name in self._on_offer:
            return self._on_offer[name]
        try:
            found = self.require_offer(name, args)
        except Refused:
            found = None
        if not args:
            self._on_offer[name] = found
        return found

    def can(self, name: str) -> bool:
        return self.offer(name) is not None

    def why_not(self, name: str) -> str:
        return offers.why_not(self._game, name)

    def offers(self) -> list[Offer]:
        return [
            offer
            for name in dict.fromkeys((*self._rules.actions, *agreement.HISTORY_ACTIONS))
            if (offer := self.offer(name))
        ]

    def reversal_label(self, name: str) -> str | None:
        """Return the label of the action that an undo or a redo would reverse, if that is on offer."""
        return (
            agreement.label_of(self._game, agreement.action_to_reverse(self._head, name))
            if self.can(name)
            else None
        )

    def needs_agreement(self, name: str) -> bool:
        return self.can(name) and agreement.is_needed(self._game, self._head, name)

    def require_may_export(self) -> None:
        """Raise NotYourSeat unless this seat may save the game as a file."""
        if self.may_export:
            return
        if self.has_referee or self.side is None:
            permissions.referee_only(self.seat)
        raise NotYourSeat(
            "A saved game holds every secret. It waits for the end, or for both sides to agree."
        )

    def preview(self, name: str, args: dict[str, Any]) -> Any:
        """Return what an action would come to, without taking it."""
        fields = offer.fields if (offer := self._on_offer.get(name)) else ()
        are_complete = not any(isinstance(field, Choice) and field.then for field in fields)
        return gate.preview(
            Game(self.scenario, self._game.state, self.seat), name, args, fields if are_complete else ()
        )

    def panel(self, name: str) -> Any:
        """Return the data for a panel's template. The name is "name" or "name:group"."""
        name, *group = name.split(":")
        return self._rules.panels[name](self._game, *group)

    def later_phases(self) -> list["LaterView"]:
        """Return a view of each later phase that shares the Play page with this one."""
        views = []
        for step in sequence.phases_on_this_screen(self._game):
            head = replace(self._head, state=self._head.state | {"step": step.id})
            views.append(LaterView(self.scenario, head, self.seat, id=self.id, name=self.name))
            views[-1].present = self
        return views

    def first_dice(self, name: str) -> list[Die]:
        """Return the real dice that an action with no arguments would ask for first."""
        try:
            gate.act(self.scenario, self._head.state, self.seat, name, {}, Dice(Random, Random, faces=[]))
        except Refused as refusal:
            return refusal.need if isinstance(refusal, NeedDice) else []
        return []

    def filled(self, text: str, *, on_paper: bool = False) -> str:
        """Return a scenario file's text with its braces filled in."""
        return self._game.filled(text, on_paper=on_paper)

    def clock(self, now: datetime, ends: str | None = None) -> clock.Reading:
        return clock.read(self.scenario, self._head, now, ends)

    def reminders(self) -> list[Reminder]:
        return [] if self.over else [each for hook in self._rules.reminders for each in hook(self._game)]

    def facts(self) -> dict[str, Any]:
        return {name: fact(self._game) for name, fact in self._rules.facts.items()}

    def blocks(self) -> list[Block]:
        """Return what the rules print on the sheet of the game as it stands."""
        return [block for hook in self._rules.on_paper for block in hook(self._game)]

    def reference_blocks(self) -> list[Block]:
        return [block for hook in self._rules.on_reference for block in hook(self._game)]

    def turn_summaries(self) -> TurnSummaries:
        """Return the summary of each turn so far. This reads the whole history."""
        return TurnSummaries(self.scenario, self._head, self.seat, self._rows())

    def may_mend(self, name: str = AMEND, *, doer: str | None = None) -> bool:
        """Return whether this seat is offered a mend, and if `doer` is given, of what that seat did."""
        is_offered = agreement.is_history_action(self.scenario, name) and self.can(name)
        return is_offered and mending.may_mend(self._game, doer or self.seat)

    def past_action(self, rev: int) -> PastAction:
        """Return the action that a revision tells of. Raise Refused if this seat may not mend it."""
        self.require_offer(AMEND, {})
        return PastAction(self._game, self._head, self._history, rev)

    def latest_action(self, names: Sequence[str], about: str) -> int:
        """Return the revision of the last such action that this seat can read of, or 0."""
        return past_action.latest(self._game, self._history, names, about)

    def end_of_step(self, rev: int) -> "PastView":
        """Return the game at the end of the step that a revision left it in. Raises Refused."""
        self.require_offer(ENTER_LATE, {})
        last = mending.end_of_step(self._game, self._history, rev)
        head = replace(self._head, state=mending.state_after(self._game, self._history, last))
        past = PastView(self.scenario, head, self.seat, id=self.id, name=self.name)
        past.present, past.last_rev = self, last
        return past

    @cached_property
    def _history(self) -> Sequence[Row]:
        return self._rows()

    def sheets(self) -> dict[str, Printable]:
        return {name: each for name, each in self._rules.sheets.items() if each.open_to(self._game)}

    def sheet(self, name: str) -> Sheet:
        """Build a sheet. Raise KeyError if there is no such sheet, and NotYourSeat if it is secret."""
        printable = self._rules.sheets[name]
        if not printable.open_to(self._game):
            raise NotYourSeat("That sheet is not for this seat's eyes yet.")
        return printable.build(self)

    def as_json(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "name": self.name,
            "scenario": self.scenario.id,
            "seat": self.seat,
            "rev": self.rev,
            "turn": self.turn,
            "last_turn": self.last_turn,
            "step": {"id": self.step.id, "title": self.step.title, "side": self.step.side},
            "over": self.over,
            "result": self.result,
            "asked": self.asked,
            "waiting_for": waiting.waiting_for(self._game),
            "facts": self.facts(),
            "actions": [self.describe(offer) for offer in self.offers()],
        }

    def describe(self, offer: Offer) -> dict[str, Any]:
        return {
            "name": offer.name,
            "label": offer.label,
            "primary": self.primary is not None and offer.name == self.primary.name,
            # A picture is sent as a file beside the arguments.
            "fields": [field.describe() for field in offer.fields if not isinstance(field, Upload)],
        }


class LaterView(View):
    """What a seat would see in a later phase of this turn. It offers only what can be done at present."""

    present: View

    @cached_property
    def primary(self) -> Offer | None:
        return None

    def require_offer(self, name: str, args: Mapping[str, Any]) -> Offer:
        return self.present.require_offer(name, args)


class PastView(View):
    """What a seat saw at the end of an earlier step. It offers only what can be entered late."""

    present: View
    last_rev: int  # of the step's last action

    @cached_property
    def primary(self) -> Offer | None:
        task = offers.task_on_offer(self._game) if offers.has_big_button(self._game) else None
        return task and self.offer(task.name)

    def require_offer(self, name: str, args: Mapping[str, Any]) -> Offer:
        if agreement.is_history_action(self.scenario, name):
            return self.present.require_offer(name, args)
        offer = super().require_offer(name, args)
        require(not (offer.moves_on or name in MOVES), "Moving on cannot be entered late.")
        return offer

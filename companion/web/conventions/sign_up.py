"""The page that previews a pasted sign-up list, and then seats its people."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from flask import Blueprint, request
from werkzeug.wrappers import Response as AnyResponse

from companion.editor.pasting import sign_up_guessing, sign_ups
from companion.editor.pasting.grid import Doubt, Grid, normalized, quoted
from companion.editor.pasting.sign_ups import Person
from companion.engine.errors import Refused, require
from companion.pages import paste_preview
from companion.pages.paste_preview import Preview
from companion.store import worker_thread
from companion.store.conventions import standings
from companion.store.conventions.events import Event, Slot
from companion.store.conventions.plans import PLAYER
from companion.store.conventions.seating import Booking, Seating

from . import (
    access,
    responses,
    seat_assignment,
    seat_wishes,
    seating_changes,
    sign_up_matching,
    sign_up_summary,
)
from .seat_assignment import GIVE_WAY, KEEP, UNSEAT, USUAL_MOST_PLAYERS, Choices, Plan
from .sign_up_matching import Entry, name_key

routes = Blueprint("event_sign_up", __name__)

_MOST_UNKNOWN_WORDS = 40
_EVERY_SLOT, _NO_SLOT = "*", "-"
_NOT_LISTED = {
    KEEP: "Keeps their seat",
    GIVE_WAY: "Waits, if a line asks for their seat",
    UNSEAT: "Goes to the waiting list",
}
_MOST_PLAYERS = {"": "The usual number"} | {str(number): str(number) for number in range(1, 13)}


class IntoSeats:
    """Seats a pasted list at an event. `slot` is for those who name none."""

    column_roles: Mapping[str, str] = sign_ups.COLUMN_ROLES
    line_roles: Mapping[str, str] = sign_ups.LINE_ROLES

    def __init__(self, event: Event, slot: Slot) -> None:
        self._event, self._slot = event, slot
        self.seating = Seating(event)
        self.plan: Plan | None = None
        scenarios = dict.fromkeys(table.scenario for table in event.tables if standings.is_readable(table))
        self._seat_words = {word for each in scenarios for word in seat_wishes.seats_by_word(each)}
        self._seat_names = [name for each in scenarios for name in seat_wishes.seat_names(each)]
        self._slot_words = {normalized(each.label) for each in event.slots}

    def guess(self, text: str, columns: Sequence[str]) -> Grid:
        return sign_up_guessing.guess(text, columns, self._seat_words, self._slot_words)

    def review(self, grid: Grid, preview: Preview) -> None:
        sign_up = sign_ups.read(grid)
        preview.doubts = sign_up.doubts
        people = [each for each in (*sign_up.people, *sign_up.others) if _has_a_sound_name(each, preview)]
        seats = self._seats(_distinct(person.seat for person in people), preview)
        slots = self._slots(_distinct(word for person in people for word in person.slots), preview)
        entries = _without_repeated_statuses(
            Entry(replace(person, seat=seats[person.seat]), slot.number)
            for person in people
            for slot in self._event.slots
            if {str(slot.number), _EVERY_SLOT}
            & ({slots[word] for word in person.slots} or {str(self._slot.number)})
        )
        not_listed = sign_up_matching.match(self.seating, entries, partial(self._is_same, preview))
        self.plan = seat_assignment.assign(self.seating, entries, not_listed, _choices(preview, not_listed))
        preview.doubts += self.plan.doubts
        if preview.form.get("do") == "accept":
            for word, number in slots.items():
                require(number, f"Which slot is {quoted(word)}? Choose one.", f"slot-{word}")
            checksum = sign_up_summary.checksum(self.plan)
            require(
                preview.form.get("plan", checksum) == checksum,
                "That now changes something other than what was shown. Look it over, and accept it again.",
            )

    def _is_same(self, preview: Preview, entry: Entry, known: Booking, is_likely: bool) -> bool:
        """Ask whether an entry is someone whom the event has under another spelling, or in another slot."""
        name, at = quoted(entry.person.name), self.seating.describe(known.spot, entry.slot)
        if known.spot.slot == entry.slot:
            # The key names no slot, so that one answer holds in all of them.
            key = f"same-{known.name}-{entry.person.name}"
            question = f"Is {name} a new spelling of {quoted(known.name)}?"
            options = {"yes": "Yes, it is one person", "no": "No, they are two people"}
        else:
            key = f"leaves-{known.spot.slot}-{entry.slot}-{known.name}"
            question = f"Does {name} leave {at} for {self.seating.slots[entry.slot].label}?"
            options = {"yes": "Yes, they move", "no": "No, they are in both"}
        asked = next((each.value for each in preview.settings if each.name == key), None)
        preview.doubts.append(Doubt(entry.person.line, f"{question} You are asked below."))
        return (asked or preview.setting(key, question, "yes" if is_likely else "no", options)) == "yes"

    def _seats(self, words: list[str], preview: Preview) -> dict[str, str]:
        """Return the seat for each word. The user is asked about those that no scenario knows."""
        options = {"": "Any player’s seat"} | {name: name for name in self._seat_names}
        return {
            word: word
            if not word or normalized(word) in self._seat_words
            else preview.setting(f"seat-{word}", f"The seat that {quoted(word)} means", "", options)
            for word in words
        }

    def _slots(self, words: list[str], preview: Preview) -> dict[str, str]:
        """Return the number of the slot for each word. The user is asked about those that name none."""
        options = {str(each.number): each.label for each in self._event.slots}
        options = {
            "": "Choose a slot",
            **options,
            _EVERY_SLOT: "Every slot",
            _NO_SLOT: "None: seat nobody for it",
        }
        numbers = {}
        for word in words:
            named = seat_wishes.slots_named(word, self._event.slots)
            if len(named) == 1:
                numbers[word] = str(named[0].number)
            else:
                guessed = str(self._slot.number) if len(words) == len(self._event.slots) == 1 else ""
                guessed = _EVERY_SLOT if re.match(r"(both|all)\b", normalized(word)) else guessed
                label = f"The slot that {quoted(word)} means"
                numbers[word] = preview.setting(f"slot-{word}", label, guessed, options)
        return numbers


@routes.route("/events/<id>/sign-up", methods=["GET", "POST"])
def paste(id: str) -> AnyResponse:
    event = access.for_organiser(id)
    slot = responses.slot_to_seat(event)
    destination = IntoSeats(event, slot)
    preview = Preview(destination)
    if request.method == "POST":
        file = request.files.get("file")
        preview = paste_preview.prepare(
            destination, request.form.to_dict(), file.read() if file else None, worker_thread.run
        )
    seating, plan = destination.seating, destination.plan
    if plan and preview.is_accepted:
        try:
            return _accept(seating, plan, slot)
        except Refused as refusal:
            preview.refusal = refusal
    changes = plan and {
        "in_short": sign_up_summary.in_short(plan),
        "sections": sign_up_summary.sections(seating, plan),
        "checksum": sign_up_summary.checksum(plan),
    }
    page = responses.page("sign_up", event, only=slot, preview=preview, changes=changes)
    page.status_code = 422 if preview.refusal else 200
    return page


def _accept(seating: Seating, plan: Plan, slot: Slot) -> AnyResponse:
    message = "The list changed nothing."
    if plan.moves:
        seating_changes.make(seating, plan.moves, "the pasted list")
        message = f"{sign_up_summary.in_short(plan)}."
    return responses.redirect_with(
        f"{access.desk_address(seating.event.id)}players?slot={slot.number}", message
    )


def _choices(preview: Preview, not_listed: Sequence[Booking]) -> Choices:
    usual = f"Usually the scenario’s own seats, or {USUAL_MOST_PLAYERS} at a table that the list names."
    most = preview.setting("most-players", "The most players at a table", "", _MOST_PLAYERS, usual)
    others = KEEP
    if any(each.spot.table for each in not_listed):
        others = preview.setting("not-listed", "Whoever is seated and is not on the list", KEEP, _NOT_LISTED)
    return Choices(others, int(most) if most else None)


def _has_a_sound_name(person: Person, preview: Preview) -> bool:
    try:
        person.name = PLAYER.read(person.name)
    except Refused as refusal:
        preview.doubts.append(Doubt(person.line, refusal.message, must_be_mended=True))
        return False
    return bool(person.name)


def _without_repeated_statuses(entries: Iterable[Entry]) -> list[Entry]:
    """Leave out a line that has someone waiting or cancelled, where another seats them or comes later."""
    every = list(entries)
    to_seat = [each for each in every if each.person.line.role == sign_ups.TO_SEAT]
    last = {(name_key(each.person.name), each.slot): each for each in (*every, *to_seat)}
    return to_seat + [each for each in last.values() if each.person.line.role != sign_ups.TO_SEAT]


def _distinct(words: Iterable[str]) -> list[str]:
    found = list(dict.fromkeys(words))
    require(
        len(found) <= _MOST_UNKNOWN_WORDS, "That is too many seats or slots. Are the columns’ roles right?"
    )
    return found

"""The page that previews a pasted sign-up list, and then seats its people."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from flask import Blueprint, request
from werkzeug.wrappers import Response as AnyResponse

from companion.editor.pasting import sign_up_guessing, sign_ups
from companion.editor.pasting.grid import Grid, normalized, quoted
from companion.engine.errors import Refused, require
from companion.engine.scenario import TABLE
from companion.engine.words import count, listed
from companion.pages import paste_preview
from companion.pages.paste_preview import Preview
from companion.store import worker_thread
from companion.store.conventions import changes, standings
from companion.store.conventions.events import Event, Slot

from . import access, responses, seat_assignment, table_pages

routes = Blueprint("event_sign_up", __name__)

_MOST_UNKNOWN_WORDS = 40
_EVERY_SLOT, _NO_SLOT = "*", "-"


class IntoSeats:
    """Seats a pasted list at an event. `slot` is for those who name none."""

    column_roles: Mapping[str, str] = sign_ups.COLUMN_ROLES
    line_roles: Mapping[str, str] = sign_ups.LINE_ROLES
    seating: seat_assignment.Seating

    def __init__(self, event: Event, slot: Slot) -> None:
        self._event, self._slot = event, slot
        self._tables = list(filter(standings.is_readable, event.tables))
        scenarios = dict.fromkeys(table.scenario for table in self._tables)
        self._seat_words = {word for each in scenarios for word in seat_assignment.seats_by_word(each)}
        self._seat_names = [seat.name for each in scenarios for id, seat in each.seats.items() if id != TABLE]
        self._slot_words = {normalized(each.label) for each in event.slots}

    def guess(self, text: str, columns: Sequence[str]) -> Grid:
        return sign_up_guessing.guess(text, columns, self._seat_words, self._slot_words)

    def review(self, grid: Grid, preview: Preview) -> None:
        sign_up = sign_ups.read(grid)
        seats = self._seats(_distinct(person.seat for person in sign_up.people), preview)
        slots = self._slots(_distinct(word for person in sign_up.people for word in person.slots), preview)
        wishes = [
            (replace(person, seat=seats[person.seat]), slot)
            for person in sign_up.people
            for slot in self._event.slots
            if {str(slot.number), _EVERY_SLOT}
            & ({slots[word] for word in person.slots} or {str(self._slot.number)})
        ]
        self.seating = seat_assignment.assign(wishes, self._tables, self._event)
        preview.doubts, preview.summary = sign_up.doubts + self.seating.doubts, self._summary()
        if preview.form.get("do") == "accept":
            for word, number in slots.items():
                require(number, f"Which slot is {quoted(word)}? Choose one.", f"slot-{word}")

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
            named = seat_assignment.slots_named(word, self._event.slots)
            if len(named) == 1:
                numbers[word] = str(named[0].number)
            else:
                guessed = str(self._slot.number) if len(words) == len(self._event.slots) == 1 else ""
                guessed = _EVERY_SLOT if re.match(r"(both|all)\b", normalized(word)) else guessed
                label = f"The slot that {quoted(word)} means"
                numbers[word] = preview.setting(f"slot-{word}", label, guessed, options)
        return numbers

    def _summary(self) -> list[str]:
        sentences = []
        for table in self._tables:
            names = [
                f"{name} ({table.scenario.seats[seat].name}"
                + (
                    f", in the place of {table.players[seat]})"
                    if table.players.get(seat, name) != name
                    else ")"
                )
                for seat, name in self.seating.players.get(table.id, {}).items()
            ]
            sentences += [f"{table.label}: {listed(names)}."] if names else []
        return sentences


@routes.route("/events/<id>/sign-up", methods=["GET", "POST"])
def paste(id: str) -> AnyResponse:
    event = access.for_organiser(id)
    slot = responses.slot_numbered(event, request.args.get("slot", str(event.slots[0].number)))
    destination = IntoSeats(event, slot)
    preview = Preview(destination)
    if request.method == "POST":
        file = request.files.get("file")
        preview = paste_preview.prepare(
            destination, request.form.to_dict(), file.read() if file else None, worker_thread.run
        )
    if preview.is_accepted:
        try:
            return _seat(id, destination.seating, slot)
        except Refused as refusal:
            preview.refusal = refusal
    page = responses.page("sign_up", event, only=slot, preview=preview)
    page.status_code = 422 if preview.refusal else 200
    return page


def _seat(id: str, seating: seat_assignment.Seating, slot: Slot) -> AnyResponse:
    # The event is read again, since it may have changed while the list was read on the other thread.
    changes.seat_players(access.for_organiser(id), seating.players)
    table_pages.tell_all(id)
    message = f"Seated {count(len(seating.lines), 'name')} at {count(len(seating.players), 'table')}."
    return responses.redirect_with(f"{access.desk_address(id)}players?slot={slot.number}", message)


def _distinct(words: Iterable[str]) -> list[str]:
    found = list(dict.fromkeys(words))
    require(
        len(found) <= _MOST_UNKNOWN_WORDS, "That is too many seats or slots. Are the columns’ roles right?"
    )
    return found

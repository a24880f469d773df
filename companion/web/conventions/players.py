"""The Players tab of an event, where the organiser puts names on seats."""

from flask import Blueprint, Response, request
from werkzeug.wrappers import Response as AnyResponse

from companion.engine.errors import Refused
from companion.engine.scenario import TABLE
from companion.engine.words import count, listed
from companion.store.conventions import changes, standings
from companion.store.conventions.events import Event, Slot

from . import access, responses, seat_assignment, sign_up

routes = Blueprint("event_players", __name__)


@routes.route("/events/<id>/players", methods=["GET", "POST"])
def players(id: str) -> AnyResponse:
    event = access.for_organiser(id)
    slot = responses.slot_numbered(event, request.args.get("slot", str(event.slots[0].number)))
    tables = [table for table in event.tables if table.slot == slot and standings.is_readable(table)]

    def show(refusal: Refused | None = None) -> Response:
        return responses.page("players", event, refusal, only=slot, tables=tables, display=TABLE)

    def change() -> str:
        if "list" in request.form:
            return _seat_pasted_list(event, slot)
        # Only edited names are saved, so that two organisers do not undo each other's typing.
        edited = {
            table.id: {
                seat: request.form[name]
                for seat in table.scenario.seats
                if (name := f"{table.id}-{seat}") in request.form
                and request.form[name] != request.form.get(f"was-{name}", "")
            }
            for table in tables
        }
        changes.seat_players(event, edited)
        return "The names are saved."

    return responses.apply_change(event, change, show) if request.method == "POST" else show()


def _seat_pasted_list(event: Event, slot: Slot) -> str:
    """Seat the names of a pasted sign-up list, and return a message that says what was done."""
    pasted = sign_up.read(request.form["list"], event)
    seating = seat_assignment.assign(pasted.entries, event, slot)
    changes.seat_players(event, seating.players)
    replaced = [
        f"{table.players[seat]} ({table.label})"
        for table in event.tables
        for seat, name in seating.players.get(table.id, {}).items()
        if table.players.get(seat, name) != name
    ]
    message = f"Seated {count(len(seating.lines), 'name')} at {count(len(seating.players), 'table')}."
    if pasted.title:
        message += f" “{pasted.title[:60]}” was taken for a title."
    if pasted.unread:
        message += f" Columns that were not read: {listed(f'“{each}”' for each in pasted.unread)}."
    if replaced:
        message += f" They replace {listed(replaced)}."
    return message

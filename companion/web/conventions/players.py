"""The Players tab of an event, where the organiser puts names on seats."""

from flask import Blueprint, Response, request
from werkzeug.wrappers import Response as AnyResponse

from companion.editor.pasting.uploads import LARGEST_FILE
from companion.engine.errors import Refused
from companion.engine.scenario import TABLE
from companion.store.conventions import changes, standings

from . import access, responses

routes = Blueprint("event_players", __name__)


@routes.route("/events/<id>/players", methods=["GET", "POST"])
def players(id: str) -> AnyResponse:
    event = access.for_organiser(id)
    slot = responses.slot_numbered(event, request.args.get("slot", str(event.slots[0].number)))
    tables = [table for table in event.tables if table.slot == slot and standings.is_readable(table)]

    def show(refusal: Refused | None = None) -> Response:
        return responses.page(
            "players", event, refusal, only=slot, tables=tables, display=TABLE, largest=LARGEST_FILE
        )

    def change() -> str:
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

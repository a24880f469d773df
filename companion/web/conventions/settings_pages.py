"""An event's More tab: its settings and slots, and sharing, saving and deleting it."""

from flask import Blueprint, Response, abort, request
from werkzeug.wrappers import Response as AnyResponse

from companion.engine.errors import Refused
from companion.engine.game_summary import KEPT_AFTER_DELETING
from companion.engine.words import count
from companion.store.conventions import changes, events, prerolls, standings
from companion.store.conventions.events import Event, Slot

from .. import browser, streams
from . import access, plan_form, responses, results

routes = Blueprint("event_settings", __name__)


@routes.route("/events/<id>/more", methods=["GET", "POST"])
def settings_page(id: str) -> AnyResponse:
    event, form = access.for_organiser(id), request.form

    def show(refusal: Refused | None = None) -> Response:
        return responses.page(
            "more",
            event,
            refusal,
            zones=plan_form.zones(),
            damaged=[table.label for table in event.tables if not standings.is_readable(table)],
            pre_rolled=responses.pre_rolled(
                table.scenario for table in event.tables if standings.is_readable(table)
            ),
            days_kept=KEPT_AFTER_DELETING.days,
        )

    def change() -> str:
        if "dice" in form:
            return _change_dice(event, form["dice"])
        if "remove" in form:
            return _remove_slot(event, responses.slot_numbered(event, form["remove"]))
        if "bring_back" in form:
            slot = responses.slot_numbered(event, form["bring_back"], removed_too=True)
            changes.bring_back_slot(event, slot)
            return f"{slot.label} is back."
        if "slot" in form:
            slot = responses.slot_numbered(event, form["slot"])
            changes.change_slot(
                event, slot, plan_form.slot_plan(lambda name: form.get(name, ""), slot.number)
            )
            return "The slot is changed, and its tables are told."
        changes.change_event(event, form.get("name", ""), form.get("zone", event.zone))
        return "Saved."

    return responses.apply_change(event, change, show) if request.method == "POST" else show()


def _change_dice(event: Event, dice: str) -> str:
    changed, kept = prerolls.change(event, dice)
    message = (
        f"The dice of {count(len(changed), 'table')} are changed. "
        "Print their referees' sheets and records again. Their codes stay."
        if changed
        else "Saved. No table's dice were changed."
    )
    if kept:
        labels = "; ".join(table.label for table in kept)
        message += f" These keep their dice, since they have begun or are on a referee's phone: {labels}."
    return message


def _remove_slot(event: Event, slot: Slot) -> str:
    changes.remove_slot(event, slot)
    for table in event.tables:
        if table.slot == slot:
            streams.close_all(table.id)
    return f"{slot.label} is removed, with its tables."


@routes.route("/events/<id>/share/<any(board, desk):what>", methods=["GET", "POST"])
def share(id: str, what: str) -> AnyResponse:
    event = access.for_organiser(id)
    if request.method == "POST":
        changes.replace_token(event, keeping=browser.identity())
        return responses.redirect_with("desk", "This is the new link. Every other device is shut out.")
    code = responses.qr_code(f"events/{id}/board" if what == "board" else f"organise/{event.token}")
    return responses.page("share", event, what=what, code=code)


@routes.post("/events/<id>/<any(delete, undelete):what>")
def delete(id: str, what: str) -> AnyResponse:
    event = events.find(id) or abort(404, "This event is not here.")
    access.require_organiser(id)
    changes.set_deleted(event, what == "delete")
    if what == "undelete":
        return responses.admit_to_desk(id, "The event is back, with its tables.")
    streams.close_event(id)
    for table in event.tables:
        streams.close_all(table.id)
    return responses.redirect_with(f"{request.script_root}/events/", f"Deleted “{event.name}”.")


@routes.get("/events/<id>/export")
def export(id: str) -> Response:
    return results.event_file(access.for_organiser(id))

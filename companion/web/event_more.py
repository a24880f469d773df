"""An event's More tab: its settings, its slots, sharing it, saving it and deleting it."""

from flask import Blueprint, Response, abort, request
from werkzeug.wrappers import Response as AnyResponse

from companion.engine.errors import Refused
from companion.engine.shelved import KEPT_AFTER_DELETING
from companion.engine.words import count
from companion.store import event_changes, event_dice, events, standings
from companion.store.event_plans import SlotPlan
from companion.store.events import Event, Slot

from . import (
    browser,
    event_access,
    event_forms,
    event_pages,
    event_results,
    live,
)

routes = Blueprint("event_more", __name__)


@routes.route("/events/<id>/more", methods=["GET", "POST"])
def more(id: str) -> AnyResponse:
    event, form = event_access.organised(id), request.form

    def show(refusal: Refused | None = None) -> Response:
        return event_pages.page(
            "more",
            event,
            refusal,
            zones=event_forms.zones(),
            damaged=[table.label for table in event.tables if not standings.is_readable(table)],
            pre_rolled=event_pages.pre_rolled(
                table.scenario for table in event.tables if standings.is_readable(table)
            ),
            days_kept=KEPT_AFTER_DELETING.days,
        )

    def change() -> str:
        if "dice" in form:
            return _change_dice(event, form["dice"])
        if "remove" in form:
            return _remove_slot(event, event_pages.slot_numbered(event, form["remove"]))
        if "bring_back" in form:
            slot = event_pages.slot_numbered(event, form["bring_back"], removed_too=True)
            event_changes.bring_back_slot(event, slot)
            return f"{slot.label} is back."
        if "slot" in form:
            slot = event_pages.slot_numbered(event, form["slot"])
            times = event_forms.slot_times(lambda name: form.get(name, ""), f"s{slot.number}-")
            event_changes.change_slot(event, slot, SlotPlan(form.get(f"s{slot.number}-name", ""), *times))
            return "The slot is changed, and its tables are told."
        event_changes.change_event(event, form.get("name", ""), form.get("zone", event.zone))
        return "Saved."

    return event_pages.changed(event, change, show) if request.method == "POST" else show()


def _change_dice(event: Event, dice: str) -> str:
    changed, kept = event_dice.change(event, dice)
    said = (
        f"The dice of {count(len(changed), 'table')} are changed. "
        "Print their referees' sheets and records again. Their codes stay."
        if changed
        else "Saved. No table's dice were changed."
    )
    if kept:
        labels = "; ".join(table.label for table in kept)
        said += f" These keep their dice, since they have begun or are on a referee's phone: {labels}."
    return said


def _remove_slot(event: Event, slot: Slot) -> str:
    event_changes.remove_slot(event, slot)
    for table in event.tables:
        if table.slot == slot:
            live.hang_up(table.id)
    return f"{slot.label} is removed, with its tables."


@routes.route("/events/<id>/share/<any(board, desk):what>", methods=["GET", "POST"])
def share(id: str, what: str) -> AnyResponse:
    event = event_access.organised(id)
    if request.method == "POST":
        event_changes.replace_token(event, keeping=browser.identity())
        return event_pages.go_to("desk", "This is the new link. Every other device is shut out.")
    code = event_pages.code(f"events/{id}/board" if what == "board" else f"organise/{event.token}")
    return event_pages.page("share", event, what=what, code=code)


@routes.post("/events/<id>/<any(delete, undelete):what>")
def delete(id: str, what: str) -> AnyResponse:
    event = events.find(id) or abort(404, "This event is not here.")
    event_access.require_organiser(id)
    event_changes.set_deleted(event, what == "delete")
    if what == "undelete":
        return event_pages.to_the_desk(id, "The event is back, with its tables.")
    for table in event.tables:
        live.hang_up(table.id)
    return event_pages.go_to(f"{request.script_root}/events/", f"Deleted “{event.name}”.")


@routes.get("/events/<id>/export")
def export(id: str) -> Response:
    return event_results.whole_event(event_access.organised(id))

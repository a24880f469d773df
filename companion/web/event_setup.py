"""Setting an event up in a browser: making it, adding to it, its players and its settings."""

from flask import Blueprint, Response, abort, request
from werkzeug.wrappers import Response as AnyResponse

from companion.engine import fate
from companion.engine.errors import Refused
from companion.engine.scenario import TABLE
from companion.engine.shelved import KEPT_AFTER_DELETING
from companion.engine.words import count, listed
from companion.pages import forms
from companion.store import event_changes, event_files, event_plans, events, standings
from companion.store.event_plans import MOST_SLOTS, MOST_TABLES, SlotPlan
from companion.store.events import Event, Slot

from . import (
    browser,
    event_access,
    event_forms,
    event_pages,
    event_results,
    event_sign_up,
    host,
    limits,
    live,
)
from .event_forms import Draft

routes = Blueprint("event_setup", __name__)


def _index(refusal: Refused | None = None) -> Response:
    return event_pages.page(
        "index",
        None,
        refusal,
        events=events.listed(browser.identity()),
        may_create=host.may_create(),
        days_kept=KEPT_AFTER_DELETING.days,
        largest_file=event_files.LARGEST_FILE,
    )


@routes.get("/events/")
def index() -> Response:
    return _index()


@routes.get("/organise/<token>")
def organise(token: str) -> AnyResponse:
    """A redirect, so that the token leaves the address bar."""
    event = events.by_token(token) or abort(404, "That link is not for any event here. Ask for a new one.")
    return _to_the_desk(event_access.public(event.id).id)


@routes.post("/host/events/<id>")
def take_over(id: str) -> AnyResponse:
    if not host.is_host():
        abort(403, "That is for whoever runs this server.")
    return _to_the_desk(event_access.public(id).id)


def _to_the_desk(id: str, said: str = "") -> AnyResponse:
    events.admit(browser.identity(), id)
    return event_pages.go_to(event_access.address(id), said)


@routes.route("/events/new", methods=["GET", "POST"])
@routes.route("/events/<id>/add", methods=["GET", "POST"])
def plan(id: str | None = None) -> AnyResponse:
    """A new event; or for one that is there a new slot, or more tables in one of its slots."""
    event = event_access.organised(id) if id else None
    host.require_leave_to_create()
    slot = (
        event_pages.slot_numbered(event, request.args["slot"]) if event and "slot" in request.args else None
    )
    draft, refusal = Draft.read(forms.read(request.form.items(multi=True)).args), None
    if "change" in request.form:
        draft.change(request.form["change"])
    elif request.method == "POST":
        try:
            return _make(draft, event, slot)
        except Refused as refused:
            refusal, draft.bad_field = refused, refused.field
    scenarios = {source.scenario.title: fate.what(source.scenario) for source in draft.sources.values()}
    return event_pages.page(
        "plan",
        event,
        refusal,
        draft=draft,
        slot=slot,
        zones=event_forms.zones(),
        pre_rolled=[f"{what} in {title}" for title, what in scenarios.items() if what],
        most_tables=MOST_TABLES,
        most_slots=MOST_SLOTS,
    )


def _make(draft: Draft, event: Event | None, slot: Slot | None) -> AnyResponse:
    plans = draft.plans()
    limits.spend(limits.NEW_EVENTS)
    if event is None:
        dice = draft.text("dice") if draft.text("dice") in event_plans.DICE else event_plans.AT_THE_TABLE
        id = event_plans.create(draft.text("name"), plans, zone=draft.text("zone"), dice=dice)
        return _to_the_desk(id, "The tables are ready. Next, put names on seats under Players, and print.")
    if slot:
        event_plans.add_tables(event, slot.number, plans[0].tables)
    else:
        event_plans.add_slot(event, plans[0])
    return _to_the_desk(event.id, f"Added {count(len(plans[0].tables), 'table')}.")


@routes.route("/events/<id>/players", methods=["GET", "POST"])
def players(id: str) -> AnyResponse:
    event = event_access.organised(id)
    slot = event_pages.slot_numbered(event, request.args.get("slot", str(event.slots[0].number)))
    tables = [table for table in event.tables if table.slot == slot and standings.is_readable(table)]

    def show(refusal: Refused | None = None) -> Response:
        return event_pages.page("players", event, refusal, only=slot, tables=tables, display=TABLE)

    def change() -> str:
        if "list" in request.form:
            return _paste(event, slot)
        # Only what was edited, so that two organisers do not undo each other's typing.
        edited = {
            table.id: {
                seat: request.form[name]
                for seat in table.scenario.seats
                if (name := f"{table.id}-{seat}") in request.form
                and request.form[name] != request.form.get(f"was-{name}", "")
            }
            for table in tables
        }
        event_changes.seat_players(event, edited)
        return "The names are saved."

    return event_pages.changed(event, change, show) if request.method == "POST" else show()


def _paste(event: Event, slot: Slot) -> str:
    seating = event_sign_up.read(request.form["list"], event, slot)
    event_changes.seat_players(event, seating.players)
    replaced = [
        f"{table.players[seat]} ({table.label})"
        for table in event.tables
        for seat, name in seating.players.get(table.id, {}).items()
        if table.players.get(seat, name) != name
    ]
    said = f"Seated {count(len(seating.lines), 'name')} at {count(len(seating.players), 'table')}."
    if seating.title:
        said += f" “{seating.title[:60]}” was taken for a title."
    if seating.unread:
        said += f" Columns that were not read: {listed(f'“{each}”' for each in seating.unread)}."
    return said + f" They replace {listed(replaced)}." * bool(replaced)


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
            days_kept=KEPT_AFTER_DELETING.days,
        )

    def change() -> str:
        if "slot" in form:
            slot = event_pages.slot_numbered(event, form["slot"])
            times = event_forms.slot_times(lambda name: form.get(name, ""), f"s{slot.number}-")
            event_changes.change_slot(event, slot, SlotPlan(form.get(f"s{slot.number}-name", ""), *times))
            return "The slot is changed, and its tables are told."
        event_changes.change_event(event, form.get("name", ""), form.get("zone", event.zone))
        return "Saved."

    return event_pages.changed(event, change, show) if request.method == "POST" else show()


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
        return _to_the_desk(id, "The event is back, with its tables.")
    for table in event.tables:
        live.hang_up(table.id)
    return event_pages.go_to(f"{request.script_root}/events/", f"Deleted “{event.name}”.")


@routes.get("/events/<id>/export")
def export(id: str) -> Response:
    return event_results.whole_event(event_access.organised(id))


@routes.post("/events/import")
def import_event() -> AnyResponse:
    host.require_leave_to_create()
    file = request.files.get("file")
    try:
        restored = event_files.restore(file.read() if file else b"")
    except Refused as refusal:
        return _index(refusal)
    said = (
        "The event is restored. Its printed codes work, if this server has the address that is in them."
        if restored.same_codes
        else "That event is here already, so this is a copy with new codes. "
        "To go back to the file and keep the printed codes, delete the event first."
    )
    if restored.left_out:
        said += f" Damaged when it was saved, and not in it: {listed(restored.left_out)}."
    return _to_the_desk(restored.id, said)

"""The pages that list, create, extend and restore events, and that admit another organiser's browser."""

from flask import Blueprint, Response, abort, request
from werkzeug.wrappers import Response as AnyResponse

from companion.engine.errors import Refused
from companion.engine.game_summary import KEPT_AFTER_DELETING
from companion.engine.words import count, listed
from companion.pages import forms
from companion.store.conventions import events, files, plans, prerolls, restoring
from companion.store.conventions.events import Event, Slot
from companion.store.conventions.plans import MOST_SLOTS, MOST_TABLES

from .. import host, limits, unsaved_links
from . import access, plan_form, progress, responses
from .plan_form import PlanForm

routes = Blueprint("event_creation", __name__)


def _index(refusal: Refused | None = None) -> Response:
    return responses.page(
        "index",
        None,
        refusal,
        events=unsaved_links.organised(),
        may_create=host.may_create(),
        days_kept=KEPT_AFTER_DELETING.days,
        largest_file=files.LARGEST_FILE,
    )


@routes.get("/events/")
def index() -> Response:
    return _index()


@routes.get("/organise/<token>")
def organise(token: str) -> AnyResponse:
    """Make this browser an organiser. The reply redirects, so that the token leaves the address bar."""
    event = events.by_token(token) or abort(404, "That link is not for any event here. Ask for a new one.")
    return responses.admit_to_desk(access.for_anyone(event.id).id)


@routes.post("/host/events/<id>")
def take_over(id: str) -> AnyResponse:
    """Make the browser of whoever runs the server an organiser of the event."""
    if not host.is_host():
        abort(403, "That is for whoever runs this server.")
    return responses.admit_to_desk(access.for_anyone(id).id)


@routes.route("/events/new", methods=["GET", "POST"])
@routes.route("/events/<id>/add", methods=["GET", "POST"])
def plan(id: str | None = None) -> AnyResponse:
    """Show and handle the form for a new event, a new slot, or more tables in a slot."""
    event = access.for_organiser(id) if id else None
    host.require_permission_to_create()
    slot = responses.slot_numbered(event, request.args["slot"]) if event and "slot" in request.args else None
    form, refusal = PlanForm.read(forms.read(request.form.items(multi=True)).args), None
    if "change" in request.form:
        form.change(request.form["change"])
    elif request.method == "POST":
        try:
            return _carry_out(form, event, slot)
        except Refused as refused:
            refusal, form.bad_field = refused, refused.field
    return responses.page(
        "plan",
        event,
        refusal,
        draft=form,
        slot=slot,
        zones=plan_form.zones(),
        pre_rolled=responses.pre_rolled(source.scenario for source in form.sources.values()),
        most_tables=MOST_TABLES,
        most_slots=MOST_SLOTS,
    )


def _carry_out(form: PlanForm, event: Event | None, slot: Slot | None) -> AnyResponse:
    slots = form.plans()
    limits.spend(limits.NEW_EVENTS)
    if event is None:
        dice = form.text("dice") if form.text("dice") in prerolls.DICE else prerolls.AT_THE_TABLE
        id = plans.create(form.text("name"), slots, zone=form.text("zone"), dice=dice)
        return responses.admit_to_desk(
            id, "The tables are ready. Next, put names on seats under Players, and print."
        )
    if slot:
        plans.add_tables(event, slot, slots[0].tables)
    else:
        plans.add_slot(event, slots[0])
    return responses.admit_to_desk(event.id, f"Added {count(len(slots[0].tables), 'table')}.")


@routes.post("/events/import")
def import_event() -> AnyResponse:
    host.require_permission_to_create()
    file = request.files.get("file")
    try:
        with progress.tracked("import") as report:
            restored = restoring.restore(file.read() if file else b"", report)
    except Refused as refusal:
        return _index(refusal)
    message = (
        "The event is restored. Its printed codes work, if this server has the address that is in them."
        if restored.same_codes
        else "That event is here already, so this is a copy with new codes. "
        "To go back to the file and keep the printed codes, delete the event first."
    )
    if restored.left_out:
        message += f" Damaged when it was saved, and not in it: {listed(restored.left_out)}."
    return responses.admit_to_desk(restored.id, message)


@routes.get("/events/import/progress")
def import_progress() -> Response:
    return progress.as_json("import")

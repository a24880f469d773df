"""Helpers that an event's pages share: rendering, handling a posted change, and looking things up."""

from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from typing import Any, NamedTuple

from flask import Response, abort, flash, get_flashed_messages, redirect, request
from werkzeug.wrappers import Response as AnyResponse

from companion.engine import preroll
from companion.engine.errors import Refused
from companion.engine.scenario import Scenario
from companion.pages.protocols import ServerAddress
from companion.pages.rendering import render
from companion.pages.seating import chosen_address
from companion.printing import qr
from companion.store.conventions.events import Event, Slot, Table, at_the_venue

from .. import browser, reached_addresses, unsaved_links
from . import access, table_pages

LONGEST_MESSAGE = 600  # in characters. A flashed message is kept in the cookie, which has little room.


class QrCode(NamedTuple):
    """A QR code for a link to this server."""

    root: str  # the server's address that the link uses
    link: str
    size: int  # in modules
    path: str  # SVG
    roots: list[ServerAddress]  # every address at which phones can reach the server


def page(name: str, event: Event | None, refusal: Refused | None = None, **context: Any) -> Response:
    """Render one of the event templates. After a refusal, it shows the reason and what was typed."""
    html = render(
        f"event/{name}.html",
        context=browser.context(),
        event=event,
        desk=event and access.desk_address(event.id),
        # A page that only refreshes itself must not take another tab's message.
        said="" if "X-Again" in request.headers else " ".join(map(str, get_flashed_messages())),
        error=refusal.message if refusal else "",
        bad_field=refusal and refusal.field,
        typed=request.form if refusal else {},
        **context,
    )
    return Response(html, 422 if refusal else 200)


def apply_change(event: Event, change: Callable[[], str], show: Callable[[Refused], Response]) -> AnyResponse:
    """Call `change`, and redirect to the same page with the message that it returns.

    If it raises Refused, `show` renders the page with the reason.
    """
    try:
        message = change()
    except Refused as refusal:
        return show(refusal)
    table_pages.tell_all(event.id)
    return redirect_with(request.script_root + request.full_path.rstrip("?"), message)


def redirect_with(address: str, message: str = "") -> AnyResponse:
    if message:
        flash(message if len(message) <= LONGEST_MESSAGE else f"{message[:LONGEST_MESSAGE]}…")
    return redirect(address, 303)


def admit_to_desk(id: str, message: str = "") -> AnyResponse:
    """Make this browser an organiser of the event, and redirect to the desk."""
    unsaved_links.admit(access.for_anyone(id))
    return redirect_with(access.desk_address(id), message)


def pre_rolled(scenarios: Iterable[Scenario]) -> list[str]:
    """Return a phrase for what each scenario can pre-roll, such as "the drop in ..."."""
    return list(
        dict.fromkeys(f"{what} in {each.title}" for each in scenarios if (what := preroll.what(each)))
    )


def qr_code(path: str) -> QrCode:
    """Return the QR code for a path, at the address that the query's `at` chooses or else the likeliest."""
    roots = reached_addresses.for_codes()
    root = chosen_address(roots, request.args.get("at")) or request.url_root
    return QrCode(root, root + path, *qr.svg_path(root + path), roots)


def slot_numbered(event: Event, number: str | None, *, removed_too: bool = False) -> Slot:
    slots = event.every_slot if removed_too else event.slots
    return next((each for each in slots if str(each.number) == number), None) or abort(
        404, "This event has no such slot."
    )


def slot_to_seat(event: Event) -> Slot:
    """Return the slot that the query names, or else the first that has not ended."""
    if "slot" in request.args:
        return slot_numbered(event, request.args["slot"])
    now = at_the_venue(datetime.now(UTC), event.zone, None)

    def has_ended(slot: Slot) -> bool:
        return slot.ends <= now if slot.ends else bool(slot.day and slot.day < now.date())

    return next((each for each in event.slots if not has_ended(each)), event.slots[0])


def table_of(event: Event, id: str | None) -> Table:
    return next((each for each in event.every_table if each.id == id), None) or abort(
        404, "This event has no such table."
    )

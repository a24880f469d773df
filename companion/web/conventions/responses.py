"""What the event's pages share: rendering one, and doing what one posts."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from flask import Response, abort, flash, get_flashed_messages, redirect, request
from werkzeug.wrappers import Response as AnyResponse

from companion.engine import preroll
from companion.engine.errors import Refused
from companion.engine.scenario import Scenario
from companion.pages.rendering import render
from companion.printing import qr
from companion.store.conventions import events
from companion.store.conventions.events import Event, Slot, Table

from .. import browser, joining
from . import access, table_pages

LONGEST_SAID = 600  # it waits in the cookie


class Code(NamedTuple):
    """A QR code for one of this server's addresses."""

    root: str
    link: str
    size: int
    path: str
    roots: list[str]  # at which phones can reach the server


def page(name: str, event: Event | None, refusal: Refused | None = None, **context: Any) -> Response:
    html = render(
        f"event/{name}.html",
        visit=browser.visit(),
        event=event,
        desk=event and access.address(event.id),
        # A page that only refreshes itself must not take another tab's message.
        said="" if "X-Again" in request.headers else " ".join(map(str, get_flashed_messages())),
        error=refusal.message if refusal else "",
        bad_field=refusal and refusal.field,
        typed=request.form if refusal else {},
        **context,
    )
    return Response(html, 422 if refusal else 200)


def changed(event: Event, change: Callable[[], str], show: Callable[[Refused], Response]) -> AnyResponse:
    """`change` returns what to say. If it is refused, the page comes back with what was typed."""
    try:
        said = change()
    except Refused as refusal:
        return show(refusal)
    table_pages.tell_all(event.id)
    return go_to(request.script_root + request.full_path.rstrip("?"), said)


def go_to(address: str, said: str = "") -> AnyResponse:
    if said:
        flash(said if len(said) <= LONGEST_SAID else f"{said[:LONGEST_SAID]}…")
    return redirect(address, 303)


def to_the_desk(id: str, said: str = "") -> AnyResponse:
    events.admit(browser.identity(), id)
    return go_to(access.address(id), said)


def pre_rolled(scenarios: Iterable[Scenario]) -> list[str]:
    """What fair play fixes in them, such as "the drop in ..."."""
    return list(
        dict.fromkeys(f"{what} in {each.title}" for each in scenarios if (what := preroll.what(each)))
    )


def code(path: str) -> Code:
    roots = joining.SeatInvites().addresses()
    root = next(
        (each for each in roots if each == request.args.get("at")), next(iter(roots), request.url_root)
    )
    return Code(root, root + path, *qr.svg_path(root + path), roots)


def slot_numbered(event: Event, number: str | None, *, removed_too: bool = False) -> Slot:
    slots = event.every_slot if removed_too else event.slots
    return next((each for each in slots if str(each.number) == number), None) or abort(
        404, "This event has no such slot."
    )


def table_of(event: Event, id: str | None) -> Table:
    return next((each for each in event.every_table if each.id == id), None) or abort(
        404, "This event has no such table."
    )

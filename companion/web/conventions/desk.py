"""The pages of a running event: the organiser's desk, the public board, one table, and the results."""

from collections import Counter
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import groupby
from time import monotonic
from typing import Any, NamedTuple

from flask import Blueprint, Response, abort, current_app, request
from werkzeug.wrappers import Response as AnyResponse

from companion.engine.errors import Refused
from companion.engine.scenario import REFEREE, TABLE
from companion.pages.clock import Outlook, outlook
from companion.pages.rendering import render
from companion.store import games, seats
from companion.store.conventions import changes, events, standings
from companion.store.conventions.events import Event, Table
from companion.store.conventions.plans import PLAYER
from companion.store.conventions.standings import Standing

from .. import browser, downloads, streams
from . import access, responses, results
from .results import Side

routes = Blueprint("event_desk", __name__, url_prefix="/events/<id>")

QUIET_AFTER = timedelta(minutes=20)  # A table in play that has had no action for this long is flagged.
BOARD_CACHE_SECONDS = 1


class Card(NamedTuple):
    """What the desk and the board show about one table."""

    table: Table
    standing: Standing | None  # None if its game is damaged
    sides: list[Side]
    outlook: Outlook
    idle: float  # seconds since its last action
    is_quiet: bool
    waited: float | None  # seconds since it called for help, if it has


def _card(table: Table, now: datetime) -> Card:
    standing, utc = standings.standing(table, now), now.replace(tzinfo=None)
    idle, waited = utc - table.played_at, (utc - table.called_at).total_seconds() if table.called_at else None
    if standing is None:
        return Card(table, None, [], Outlook("bad", "Damaged", ""), idle.total_seconds(), False, waited)
    clock, status = standing.clock, outlook(standing.clock)
    if standing.result:
        status = Outlook("", "Over", "")
    elif not clock.started:
        status = Outlook("", "Not started", "")
    is_quiet = standing.turn > 0 and not (standing.result or clock.paused) and idle > QUIET_AFTER
    return Card(
        table, standing, results.sides(table, standing), status, idle.total_seconds(), is_quiet, waited
    )


def _overview(event: Event, *, finished_last: bool = True) -> dict[str, Any]:
    """Return the template variables that list the event's tables by slot, and their calls for help."""
    now, only = datetime.now(UTC), request.args.get("slot")
    slot = responses.slot_numbered(event, only) if only else None
    cards = [_card(table, now) for table in event.tables]
    shown = [card for card in cards if slot in (None, card.table.slot)]
    by_slot = [(each, list(slot_cards)) for each, slot_cards in groupby(shown, lambda card: card.table.slot)]
    if finished_last:
        by_slot.sort(key=lambda pair: all(card.standing and card.standing.result for card in pair[1]))
    sample_time = next((each.ends for each in event.slots if each.ends), None)
    return {
        "slots": [
            (each, slot_cards, Counter(card.outlook.verdict or "In play" for card in slot_cards))
            for each, slot_cards in by_slot
        ],
        "only": slot,
        "calls": sorted(
            (card for card in cards if card.waited is not None), key=lambda card: -(card.waited or 0)
        ),
        "notice_at": event.notice_at
        and events.at_the_venue(event.notice_at.replace(tzinfo=UTC), event.zone, sample_time),
    }


@routes.route("/", methods=["GET", "POST"])
def desk(id: str) -> AnyResponse:
    event = access.for_organiser(id)

    def show(refusal: Refused | None = None) -> Response:
        return responses.page("desk", event, refusal, refereed=events.refereed(id), **_overview(event))

    def change() -> str:
        if "answered" in request.form:
            table = responses.table_of(event, request.form["answered"])
            changes.set_call(table.id, None)
            return f"The call from {table.label} is cleared."
        if "take_down" in request.form:
            changes.post_notice(event, None)
            return "The notice is taken down."
        changes.post_notice(event, request.form.get("notice", ""))
        return "The notice has gone to every table."

    return responses.apply_change(event, change, show) if request.method == "POST" else show()


@routes.get("/board")
def board(id: str) -> str:
    """Show the public board.

    Hundreds of phones may each refresh it every few seconds. They share one cached page, which therefore
    holds no CSRF token.
    """
    event, now = access.for_anyone(id), monotonic()
    cached: dict[tuple[str, str | None], tuple[float, str]] = current_app.extensions.setdefault("boards", {})
    for old in [key for key, (at, _) in cached.items() if now - at > BOARD_CACHE_SECONDS]:
        del cached[old]
    key = (id, request.args.get("slot"))
    if key not in cached or "X-Again" not in request.headers:
        context = replace(browser.context(), csrf="")
        cached[key] = (
            now,
            render("event/board.html", context=context, event=event, desk=None, **_overview(event)),
        )
    return cached[key][1]


@routes.route("/tables/<game>", methods=["GET", "POST"])
def table(id: str, game: str) -> AnyResponse:
    event = access.for_organiser(id)
    table = responses.table_of(event, game)

    def show(refusal: Refused | None = None) -> Response:
        seat, issued = request.args.get("seat", REFEREE), seats.issued(game)
        shown = issued.get(seat) or abort(404, "This table has no such seat.")
        code, card = responses.qr_code(f"join/{shown.token}"), _card(table, datetime.now(UTC))
        names = {id: name for id, name in standings.seat_names(table).items() if id in issued}
        return responses.page("table", event, refusal, card=card, names=names, shown=shown, code=code)

    def change() -> str:
        if "removed" in request.form:
            removed = request.form["removed"] == "yes"
            changes.set_removed(event, table, removed)
            streams.close_all(game)
            return f"{table.label} is {'removed' if removed else 'back'}."
        name = PLAYER.read(request.form.get("referee", ""))
        changes.seat_players(event, {game: {REFEREE: name}})
        seats.reissue(game, REFEREE, keeping="")
        streams.close_all(game)
        return f"Show this code to {name or 'the new referee'}. The old code and the old phone are shut out."

    return responses.apply_change(event, change, show) if request.method == "POST" else show()


@routes.get("/tables/<game>/report.pdf")
def report(id: str, game: str) -> Response:
    """Return the table's report as the table's display sees it, so it holds no secret during the game."""
    event = access.for_organiser(id)
    keys = event.keys[responses.table_of(event, game).id].get(TABLE) or abort(
        422, "This table's seats are damaged."
    )
    opened = games.by_token(game, keys.token) or abort(
        404, "This table's game is deleted. Bring it back first."
    )
    return downloads.pdf(opened.view(), "report")


@routes.get("/results")
def results_page(id: str) -> Response:
    event = access.for_organiser(id)
    return responses.page("results", event, **_overview(event, finished_last=False))


@routes.get("/results.csv")
def results_file(id: str) -> Response:
    return results.as_csv(access.for_organiser(id))

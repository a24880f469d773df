"""The pages of a running event: the organiser's desk, the public board, one table, and the results."""

from collections import Counter
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import groupby
from typing import Any, NamedTuple

from flask import Blueprint, Response, abort, request
from werkzeug.wrappers import Response as AnyResponse

from companion.engine.errors import Refused, require
from companion.engine.scenario import REFEREE, TABLE
from companion.engine.words import count
from companion.pages.clock import Outlook, outlook
from companion.pages.rendering import render
from companion.store import games, seats
from companion.store.conventions import changes, events, moves, standings, time_calls
from companion.store.conventions.events import Event, Table
from companion.store.conventions.moves import Move
from companion.store.conventions.plans import PLAYER
from companion.store.conventions.seating import Booking, Seating, Spot
from companion.store.conventions.standings import Standing

from .. import browser, downloads, streams
from . import access, comparison, responses, results, seating_board, table_pages
from .results import Side

routes = Blueprint("event_desk", __name__, url_prefix="/events/<id>")

QUIET_AFTER = timedelta(minutes=20)  # A table in play that has had no action for this long is flagged.
_CALLS = {time_calls.LAST_TURN: "the last turn", time_calls.TIME: "time"}


class Card(NamedTuple):
    """What the desk and the board show about one table."""

    table: Table
    standing: Standing | None  # None if its game is damaged
    sides: list[Side]
    outlook: Outlook
    idle: float  # seconds since its last action
    is_quiet: bool
    waited: float | None  # seconds since it called for help, if it has

    @property
    def is_playing(self) -> bool:
        return bool(self.standing and not self.standing.result and not self.table.deleted)

    def is_under(self, call: str) -> bool:
        """Return whether the desk has made this call here, and the referee has not played on past it."""
        table, standing = self.table, self.standing
        if standing is None or not _has_call(table, call):
            return False
        if table.time_calls_wait:
            return True
        if call == time_calls.TIME:
            return standing.step is standing.scenario.verdict
        return standing.clock.last_turn == max(standing.turn, 1)


def _has_call(table: Table, call: str) -> bool:
    return table.has_time_call if call == time_calls.TIME else table.has_last_turn_call


def _card(table: Table, now: datetime) -> Card:
    standing, utc = standings.standing(table, now), now.replace(tzinfo=None)
    idle, waited = utc - table.played_at, (utc - table.called_at).total_seconds() if table.called_at else None
    if standing is None:
        return Card(table, None, [], Outlook("bad", "Damaged", ""), idle.total_seconds(), False, waited)
    clock, status = standing.clock, outlook(standing.clock)
    if standing.result:
        status = Outlook("", "Over", "")
    elif standing.step is standing.scenario.verdict:
        status = Outlook("warn", "Time called", "") if table.has_time_call else Outlook("", "Scoring", "")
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
    streams.follow_games(event.id, (table.id for table in event.tables))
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


def _call_time(event: Event, tables: list[Table]) -> str:
    """Make or take back the posted call at those of these tables that are not over, and say what was done."""
    taken_back = "take_back" in request.form
    call = request.form["take_back" if taken_back else "call"]
    require(call in _CALLS, "The desk can call the last turn, or time.")
    now = datetime.now(UTC)
    cards = [card for card in (_card(table, now) for table in tables) if card.is_playing]
    require(cards, "No game is being played there. Only its referee can undo a verdict that is declared.")
    if taken_back:
        cards = [card for card in cards if _has_call(card.table, call)]
        require(cards, "That call is taken back already.")
    else:
        for made in (time_calls.TIME, call):
            cards = [card for card in cards if not card.is_under(made)]
            require(cards, f"{_CALLS[made].capitalize()} has been called there already.")
    first = cards[0].table
    table_pages.call_time([card.table.id for card in cards], call, taken_back=taken_back)
    where = count(len(cards), "table") if cards[1:] else f"Table {first.number}"
    where += f" in {first.slot.label}" if event.slots[1:] else ""
    return f"You {'took back the call of' if taken_back else 'called'} {_CALLS[call]} at {where}."


def _name_the_referee(seating: Seating, table: Table, name: str) -> None:
    """Put a name on a table's referee's seat, and take it off the slot's lists."""
    spot, old = Spot(table.slot.number, table.id, REFEREE), table.players.get(REFEREE)
    if name != old:
        leaving = [Move(Booking(old, spot), None)] if old else []
        listed = seating_board.on_a_list(seating, spot.slot, name)
        moves.make(seating, [*leaving, Move(listed, Booking(name, spot))])


@routes.get("/stream")
def stream(id: str) -> Response:
    """Return the event's stream. It holds nothing but a count, so it is as public as the board."""
    event = events.find(id)
    if event is None or event.deleted:
        return streams.refusal("This event is not here. If it is brought back, this page will follow.")
    return streams.event_stream(id, (table.id for table in event.tables))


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
        if request.form.keys() & {"call", "take_back"}:
            slot = responses.slot_numbered(event, request.form.get("slot"))
            return _call_time(event, [table for table in event.tables if table.slot == slot])
        if "take_down" in request.form:
            changes.post_notice(event, None)
            return "The notice is taken down."
        changes.post_notice(event, request.form.get("notice", ""))
        return "The notice has gone to every table."

    return responses.apply_change(event, change, show) if request.method == "POST" else show()


@routes.get("/board")
def board(id: str) -> bytes:
    """Show the public board.

    Hundreds of phones may each fetch it after a change. They share one page, which therefore holds no CSRF
    token.
    """
    event = access.for_anyone(id)

    def page() -> bytes:
        context = replace(browser.context(), csrf="")
        return render(
            "event/board.html", context=context, event=event, desk=None, **_overview(event)
        ).encode()

    return streams.shared_page(id, request.args.get("slot"), page) if "X-Again" in request.headers else page()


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
        if request.form.keys() & {"call", "take_back"}:
            return _call_time(event, [table])
        if name := PLAYER.read(request.form.get("referee", "")):
            _name_the_referee(Seating(event), table, name)
        seats.reissue(game, REFEREE, keeping="")
        streams.close_all(game)
        name = name or table.players.get(REFEREE, "the new referee")
        return f"Show this code to {name}. The old code and the old phone are shut out."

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
    overview = _overview(event, finished_last=False)
    shown = ((card.table, card.standing) for _, cards, *_ in overview["slots"] for card in cards)
    return responses.page("results", event, comparisons=comparison.of(shown), **overview)


@routes.get("/results.csv")
def results_file(id: str) -> Response:
    return results.as_csv(access.for_organiser(id))

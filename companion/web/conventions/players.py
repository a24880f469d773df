"""The Players tab of an event: a seating board, on which a first tap picks a spot and a second moves."""

from collections.abc import Sequence
from urllib.parse import urlencode

from flask import Blueprint, Response, request
from werkzeug.wrappers import Response as AnyResponse

from companion.editor.pasting.uploads import LARGEST_FILE
from companion.engine.errors import Refused, Stale, require
from companion.engine.scenario import REFEREE
from companion.store.conventions.events import Slot
from companion.store.conventions.moves import CHANGED_MEANWHILE, Done, Move
from companion.store.conventions.plans import PLAYER
from companion.store.conventions.seating import NAME, NO_SHOW, WAITING, Booking, Seating, Spot

from . import access, responses, seating_board, seating_changes
from .sign_up_matching import name_key

routes = Blueprint("event_players", __name__)


@routes.route("/events/<id>/players", methods=["GET", "POST"])
def players(id: str) -> AnyResponse:
    event = access.for_organiser(id)
    slot = responses.slot_to_seat(event)
    if request.method == "GET":
        return _show(Seating(event), slot)
    try:
        return _change(Seating(event), slot)
    except Refused as refusal:
        return _show(Seating(access.for_organiser(id)), slot, refusal)


def _show(seating: Seating, slot: Slot, refusal: Refused | None = None) -> Response:
    key, search = request.args.get("pick", ""), request.args.get("find", "").strip()
    picked = seating_board.find(seating, key) if key else None
    last = seating_changes.last(seating.event.id)
    return responses.page(
        "players",
        seating.event,
        refusal,
        only=slot,
        board=seating_board.Board(seating, slot, search),
        search=search,
        picked=picked,
        picked_key=key if picked else "",
        picked_at=seating.describe(picked.spot, slot.number) if picked else "",
        picked_anchor=_anchor(seating, slot, picked),
        last=last,
        codes=_codes_to_show(last.done) if last and not picked else [],
        largest=LARGEST_FILE,
    )


def _change(seating: Seating, slot: Slot) -> AnyResponse:
    form = request.form
    if "undo" in form:
        change = seating_changes.take_back(seating, form["undo"])
        first = change.done.moves[0]
        return _back(seating, slot, f"Undone: {change.label}.", first.before or first.after)
    if "walk-in" in form:
        return _add_walk_in(seating, slot, NAME.read(form["walk-in"]))
    moves, label = _picked_moves(seating) if "pick" in request.args else (_typed_names(seating), "the names")
    if not moves:
        return _back(seating, slot, "", None)
    done = seating_changes.make(seating, moves, label)
    return _back(seating, slot, _in_words(seating, slot, done), done.moves[0].after or done.moves[0].before)


def _add_walk_in(seating: Seating, slot: Slot, name: str) -> AnyResponse:
    """Put someone on the waiting list, and pick them. A no-show who turns up after all is moved there."""
    namesakes = (each for each in seating.people(slot.number) if name_key(each.name) == name_key(name))
    known = next(namesakes, None)
    if known and known.spot.seat != NO_SHOW:
        where = f"{'at' if known.spot.table else 'on'} {seating.describe(known.spot, slot.number)}"
        raise Refused(f"{known.name} is {where} already. If this is someone else, add an initial.")
    waiting = Spot(slot.number, "", WAITING)
    walk_in = seating.moved(known, waiting) if known else Booking(name, waiting, "Walk-in")
    seating_changes.make(seating, [Move(known, walk_in)], f"adding {walk_in.name}")
    message = f"{walk_in.name} is on the waiting list."
    return _back(seating, slot, message, None, pick=seating_board.key_of(walk_in))


def _picked_moves(seating: Seating) -> tuple[list[Move], str]:
    """Return the moves that the second tap asks for, and what Undo calls them."""
    picked = _found(seating, request.args["pick"])
    if "remove" in request.form:
        require(picked.name and not picked.spot.table, "Only someone on a list can be taken off it.")
        return [Move(picked, None)], f"removing {picked.name}"
    if "to" not in request.form:
        named = picked._replace(name=NAME.read(request.form.get("name", "")))
        if not picked.name:
            listed = seating_board.on_a_list(seating, named.spot.slot, named.name)
            return [Move(listed, named)], f"seating {named.name}"
        return [Move(picked, named)] if named != picked else [], f"renaming {picked.name}"
    other = _found(seating, request.form["to"])
    require(picked.name or other.name, "Both of those are free. Pick a person.")
    pairs = [(who, to) for who, to in ((picked, other), (other, picked)) if who.name and who.spot != to.spot]
    moves = [Move(who, seating.moved(who, to.spot)) for who, to in pairs]
    if picked.name and other.name and bool(picked.spot.table) != bool(other.spot.table):
        # Whoever gives up a seat for someone on a list waits for another, even if that person was a no-show.
        sitter, newcomer = (picked, other) if picked.spot.table else (other, picked)
        to_wait = seating.moved(sitter, Spot(sitter.spot.slot, "", WAITING))
        moves = [Move(newcomer, seating.moved(newcomer, sitter.spot)), Move(sitter, to_wait)]
    if picked.name and other.name:
        return moves, f"swapping {picked.name} and {other.name}"
    return moves, f"moving {picked.name or other.name}"


def _found(seating: Seating, key: str) -> Booking:
    if (booking := seating_board.find(seating, key)) is None:
        raise Stale(CHANGED_MEANWHILE)
    return booking


def _typed_names(seating: Seating) -> list[Move]:
    """Return the edits in release 0.1.0's form, which had a field for each seat and may still be open."""
    moves = []
    for old in (each for table in seating.tables.values() for each in seating.at(table)):
        field = f"{old.spot.table}-{old.spot.seat}"
        if field in request.form and request.form[field] != request.form.get(f"was-{field}", ""):
            name = PLAYER.read(request.form[field])
            if name != old.name:
                moves.append(Move(old if old.name else None, old._replace(name=name) if name else None))
    return moves


def _in_words(seating: Seating, slot: Slot, done: Done) -> str:
    sentences = []
    for move in done.moves:
        before, after, left = move.before, move.after, move.seat_left
        if before and not after:
            sentences.append(f"{before.name} is taken off.")
        elif before and after and before.spot == after.spot:
            sentences.append(f"{before.name} is now {after.name}.")
        elif after and after.spot.seat == NO_SHOW and not after.spot.table:
            sentences.append(f"{after.name} is a no-show.")
        elif after:
            where = seating.describe(after.spot, slot.number)
            sentences.append(f"{after.name} is {'at' if after.spot.table else 'on'} {where}.")
        if left and done.had_a_phone(left):
            number = seating.tables[left.table].number
            sentences.append(
                f"Their phone still runs Table {number}, until you make that table a new referee's code."
                if left.seat == REFEREE
                else "Their phone has left the old seat."
            )
    return " ".join(sentences)


def _codes_to_show(done: Done) -> Sequence[Booking]:
    """Return those whom a change has given a seat that is new to their phone, or that no printed card has."""
    return [
        move.after
        for move in done.moves[:2]
        if move.after
        and move.after.spot.table
        and (move.after.spot not in done.access or (move.seat_left and done.had_a_phone(move.seat_left)))
    ]


def _back(seating: Seating, slot: Slot, message: str, shown: Booking | None, **query: str) -> AnyResponse:
    """Redirect to the board, scrolled to a booking's table."""
    address = f"{access.desk_address(seating.event.id)}players?{urlencode({'slot': slot.number, **query})}"
    return responses.redirect_with(address + _anchor(seating, slot, shown), message)


def _anchor(seating: Seating, slot: Slot, booking: Booking | None) -> str:
    table = seating.tables.get(booking.spot.table) if booking and booking.spot.slot == slot.number else None
    return f"#table-{table.number}" if table else ""

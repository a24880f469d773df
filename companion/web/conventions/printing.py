"""The pages and PDFs of an event's print pack."""

from functools import partial
from ipaddress import ip_address
from urllib.parse import urlencode, urlsplit

from flask import Blueprint, Response, request

from companion.engine.errors import require
from companion.engine.paper import Sheet
from companion.engine.scenario import REFEREE
from companion.engine.view import View
from companion.pages.sheets import print_page
from companion.printing import Part, pdf_process, print_pack, qr
from companion.printing.seat_codes import JoinKeys
from companion.store import picture_files
from companion.store.conventions import standings
from companion.store.conventions.batches import let_others_run
from companion.store.conventions.events import Event, Table
from companion.store.loading import load_head

from .. import browser, downloads, reached_addresses
from . import access, progress, responses

routes = Blueprint("event_printing", __name__)

_REPRINT = "The event's desk can reprint the codes alone on the day, and the short codes work at any address."


def warning_about(address: str) -> str:
    """Return a warning if codes with this address may not work at the venue, or else an empty text."""
    host = urlsplit(address).hostname or ""
    if reached_addresses.is_local(host):
        return f"These codes hold {address}, which no phone can reach. {_REPRINT}"
    try:
        private = not ip_address(host).is_global
    except ValueError:
        private = "." not in host or host.endswith(
            (".local", ".lan", ".home", ".home.arpa", ".internal", ".test")
        )
    lan = f"These codes hold {address}, an address on a local network. It may differ at the venue."
    return f"{lan} {_REPRINT}" if private else ""


def _addresses() -> list[str]:
    return [each.url for each in reached_addresses.for_codes()] or [request.url_root]


def _venue(event: Event) -> print_pack.Venue:
    known = _addresses()
    address = request.args.get("address") or known[0]
    require(address in known, f"The server is not at that address. It is at {', '.join(known)}", "address")
    return print_pack.Venue(event.name, address, warning_about(address))


def _printable_tables(event: Event) -> list[Table]:
    return [
        table
        for table in event.tables
        if not table.deleted
        and standings.is_readable(table)
        and event.keys[table.id].keys() == standings.seat_names(table).keys()
    ]


def _chosen_tables(event: Event) -> list[Table]:
    """Return the tables that the query's `only` selects: one table, one slot, or all."""
    only, tables = request.args.get("only", ""), _printable_tables(event)
    require(tables, "This event has no tables to print for.")
    tables = [table for table in tables if only in ("", table.id, f"slot-{table.slot.number}")]
    require(tables, "This event has no such table or slot.", "only")
    return tables


def _pack_table(event: Event, table: Table, venue: print_pack.Venue) -> print_pack.PackTable:
    join_keys = {
        seat: JoinKeys(f"{venue.address}join/{token}", f"{code[:4]}-{code[4:]}")
        for seat, (token, code) in event.keys[table.id].items()
    }
    day, starts, ends = table.slot.day, table.slot.starts, table.slot.ends
    start = (f"{day:%a} {day.day} {day:%b}" if day else "") + (f", {starts:%H:%M}" if starts else "")
    hours = f"{start} until {ends:%H:%M}" if ends else start
    return print_pack.PackTable(
        table.label, hours, table.scenario, table.players, join_keys, standings.seat_names(table)
    )


def _codes_sheet(event: Event) -> Sheet:
    venue = _venue(event)
    return print_pack.codes_sheet(
        venue, [_pack_table(event, table, venue) for table in _chosen_tables(event)]
    )


def _unprintable_names(event: Event, tables: list[Table]) -> list[str]:
    """Return the names that have a character which no font has, and which prints as a box."""
    names = [event.name]
    for table in tables:
        names += [table.slot.name, *table.players.values(), *standings.seat_names(table).values()]
    if all(map(str.isascii, names)):
        return []
    from companion.printing import font  # ReportLab is slow to import.

    return [name for name in dict.fromkeys(names) if font.missing(name)]


@routes.get("/events/<id>/pack")
def pack_page(id: str) -> Response:
    event = access.for_organiser(id)
    tables = _printable_tables(event)
    return responses.page(
        "pack",
        event,
        left_out=[table.label for table in event.tables if table not in tables],
        with_boxes=_unprintable_names(event, tables),
        tables=tables,
        slots=list(dict.fromkeys(table.slot for table in tables)),
        addresses=[(address, warning_about(address)) for address in _addresses()],
    )


@routes.get("/events/<id>/pack/progress")
def pack_progress(id: str) -> Response:
    return progress.as_json(access.for_organiser(id).id)


@routes.get("/events/<id>/pack.pdf")
@routes.get("/api/v1/events/<id>/pack.pdf")
def pack_pdf(id: str) -> Response:
    event = access.for_organiser(id)
    paper, venue = downloads.paper(), _venue(event)
    tables = [(table, _pack_table(event, table, venue)) for table in _chosen_tables(event)]

    with progress.tracked(id) as report:
        report(0, len(tables))
        parts = []
        files: dict[str, bytes] = {}
        for table, pack_table in tables:
            file = partial(_shared_picture, files, table.id)
            referee = View(
                pack_table.scenario,
                load_head(table.game),
                REFEREE,
                id=table.id,
                name=table.label,
                picture_file=file,
            )
            parts.append(pdf_process.packed(print_pack.table_sheets(venue, pack_table, referee)))
            let_others_run()
        return downloads.long_pdf(
            f"{event.name} print pack", parts, paper, lambda done: report(done, len(tables))
        )


def _shared_picture(files: dict[str, bytes], game_id: str, id: str) -> bytes | None:
    """Return a table's picture. `files` keeps those read so far, since many tables have the same map."""
    if id not in files and (file := picture_files.read(game_id, id)):
        files[id] = file
    return files.get(id)


@routes.get("/events/<id>/codes")
def codes_page(id: str) -> str:
    def qr_code(link: str) -> tuple[int, str]:
        let_others_run()
        return qr.svg_path(link)

    sheet = _codes_sheet(access.for_organiser(id))
    query = urlencode({key: request.args[key] for key in ("only", "address") if key in request.args})
    pdf = f"codes.pdf?{query}" if query else "codes.pdf"
    return print_page(sheet, browser.context(), back="pack", pdf=pdf, qr_code=qr_code)


@routes.get("/events/<id>/codes.pdf")
@routes.get("/api/v1/events/<id>/codes.pdf")
def codes_pdf(id: str) -> Response:
    event = access.for_organiser(id)
    return downloads.long_pdf(
        f"{event.name} codes", [pdf_process.packed(Part("", [_codes_sheet(event)]))], downloads.paper()
    )

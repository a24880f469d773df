"""A game's sheets as pages to print, and its saved file."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace

from companion.engine.convention_table import ConventionTable
from companion.engine.errors import require
from companion.engine.paper import Sheet
from companion.engine.view import View
from companion.engine.words import count
from companion.mechanics.scoring.report import sheet as report
from companion.printing import PAPERS
from companion.printing.print_page import for_print
from companion.printing.seat_codes import JoinKeys, with_codes

from . import home, seating
from .messages import Download, NoSuchPage, PageRequest, Reply
from .protocols import OpenGame, SeatInvites
from .rendering import RequestContext, render

PDF = "application/pdf"


def show(request: PageRequest, game: OpenGame, name: str) -> Reply:
    return _show(game.view(), request.context, name, back="../")


def show_blank(request: PageRequest, id: str, name: str) -> Reply:
    """Show a scenario's sheet as it is before any game."""
    return _show(home.unplayed(request.game_list, id), request.context, name, back=request.context.root)


def export(request: PageRequest, game: OpenGame) -> Reply:
    return Reply(200, download=saved_file(game))


def saved_file(game: OpenGame) -> Download:
    """Return the game as a file that can be imported. Raises Refused if the seat may not have it."""
    view = game.view()
    view.require_may_export()
    # The page that offered the file may have come from the server, which lacked none and so gave no warning.
    lacking = f" without {count(view.pictures_to_come, 'picture')}" if view.pictures_to_come else ""
    return Download(file_name(view.name + lacking, "json"), "application/json", game.export())


def sheet(view: View, name: str, table: ConventionTable | None, invites: SeatInvites | None = None) -> Sheet:
    """Return a sheet with what the game itself does not know: an event's credits, and the seats' codes."""
    if name not in view.scenario.rules.sheets:
        raise NoSuchPage(
            f"{view.scenario.title} has no sheet of that name. It has: {', '.join(view.sheets())}."
        )
    if name == report.NAME:
        return report.for_view(view, table)
    found = view.sheet(name)
    if name == "forces" and table and view.is_referee:
        found = _with_everyone_seated(found, view, table)
    if found.seat:
        return with_codes(found, _join_keys(view, invites) if invites else {})
    return found


def _with_everyone_seated(cards: Sheet, referee: View, table: ConventionTable) -> Sheet:
    """Add a force card for each player whom the event has seated, and who has no units to earn one yet."""
    printed = {each.seat for each in cards.one_by_one()}
    seats = [id for id, seat in referee.scenario.seats.items() if seat.side and id in table["players"]]
    added = [referee.for_seat(id).sheet("forces") for id in seats if id not in printed]
    return replace(cards, followed_by=[*cards.followed_by, *added])


def _join_keys(view: View, invites: SeatInvites) -> dict[str, JoinKeys]:
    invitations = invites.invitations(view.id, seating.chosen_address(invites.addresses(), None))
    return {each.seat: JoinKeys(each.link, each.code) for each in invitations}


def _show(view: View, context: RequestContext, name: str, *, back: str) -> Reply:
    shown = sheet(view, name, context.convention_table, context.invites)
    qr_code = context.invites.qr_code if context.invites else None
    return Reply(200, print_page(shown, context, back=back, pdf=f"{name}.pdf", qr_code=qr_code))


def paper(parameters: Mapping[str, str]) -> str:
    """Return the paper size that a request's query asks for."""
    asked = parameters.get("paper", "a4").lower()
    require(asked in PAPERS, f"The paper is {' or '.join(PAPERS)}.", "paper")
    return asked


def print_page(
    sheet: Sheet,
    context: RequestContext,
    *,
    back: str,
    pdf: str,
    qr_code: Callable[[str], tuple[int, str]] | None = None,
) -> str:
    """Render a sheet. `back` and `pdf` are the toolbar's links, and `qr_code` is `SeatInvites.qr_code`."""
    return render(
        "print.html",
        static=context.static,
        back=back,
        pdf=f"{pdf}{'&' if '?' in pdf else '?'}paper=",
        on_phone=context.on_phone,
        warning=context.pdf_warning(sheet),
        qr_code=qr_code,
        **for_print(sheet),
    )


def file_name(title: str, ending: str) -> str:
    stem = re.sub(r"\W+", "-", title).strip("-") or "game"
    return f"{stem}.{ending}"

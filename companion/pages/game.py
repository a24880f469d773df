"""A game's pages: showing one, and answering what it posts."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol
from urllib.parse import parse_qsl, urlencode

from companion.engine.dice import DiceTrouble, Die, NeedMore
from companion.engine.errors import NotYourSeat, Refused, Stale
from companion.engine.history.recording import lines
from companion.engine.history.rows import LogLine, Request, Row
from companion.engine.scenario_data import PageData
from companion.engine.view import View

from . import clock, convention_table, forms, seating
from .forms import Posted, Unreadable
from .rendering import Page, RequestContext, render
from .report import report

LOG_PAGE = 150  # revisions
PLAY = ""
_OF_A_ROSTER = ("forces", "roster")
_ASKING = ("form", "dice")  # pages that ask for the rest of an action, then go back


class Table(Protocol):
    """A stored game, opened as one seat."""

    def view(self) -> View: ...
    def seats(self) -> list[str]: ...
    def play(self, request: Request) -> Row | None: ...
    def rehearse(self, request: Request) -> object: ...
    def lines(self, first: int, last: int) -> list[LogLine]: ...


@dataclass
class Reply:
    status: int
    html: str = ""
    go_to: str = ""  # with status 303: an address relative to the game


class NoSuchPage(Exception):
    def __init__(self, message: str = "There is nothing at this address.") -> None:
        super().__init__(message)
        self.message = message


class _Outdated(Exception):
    """The page asks about something that can no longer be done."""


def status_of(refusal: Refused) -> int:
    statuses = ((Unreadable, 400), (NotYourSeat, 403), (Stale, 409))
    return next((status for kind, status in statuses if isinstance(refusal, kind)), 422)


def respond(
    table: Table, visit: RequestContext, address: str, posted: Posted | None, *, redirect: bool
) -> Reply:
    """`posted` is None for a GET."""
    if posted and (posted.action or posted.dice_habit is None):
        return answer(table, visit, address, posted, redirect=redirect)
    return show(table, visit, address)


def show(table: Table, visit: RequestContext, address: str) -> Reply:
    page, asked = _page(table, visit, address)
    if (rev := asked.number("said")) is not None:
        _say(page, table.lines(rev, rev))
    try:
        return Reply(200, _html(table, page, asked))
    except _Outdated:
        return Reply(303, go_to=page.back or "./")


def answer(table: Table, visit: RequestContext, address: str, posted: Posted, *, redirect: bool) -> Reply:
    """Does what was posted. Without `redirect` the next page is the reply, which saves a round trip."""
    page, asked = _page(table, visit, address)
    back = page.back
    if "preview" in posted.about:
        page.refused = posted
        return _again(table, page, asked, 200)
    if posted.action == seating.REISSUE:
        page.said = seating.reissue(page.view, visit.door, str(posted.args.get("seat")))
        return Reply(303, go_to=page.address) if redirect else _again(table, page, asked, 200)
    try:
        if posted.action in convention_table.ACTIONS:
            page.said = convention_table.call(page, posted)
            return Reply(303, go_to=page.address) if redirect else _again(table, page, asked, 200)
        request = posted.request(page.view.seat, real_dice=visit.real_dice)
        row = table.play(request)
    except Refused as refusal:
        if not isinstance(refusal, NeedMore) or posted.has_gaps:
            asked.typed_dice, asked.typed_draws = posted.typed_dice, posted.typed_draws
            page.error, page.refused, page.bad_field = refusal.message, posted, refusal.field
            return _again(table, page, asked, status_of(refusal))
        so_far = {
            "_dice": "app" if request.dice is None else "real",
            "_die": posted.faces,
            "_draw": posted.draws,
        }
        if not request.can_be_asked:
            so_far["_draws"] = "app"
        address = f"{forms.address('dice', posted.action, back, posted.args)}&{urlencode(so_far, doseq=True)}"
        return Reply(303, go_to=address) if redirect else Reply(202, show(table, visit, address).html)
    if redirect:
        return Reply(303, go_to=(back or "./") + (f"?_said={row['rev']}" if row else ""))
    page, asked = _page(table, visit, address if back == page.name else back)
    _say(page, lines(page.view.seat, [row] if row else [], []))
    return Reply(200, _html(table, page, asked))


def preview(table: Table, visit: RequestContext, posted: Posted) -> str:
    """A piece of HTML: what the form would come to as it is filled in now."""
    return _page(table, visit, PLAY)[0].preview(posted.action, posted.args)


def _again(table: Table, page: Page, asked: Posted, status: int) -> Reply:
    """The page that posted, with what was typed; or the one before it, if it no longer applies."""
    try:
        return Reply(status, _html(table, page, asked))
    except _Outdated:
        back, asked = _page(table, page.visit, page.back)
        back.error = page.error
        return Reply(status, _html(table, back, asked))


def _page(table: Table, visit: RequestContext, address: str) -> tuple[Page, Posted]:
    name, _, query = address.partition("?")
    view = table.view()
    if (name not in _PAGES and not _own_page(view, name)) or (
        name in _OF_A_ROSTER and not view.scenario.data["roster"]
    ):
        raise NoSuchPage
    pairs = parse_qsl(query, keep_blank_values=True)
    kept = urlencode([pair for pair in pairs if pair[0] != "_said"])
    asked = forms.read(pairs)
    back = _back(view, asked) if name in _ASKING else name
    return Page(view, visit, name, (name or "./") + (f"?{kept}" if kept else ""), back), asked


def _own_page(view: View, name: str) -> PageData | None:
    return next((page for page in view.scenario.data["pages"] if name == f"page-{page['id']}"), None)


def _back(view: View, asked: Posted) -> str:
    back = asked.about.get("back", PLAY)
    return back if back not in _ASKING and (back in _PAGES or _own_page(view, back)) else PLAY


def _say(page: Page, said: list[LogLine]) -> None:
    """The last entry sums an action up. What came before a new step is not for whoever sees that step."""
    if said:
        last = said[-1]
        page.said, page.said_quietly = last["text"], last["kind"] == "step"
        if len(last["rolls"]) == 1 and page.name != "tray" and "Rolled" not in page.said:
            page.said = "D{sides}: {face}. ".format(**last["rolls"][0]) + page.said


def _html(table: Table, page: Page, asked: Posted) -> str:
    if page.name in _PAGES:
        context = _PAGES[page.name](table, page, asked)
        template = context.pop("template", page.name or "play")
    else:
        template, context = "own", {"own": _own_page(page.view, page.name)}
    view = page.view
    return render(f"game/{template}.html", view.scenario, page=page, view=view, visit=page.visit, **context)


def _plain(table: Table, page: Page, asked: Posted) -> dict[str, Any]:
    return {}


def _log(table: Table, page: Page, asked: Posted) -> dict[str, Any]:
    """Newest first, under the step in which each thing happened."""
    last = page.view.rev if (before := asked.number("before")) is None else min(before, page.view.rev)
    first = max(0, last - LOG_PAGE + 1)
    steps: list[tuple[LogLine | None, list[LogLine]]] = [(None, [])]
    for line in table.lines(first, last):
        if line["kind"] == "step":
            steps.append((line, []))
        else:
            steps[-1][1].append(line)
    return {"steps": [(step, said[::-1]) for step, said in reversed(steps) if said], "older": first - 1}


def _tray(table: Table, page: Page, asked: Posted) -> dict[str, Any]:
    recent = table.lines(page.view.rev - 20, page.view.rev)
    return {"recent": [line for line in reversed(recent) if line["rolls"]][:5]}


def _form(table: Table, page: Page, asked: Posted) -> dict[str, Any]:
    offer = page.view.offer(asked.action, **asked.args)
    if offer is None:
        raise _Outdated
    return {"offer": offer, "given": asked.args, "back": page.back or "./"}


def _just_undone(table: Table, view: View, trouble: DiceTrouble) -> list[str]:
    """Real dice that were just undone are offered again, so that one wrong die does not cost them all."""
    rolls = [
        roll
        for line in table.lines(view.rev - 1, view.rev - 1)
        if line["undone"] and line["real_dice"]
        for roll in line["rolls"]
    ]
    same = [roll["label"] for roll in rolls] == [
        each.label for each in trouble.asked if isinstance(each, Die)
    ]
    return [str(roll["face"]) for roll in rolls] if same and len(rolls) > 2 else []


def _dice(table: Table, page: Page, asked: Posted) -> dict[str, Any]:
    """Which dice to ask for is found by running the action on those typed so far."""
    attempt = asked.attempt(page.view.seat, page.view.rev, None, real_dice=True)
    try:
        table.rehearse(attempt)
    except DiceTrouble as trouble:
        faces, draws = (
            iter(asked.typed_dice or _just_undone(table, page.view, trouble)),
            iter(asked.typed_draws),
        )
        wanted = [each for each in trouble.asked if attempt.dice is not None or not isinstance(each, Die)]
        return _form(table, page, asked) | {
            "dice": [(each, next(faces, "")) for each in wanted if isinstance(each, Die)],
            "draws": [(each, next(draws, "")) for each in wanted if not isinstance(each, Die)],
            "attempt": attempt,
        }
    except Refused:
        pass
    raise _Outdated


_PAGES: dict[str, Callable[[Table, Page, Posted], dict[str, Any]]] = {
    **dict.fromkeys(("forces", "roster", "tables", "briefings", "rulings", "corrections", "plots"), _plain),
    PLAY: seating.play,
    "more": seating.more,
    "seats": seating.seats,
    "curtain": seating.curtain,
    "clock": clock.page,
    "event": convention_table.page,
    "log": _log,
    "report": report,
    "tray": _tray,
    "form": _form,
    "dice": _dice,
}

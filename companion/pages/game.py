"""Shows a game's pages, and does the actions that they post.

An `address` here is relative to the game: a page's name, with any query.
"""

import re
from dataclasses import replace
from urllib.parse import parse_qsl, urlencode

from companion.engine import agreement
from companion.engine.dice import NeedMore, die_name, shown
from companion.engine.errors import Refused, Stale
from companion.engine.history import log
from companion.engine.history.rows import DISMISS, LogLine, Request, Row
from companion.engine.sequence import CALL_TIME
from companion.engine.view import View

from . import convention_table, forms, game_pages, mending, past_names, seating
from .forms import Posted
from .game_pages import Outdated
from .messages import NoSuchPage, PageRequest, Reply, redirect, status_of
from .page import PLAY, Page
from .protocols import OpenGame
from .rendering import RequestContext
from .report import pages as report

# These ask for the rest of an action, and then go back.
_ASKING_PAGES = ("form", "dice", "mend", "changes")


def respond(request: PageRequest, game: OpenGame, name: str = PLAY) -> Reply:
    """Answer a GET or a POST of one of a game's pages."""
    context, address = request.context, f"{name}?{request.query}"
    if request.form is None:
        return show(game, context, address)
    posted = forms.read(request.form)
    real_dice = posted.dice_to_remember
    if real_dice is not None:
        context.real_dice = real_dice
    if posted.action or real_dice is None:
        reply = _answer(game, request, address, posted)
    else:
        reply = show(game, context, address)
    return replace(reply, real_dice=real_dice)


def preview(request: PageRequest, game: OpenGame) -> Reply:
    """Reply with a piece of HTML that says what a form would do as it is filled in so far."""
    posted = forms.read(request.form or [])
    past = posted.number("past")
    page = _page(game, request.context, PLAY if past is None else past_names.of(past))
    return Reply(200, page.preview(posted.action, posted.args))


def show(game: OpenGame, context: RequestContext, address: str) -> Reply:
    page = _page(game, context, address)
    if (rev := page.asked.number("said")) is not None:
        _announce(page, game.lines(rev, rev))
    try:
        if page.name == "dice":
            attempt = page.asked.attempt(page.view.seat, page.view.rev, None, real_dice=True)
            _check_dice_would_count(game, _as_late(page, attempt))
        return Reply(200, game_pages.html(game, page))
    except (Outdated, Stale):
        return redirect_within(page.view, page.back)


def redirect_within(view: View, address: str) -> Reply:
    """Redirect to a page of this game and seat."""
    return redirect(f"/games/{view.id}/{view.seat}/{address.removeprefix('./')}")


def _answer(game: OpenGame, request: PageRequest, address: str, posted: Posted) -> Reply:
    """Do what was posted. A script gets the next page instead of a redirect, which saves a round trip."""
    context, from_script = request.context, request.from_script
    page = _page(game, context, address)
    view = page.view
    if "preview" in posted.about:
        page.refused = posted
        return _show_again(game, page, 200)
    if posted.action == seating.REISSUE:
        page.said = seating.reissue(view, context.invites, str(posted.args.get("seat")))
        return _show_again(game, page, 200) if from_script else redirect_within(view, page.address)
    try:
        if posted.action in convention_table.ACTIONS:
            page.said = convention_table.call(view, context, posted)
            return _show_again(game, page, 200) if from_script else redirect_within(view, page.address)
        if posted.action in report.LINK_ACTIONS:
            page.said = report.change_link(view, context.report_links, posted.action)
            return _show_again(game, page, 200) if from_script else redirect_within(view, page.address)
        attempt = _as_late(
            page, posted.request(view.seat, real_dice=context.real_dice and view.may_type_dice)
        )
        if isinstance(request.picture, Refused):
            raise request.picture
        row = _play(game, mending.request(page, posted, replace(attempt, picture=request.picture)))
    except Refused as refusal:
        if question := mending.next_address(page, posted, refusal):
            return show(game, context, question) if from_script else redirect_within(view, question)
        if isinstance(refusal, NeedMore) and not posted.has_gaps:
            dice_page = _dice_address(posted, attempt, page.back)
            if from_script:
                return Reply(202, show(game, context, dice_page).html)
            return redirect_within(view, dice_page)
        page.asked.typed_dice, page.asked.typed_draws = posted.typed_dice, posted.typed_draws
        page.error, page.bad_field = refusal.message, refusal.field
        if request.picture and not from_script and refusal.field != "picture":
            page.error += " Choose the picture again too."  # No page can fill in a file.
        # An old screen's values would hide newer ones, and the next tap would put them back.
        is_mend = agreement.is_history_action(view.scenario, posted.action) or page.past is not None
        if is_mend or not isinstance(refusal, Stale):
            page.refused = posted
        return _show_again(game, page, status_of(refusal))
    if posted.action == DISMISS:  # A form that is being filled in stays open.
        return show(game, context, address) if from_script else redirect_within(view, page.address)
    if row and row["action"] == CALL_TIME:
        page.back = PLAY  # The verdict is there.
    if not from_script:
        said = f"{'&' if '?' in page.back else '?'}_said={row['rev']}" if row else ""
        return redirect_within(view, page.back + said)
    next_page = _page(game, context, address if page.back == page.name else page.back)
    _announce(next_page, log.lines(view.scenario, view.seat, [row] if row else []))
    return Reply(200, game_pages.html(game, next_page))


def _as_late(page: Page, attempt: Request) -> Request:
    """Return a tap as one that may count late. Typed dice are as old as the tap that asked for them."""
    since = page.asked.number("since")
    is_mend = agreement.is_history_action(page.view.scenario, attempt.action) or page.past is not None
    if since is not None and attempt.action == page.asked.action and not is_mend:
        attempt = replace(attempt, rev=min(since, attempt.rev))
    return replace(attempt, late=True)


def _play(game: OpenGame, attempt: Request) -> Row | None:
    """Do an action and return its row. If it is refused only for being late, store a notice instead."""
    try:
        try:
            return game.play(attempt)
        except NeedMore:
            _check_dice_would_count(game, attempt)
            raise
    except Refused as refusal:
        if not game.give_notice(attempt, refusal):
            raise
        return None


def _check_dice_would_count(game: OpenGame, attempt: Request) -> None:
    """Raise Stale if a roll is too late to count, which a trial with the app's dice shows."""
    if attempt.rev == game.view().rev:
        return
    try:
        game.try_out(replace(attempt, dice=None, draws=(), can_be_asked=False))
    except Stale:
        raise
    except Refused:
        pass  # The real dice may come out differently.


def _dice_address(posted: Posted, attempt: Request, back: str) -> str:
    """Return the address of the page that asks for more dice or draws. It holds those typed so far."""
    so_far = {"_dice": "app" if attempt.dice is None else "real", "_die": posted.faces, "_draw": posted.draws}
    so_far["_since"] = str(attempt.rev)
    if not attempt.can_be_asked:
        so_far["_draws"] = "app"
    return f"{forms.address('dice', posted.action, back, posted.args)}&{urlencode(so_far, doseq=True)}"


def _show_again(game: OpenGame, page: Page, status: int) -> Reply:
    """Show the page that posted, with what was typed. If it is outdated, show the one before it."""
    try:
        return Reply(status, game_pages.html(game, page))
    except Outdated:
        before = _page(game, page.context, page.back)
        before.error = page.error
        return Reply(status, game_pages.html(game, before))


def _page(game: OpenGame, context: RequestContext, address: str) -> Page:
    name, _, query = address.partition("?")
    view = game.view()
    if not game_pages.exists(view, name):
        raise NoSuchPage
    pairs = parse_qsl(query, keep_blank_values=True)
    asked = forms.read(pairs)
    # The last action's result is announced only once, so the page's own address leaves it out.
    kept = urlencode([pair for pair in pairs if pair[0] != "_said"])
    back = _back(view, asked) if name in _ASKING_PAGES else name
    past, _ = past_names.split(back)
    try:
        view = view if past is None else view.end_of_step(past)
    except Refused:
        return Page(
            view, context, "log", "log", "log", error="That step cannot be opened. It may have been undone."
        )
    return Page(view, context, name, (name or "./") + (f"?{kept}" if kept else ""), back, asked, past=past)


def _back(view: View, asked: Posted) -> str:
    back = asked.about.get("back", PLAY)
    if re.fullmatch(r"log\?_before=[0-9]{1,9}", back):
        return back
    return back if back not in _ASKING_PAGES and game_pages.exists(view, back) else PLAY


def _announce(page: Page, lines: list[LogLine]) -> None:
    """Put an action's result on the page.

    Only its last log line is shown. That sums the action up, and where it begins a new step, the earlier
    lines may not be meant for whoever looks at that step.
    """
    if lines:
        last = lines[-1]
        page.said, page.said_quietly = last["text"], last["kind"] == "step"
        page.said_link = page.mend_line(last)
        if len(last["rolls"]) == 1 and page.name != "tray" and "Rolled" not in page.said:
            (roll,) = last["rolls"]
            page.said = f"{die_name(roll) or 'Rolled'}: {shown(roll)}. {page.said}"

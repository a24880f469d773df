"""Serves the addresses of `pages/routes.py` with Flask."""

from flask import Flask, Response, redirect, request, session
from werkzeug.wrappers import Response as AnyResponse

from companion.pages import curtain, forms, home
from companion.pages import game as game_pages
from companion.pages.messages import PageRequest, Reply
from companion.pages.routes import ROUTES, Route

from . import (
    browser,
    double_submit,
    downloads,
    host,
    joining,
    picture_uploads,
    play,
    published_reports,
    streams,
    sync,
    unsaved_links,
)
from .conventions import table_pages
from .home import BrowserGameList


def _endpoint(route: Route) -> str:
    """Return a name such as "home.import_game", by which `limits.py` knows the route."""
    return f"{route.handler.__module__.rpartition('.')[2]}.{route.handler.__name__}"


_HANDLERS = {_endpoint(route): route.handler for route in ROUTES}


def attach(app: Flask) -> None:
    for route in ROUTES:
        view = _answer_for_game if "<seat>" in route.path else _answer
        if route.handler in (home.start, home.play_again):
            view = double_submit.once(view)
        app.add_url_rule(route.path, _endpoint(route), view, methods=route.methods)


def _answer(**parts: str) -> AnyResponse:
    handler, page_request = _HANDLERS[request.endpoint or ""], read_request()
    if handler is home.show:
        session.modified = True  # This renews the cookie, by which the browser holds its seats.
    page_request.context.may_create = host.may_create()
    return as_response(handler(page_request, **parts))


def _answer_for_game(**parts: str) -> AnyResponse:
    handler, page_request = _HANDLERS[request.endpoint or ""], read_request()
    id, seat = parts.pop("id"), parts.pop("seat")
    if request.files.get(forms.PICTURE):
        play.open_game(id, seat)  # Only a seat may have the server work on a picture.
        page_request.picture = picture_uploads.read(forms.PICTURE)
    game = play.open_game(id, seat)
    table_pages.add_table(page_request.context, game.id)
    if page_request.context.convention_table:
        table_pages.follow_the_desk(game)
    page_request.context.invites = joining.SeatInvites()
    page_request.context.report_links = published_reports.ReportLinks(game)
    # A page is loaded in the same way with or without JavaScript, so only a form tells which it is.
    checks_in = page_request.from_script or (None if page_request.form is None else False)
    page_request.context.referee_silent_for = play.track_referee(game, checks_in=checks_in)
    page_request.context.curtain = browser.curtain(game.id)
    reply = curtain.guard(handler, page_request, game, **parts)
    browser.remember_curtain(game.id, page_request.context.curtain)
    if reply.real_dice is not None:
        browser.remember_dice(reply.real_dice)
    streams.announce(game.id, game.head.rev)
    if handler is game_pages.respond and not reply.redirect_to:
        return sync.with_news(game, reply.html, reply.status)
    return as_response(reply)


def read_request() -> PageRequest:
    unsaved_links.save()
    file = request.files.get("file")
    return PageRequest(
        browser.context(),
        BrowserGameList(),
        query=request.query_string.decode(errors="replace"),
        form=list(request.form.items(multi=True)) if request.method == "POST" else None,
        file=file.read() if file else None,
        from_script="X-In-Page" in request.headers,
    )


def as_response(reply: Reply) -> AnyResponse:
    if reply.redirect_to:
        return redirect(request.script_root + reply.redirect_to, reply.status)
    if reply.download:
        return downloads.send(reply.download)
    return Response(reply.html, reply.status)

"""Hides a game behind a page called the curtain while one phone passes between the sides.

The browser keeps the curtain's state in a cookie for each game. The server and the phone's own Python both
read it, so every tab agrees, online or not. `RequestContext.curtain` holds its value, which is one of:

- "": the phone has never been passed on, and every seat shows;
- "us": that seat has lifted the curtain, and no other player's seat shows;
- "us:german": the first seat is passing the phone to the second, and no player's seat shows.

`static/js/common/curtain.js` applies the same rule to a page that is already on the screen.
"""

from collections.abc import Callable
from dataclasses import replace

from companion.engine.scenario import REFEREE, TABLE

from . import forms, seating
from .game import preview, redirect_within
from .messages import PageRequest, Reply
from .page import PLAY, Page
from .protocols import OpenGame

NAME = "curtain"


def hides(curtain: str, seat: str) -> bool:
    """Return whether the curtain, in this state, hides a seat's pages."""
    return seat not in (REFEREE, TABLE) and curtain not in ("", seat)


def guard(handler: Callable[..., Reply], request: PageRequest, game: OpenGame, **parts: str) -> Reply:
    """Answer any of a game's addresses by its handler, unless the curtain is to be shown instead."""
    if handler in (show, lift):
        return handler(request, game)
    is_hidden = hides(request.context.curtain, game.view().seat) if request.context.curtain else False
    if is_hidden and handler is preview:
        return Reply(200)
    if is_hidden and request.form is None:
        return redirect_within(game.view(), NAME)
    # A tap that was on its way when the curtain came down still counts.
    reply = handler(request, game, **parts)
    if request.form is None or handler is preview:
        return reply
    was_done = reply.status in (200, 303)
    if not is_hidden and not (was_done and _lower_if_step_ended(request, game)):
        return reply
    if not was_done:
        # The reason for a refusal could give a secret away.
        error = "That tap was not counted. Show your side, and try it again."
        return replace(reply, html=_render(request, game, error).html)
    curtain = _render(request, game) if request.from_script else redirect_within(game.view(), NAME)
    return replace(curtain, real_dice=reply.real_dice)


def show(request: PageRequest, game: OpenGame) -> Reply:
    """Lower the curtain for the seat in `_to`. With none, as when a game is reopened, only show it."""
    to = request.parameters.get("_to")
    if to in game.seats() and hides(to, game.view().seat):
        request.context.curtain = f"{game.view().seat}:{to}"
        # This address stays out of the browser's history, where Back would lower the curtain again.
        return redirect_within(game.view(), NAME)
    return _render(request, game)


def lift(request: PageRequest, game: OpenGame) -> Reply:
    """Lift the curtain for this seat alone. The redirect keeps Back and a reload from doing so again."""
    view = game.view()
    if view.side:
        request.context.curtain = view.seat
    return redirect_within(view, PLAY)


def _lower_if_step_ended(request: PageRequest, game: OpenGame) -> bool:
    """Lower the curtain if the posted form has handed play to the other side, and return whether it has."""
    view = game.view()
    if view.has_referee or forms.read(request.form or []).number("rev") in (None, view.rev):
        return False
    to = seating.next_to_hold_the_phone(game, view)
    if to is None or [line["kind"] for line in game.lines(view.rev, view.rev)][-1:] != ["step"]:
        return False
    request.context.curtain = f"{view.seat}:{to}"
    return True


def _render(request: PageRequest, game: OpenGame, error: str = "") -> Reply:
    view, held = game.view(), game.seats()
    players = [seat for seat in view.seats if seat in held and view.scenario.seats[seat].side]
    giver, _, to = request.context.curtain.partition(":")
    is_passing = giver in players and to in players
    page = Page(view, request.context, NAME, NAME, PLAY, error=error)
    return Reply(200, page.render(NAME, giver=giver, to=to if is_passing else None, players=players))

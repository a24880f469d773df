"""The page that a phone shows in the place of a scenario's links, which only the server has."""

from companion.pages import routes
from companion.pages.messages import NoSuchPage, PageRequest, Reply
from companion.pages.rendering import render


def _show(request: PageRequest, key: str) -> Reply:
    own = request.game_list.scenarios.find(key)
    if own is None or own.deleted_at:
        raise NoSuchPage("That scenario is not on this phone.")
    return Reply(200, render("sharing/links.html", context=request.context, own=own))


ROUTES = (routes.Route(routes.GET + routes.POST, "/editor/<key>/share", _show),)

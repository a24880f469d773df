"""The server and the phone read the route table alike."""

import re

import pytest

from companion.pages import routes
from companion.pages.messages import NoSuchPage


def test_the_phone_and_flask_both_reach_every_route(server):
    flask_router = server.app.url_map.bind("localhost")
    for route in routes.ROUTES:
        path = re.sub(r"<(\w+)>", r"some-\1", route.path)
        for method in route.methods:
            rule, parts = flask_router.match(path, method, return_rule=True)
            assert rule.rule == route.path
            assert routes.find(routes.ROUTES, method, path) == (route, parts)


@pytest.mark.parametrize("path", ["/games", "/help/more", "/games/a/referee", "/scenarios//report"])
def test_a_get_that_fits_no_route_finds_no_page(path):
    with pytest.raises(NoSuchPage):
        routes.find(routes.ROUTES, "GET", path)

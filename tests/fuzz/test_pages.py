"""A browser that wanders through every page, and spoils some of what the links and forms hold."""

from io import BytesIO
from urllib.parse import parse_qsl, quote, urlencode, urljoin, urlsplit

import pytest
from werkzeug.datastructures import MultiDict

from companion.web.host import own_key
from tests.fuzz.nonsense import TEXTS
from tests.web.forms import Page

pytestmark = pytest.mark.both_databases


def spoiled(pairs, chance):
    pairs = list(pairs)
    if pairs and chance.random() < 0.5:
        at = chance.randrange(len(pairs))
        pairs[at : at + 1] = [(pairs[at][0], chance.choice(TEXTS))] * chance.choice([0, 1, 1, 1, 2])
    return pairs


def by_a_link(link, chance):
    address = urlsplit(link["href"])
    parts = address.path.split("/")
    if chance.random() < 0.1:
        parts[-1] = quote(chance.choice(TEXTS), safe="")
    return "get", f"{'/'.join(parts)}?{urlencode(spoiled(parse_qsl(address.query), chance))}", {}


def by_a_form(page, form, chance):
    own = [
        tag for tag in page.having("name") if tag["inside"] is form or tag.get("form", 0) == form.get("id")
    ]
    pairs = [pair for pair in page.values(form) if pair[0] != "csrf_token"]
    if buttons := [tag for tag in own if tag["tag"] == "button"]:
        pressed = chance.choice(buttons)
        pairs.append((pressed["name"], pressed.get("value", "")))
    pairs += [
        (tag["name"], chance.choice(TEXTS)) for tag in own if tag["tag"] == "select" and chance.random() < 0.3
    ]
    data = MultiDict(
        [*spoiled(pairs, chance), *(pair for pair in page.values(form) if pair[0] == "csrf_token")]
    )
    for tag in own:
        if tag.get("type") == "file":
            data[tag["name"]] = (BytesIO(chance.choice(TEXTS).encode()), "file")
    if form.get("method", "get") == "get":
        return (
            "get",
            f"{form.get('action', '').partition('?')[0]}?{urlencode(list(data.items(multi=True)))}",
            {},
        )
    return "post", form.get("action", ""), {"data": data}


@pytest.mark.parametrize("start", ["/", "a game", "an event"])
def test_wandering(server, tried, chance, times, start):
    client = server.app.test_client()
    client.get(f"/host/{own_key(server.app.secret_key)}")
    if start == "a game":
        start = f"/join/{server.new_game().referee.token}"
    elif start == "an event":
        event = client.post(
            "/api/v1/events", json={"name": "Con", "scenario": "bridgehead", "tables": 2}
        ).json
        start = f"/organise/{event['token']}"
    method, address, details = "get", start, {}
    for _ in range(40 * times):
        reply = tried(client, method, address, **details)
        while reply.status_code in (302, 303, 308):
            address = urljoin(address, reply.location)
            reply = tried(client, "get", address)
        page = Page(reply.text if reply.mimetype == "text/html" else "")
        links = [tag for tag in page.having("href") if tag["tag"] == "a" and "://" not in tag["href"]]
        forms = page.all(tag="form")
        if chance.random() < 0.05 or not (forms or links) or page.having("data-problem"):
            method, address, details = "get", start, {}
            continue
        use_a_form = forms and (not links or chance.random() < 0.5)
        method, to, details = (
            by_a_form(page, chance.choice(forms), chance)
            if use_a_form
            else by_a_link(chance.choice(links), chance)
        )
        address = urljoin(address, to)

"""One seat's browser without JavaScript, on a game in memory."""

from itertools import count
from urllib.parse import urlencode

from companion.pages import game
from companion.pages.messages import PageRequest
from companion.pages.rendering import RequestContext
from tests.web.forms import Page

_nonces = count()


class Screen:
    def __init__(self, table, address="log", *, seat="referee", real_dice=False):
        self.table, self.seat, self.real_dice = table, seat, real_dice
        self.open(address)

    def open(self, address, form=None):
        name, _, query = address.removeprefix("./").partition("?")
        context = RequestContext("/", "/static/", "1", "", f"n{next(_nonces)}", self.real_dice)
        self.table.seat, held = self.seat, self.table.seat
        try:
            reply = game.respond(PageRequest(context, None, query, form), self.table, name)
        finally:
            self.table.seat = held
        if reply.redirect_to:
            return self.open(reply.redirect_to.split("/", 4)[4])
        self.address, self.html, self.page = address, reply.html, Page(reply.html)
        return self

    def links(self, start):
        return [tag["href"] for tag in self.page.having("href") if tag["href"].startswith(start)]

    def mend(self, rev, **query):
        return self.open(f"mend?{urlencode({'_of': rev, '_back': 'log'} | query)}")

    def submit(self, id="asked", /, **typed):
        """Post a form with what it holds, and with `typed` in the place of those names' values."""
        (form,) = self.page.all(tag="form", id=id)
        values = [pair for pair in (*self.page.values(form), *self._selected(form)) if pair[0] not in typed]
        for name, value in typed.items():
            values += [(name, str(each)) for each in (value if isinstance(value, list) else [value])]
        return self.open(self.address, values)

    def _selected(self, form):
        for tag in self.page.tags:
            if tag["tag"] == "select":
                select = tag
            elif tag["tag"] == "option" and "selected" in tag and tag["inside"] is form:
                yield select["name"], tag["value"]

    @property
    def results(self):
        """The controls of the dice and draws, in the order shown."""
        return [tag for tag in self.page.having("name") if tag["name"].startswith("_result") and "id" in tag]

    @property
    def faces(self):
        return [tag["value"] for tag in self.results if tag["tag"] == "input"]

    def text_of(self, **wanted):
        return " ".join(" ".join(tag["text"] for tag in self.page.all(**wanted)).split())

    @property
    def said(self):
        return self.text_of(id="said")

    @property
    def error(self):
        return self.text_of(id="error")

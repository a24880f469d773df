"""An organiser at the seating board, with a browser that has no JavaScript."""

import html
import re

from tests.web.conventions.event_client import new_event
from tests.web.forms import Browser

_TILE = re.compile(r'<(a|button)\s+class="tile[^"]*"([^>]*)>(.*?)</\1>', re.DOTALL)


def _words(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", markup)).split())


class Organiser(Browser):
    def __init__(self, server, event=None, **body):
        self.event = event or new_event(server, **body)
        super().__init__(server, f"/organise/{self.event.token}")
        self.board()

    def _arrive(self, reply):
        self.html = reply.text
        return super()._arrive(reply)

    def board(self, slot=1):
        self.open(f"/events/{self.event.id}/players?slot={slot}")

    @property
    def players(self):
        return [table["players"] for table in self.event.tables]

    def tiles(self, section):
        """Return the words and attributes of each tile in a part of the board, such as "table-1"."""
        part = self.html.partition(f'<section id="{section}"')[2].partition("</section>")[0]
        return [(_words(inside), html.unescape(attributes)) for _, attributes, inside in _TILE.findall(part)]

    def listed(self, section="waiting"):
        return [words for words, _ in self.tiles(section)]

    def tap(self, section, start):
        attributes = next(each for words, each in self.tiles(section) if words.startswith(start))
        if link := re.search(r'href="([^"#]*)', attributes):
            return self.open(link[1])
        return self.submit("move", to=re.search(r'value="([^"]*)"', attributes)[1])

    def choose(self, label):
        (button,) = (each for each in self.page.all(tag="button") if each["text"].strip() == label)
        return self.submit(button["inside"]["id"], **{button["name"]: button["value"]})

    def undo(self):
        (button,) = self.page.all(tag="button", name="undo")
        return self.submit("undo", undo=button["value"])

    def preview(self, text, slot=1, **answers):
        """Paste a list, and return what the preview says of each person, by its headings."""
        self.board(slot)
        self.submit("paste", text=text)
        if answers:
            self.submit_with_lists("paste-preview", do="check", **answers)
        summary = self.html.partition('<div id="summary">')[2]
        return {
            title: [_words(each) for each in re.findall(r"<li>(.*?)</li>", people, re.DOTALL)]
            for title, people in re.findall(r"<b>([^<]+): \d+</b>(.*?)</details>", summary, re.DOTALL)
        }

    def accept(self):
        return self.submit_with_lists("paste-preview", do="accept")

    def paste(self, text, slot=1, **answers):
        said = self.preview(text, slot, **answers)
        assert self.accept().status_code == 200, self.error
        return said

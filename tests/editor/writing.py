"""Edits a scenario's text as a referee would with no JavaScript."""

import re
from io import BytesIO

from tests.web.forms import Browser

RAID = """id = "raid"
title = "Dawn raid"
turns = 2
sides = [{ id = "red", name = "Red" }, { id = "blue", name = "Blue" }]

[[phases]]
id = "move"
title = "Movement"
"""
HOUSE = 'id = "long_way"\ntitle = "The long way"\nextends = "causeway"\nturns = 10\n'


def text_in(page):
    """Return the editor's text as a browser reads it from the textarea."""
    return page.all(id="text")[0]["text"].removeprefix("\n")


def key_in(address):
    return re.search(r"editor/(\w+)", address)[1]


class Writer(Browser):
    @property
    def text(self):
        return text_in(self.page)

    @property
    def key(self):
        return key_in(self.address)

    @property
    def status(self):
        return self.page.all(id="status")[0]["text"]

    def upload(self, content):
        """Upload a file, and go on to its text if it is taken. `uploaded` is the page in between."""
        self.open("/editor/")
        content = content.encode() if isinstance(content, str) else content
        reply = self.submit("editor/upload", file=(BytesIO(content), "scenario.toml"))
        self.uploaded = self.page
        return self.open_text() if reply.status_code == 200 else reply

    def open_text(self):
        return self.open(f"/editor/{self.key}/text")

    def form(self, do, text=None, **typed):
        text = (self.text if text is None else text).replace("\n", "\r\n")
        return self.filled("editor", do=do, text=text, **typed)

    def tap(self, do, text=None, **typed):
        return self.send(*self.form(do, text, **typed))

    def offered(self):
        self.open("/")
        return {each["value"] for each in self.page.all(name="scenario")}

    def start(self, id):
        self.open("/")
        return self.submit("games", scenario=id)

    def texts(self):
        """Return the texts of all the listed scenarios, in order."""
        self.open("/editor/")
        links = [each["href"] for each in self.page.all(tag="a") if each.get("class") == "row"]
        return [self.client.get(f"{link}/file").text for link in links]

"""Turns a page of the manual into HTML whose links and pictures work inside the app."""

import posixpath
import re
from collections import Counter
from functools import cache
from typing import Any
from urllib.parse import urlsplit

import mistune
from markupsafe import Markup

from . import contents


@cache
def page_as_html(name: str, manual: str, pictures: str) -> Markup:
    """Return a page's HTML, given the addresses of the manual and of its pictures."""
    convert = mistune.create_markdown(renderer=_Renderer(name, manual, pictures), plugins=["table"])
    return Markup(convert(contents.markdown_of(name)))


class _Renderer(mistune.HTMLRenderer):
    def __init__(self, name: str, manual: str, pictures: str) -> None:
        super().__init__()
        self._name, self._manual, self._pictures = name, manual, pictures
        self._anchors: Counter[str] = Counter()
        self._headings: list[str] = []  # of the table that is being written
        self._cells = 0

    def heading(self, text: str, level: int, **attrs: Any) -> str:
        """Give a heading the anchor that GitHub does, so that one link serves both."""
        anchor = re.sub(r"[^\w -]", "", Markup(text).striptags().lower()).replace(" ", "-")
        earlier = self._anchors[anchor]
        self._anchors[anchor] += 1
        return super().heading(text, level, id=f"{anchor}-{earlier}" if earlier else anchor)

    def link(self, text: str, url: str, title: str | None = None) -> str:
        """Point a link at the app's page. One to a file that the manual lacks is left as plain words."""
        target = urlsplit(url)
        if target.scheme or not target.path:
            return super().link(text, url, title)
        path = posixpath.normpath(posixpath.join("docs", posixpath.dirname(self._name), target.path))
        name = posixpath.splitext(path)[0].removeprefix("docs/")
        if name not in contents.files():
            return text
        anchor = f"#{target.fragment}" if target.fragment else ""
        return super().link(text, self._manual + name + anchor, title)

    def image(self, text: str, url: str, title: str | None = None) -> str:
        return super().image(text, self._pictures + posixpath.basename(url), title)

    def block_code(self, code: str, info: str | None = None) -> str:
        # Code scrolls sideways, which a keyboard can do only once it has the focus.
        return str(Markup('<pre tabindex="0"><code>{}</code></pre>').format(code))

    def table_cell(self, text: str, align: str | None = None, head: bool = False) -> str:
        """Label a cell with its column's heading, since a narrow screen stacks the cells of a row."""
        if head:
            self._headings.append(Markup(text).striptags())
            return f"<th>{text}</th>" if text else "<td></td>"
        heading = self._headings[self._cells % len(self._headings)]
        self._cells += 1
        return str(Markup('<td data-heading="{}">{}</td>').format(heading, Markup(text)))

    def table(self, text: str) -> str:
        self._headings, self._cells = [], 0
        return f"<table>{text}</table>"

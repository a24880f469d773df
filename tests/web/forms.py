"""A browser without JavaScript: it posts only what the page's forms hold."""

import re
from html.parser import HTMLParser
from urllib.parse import urljoin

from werkzeug.datastructures import MultiDict


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.words, self._form, self._open = [], [], None, None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        found = {"tag": tag, "text": "", "inside": self._form, **dict(attrs)}
        self.tags.append(found)
        self._open = found
        if tag == "form":
            self._form = found

    def handle_endtag(self, tag):
        self._open = None
        if tag == "form":
            self._form = None

    def handle_data(self, data):
        self.words.append(data)
        if self._open:
            self._open["text"] += data

    @property
    def text(self):
        return re.sub(r"[ \n]+", " ", "".join(self.words))

    def all(self, **wanted):
        return [tag for tag in self.tags if wanted.items() <= tag.items()]

    def having(self, attribute):
        return [tag for tag in self.tags if attribute in tag]

    def chosen(self, form):
        """Yield the name of each of a form's lists, with its selected option's value."""
        for control in self.tags:
            if control["tag"] == "select":
                name = control.get("name")
            elif control["tag"] == "option" and control["inside"] is form and "selected" in control:
                yield name, control["value"]

    def values(self, form):
        for control in self.tags:
            skipped = control.get("type") in ("radio", "checkbox", "file") and "checked" not in control
            skipped = skipped or "name" not in control
            if control["inside"] is form and control["tag"] in ("input", "textarea") and not skipped:
                yield control["name"], control.get("value", control["text"])


class Browser:
    def __init__(self, server, address="/"):
        self.client = server.app.test_client()
        self.address = "/"
        self.open(address)

    def open(self, address):
        return self._arrive(self.client.get(urljoin(self.address, address), follow_redirects=True))

    def filled(self, form, **typed):
        """Where the form with this id, or this ending of its address, posts, and what."""
        found = next(
            each
            for each in self.page.all(tag="form")
            if each.get("id") == form or each.get("action", "").endswith(form)
        )
        data = MultiDict(self.page.values(found))
        for name, value in typed.items():
            data.setlist(name, value if isinstance(value, list) else [value])
        return urljoin(self.address, found.get("action", "")), data

    def send(self, address, data):
        return self._arrive(self.client.post(address, data=data, follow_redirects=True))

    def submit(self, form, **typed):
        return self.send(*self.filled(form, **typed))

    def submit_with_lists(self, form, **typed):
        """Submit a form, with what its lists to pick from have selected."""
        (found,) = self.page.all(tag="form", id=form)
        return self.submit(form, **dict(self.page.chosen(found)) | typed)

    def press(self, **typed):
        return self.submit(self.big_form, **typed)

    @property
    def big_form(self):
        (button,) = self.page.having("data-primary")
        return button["form"]

    @property
    def error(self):
        return "".join(tag["text"] for tag in self.page.all(role="alert"))

    def _arrive(self, reply):
        self.address = reply.request.full_path.rstrip("?")
        self.page = Page(reply.text)
        return reply

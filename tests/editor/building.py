"""Drives the builder as a referee would with no JavaScript: by what the page says, and never by ids."""

import tomllib
from urllib.parse import urljoin

from werkzeug.datastructures import MultiDict

from tests.editor.writing import Writer


class Builder(Writer):
    def begin(self, **fields):
        self.open("/editor/")
        self.submit("editor/new", **fields)
        self.home = self.address
        return self

    @property
    def data(self):
        """The draft's text, as data."""
        return tomllib.loads(self.client.get(f"{self.home}/file").text)

    @property
    def problems(self):
        return [each["text"] for each in self.page.all(tag="p") if each.get("class") == "problem"]

    def inside(self, tag, kind):
        """Return the tags of a kind that follow this one without a break, such as a select's options."""
        following = self.page.tags[next(at for at, each in enumerate(self.page.tags) if each is tag) + 1 :]
        return following[: next((at for at, each in enumerate(following) if each["tag"] not in kind), None)]

    def _values(self, id):
        (form,) = self.page.all(tag="form", id=id)
        values = MultiDict(self.page.values(form))
        for select in self.page.all(tag="select"):
            options = self.inside(select, ["option"])
            values[select["name"]] = next((e for e in options if "selected" in e), options[0])["value"]
        return form, values

    def _set(self, values, label, wanted):
        (control,) = self.page.all(**{"aria-label": label})
        if control["tag"] == "select":
            (wanted,) = [e["value"] for e in self.inside(control, ["option"]) if e["text"] == wanted]
        if control["tag"] != "span":
            return values.setlist(control["name"], [wanted])
        tags = self.inside(control, ["label", "input", "span"])
        boxes = {tags[at + 1]["text"]: each for at, each in enumerate(tags) if each.get("type") == "checkbox"}
        return values.setlist(tags[1]["name"], [boxes[each]["value"] for each in wanted])

    def _words_of(self, tag):
        texts = [
            tag.get("aria-label", ""),
            tag["text"],
            *(e["text"] for e in self.inside(tag, ["span", "b", "small"])),
        ]
        return [each.strip() for each in texts]

    def filled_in(self, words=None, changes=(), form="builder"):
        """Return where a tap on the button with these words would post, and what, after these changes."""
        form, values = self._values(form)
        for label, wanted in dict(changes).items():
            self._set(values, label, wanted)
        buttons = [
            each for each in self.page.all(tag="button") if words is None or words in self._words_of(each)
        ]
        values["do"] = buttons[0]["value"]
        return urljoin(self.address, form["action"]), values

    def do(self, words=None, changes=()):
        """Make changes to the controls with these labels, and tap a button. With no words, press Enter."""
        self.send(*self.filled_in(words, changes))
        return self

    def section(self, title):
        self.open(self.home)
        self.open(next(each for each in self.page.all(tag="a") if title in self._words_of(each))["href"])
        return self

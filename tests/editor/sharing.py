"""A browser that shares scenarios and opens their links. It keeps its drafts as its phone would."""

import secrets
from urllib.parse import urlsplit

from companion.editor.draft_checks import Checker, at_once
from companion.editor.draft_sync import mark
from companion.editor.drafts import ScenarioDraft
from tests.editor.writing import RAID
from tests.web.forms import Browser

LONG = 'id = "long"\ntitle = "Long raid"\nextends = "raid"\n'
BOOK = """kind = "rulebook"
id = "club"
title = "Club rules"
phases = [{ id = "move", title = "Marching" }]

[scenarios.raid]
turns = 7
"""
ON_THE_BOOK = RAID.replace('title = "Dawn raid"', 'title = "By the book"\nrulebook = "club"')


class Device(Browser):
    def __init__(self, server):
        super().__init__(server, "/join")
        self._csrf = self.page.all(name="csrf_token")[0]["value"]

    def post(self, address, **fields):
        return self.send(address, {"csrf_token": self._csrf, **fields})

    def sync(self, has=None, changed=None):
        return self.client.post("/editor/sync", json={"has": has or {}, "changed": changed or {}})

    def drafts(self):
        """Return the texts that are not deleted, by key, oldest first."""
        copies = sorted(self.sync().json["copies"].items(), key=lambda each: each[1]["made_at"])
        return {key: copy["text"] for key, copy in copies if not copy["deleted_at"]}

    def texts(self):
        return list(self.drafts().values())

    def playable(self):
        """Return the number of turns of each draft that is a scenario, by title. None may have problems."""
        kept = [ScenarioDraft(key, text, None) for key, text in self.drafts().items()]
        checked = Checker(kept, at_once).check_all()
        assert [each.problems for each in checked if each.problems] == []
        return {each.scenario.title: each.scenario.turns for each in checked if each.scenario}

    def save(self, key, text, *, made_from, deleted=False):
        reply = self.sync({key: mark(made_from, False)}, {key: {"text": text, "deleted": deleted}})
        assert key in reply.json["taken"]

    def add(self, text):
        self.save(key := secrets.token_hex(6), text, made_from="")
        return key

    def change(self, key, old, new):
        text = self.drafts()[key]
        self.save(key, text.replace(old, new), made_from=text)

    def link(self, key, kind="play"):
        """Return the path of one of a draft's links, having made the link if there was none."""
        self.open(f"/editor/{key}/share?link={kind}")
        if self.page.all(value="make"):
            self.post(self.address, do="make")
        return urlsplit(self.page.all(id="link")[0]["href"]).path

    def take(self, link, how):
        """Open a link, tap the button to "copy" or "edit", and return the draft's key on this device."""
        self.open(link)
        reply = self.client.post(self.filled(how)[0], data=self.filled(how)[1])
        return reply.location.removeprefix("/editor/")

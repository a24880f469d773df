"""Keeps a referee's own scenarios as texts, whatever their faults, on the server and on the phone."""

import re
import secrets
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from typing import Literal, Protocol

from companion import scenario_files
from companion.engine.errors import Refused, require
from companion.engine.game_summary import KEPT_AFTER_DELETING
from companion.engine.scenario import Scenario

from . import top_keys, undoing
from .undoing import edition_of

MOST_DRAFTS = 50  # Each referee may keep this many scenarios, and as many deleted ones.
KEY = re.compile("[0-9a-f]{12}")


@dataclass(frozen=True)
class ScenarioDraft:
    key: str  # This is in the page's address. It stays the same when the scenario's id is edited.
    text: str
    made_at: datetime
    deleted_at: datetime | None = None
    undo: str = ""  # These are the steps that `undoing` keeps.

    @cached_property
    def id(self) -> str:
        return top_keys.top_key(self.text, "id")

    @cached_property
    def title(self) -> str:
        return top_keys.top_key(self.text, "title").strip()[:80] or self.id[:80] or "Untitled"

    @property
    def edition(self) -> str:
        return edition_of(self.text)

    def label_of(self, direction: undoing.Direction) -> str:
        """Return the name of the change that Undo or Redo would reverse, or "" if there is none."""
        return undoing.label_of(self.undo, self.text, direction)


class Folder(Protocol):
    """The storage for one referee's drafts."""

    def read(self) -> list[ScenarioDraft]: ...
    def write(self, draft: ScenarioDraft, /) -> None: ...
    def erase(self, key: str) -> None: ...


class Drafts:
    def __init__(self, folder: Folder, now: Callable[[], datetime]) -> None:
        self._folder, self.now = folder, now

    def every(self) -> list[ScenarioDraft]:
        """Return all of the drafts, oldest first, including deleted ones."""
        return sorted(self._folder.read(), key=lambda draft: (draft.made_at, draft.key))

    def kept(self) -> list[ScenarioDraft]:
        return [draft for draft in self.every() if not draft.deleted_at]

    def deleted(self) -> list[ScenarioDraft]:
        """Return the deleted drafts that can still be brought back, latest first, and erase the others."""
        found = sorted(
            ((draft.deleted_at, draft.key, draft) for draft in self.every() if draft.deleted_at), reverse=True
        )
        restorable = [draft for at, _, draft in found[:MOST_DRAFTS] if self.now() - at <= KEPT_AFTER_DELETING]
        for _, key, _ in found[len(restorable) :]:
            self._folder.erase(key)
        return restorable

    def find(self, key: str) -> ScenarioDraft | None:
        return next((draft for draft in self._folder.read() if draft.key == key), None)

    def add(self, text: str, key: str | None = None) -> ScenarioDraft:
        self.require_room()
        return self._write(ScenarioDraft(key or secrets.token_hex(6), _storable(text), self.now()))

    def add_as_new(self, text: str) -> ScenarioDraft:
        """Add a draft, changing its id if another scenario has that id."""
        return self.add(self._with_a_free_id(text))

    def save(
        self, key: str, text: str, edition: str, *, label: str = "the text", undo: str = ""
    ) -> tuple[ScenarioDraft, ScenarioDraft | None]:
        """Save a text, and return its draft and any draft that was set aside.

        Undo calls the change `label`. A text that comes from a phone brings its own steps, as `undo`.

        `edition` identifies the text that the author started from. If a different text has been saved since,
        that text is set aside as a scenario of its own, so that neither is lost.
        """
        text, stored, set_aside = _storable(text), self.find(key), None
        if stored is None:
            return self.add(text, key), None
        if stored.deleted_at:
            self.require_room()
        if edition_of(text) == edition:
            text = stored.text  # Nothing was typed, so a newer text must not be overwritten.
        elif stored.edition not in (edition, edition_of(text)):
            set_aside = self.set_aside(stored)
        if undoing.label_of(undo, text, "undo") or undoing.label_of(undo, text, "redo"):
            undo = undoing.if_sound(undo, text)
        else:
            undo = undoing.after_change(stored.undo, stored.text, text, label)
        return self._write(replace(stored, text=text, deleted_at=None, undo=undo)), set_aside

    def set_aside(self, draft: ScenarioDraft) -> ScenarioDraft:
        """Keep a draft's text as a scenario of its own, because another text is about to replace it."""
        copy = top_keys.with_top_key(
            self._with_a_free_id(draft.text), "title", f"{draft.title[:48]} (set aside)"
        )
        return self._add_copy(copy, deleted=len(self.kept()) >= MOST_DRAFTS)

    def step(self, draft: ScenarioDraft, direction: undoing.Direction) -> ScenarioDraft:
        """Undo or redo a draft's last change. Raises Refused."""
        require(draft.label_of(direction), f"There is nothing to {direction}.")
        text, undo = undoing.taken(draft.undo, draft.text, direction)
        return self._write(replace(draft, text=_storable(text), undo=undo))

    def upload(self, text: str) -> tuple[ScenarioDraft, Literal["uploaded", "renamed", "replaced"]]:
        """Save an uploaded text, and return its draft and what was done.

        It replaces a draft with the same title and id, whose text is kept as a deleted draft. The id alone
        is not enough, because everyone's first scenario has the template's id.
        """
        new = ScenarioDraft("", _storable(text), self.now())
        # An earlier upload of it may have had a number added to its id.
        ids = re.compile(rf"{re.escape(new.id)}|{re.escape(new.id[:34])}_\d+")
        same = [
            draft for draft in self.kept() if new.id and draft.title == new.title and ids.fullmatch(draft.id)
        ]
        if not same:
            is_taken = new.id and any(draft.id == new.id for draft in self.kept())
            return (self.add_as_new(new.text), "renamed") if is_taken else (self.add(new.text), "uploaded")
        stored = min(same, key=lambda draft: draft.id != new.id)
        text = new.text if stored.id == new.id else top_keys.with_top_key(new.text, "id", stored.id)
        if stored.text == text:
            return stored, "uploaded"
        self._add_copy(stored.text, deleted=True)
        return self.save(stored.key, text, stored.edition, label="the upload")[0], "replaced"

    def set_deleted(self, draft: ScenarioDraft, deleted: bool) -> None:
        if deleted and not draft.deleted_at:
            self._write(replace(draft, deleted_at=self.now()))
        elif draft.deleted_at and not deleted:
            self.require_room()
            self._write(replace(draft, text=self._with_a_free_id(draft.text), deleted_at=None))

    def add_deleted(self, text: str, key: str) -> None:
        self._write(ScenarioDraft(key, _storable(text), self.now(), self.now()))

    def require_room(self, for_more: int = 1) -> None:
        count = len(self.kept())
        needed = "which is the limit" if count >= MOST_DRAFTS else f"and {for_more} more would pass the limit"
        require(
            count + for_more <= MOST_DRAFTS,
            f"You have {count} scenarios, {needed}. Download one and delete it to make room.",
        )

    def taken_ids(self) -> set[str]:
        return {each.id for each in self._with_the_installed()}

    def _with_the_installed(self) -> list[ScenarioDraft | Scenario | scenario_files.Rulebook]:
        return [
            *scenario_files.installed().values(),
            *scenario_files.installed_rulebooks().values(),
            *self.kept(),
        ]

    def _add_copy(self, text: str, *, deleted: bool) -> ScenarioDraft:
        return self._write(
            ScenarioDraft(secrets.token_hex(6), text, self.now(), self.now() if deleted else None)
        )

    def _write(self, draft: ScenarioDraft) -> ScenarioDraft:
        self._folder.write(draft)
        if draft.deleted_at:
            self.deleted()  # This erases the oldest deleted drafts if there are too many.
        return draft

    def _with_a_free_id(self, text: str) -> str:
        id, title = top_keys.top_key(text, "id"), top_keys.top_key(text, "title")
        others = self._with_the_installed()
        taken = {each.id for each in others}
        if not id or id not in taken:
            return text
        free = top_keys.new_id(id, taken, "scenario")
        text, number = top_keys.with_top_key(text, "id", free), free.rpartition("_")[2]
        if number.isdigit() and any(each.title == title for each in others):
            return top_keys.with_top_key(text, "title", f"{title[:56]} {number}")
        return text


def as_typed(text: str) -> str:
    """Return the text with plain line ends, and with no character that a browser or PostgreSQL drops."""
    return re.sub("\r\n?", "\n", text).replace("\0", "\ufffd").encode(errors="replace").decode()


def _storable(text: str) -> str:
    text = as_typed(text)
    if len(text.encode()) > scenario_files.LARGEST_SCENARIO:
        raise Refused(
            f"That is too big for a scenario: the limit is {scenario_files.LARGEST_SCENARIO // 1024} KB."
        )
    return text

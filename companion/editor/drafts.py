"""A referee's own scenarios: texts that are kept whatever their faults, on the server and on the phone."""

import hashlib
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

from . import rewriting

MOST = 50  # for each referee, and as many deleted ones
KEY = re.compile("[0-9a-f]{12}")


@dataclass(frozen=True)
class ScenarioDraft:
    key: str  # its address, which stays when its id is edited
    text: str
    made_at: datetime
    deleted_at: datetime | None = None

    @cached_property
    def id(self) -> str:
        return rewriting.top_key(self.text, "id")

    @cached_property
    def title(self) -> str:
        return rewriting.top_key(self.text, "title").strip()[:80] or self.id[:80] or "Untitled"

    @property
    def edition(self) -> str:
        return edition_of(self.text)


class Folder(Protocol):
    """One referee's, and no one else's."""

    def read(self) -> list[ScenarioDraft]: ...
    def write(self, own: ScenarioDraft) -> None: ...
    def erase(self, key: str) -> None: ...


class Drafts:
    def __init__(self, folder: Folder, now: Callable[[], datetime]) -> None:
        self._folder, self.now = folder, now

    def every(self) -> list[ScenarioDraft]:
        """Deleted ones too. The oldest comes first."""
        return sorted(self._folder.read(), key=lambda own: (own.made_at, own.key))

    def kept(self) -> list[ScenarioDraft]:
        return [own for own in self.every() if not own.deleted_at]

    def deleted(self) -> list[ScenarioDraft]:
        """Those that can still be brought back, the latest first. Erases the rest."""
        found = sorted(
            ((own.deleted_at, own.key, own) for own in self.every() if own.deleted_at), reverse=True
        )
        left = [own for at, _, own in found[:MOST] if self.now() - at <= KEPT_AFTER_DELETING]
        for _, key, _ in found[len(left) :]:
            self._folder.erase(key)
        return left

    def find(self, key: str) -> ScenarioDraft | None:
        return next((own for own in self._folder.read() if own.key == key), None)

    def add(self, text: str, key: str | None = None) -> ScenarioDraft:
        self._require_room()
        return self._written(ScenarioDraft(key or secrets.token_hex(6), _storable(text), self.now()))

    def add_as_new(self, text: str) -> ScenarioDraft:
        """Under an id that nothing else has."""
        return self.add(self._with_a_free_id(text))

    def save(self, key: str, text: str, edition: str) -> tuple[ScenarioDraft, ScenarioDraft | None]:
        """`edition` is of the text that this one was made from.

        If another was saved since, that one is set aside as a scenario of its own, and is returned too.
        """
        text, stored, aside = _storable(text), self.find(key), None
        if stored is None:
            return self.add(text, key), None
        if stored.deleted_at:
            self._require_room()
        if edition_of(text) == edition:
            text = stored.text  # nothing was typed, so nothing newer is taken back
        elif stored.edition not in (edition, edition_of(text)):
            copy = rewriting.with_top_key(
                self._with_a_free_id(stored.text), "title", f"{stored.title[:48]} (set aside)"
            )
            aside = self._copied(copy, deleted=len(self.kept()) >= MOST)
        return self._written(replace(stored, text=text, deleted_at=None)), aside

    def upload(self, text: str) -> tuple[ScenarioDraft, Literal["uploaded", "renamed", "replaced"]]:
        """It replaces the one of its title and id, whose text is then among the deleted.

        An id alone says too little: everyone's first scenario has the template's.
        """
        new = ScenarioDraft("", _storable(text), self.now())
        # An earlier upload of it may have had a number added to its id.
        ids = re.compile(rf"{re.escape(new.id)}|{re.escape(new.id[:34])}_\d+")
        same = [own for own in self.kept() if new.id and own.title == new.title and ids.fullmatch(own.id)]
        if not same:
            is_taken = new.id and any(own.id == new.id for own in self.kept())
            return (self.add_as_new(new.text), "renamed") if is_taken else (self.add(new.text), "uploaded")
        stored = min(same, key=lambda own: own.id != new.id)
        text = new.text if stored.id == new.id else rewriting.with_top_key(new.text, "id", stored.id)
        if stored.text == text:
            return stored, "uploaded"
        self._copied(stored.text, deleted=True)
        return self._written(replace(stored, text=text)), "replaced"

    def set_deleted(self, own: ScenarioDraft, deleted: bool) -> None:
        if deleted and not own.deleted_at:
            self._written(replace(own, deleted_at=self.now()))
        elif own.deleted_at and not deleted:
            self._require_room()
            self._written(replace(own, text=self._with_a_free_id(own.text), deleted_at=None))

    def add_deleted(self, text: str, key: str) -> None:
        self._written(ScenarioDraft(key, _storable(text), self.now(), self.now()))

    def _copied(self, text: str, *, deleted: bool) -> ScenarioDraft:
        return self._written(
            ScenarioDraft(secrets.token_hex(6), text, self.now(), self.now() if deleted else None)
        )

    def _written(self, own: ScenarioDraft) -> ScenarioDraft:
        self._folder.write(own)
        if own.deleted_at:
            self.deleted()
        return own

    def _require_room(self) -> None:
        require(
            len(self.kept()) < MOST,
            f"You have {MOST} scenarios, which is the limit. Download one and delete it to make room.",
        )

    def _with_a_free_id(self, text: str) -> str:
        id, title = rewriting.top_key(text, "id"), rewriting.top_key(text, "title")
        others: list[ScenarioDraft | Scenario] = [*scenario_files.installed().values(), *self.kept()]
        taken = {each.id for each in others}
        if not id or id not in taken:
            return text
        free = rewriting.new_id(id, taken, "scenario")
        text, number = rewriting.with_top_key(text, "id", free), free.rpartition("_")[2]
        if number.isdigit() and any(each.title == title for each in others):
            return rewriting.with_top_key(text, "title", f"{title[:56]} {number}")
        return text


def edition_of(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


def as_typed(text: str) -> str:
    """Browsers send CRLF, and neither they nor PostgreSQL keep a NUL."""
    return re.sub("\r\n?", "\n", text).replace("\0", "\ufffd").encode(errors="replace").decode()


def _storable(text: str) -> str:
    text = as_typed(text)
    if len(text.encode()) > scenario_files.LARGEST_SCENARIO:
        raise Refused(
            f"That is too big for a scenario: the limit is {scenario_files.LARGEST_SCENARIO // 1024} KB."
        )
    return text

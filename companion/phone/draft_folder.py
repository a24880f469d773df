"""Stores the referee's own scenarios on the phone, and syncs them with the server."""

import json
from datetime import UTC, datetime

from companion.editor.draft_sync import Change, Copy, Message, News, copy_of, mark
from companion.editor.drafts import Drafts, ScenarioDraft

from .games import dump
from .storage import Storage

_TEXTS = "scenarios"
# The hashes of our copy and the server's. They are kept apart from the texts, since every call reads them.
_MARKS = "scenario_marks"


class PhoneFolder:
    def __init__(self, storage: Storage) -> None:
        self._storage = storage

    def read(self) -> list[ScenarioDraft]:
        return [_own(key, json.loads(text)) for key, text in self._storage.read(_TEXTS).items()]

    def write(self, own: ScenarioDraft) -> None:
        self._storage.write(_TEXTS, own.key, dump(copy_of(own)))
        self._set_marks(own.key, mark(own.text, own.deleted_at), self._marks().get(own.key, ["", ""])[1])

    def erase(self, key: str) -> None:
        self._storage.write(_TEXTS, key, None)
        self._storage.write(_MARKS, key, None)

    def waiting(self) -> list[str]:
        """Return the keys of the drafts whose changes the server lacks."""
        return [key for key, (ours, theirs) in self._marks().items() if ours != theirs]

    def outgoing(self) -> Message:
        waiting = self.waiting()
        return Message(
            has={key: theirs for key, (_, theirs) in self._marks().items()},
            changed={
                own.key: Change(text=own.text, deleted=bool(own.deleted_at), undo=own.undo)
                for own in self.read()
                if own.key in waiting
            },
        )

    def incoming(self, news: News) -> None:
        deleted = {own.key for own in self.read() if own.deleted_at}
        for key, (ours, theirs) in self._marks().items():
            theirs = news["taken"].get(key, theirs)
            if key in news["keys"]:
                self._set_marks(key, ours, theirs)
            elif key in deleted and ours == theirs:
                self.erase(key)  # it was deleted long ago, and the server has erased it
            else:
                self._set_marks(key, ours, "")  # the server has lost it, so it goes up again
        waiting = self.waiting()
        for key, copy in news["copies"].items():
            if key not in waiting:
                self._storage.write(_TEXTS, key, dump(copy))
                self._set_marks(key, *[mark(copy["text"], copy["deleted_at"])] * 2)

    def _marks(self) -> dict[str, list[str]]:
        return {key: json.loads(text) for key, text in self._storage.read(_MARKS).items()}

    def _set_marks(self, key: str, ours: str, theirs: str) -> None:
        self._storage.write(_MARKS, key, dump([ours, theirs]))


def on_this_phone(storage: Storage) -> Drafts:
    return Drafts(PhoneFolder(storage), lambda: datetime.now(UTC).replace(tzinfo=None))


def _own(key: str, copy: Copy) -> ScenarioDraft:
    deleted_at = datetime.fromisoformat(copy["deleted_at"]) if copy["deleted_at"] else None
    made_at = datetime.fromisoformat(copy["made_at"])
    return ScenarioDraft(key, copy["text"], made_at, deleted_at, copy.get("undo", ""))

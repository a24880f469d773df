"""Defines the messages that keep drafts the same on the server and the phone, and answers them on the server.

A draft's mark is a hash of its text, with a suffix if it is deleted. The phone sends the marks that it last
had from the server, and the drafts that it has changed since. The server replies with the drafts whose marks
differ from the phone's.
"""

from typing import NotRequired, TypedDict

from companion.engine.errors import Refused

from .drafts import Drafts, ScenarioDraft
from .undoing import edition_of

_DELETED = " deleted"


class Change(TypedDict):
    text: str
    deleted: bool
    undo: NotRequired[str]


class Message(TypedDict):
    """What the phone sends."""

    has: dict[str, str]  # These are the marks that the phone last had from the server, by key.
    changed: dict[str, Change]


class Copy(TypedDict):
    text: str
    made_at: str
    deleted_at: str | None
    undo: NotRequired[str]


class News(TypedDict):
    """What the server replies."""

    keys: list[str]  # These are the keys of all the drafts that the server has.
    taken: dict[str, str]  # These are the marks of the changes that the server saved, by key.
    copies: dict[str, Copy]
    refused: str


def mark(text: str, deleted: object) -> str:
    return edition_of(text) + (_DELETED if deleted else "")


def copy_of(draft: ScenarioDraft) -> Copy:
    deleted_at = draft.deleted_at.isoformat() if draft.deleted_at else None
    return Copy(text=draft.text, made_at=draft.made_at.isoformat(), deleted_at=deleted_at, undo=draft.undo)


def answer(drafts: Drafts, message: Message, barred: str) -> News:
    """Save the phone's changes and return the reply. `barred` is why this browser may not save, or ""."""
    taken, refused = {}, barred if message["changed"] else ""
    # Deletions go first, since they make room.
    for key, change in sorted(message["changed"].items(), key=lambda each: not each[1]["deleted"]):
        try:
            if not barred:
                _save_change(drafts, key, change, message["has"].get(key, ""))
                taken[key] = mark(change["text"], change["deleted"])
        except Refused as refusal:
            refused = refusal.message
    has, every = message["has"] | taken, drafts.kept() + drafts.deleted()
    copies = {
        draft.key: copy_of(draft)
        for draft in every
        if mark(draft.text, draft.deleted_at) != has.get(draft.key)
    }
    return News(keys=[draft.key for draft in every], taken=taken, copies=copies, refused=refused)


def _save_change(drafts: Drafts, key: str, change: Change, known_mark: str) -> None:
    stored = drafts.find(key)
    if change["deleted"] and stored is None:
        drafts.add_deleted(change["text"], key)
    elif stored is None or mark(stored.text, stored.deleted_at) != mark(change["text"], change["deleted"]):
        edition = known_mark.removesuffix(_DELETED)
        draft, _ = drafts.save(key, change["text"], edition, undo=change.get("undo", ""))
        drafts.set_deleted(draft, change["deleted"])

"""Keeping own scenarios the same on the server and the phone: what the two say, and the server's part.

Each side knows a scenario by its mark. The phone names the marks that it last had from the server, and sends
the scenarios that it has changed since. The server replies with those whose mark is now another.
"""

from typing import TypedDict

from companion.engine.errors import Refused

from .drafts import Drafts, ScenarioDraft, edition_of

_DELETED = " deleted"


class Change(TypedDict):
    text: str
    deleted: bool


class Message(TypedDict):
    has: dict[str, str]  # marks by key
    changed: dict[str, Change]


class Copy(TypedDict):
    text: str
    made_at: str
    deleted_at: str | None


class News(TypedDict):
    keys: list[str]  # all that the server has
    taken: dict[str, str]  # the marks of the changes that it took
    copies: dict[str, Copy]
    refused: str


def mark(text: str, deleted: object) -> str:
    return edition_of(text) + (_DELETED if deleted else "")


def copy_of(own: ScenarioDraft) -> Copy:
    deleted_at = own.deleted_at.isoformat() if own.deleted_at else None
    return Copy(text=own.text, made_at=own.made_at.isoformat(), deleted_at=deleted_at)


def answer(mine: Drafts, message: Message, barred: str) -> News:
    """`barred` is why this browser may not save, or ""."""
    taken, refused = {}, barred if message["changed"] else ""
    # Deletions go first, since they make room.
    for key, change in sorted(message["changed"].items(), key=lambda each: not each[1]["deleted"]):
        try:
            if not barred:
                _take(mine, key, change, message["has"].get(key, ""))
                taken[key] = mark(change["text"], change["deleted"])
        except Refused as refusal:
            refused = refusal.message
    has, every = message["has"] | taken, mine.kept() + mine.deleted()
    copies = {own.key: copy_of(own) for own in every if mark(own.text, own.deleted_at) != has.get(own.key)}
    return News(keys=[own.key for own in every], taken=taken, copies=copies, refused=refused)


def _take(mine: Drafts, key: str, change: Change, had: str) -> None:
    stored = mine.find(key)
    if change["deleted"] and stored is None:
        mine.add_deleted(change["text"], key)
    elif stored is None or mark(stored.text, stored.deleted_at) != mark(change["text"], change["deleted"]):
        own, _ = mine.save(key, change["text"], had.removesuffix(_DELETED))
        mine.set_deleted(own, change["deleted"])

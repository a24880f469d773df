"""Issues, withdraws and looks up a draft's two links: one to play or copy it, and one to edit it."""

import secrets
from collections.abc import Sequence
from typing import Literal, NamedTuple

from sqlalchemy import select

from companion.editor.drafts import ScenarioDraft

from .. import codes
from ..draft_folder import OwnScenario, Share, rows_in
from ..models import db

Kind = Literal["play", "edit"]

# Sixteen letters make 78 bits, which cannot be guessed at any rate of requests, and can still be typed.
CODE_LENGTH = 16


class Link(NamedTuple):
    """What a link's code opens."""

    kind: Kind
    code: str
    share: str
    browser: str  # one of those that hold the draft, under the key that `draft` has
    draft: ScenarioDraft
    bases: dict[str, ScenarioDraft]  # the scenarios and rulebooks that come with it, by share

    @property
    def drafts(self) -> list[ScenarioDraft]:
        return [self.draft, *self.bases.values()]


def find(typed: str, kind: Kind | None = None) -> Link | None:
    """Return what a code opens, unless it is of another kind, was withdrawn, or its draft is deleted."""
    code = codes.as_stored(typed)
    share = db.session.scalar(select(Share).where((Share.play_code == code) | (Share.edit_code == code)))
    if share is None or (row := _kept_row(share.id)) is None:
        return None
    found: Kind = "edit" if code == share.edit_code else "play"
    return (
        Link(found, code, share.id, row.browser, row.draft, _bases(share)) if kind in (None, found) else None
    )


def share_of(browser: str, key: str) -> Share | None:
    """Return the share of a browser's draft, or None if it has not been shared."""
    row = db.session.get(OwnScenario, (browser, key))
    return db.session.get(Share, row.live_share) if row and row.live_share else None


def code_of(browser: str, key: str, kind: Kind) -> str | None:
    share = share_of(browser, key)
    return None if share is None else share.edit_code if kind == "edit" else share.play_code


def included(browser: str, key: str) -> dict[str, ScenarioDraft]:
    """Return the scenarios and rulebooks that come with a draft's links, by share."""
    share = share_of(browser, key)
    return _bases(share) if share else {}


def include(browser: str, key: str, bases: Sequence[ScenarioDraft]) -> None:
    """Set what comes with a draft's links. Each base is one of the browser's drafts, or is included already.

    The list is stored, and not read from the text as a link is opened. Otherwise another editor could name
    any of this browser's scenarios as the base, and so get a copy of it.
    """
    already = {each.text: share for share, each in included(browser, key).items()}
    shares = [already.get(each.text) or _shared(browser, each.key).id for each in bases]
    _shared(browser, key).bases = " ".join(shares)
    db.session.commit()


def issue(browser: str, key: str, kind: Kind) -> str:
    """Give a draft a new link in the place of any that it had, and return its code."""
    code = codes.new(CODE_LENGTH)
    _set_code(browser, key, kind, code)
    return code


def withdraw(browser: str, key: str, kind: Kind) -> None:
    _set_code(browser, key, kind, None)


def _set_code(browser: str, key: str, kind: Kind, code: str | None) -> None:
    share = _shared(browser, key)
    if kind == "edit":
        share.edit_code = code
    else:
        share.play_code = code
    db.session.commit()


def _shared(browser: str, key: str) -> Share:
    """Return a draft's share, and give it one if it has none. The caller commits."""
    if (share := share_of(browser, key)) is None:
        db.session.add(share := Share(id=secrets.token_hex(8), bases=""))
        row = db.session.get_one(OwnScenario, (browser, key))
        row.share, row.parted_at_edition = share.id, None
    return share


def _bases(share: Share) -> dict[str, ScenarioDraft]:
    """Return the bases that an editor of the share still edits. One who is shut out cannot pass it on."""
    browsers = {row.browser for row in rows_in(share.id)}
    rows = ((id, row) for id in share.bases.split() for row in rows_in(id))
    return {id: row.draft for id, row in rows if row.browser in browsers and not row.deleted_at}


def _kept_row(share: str) -> OwnScenario | None:
    return next((row for row in rows_in(share) if not row.deleted_at), None)

"""Lets a browser edit a shared draft, and parts it from the others again. Its editors are equals."""

import secrets

from sqlalchemy import select

from companion.editor import renaming, top_keys, undoing
from companion.editor.drafts import ScenarioDraft
from companion.engine.errors import require

from ..draft_folder import OwnScenario, drafts_of, rows_in
from ..games import utc_now
from ..models import db
from . import links
from .links import Link

MOST_EDITORS = 20


def key_in(browser: str, share: str) -> str | None:
    """Return the key under which a browser edits a shared draft, or None if it does not."""
    return next((row.key for row in rows_in(share) if row.browser == browser), None)


def others(browser: str, key: str) -> list[str]:
    """Return the other browsers that edit this draft."""
    share = links.share_of(browser, key)
    return [row.browser for row in rows_in(share.id) if row.browser != browser] if share else []


def lacking(browser: str, link: Link) -> dict[str, ScenarioDraft]:
    """Return those of a link's drafts that the browser does not edit yet, by share."""
    shared = {**link.bases, link.share: link.draft}
    return {share: draft for share, draft in shared.items() if not key_in(browser, share)}


def admit(browser: str, link: Link) -> None:
    """Let the browser edit a link's draft and its bases. Nothing of its own is lost. Raises Refused."""
    mine, coming = drafts_of(browser), lacking(browser, link)
    require(
        all(len(rows_in(share)) < MOST_EDITORS for share in coming),
        f"{MOST_EDITORS} devices edit this already, which is the limit. Ask for the link to copy it.",
    )
    earlier = {share: row for share in coming if (row := _parted_row(browser, share))}
    returning = {row.key for row in earlier.values()}
    mine.require_room(len(coming) - sum(not row.deleted_at for row in earlier.values()))
    ids = {each.id for each in coming.values()}
    spared = {each.text for each in link.drafts} | {row.text for row in earlier.values()}
    for own in mine.kept():
        if own.id and own.id in ids and own.key not in returning:
            _give_another_id(browser, own, ids, spared)
    for share, draft in coming.items():
        row = earlier.get(share) or OwnScenario(browser=browser, key=secrets.token_hex(6), made_at=utc_now())
        if share in earlier and row.draft.edition != row.parted_at_edition:
            mine.set_aside(row.draft)
        row.text, row.undo, row.deleted_at = draft.text, draft.undo, None
        row.share, row.parted_at_edition = share, None
        db.session.add(row)
        db.session.commit()


def shut_others_out(browser: str, key: str) -> None:
    """Withdraw the edit link of a draft and of its bases, and leave each other editor with a copy."""
    bases = (key_in(browser, share) for share in links.included(browser, key))
    for each in (key, *filter(None, bases)):
        share = links.share_of(browser, each)
        for row in rows_in(share.id) if share else ():
            if row.browser != browser:
                _part(row)
        links.withdraw(browser, each, "edit")


def leave(browser: str, key: str) -> None:
    """Delete a shared draft for this browser alone."""
    row = db.session.get_one(OwnScenario, (browser, key))
    _part(row)
    row.deleted_at = utc_now()
    db.session.commit()


def _parted_row(browser: str, share: str) -> OwnScenario | None:
    return db.session.scalar(select(OwnScenario).filter_by(browser=browser, share=share))


def _part(row: OwnScenario) -> None:
    """Take a row out of its share. A new title tells its browser that it no longer edits the original."""
    text = top_keys.with_top_key(row.text, "title", f"{row.draft.title[:49]} (own copy)")
    row.text, row.undo = text, undoing.after_change(row.undo, row.text, text, "the title")
    row.parted_at_edition = row.draft.edition


def _give_another_id(browser: str, own: ScenarioDraft, reserved: set[str], spared: set[str]) -> None:
    """Change a draft's id, and follow the change in the drafts of every browser that edits it.

    The `spared` texts stay as they are, since by that id they mean the draft that is about to take it.
    """
    folders = [drafts_of(each) for each in (browser, *others(browser, own.key))]
    taken = reserved.union(*(folder.taken_ids() for folder in folders))
    change = {own.id: top_keys.new_id(own.id, taken, "scenario")}
    for folder in folders:
        for draft in folder.kept():
            text = renaming.with_ids(draft.text, change)
            if text != draft.text and (draft.text not in spared or draft.id == own.id):
                folder.save(draft.key, text, draft.edition, label="the new id")

"""A draft's first page: whether it can be played, its parts, and what can be done with it."""

from typing import Any

from companion.editor.builder import addresses, cautions, layout, overview
from companion.engine.errors import Refused, require
from companion.engine.game_summary import KEPT_AFTER_DELETING

from .. import editor, editor_text
from ..messages import PageRequest, Reply, redirect
from .opened import OpenDraft

_ON_ARRIVING = {
    "uploaded": "Uploaded.",
    "replaced": "Uploaded, in the place of yours of this name. Undo brings the earlier one back.",
    "renamed": "Uploaded. Another of yours had its id, so it has a new one.",
    "checked": "Checked, and played at random.",
    "unplayable": "No game was started. It can be played once its problems are mended.",
}


def show(request: PageRequest, key: str) -> Reply:
    return _page(OpenDraft(request, key))


def answer(request: PageRequest, key: str) -> Reply:
    # Release 0.1.0 had the text at this address, and a page that is still open posts it here.
    if "text" in request.fields:
        return editor_text.answer(request, key)
    opened, do = OpenDraft(request, key), request.fields.get("do")
    try:
        if do in ("undo", "redo"):
            opened.undo_or_redo("undo" if do == "undo" else "redo")
        elif do in ("try", "delete"):
            require(request.context.may_create, editor.LOCKED)
            if do == "delete":
                return editor.delete(request.game_list, opened.draft)
            return editor.try_out(request.game_list, opened.draft) or redirect(f"{opened.address}?unplayable")
    except Refused as refusal:
        return _page(opened, refusal)
    return redirect(opened.address)


def _page(opened: OpenDraft, refusal: Refused | None = None) -> Reply:
    said = _ON_ARRIVING.get(next(iter(opened.request.parameters), ""), "")
    opened.checked = opened.checker.check(opened.draft, play=bool(said))
    try:
        parts = _parts(opened)
    except Refused as unreadable:
        parts = {"unreadable": unreadable.message}
    days_kept = KEPT_AFTER_DELETING.days
    return opened.page("overview", refusal, said=said, checked=opened.checked, days_kept=days_kept, **parts)


def _parts(opened: OpenDraft) -> dict[str, Any]:
    document, names = opened.document, opened.names
    return {
        "unreadable": "",
        "base": (document.base or {}).get("title"),
        "problems": [
            ("", message, "/text")
            if needs_the_text
            else (
                overview.where(path, document, names),
                message,
                addresses.of_problem(path, document) or "/text",
            )
            for path, message, needs_the_text in opened.problems
        ],
        "cautions": cautions.cautions(document, names),
        "sections": [
            (section.title, overview.contents(section, first, document, names), address)
            for section, first, _ in layout.sections_of(document.schema)
            if (address := addresses.of_section(section, document))
        ],
    }

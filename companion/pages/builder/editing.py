"""The builder's pages with a form: a section, a record or the forces. Every tap on one first saves it."""

from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import urlencode

from companion.editor import undoing
from companion.editor.builder import addresses, cautions, forms
from companion.editor.builder.form import Change, Form
from companion.editor.builder.inputs import Posted
from companion.editor.builder.places import path_of, value_at
from companion.engine.errors import Refused, require
from companion.engine.fields import Option
from companion.scenario_files.problems import KeyPath

from .. import editor
from ..messages import PageRequest, Reply, redirect
from . import previewing
from .opened import OpenDraft

# For the items of these lists: the label of the button that pastes over a table, and the key that names it.
_PASTED_TABLES: dict[KeyPath, tuple[str, str]] = {
    ("tables",): ("Paste over this table", "id"),
    ("drops",): ("Paste its landing table", "table"),
}
_MOVED = "That part of the scenario was removed or moved, in another tab or on another device."


class _Page(NamedTuple):
    """A page of the builder. Its addresses follow the draft's own."""

    template: str
    form: Form
    address: str
    back: str
    subject: KeyPath  # The preview shows this record, or the section with this id.
    pasting: Mapping[str, str] = {}  # These are the addresses of its paste buttons, by label.


def record(request: PageRequest, key: str) -> Reply:
    return _respond(OpenDraft(request, key), is_forces=False)


def forces(request: PageRequest, key: str) -> Reply:
    return _respond(OpenDraft(request, key), is_forces=True)


def _respond(opened: OpenDraft, *, is_forces: bool) -> Reply:
    try:
        page = _forces_page(opened) if is_forces else _record_page(opened)
    except Refused:
        page = None  # The overview says why the text cannot be read.
    if page is None and opened.request.form is not None:
        raise Refused(_MOVED)
    if page is None:
        at = path_of(opened.request.parameters.get("at", ""))
        return redirect(opened.address + _nearest(at, opened))
    if opened.request.form is None:
        return _shown(opened, page)
    posted = Posted(opened.request.form)
    try:
        return _answer(opened, page, posted)
    except Refused as refusal:
        marks = page.form.marks()
        page.form.show_typed(posted)
        return _shown(opened, page, refusal, marks)


def _nearest(path: KeyPath, opened: OpenDraft) -> str:
    """Return the page to show for a record that is not there, as after Undo has taken it away."""
    try:
        return addresses.of_parent(path, opened.document)
    except Refused:
        return ""


def _record_page(opened: OpenDraft) -> _Page | None:
    document, names, asked = opened.document, opened.names, opened.request.parameters
    if part := asked.get("part"):
        books = [Option(each.id, each.title) for each in opened.checker.rulebooks().values()]
        form = forms.section_form(part, document, names, books)
        pasting = {"Paste a table": "/paste?kind=table"} if part == "tables" else {}
        return _Page("record", form, f"/edit?part={part}", "", (part,), pasting) if form else None
    path = path_of(asked.get("at", ""))
    if not (form := forms.record_form(path, document, names)):
        return None
    label, key = _PASTED_TABLES.get(path[:-1], ("", ""))
    table = value_at(form.data, (*path, key))
    pasting = {label: f"/paste?{urlencode({'kind': 'table', 'table': table})}"} if table else {}
    address, back = addresses.of_place(path, document), addresses.of_parent(path, document)
    return _Page("record", form, address, back, path, pasting)


def _forces_page(opened: OpenDraft) -> _Page | None:
    document, names, asked = opened.document, opened.names, opened.request.parameters
    if document.is_rulebook:
        return None
    pasted = {name: asked[name] for name in ("new", "updated") if asked.get(name)}
    if pasted:
        added, updated = (pasted.get(name, "").split(",") for name in ("new", "updated"))
        form = forms.replacing_form(document, names, added, updated)
        return _Page(
            "replacing", form, f"{addresses.FORCES}?{urlencode(pasted)}", addresses.FORCES, ("forces",)
        )
    pasting = {"Paste a roster": "/paste?kind=roster"}
    return _Page("forces", forms.ForcesForm(document, names), addresses.FORCES, "", ("forces",), pasting)


def _answer(opened: OpenDraft, page: _Page, posted: Posted) -> Reply:
    """Save what was changed, do what was tapped, and redirect to the next page. Raises Refused."""
    do, _, argument = posted.one("do").partition(":")
    change = page.form.change(posted, is_outdated=opened.is_outdated)
    is_saved = bool(change.label) and _save(opened, change, continues=bool(posted.one("continues")))
    if do in ("undo", "redo") and not is_saved:
        opened.undo_or_redo("undo" if do == "undo" else "redo")
    elif do == "undo":
        opened.request.game_list.scenarios.step(
            editor.find(opened.request.game_list, opened.draft.key), "undo"
        )
    after = OpenDraft(opened.request, opened.draft.key)
    if do == "remove" or (do == "act" and page.template == "replacing"):
        return redirect(f"{after.address}{page.back}{'&' if '?' in page.back else '?'}done")
    if do == "open" or change.opens:
        return redirect(after.address + addresses.of_place(change.opens or path_of(argument), after.document))
    destinations = {"back": page.back, "text": "/text", **{f"to:{e}": e for e in page.pasting.values()}}
    return redirect(after.address + destinations.get(posted.one("do"), page.address))


def _save(opened: OpenDraft, change: Change, *, continues: bool) -> bool:
    """Save a change, and return whether it altered the text. Typing that `continues` is undone as one."""
    game_list, draft = opened.request.game_list, opened.draft
    document = opened.document
    text: str = game_list.run(lambda: document.with_data(change.data))
    if text == draft.text:
        return False
    require(opened.request.context.may_create, editor.LOCKED)
    is_one = continues and not opened.is_outdated
    undo = undoing.after_more_of_the_last(draft.undo, draft.text, text) if is_one else ""
    game_list.scenarios.save(draft.key, text, draft.edition, label=change.label, undo=undo)
    return True


def _shown(opened: OpenDraft, page: _Page, refusal: Refused | None = None, marks: str = "") -> Reply:
    marks = marks or page.form.marks()
    page.form.show_problems(opened.problems)
    last = opened.draft.label_of("undo")
    return opened.page(
        page.template,
        refusal,
        form=page.form,
        address=page.address,
        marks=marks,
        pasting=page.pasting,
        said=f"Done: {last}." if "done" in opened.request.parameters and last else "",
        problem_count=len(opened.problems),
        cautions=cautions.cautions(opened.document, opened.names) if page.template == "forces" else [],
        preview=previewing.html(opened, page.subject),
    )

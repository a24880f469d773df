"""Writing scenarios: the list of a referee's own, and the page on which one is edited.

Every `go_to` here is relative to the home page.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from companion import scenario_files
from companion.editor import drafts as owning
from companion.editor import rewriting, starting
from companion.editor.drafts import ScenarioDraft
from companion.editor.outline import Outline
from companion.editor.pasting import inserting
from companion.editor.starting import starting_text
from companion.engine.errors import Refused, require
from companion.engine.game_summary import KEPT_AFTER_DELETING
from companion.engine.history.saved import FORMAT
from companion.engine.scenario import REFEREE

from . import home, key_list
from .game import NoSuchPage, Reply
from .rendering import RequestContext, render

LOCKED = "Saving a scenario on this server takes its host key. Enter it on the home page."
MOST_NUMBERED_LINES = 5000

_NOT_HERE = "That scenario is not one of this browser’s. If you deleted it, Your scenarios can bring it back."
_ON_ARRIVING = {
    "uploaded": "Uploaded.",
    "replaced": "Uploaded, in the place of yours of this name. The earlier text is among the deleted.",
    "renamed": "Uploaded. Another of yours had its id, so it has a new one.",
    "unplayable": "No game was started. It can be played once its problems are mended.",
}

Form = Mapping[str, str]


@dataclass
class _Outcome:
    """What the last tap came to."""

    said: str = ""
    error: str = ""
    bad_field: str | None = None
    tab: str = "text"
    line: int | None = None  # to go to
    played: bool = False
    set_aside: ScenarioDraft | None = None
    before_paste: str | None = None
    edition: str | None = None  # with a text that was not saved: the one that it was made from
    typed: Form = field(default_factory=dict)  # the paste that is not done with


def index(
    shelf: home.GameList, visit: RequestContext, *, just_deleted: str | None = None, error: str = ""
) -> Reply:
    html = render(
        "editor/index.html",
        visit=visit,
        mine=home.checker(shelf).every(),
        deleted=shelf.scenarios.deleted(),
        installed=scenario_files.installed().values(),
        just_deleted=just_deleted,
        error=error,
        days_kept=KEPT_AFTER_DELETING.days,
        most=owning.MOST,
        largest=scenario_files.LARGEST_SCENARIO,
    )
    return Reply(422 if error else 200, html)


def begin(shelf: home.GameList, visit: RequestContext, form: Form) -> Reply:
    try:
        require(visit.may_create, LOCKED)
        own = shelf.scenarios.add_as_new(_starting_text(shelf, form.get("from"), whole="whole" in form))
    except Refused as refusal:
        return _not_done(shelf, visit, refusal)
    return Reply(303, go_to=f"editor/{own.key}")


def upload(shelf: home.GameList, visit: RequestContext, content: bytes | None) -> Reply:
    try:
        require(visit.may_create, LOCKED)
        require(content is not None, "Choose a scenario’s file first.")
        text = scenario_files.decode(content or b"")
        require(text.strip(), "That file is empty.")
        require(
            f'"{FORMAT}"' not in text[:100],
            "That is a saved game, not a scenario. Import it on the home page.",
        )
        require(
            "=" in text,
            'That is not a scenario, whose lines look like title = "The ford". To bring in a spreadsheet’s '
            "table or roster, open a scenario and tap Paste.",
        )
        own, how = shelf.scenarios.upload(text)
    except scenario_files.BadScenario as unreadable:
        return index(shelf, visit, error=unreadable.problems[0].message)
    except Refused as refusal:
        return _not_done(shelf, visit, refusal)
    return Reply(303, go_to=f"editor/{own.key}?{how}")


def restore(shelf: home.GameList, visit: RequestContext, key: str) -> Reply:
    try:
        require(visit.may_create, LOCKED)
        shelf.scenarios.set_deleted(_find(shelf, key, even_deleted=True), False)
    except Refused as refusal:
        return _not_done(shelf, visit, refusal)
    return Reply(303, go_to="editor/")


def file(shelf: home.GameList, key: str) -> tuple[str, str]:
    """Its name and its text."""
    own = _find(shelf, key, even_deleted=True)
    return _file_name(own), own.text


def show(shelf: home.GameList, visit: RequestContext, key: str, query: str = "") -> Reply:
    said = _ON_ARRIVING.get(query, "")
    return _page(shelf, visit, _find(shelf, key), _Outcome(said, played=bool(said)))


def answer(shelf: home.GameList, visit: RequestContext, key: str, form: Form) -> Reply:
    """Whichever button was tapped, the text is saved first."""
    if not owning.KEY.fullmatch(key) or "text" not in form:
        raise NoSuchPage
    do, edition = form.get("do", "check"), form.get("edition", "")
    text = form.get("before_paste", form["text"]) if do == "unpaste" else form["text"]
    outcome = _Outcome(typed=form)
    try:
        require(visit.may_create, LOCKED)
        own, outcome.set_aside = shelf.scenarios.save(key, text, edition)
    except Refused as refusal:
        outcome.error, outcome.edition = f"Not saved. {refusal.message}", edition
        return _page(shelf, visit, ScenarioDraft(key, owning.as_typed(text), shelf.scenarios.now()), outcome)

    if do == "delete":
        shelf.scenarios.set_deleted(own, True)
        return Reply(303, go_to=f"editor/?deleted={key}")
    if do == "download":
        return Reply(303, go_to=f"editor/{key}/file")
    if do == "paste":
        own = _paste(shelf, own, form, outcome)
    elif do == "unpaste":
        outcome.said = "Took the paste back."
    elif do == "try" and not outcome.set_aside:
        if scenario := home.checker(shelf).check(own, play=True).scenario:
            return home.to_game(shelf.create(scenario, None, REFEREE))
        outcome.said = "Saved as a draft. It can be tried once its problems are mended."
    else:
        outcome.played = True
    return _page(shelf, visit, own, outcome)


def _paste(shelf: home.GameList, own: ScenarioDraft, form: Form, outcome: _Outcome) -> ScenarioDraft:
    outline, cells = home.checker(shelf).outline(own), form.get("cells", "")

    def put() -> inserting.Pasted:
        if form.get("kind") == "roster":
            return inserting.roster(own.text, outline, cells, side=form.get("side", ""))
        title, dice, id = (form.get(name, "") for name in ("title", "dice", "table"))
        steps = [each for each in outline.phases if form.get("phase", "*") in (each, "*")]
        return inserting.table(own.text, outline, cells, title=title, dice=dice, id=id, steps=steps)

    try:
        pasted: inserting.Pasted = shelf.run(put)
        # The text may have been saved from elsewhere while that ran.
        changed, set_aside = shelf.scenarios.save(own.key, pasted.text, own.edition)
    except Refused as refusal:
        outcome.error, outcome.bad_field, outcome.tab = refusal.message, refusal.field or "cells", "paste"
        return own
    outcome.said, outcome.line, outcome.before_paste = pasted.said, pasted.line, own.text
    outcome.played = True  # a variant's Python rules may rely on what was replaced
    outcome.typed, outcome.set_aside = {"kind": form.get("kind", "")}, set_aside or outcome.set_aside
    return changed


def _page(shelf: home.GameList, visit: RequestContext, own: ScenarioDraft, outcome: _Outcome) -> Reply:
    saved = outcome.edition is None
    checker = home.checker(shelf)
    checked = checker.check(own, play=outcome.played) if saved else None
    problems: Sequence[scenario_files.Problem] = checked.problems if checked else ()
    lines = own.text.split("\n")
    html = render(
        "editor/edit.html",
        visit=visit,
        own=own,
        outcome=replace(outcome, edition=own.edition) if saved else outcome,
        saved=saved,
        played=bool(checked and checked.played),
        summary=scenario_files.summary(checked.scenario) if checked and checked.scenario else "",
        problems=sorted(problems, key=lambda each: each.line or 0),
        lines=lines if len(lines) <= MOST_NUMBERED_LINES else [],
        outline=checker.outline(own) if saved else Outline.of(),
        key_list=key_list.html(),
        file_name=_file_name(own),
        days_kept=KEPT_AFTER_DELETING.days,
    )
    return Reply(200 if not outcome.error else 422 if visit.may_create else 403, html)


def _not_done(shelf: home.GameList, visit: RequestContext, refusal: Refused) -> Reply:
    reply = index(shelf, visit, error=refusal.message)
    return reply if visit.may_create else replace(reply, status=403)


def _starting_text(shelf: home.GameList, id: str | None, *, whole: bool) -> str:
    if not id or id in scenario_files.installed():
        return starting_text(id or None, whole=whole)
    for own, scenario, *_ in home.checker(shelf).every():
        if scenario and scenario.id == id:
            return own.text if whole else starting.house_rules(scenario, own.text)
    raise Refused("There is no such scenario.")


def _find(shelf: home.GameList, key: str, *, even_deleted: bool = False) -> ScenarioDraft:
    own = shelf.scenarios.find(key)
    if own is None or (own.deleted_at and not even_deleted):
        raise NoSuchPage(_NOT_HERE)
    return own


def _file_name(own: ScenarioDraft) -> str:
    return f"{rewriting.new_id(own.id, (), 'scenario')}.toml"

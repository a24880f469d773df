"""The scenario editor's pages: the list of a referee's own scenarios, and the page that edits one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from companion import scenario_files
from companion.editor import drafts, starting, top_keys
from companion.editor.drafts import ScenarioDraft
from companion.editor.outline import Outline
from companion.editor.pasting import inserting
from companion.engine.errors import Refused, require
from companion.engine.game_summary import KEPT_AFTER_DELETING
from companion.engine.history.saved import FORMAT
from companion.engine.scenario import REFEREE

from . import home, key_list
from .messages import Download, NoSuchPage, PageRequest, Reply, redirect
from .protocols import GameList
from .rendering import render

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
    """The result of the last tap, for the page to show."""

    said: str = ""
    error: str = ""
    bad_field: str | None = None
    tab: str = "text"
    line: int | None = None  # the line to scroll to
    played: bool = False  # the check includes playing the scenario at random
    set_aside: ScenarioDraft | None = None  # a copy, made because the text was also changed elsewhere
    before_paste: str | None = None  # the text that undoing the paste brings back
    edition: str | None = None  # if the text was not saved, the edition that it was made from
    typed: Form = field(default_factory=dict)  # what to fill the paste form with


def index(request: PageRequest, *, error: str = "") -> Reply:
    html = render(
        "editor/index.html",
        context=request.context,
        mine=home.checker(request.game_list).check_all(),
        deleted=request.game_list.scenarios.deleted(),
        installed=scenario_files.installed().values(),
        rulebooks=scenario_files.installed_rulebooks().values(),
        just_deleted=request.parameters.get("deleted"),
        error=error,
        days_kept=KEPT_AFTER_DELETING.days,
        most=drafts.MOST_DRAFTS,
        largest=scenario_files.LARGEST_SCENARIO,
    )
    return Reply(422, html, shown_at="/editor/") if error else Reply(200, html)


def begin(request: PageRequest) -> Reply:
    """Start a new scenario, from the template or from another scenario."""
    try:
        require(request.context.may_create, LOCKED)
        text = _starting_text(request.game_list, request.fields.get("from"), whole="whole" in request.fields)
        own = request.game_list.scenarios.add_as_new(text)
    except Refused as refusal:
        return _refused(request, refusal)
    return redirect(f"/editor/{own.key}")


def upload(request: PageRequest) -> Reply:
    try:
        require(request.context.may_create, LOCKED)
        require(request.file is not None, "Choose a scenario’s file first.")
        text = scenario_files.decode(request.file or b"")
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
        own, how = request.game_list.scenarios.upload(text)
    except scenario_files.BadScenario as unreadable:
        return index(request, error=unreadable.problems[0].message)
    except Refused as refusal:
        return _refused(request, refusal)
    return redirect(f"/editor/{own.key}?{how}")


def restore(request: PageRequest, key: str) -> Reply:
    try:
        require(request.context.may_create, LOCKED)
        request.game_list.scenarios.set_deleted(_find(request.game_list, key, even_deleted=True), False)
    except Refused as refusal:
        return _refused(request, refusal)
    return redirect("/editor/")


def download(request: PageRequest, key: str) -> Reply:
    own = _find(request.game_list, key, even_deleted=True)
    file = Download(_file_name(own), "application/toml; charset=utf-8", own.text.encode())
    return Reply(200, download=file)


def show(request: PageRequest, key: str) -> Reply:
    said = _ON_ARRIVING.get(next(iter(request.parameters), ""), "")
    return _page(request, _find(request.game_list, key), _Outcome(said, played=bool(said)))


def answer(request: PageRequest, key: str) -> Reply:
    """Save the posted text, and then do what the tapped button asks for."""
    game_list, form = request.game_list, request.fields
    if not drafts.KEY.fullmatch(key) or "text" not in form:
        raise NoSuchPage
    do, edition = form.get("do", "check"), form.get("edition", "")
    text = form.get("before_paste", form["text"]) if do == "unpaste" else form["text"]
    outcome = _Outcome(typed=form)
    try:
        require(request.context.may_create, LOCKED)
        own, outcome.set_aside = game_list.scenarios.save(key, text, edition)
    except Refused as refusal:
        outcome.error, outcome.edition = f"Not saved. {refusal.message}", edition
        return _page(request, ScenarioDraft(key, drafts.as_typed(text), game_list.scenarios.now()), outcome)

    if do == "delete":
        game_list.scenarios.set_deleted(own, True)
        return redirect(f"/editor/?deleted={key}")
    if do == "download":
        return redirect(f"/editor/{key}/file")
    if do == "paste":
        own = _paste(game_list, own, form, outcome)
    elif do == "unpaste":
        outcome.said = "Took the paste back."
    elif do == "try" and not outcome.set_aside:
        if scenario := home.checker(game_list).check(own, play=True).to_try():
            return home.redirect_to_new(game_list.create(scenario, None, REFEREE))
        outcome.said = "Saved as a draft. It can be tried once its problems are mended."
    else:
        outcome.played = True
    return _page(request, own, outcome)


def _paste(game_list: GameList, own: ScenarioDraft, form: Form, outcome: _Outcome) -> ScenarioDraft:
    """Put a spreadsheet's cells into the text, note the result in `outcome`, and return the scenario."""
    outline, cells = home.checker(game_list).outline(own), form.get("cells", "")

    def insert() -> inserting.Pasted:
        if form.get("kind") == "roster":
            return inserting.roster(own.text, outline, cells, side=form.get("side", ""))
        title, dice, id = (form.get(name, "") for name in ("title", "dice", "table"))
        steps = [each for each in outline.phases if form.get("phase", "*") in (each, "*")]
        return inserting.table(own.text, outline, cells, title=title, dice=dice, id=id, steps=steps)

    try:
        pasted: inserting.Pasted = game_list.run(insert)
        # The text may have been saved from elsewhere while the paste was read.
        changed, set_aside = game_list.scenarios.save(own.key, pasted.text, own.edition)
    except Refused as refusal:
        outcome.error, outcome.bad_field, outcome.tab = refusal.message, refusal.field or "cells", "paste"
        return own
    outcome.said, outcome.line, outcome.before_paste = pasted.said, pasted.line, own.text
    outcome.played = True  # A variant's Python rules may rely on what was replaced.
    outcome.typed, outcome.set_aside = {"kind": form.get("kind", "")}, set_aside or outcome.set_aside
    return changed


def _page(request: PageRequest, own: ScenarioDraft, outcome: _Outcome) -> Reply:
    saved = outcome.edition is None
    checker = home.checker(request.game_list)
    checked = checker.check(own, play=outcome.played) if saved else None
    problems: Sequence[scenario_files.Problem] = checked.problems if checked else ()
    lines = own.text.split("\n")
    html = render(
        "editor/edit.html",
        context=request.context,
        own=own,
        outcome=replace(outcome, edition=own.edition) if saved else outcome,
        saved=saved,
        played=bool(checked and checked.played),
        summary=checked.summary if checked else "",
        problems=sorted(problems, key=lambda each: each.line or 0),
        lines=lines if len(lines) <= MOST_NUMBERED_LINES else [],
        outline=checker.outline(own) if saved else Outline.of(),
        key_list=key_list.html(),
        file_name=_file_name(own),
        days_kept=KEPT_AFTER_DELETING.days,
    )
    return Reply(_refusal_status(request) if outcome.error else 200, html)


def _refused(request: PageRequest, refusal: Refused) -> Reply:
    return replace(index(request, error=refusal.message), status=_refusal_status(request))


def _refusal_status(request: PageRequest) -> int:
    return 422 if request.context.may_create else 403


def _starting_text(game_list: GameList, id: str | None, *, whole: bool) -> str:
    if not id or id in scenario_files.installed():
        return starting.starting_text(id or None, whole=whole)
    if id in scenario_files.installed_rulebooks():
        return starting.copy_of_rulebook(id)
    for own, scenario, *_ in home.checker(game_list).check_all():
        if scenario and scenario.id == id:
            return own.text if whole else starting.house_rules(scenario, own.text)
    raise Refused("There is no such scenario.")


def _find(game_list: GameList, key: str, *, even_deleted: bool = False) -> ScenarioDraft:
    own = game_list.scenarios.find(key)
    if own is None or (own.deleted_at and not even_deleted):
        raise NoSuchPage(_NOT_HERE)
    return own


def _file_name(own: ScenarioDraft) -> str:
    return f"{top_keys.new_id(own.id, (), 'scenario')}.toml"

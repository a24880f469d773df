"""The list of a referee's own scenarios, and the ways to start, upload, download and restore one."""

from dataclasses import replace

from companion import scenario_files
from companion.editor import drafts, starting, top_keys
from companion.editor.draft_checks import Checker
from companion.editor.drafts import ScenarioDraft
from companion.engine.errors import Refused, require
from companion.engine.game_summary import KEPT_AFTER_DELETING
from companion.engine.history.saved import FORMAT
from companion.engine.scenario import REFEREE

from . import home
from .messages import Download, NoSuchPage, PageRequest, Reply, redirect
from .protocols import GameList
from .rendering import render

LOCKED = "Saving a scenario on this server takes its host key. Enter it on the home page."

_NOT_HERE = "That scenario is not one of this browser’s. If you deleted it, Your scenarios can bring it back."


def index(request: PageRequest, *, error: str = "") -> Reply:
    checker = home.checker(request.game_list)
    html = render(
        "editor/index.html",
        context=request.context,
        mine=checker.check_all(),
        deleted=request.game_list.scenarios.deleted(),
        starters=starting.STARTERS,
        # The installed ones come first, so that house rules are not stacked on the last ones by oversight.
        scenarios=(scenario_files.installed() | checker.offered()).values(),
        rulebooks=checker.rulebooks().values(),
        just_deleted=request.parameters.get("deleted"),
        error=error,
        typed_title=request.fields.get("title", ""),
        days_kept=KEPT_AFTER_DELETING.days,
        most=drafts.MOST_DRAFTS,
        largest=scenario_files.LARGEST_SCENARIO,
    )
    return Reply(422, html, shown_at="/editor/") if error else Reply(200, html)


def begin(request: PageRequest) -> Reply:
    """Start a new scenario: from a kind of game, from another scenario, or from a rulebook."""
    try:
        require(request.context.may_create, LOCKED)
        text = _starting_text(home.checker(request.game_list), request.fields)
        own = request.game_list.scenarios.add_as_new(starting.titled(text, request.fields.get("title", "")))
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
        request.game_list.scenarios.set_deleted(find(request.game_list, key, even_deleted=True), False)
    except Refused as refusal:
        return _refused(request, refusal)
    return redirect("/editor/")


def download(request: PageRequest, key: str) -> Reply:
    own = find(request.game_list, key, even_deleted=True)
    file = Download(file_name(own), "application/toml; charset=utf-8", own.text.encode())
    return Reply(200, download=file)


def delete(game_list: GameList, own: ScenarioDraft) -> Reply:
    game_list.scenarios.set_deleted(own, True)
    return redirect(f"/editor/?deleted={own.key}")


def try_out(game_list: GameList, own: ScenarioDraft) -> Reply | None:
    """Start a game of a draft and redirect to it. Return None if the draft fails the checks."""
    scenario = home.checker(game_list).check(own, play=True).to_try()
    return home.redirect_to_new(game_list.create(scenario, None, REFEREE)) if scenario else None


def find(game_list: GameList, key: str, *, even_deleted: bool = False) -> ScenarioDraft:
    """Return this browser's draft with this key. Raises NoSuchPage."""
    own = game_list.scenarios.find(key)
    if own is None or (own.deleted_at and not even_deleted):
        raise NoSuchPage(_NOT_HERE)
    return own


def file_name(own: ScenarioDraft) -> str:
    return f"{top_keys.new_id(own.id, (), 'scenario')}.toml"


def refusal_status(request: PageRequest) -> int:
    return 422 if request.context.may_create else 403


def _refused(request: PageRequest, refusal: Refused) -> Reply:
    return replace(index(request, error=refusal.message), status=refusal_status(request))


def _starting_text(checker: Checker, fields: dict[str, str]) -> str:
    id, whole = fields.get("from", ""), "whole" in fields
    if not id:
        return starting.starter(fields.get("kind", starting.USUAL_KIND))
    if id in checker.rulebooks() and "played_with" in fields:
        return starting.played_with(checker.rulebooks()[id])
    if id in scenario_files.installed():
        return starting.starting_text(id, whole=whole)
    if id in scenario_files.installed_rulebooks():
        return starting.copy_of_rulebook(id)
    for own, scenario, *_ in checker.check_all():
        if own.id == id and (scenario or id in checker.rulebooks()):
            return starting.house_rules(scenario) if scenario and not whole else own.text
    raise Refused("There is no such scenario.")

"""The home page: a browser's games, and ways to start one."""

from collections.abc import Mapping
from itertools import count
from random import SystemRandom
from typing import Protocol

from companion.editor.draft_checks import Checker, Runner
from companion.editor.drafts import Drafts
from companion.engine.errors import NotYourSeat, Refused
from companion.engine.game_summary import KEPT_AFTER_DELETING, GameSummary
from companion.engine.history import recording
from companion.engine.history.rows import Request
from companion.engine.history.saved import GAME_NAME, LARGEST_FILE
from companion.engine.permissions import ONE_PHONE
from companion.engine.scenario import REFEREE, TABLE, Scenario
from companion.engine.state import State
from companion.engine.view import View

from .game import NoSuchPage, Reply, Table
from .rendering import RequestContext, render

_NOT_YOURS = "Only the game's referee can do that, or with none whoever started it."


class GameList(Protocol):
    """One browser's games and scenarios. A game that it makes, it opens in the first seat that it takes."""

    scenarios: Drafts
    run: Runner

    def held(self) -> list[GameSummary]: ...
    def create(self, scenario: Scenario, earlier: State | None, starter: str) -> Table: ...
    def import_file(self, content: bytes) -> Table: ...
    def owned(self, id: str) -> tuple[Scenario, State, str] | None: ...
    def rename(self, id: str, name: str) -> bool: ...
    def set_deleted(self, id: str, deleted: bool) -> bool: ...


def checker(shelf: GameList) -> Checker:
    return Checker(shelf.scenarios.kept(), shelf.run)


def show(
    shelf: GameList,
    visit: RequestContext,
    *,
    just_deleted: str | None = None,
    error: str = "",
    renaming: tuple[str, str] = ("", ""),
) -> Reply:
    mine = checker(shelf)
    html = render(
        "home.html",
        visit=visit,
        shelf=_once_each(shelf.held()),
        one_phone=ONE_PHONE,
        scenarios=mine.offered().values(),
        own_keys={each.scenario.id: each.own.key for each in mine.every() if each.scenario},
        drafts=[each.own for each in mine.every() if not each.scenario],
        days_kept=KEPT_AFTER_DELETING.days,
        largest_file=LARGEST_FILE,
        just_deleted=just_deleted,
        error=error,
        renaming=renaming,
    )
    return Reply(422 if error else 200, html)


def _once_each(held: list[GameSummary]) -> list[GameSummary]:
    """A game in which this browser has several seats is listed under the one that counts most."""
    best: dict[str, GameSummary] = {}
    for game in held:
        best[game.id] = max(best.get(game.id, game), game, key=lambda each: (each.owned, each.seat != TABLE))
    return list(best.values())


def start(shelf: GameList, form: Mapping[str, str]) -> Reply:
    """Here and below, `go_to` is relative to the home page."""
    id = form.get("scenario", "")
    if draft := checker(shelf).unplayable(id):
        return Reply(303, go_to=f"editor/{draft.key}?unplayable")
    table = shelf.create(_scenario(shelf, id), None, form.get("starter", REFEREE))
    if "quick" in form and table.view().offer("quick_start"):
        table.play(Request(REFEREE, "quick_start", table.view().rev))
    return to_game(table)


def import_game(shelf: GameList, visit: RequestContext, content: bytes | None) -> Reply:
    if content is None:
        return show(shelf, visit, error="Choose a saved game's file first.")
    taken = {game.name for game in shelf.held() if not game.deleted}
    try:
        table = shelf.import_file(content)
    except Refused as refusal:
        return show(shelf, visit, error=refusal.message)
    view = table.view()
    if view.name in taken:
        names = (f"{view.name[:45]} (imported{f' {number}' if number > 1 else ''})" for number in count(1))
        shelf.rename(view.id, next(name for name in names if name not in taken))
    return to_game(table)


def change(shelf: GameList, visit: RequestContext, id: str, what: str, form: Mapping[str, str]) -> Reply:
    if what == "again":
        if earlier := shelf.owned(id):
            return to_game(shelf.create(*earlier))
    elif what == "rename":
        typed = form.get("name", "")
        try:
            name = GAME_NAME.read(typed)
        except Refused as refusal:
            return show(shelf, visit, error=refusal.message, renaming=(id, typed))
        if shelf.rename(id, name):
            return Reply(303, go_to="./")
    elif what not in ("delete", "restore"):
        raise NoSuchPage
    elif shelf.set_deleted(id, what == "delete"):
        return Reply(303, go_to=f"?deleted={id}" if what == "delete" else "./")
    raise NotYourSeat(_NOT_YOURS)


def unplayed(shelf: GameList, id: str) -> View:
    """A game that is kept nowhere, for the sheets that need none."""
    scenario = _scenario(shelf, id)
    head, _ = recording.start(scenario, options={}, seed=None, chance=SystemRandom(), now="")
    return View(scenario, head, REFEREE, id="", name=scenario.title)


def _scenario(shelf: GameList, id: str) -> Scenario:
    scenario = checker(shelf).find(id)
    if scenario is None:
        raise NoSuchPage("There is no such scenario.")
    return scenario


def to_game(table: Table) -> Reply:
    view = table.view()
    # With no referee, the first thing to do is to bring the opponent in.
    return Reply(
        303,
        go_to=f"games/{view.id}/{view.seat}/{'' if len(table.seats()) > 1 or view.has_referee else 'seats'}",
    )


def starter_of(view: View) -> str:
    """To play the same way again."""
    return ONE_PHONE if view.one_phone else view.seat

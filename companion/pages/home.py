"""The home page: a browser's games, and the ways to start one."""

from itertools import count
from random import SystemRandom

from companion import scenario_files
from companion.editor.draft_checks import Checker
from companion.engine.errors import NotYourSeat, Refused
from companion.engine.game_summary import KEPT_AFTER_DELETING, GameSummary
from companion.engine.history import recording
from companion.engine.history.rows import Request
from companion.engine.history.saved import GAME_NAME
from companion.engine.history.sizes import LARGEST_FILE
from companion.engine.permissions import ONE_PHONE
from companion.engine.scenario import REFEREE, TABLE, Scenario
from companion.engine.view import View

from .game import redirect_within
from .messages import NoSuchPage, PageRequest, Reply, redirect
from .overview import overview_of
from .page import PLAY
from .protocols import GameList, OpenGame
from .rendering import render

_NOT_YOURS = "Only the game's referee can do that, or with none whoever started it."


def show(request: PageRequest, *, error: str = "", renaming: tuple[str, str] = ("", "")) -> Reply:
    """Show the home page. After a refused name, `renaming` is the game's id and what was typed."""
    scenarios = checker(request.game_list)
    offered, books = scenarios.offered().values(), scenarios.rulebooks()
    left = request.parameters.get("left", "")
    html = render(
        "home.html",
        context=request.context,
        game_list=_once_each(request.game_list.held()),
        events=request.game_list.events(),
        one_phone=ONE_PHONE,
        scenarios=[(each, overview_of(each)) for each in offered],
        rulebooks={each.id: scenario_files.offered_for(each, books) for each in offered},
        own_keys={each.scenario.id: each.draft.key for each in scenarios.check_all() if each.scenario},
        drafts=[each.draft for each in scenarios.check_all() if each.problems],
        days_kept=KEPT_AFTER_DELETING.days,
        largest_file=LARGEST_FILE,
        just_deleted=request.parameters.get("deleted"),
        just_left=(left, request.game_list.just_left(left)),
        error=error,
        renaming=renaming,
    )
    return Reply(422, html, shown_at="/") if error else Reply(200, html)


def _once_each(held: list[GameSummary]) -> list[GameSummary]:
    """List each game once. Of a browser's seats in it, the owner's is preferred and the table's is last."""
    best: dict[str, GameSummary] = {}
    for game in held:
        best[game.id] = max(best.get(game.id, game), game, key=lambda each: (each.owned, each.seat != TABLE))
    return list(best.values())


def connection_help(request: PageRequest) -> Reply:
    return Reply(200, render("help.html", context=request.context))


def licences(request: PageRequest) -> Reply:
    return Reply(200, render("licences.html", context=request.context))


def start(request: PageRequest) -> Reply:
    game_list, id = request.game_list, request.fields.get("scenario", "")
    if draft := checker(game_list).unplayable(id):
        return redirect(f"/editor/{draft.key}?unplayable")
    try:
        return start_game(request, _scenario(game_list, id))
    except Refused as refusal:
        return show(request, error=refusal.message)


def start_game(request: PageRequest, scenario: Scenario) -> Reply:
    """Start a game of a scenario in the way that the form of `home/start.html` asks for. Raises Refused."""
    game_list, fields = request.game_list, request.fields
    scenario = scenario_files.played_with(scenario, fields.get("rulebook"), checker(game_list).rulebooks())
    game = game_list.create(scenario, None, fields.get("starter", REFEREE))
    if "quick" in fields and game.view().offer("quick_start"):
        game.play(Request(REFEREE, "quick_start", game.view().rev))
    return redirect_to_new(game)


def import_game(request: PageRequest) -> Reply:
    if request.file is None:
        return show(request, error="Choose a saved game's file first.")
    taken = {game.name for game in request.game_list.held() if not game.deleted}
    try:
        game = request.game_list.import_file(request.file)
    except Refused as refusal:
        return show(request, error=refusal.message)
    view = game.view()
    if view.name in taken:
        names = (f"{view.name[:45]} (imported{f' {number}' if number > 1 else ''})" for number in count(1))
        request.game_list.rename(view.id, next(name for name in names if name not in taken))
    return redirect_to_new(game)


def play_again(request: PageRequest, id: str) -> Reply:
    earlier = request.game_list.owned(id)
    if earlier is None:
        raise NotYourSeat(_NOT_YOURS)
    return redirect_to_new(request.game_list.create(*earlier))


def rename(request: PageRequest, id: str) -> Reply:
    typed = request.fields.get("name", "")
    try:
        name = GAME_NAME.read(typed)
    except Refused as refusal:
        return show(request, error=refusal.message, renaming=(id, typed))
    if not request.game_list.rename(id, name):
        raise NotYourSeat(_NOT_YOURS)
    return redirect("/")


def delete(request: PageRequest, id: str) -> Reply:
    if not request.game_list.set_deleted(id, True):
        raise NotYourSeat(_NOT_YOURS)
    return redirect(f"/?deleted={id}")


def restore(request: PageRequest, id: str) -> Reply:
    if not request.game_list.set_deleted(id, False):
        raise NotYourSeat(_NOT_YOURS)
    return redirect("/")


def checker(game_list: GameList) -> Checker:
    return Checker(game_list.scenarios.kept(), game_list.run)


def unplayed(game_list: GameList, id: str) -> View:
    """Return the referee's view of a new game that is not stored, for printing a scenario's blank sheets."""
    scenario = _scenario(game_list, id)
    head, _ = recording.start(scenario, options={}, seed=None, chance=SystemRandom(), now="")
    return View(scenario, head, REFEREE, id="", name=scenario.title)


def _scenario(game_list: GameList, id: str) -> Scenario:
    scenario = checker(game_list).find(id)
    if scenario is None:
        raise NoSuchPage("There is no such scenario.")
    return scenario


def redirect_to_new(game: OpenGame) -> Reply:
    """Redirect to a new game. With no referee and two phones, the first job is to invite the opponent."""
    view = game.view()
    return redirect_within(view, PLAY if len(game.seats()) > 1 or view.has_referee else "seats")


def starter_of(view: View) -> str:
    """Return the `starter` that seats a new game in the same way as this one."""
    return ONE_PHONE if view.one_phone else view.seat

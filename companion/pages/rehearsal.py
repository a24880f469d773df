"""The page that rehearses a scenario, alone or beside another version.

Its address says all that is asked. Each request plays one more part, until the games are all played.
"""

from collections.abc import Mapping
from typing import Any
from urllib.parse import parse_qsl, quote, urlencode

from companion.engine.errors import Refused, require
from companion.engine.fields import Text, Whole, declared
from companion.engine.odds import percent
from companion.engine.scenario import Scenario
from companion.rehearsal import in_parts, results
from companion.rehearsal.runs import GAMES, SEED
from companion.rehearsal.versions import Version, levers

from . import forms
from .home import checker
from .messages import NoSuchPage, PageRequest, Reply, redirect
from .rehearsal_charts import bar_chart
from .rendering import render

MOST_GAMES = 10_000
OPTION = "option-"  # The query names an option by this and its id.
_GAMES, _SEED = Whole("games", "Games", GAMES, 1, MOST_GAMES), Text("seed", "Seed", SEED)


def show(request: PageRequest, id: str) -> Reply:
    if request.form is not None:
        # The phone is handed every form as a post, though this page's forms only choose an address.
        query = urlencode([(name, value) for name, value in request.form])
        return redirect(f"/rehearse/{quote(id)}?{query}")
    scenarios = checker(request.game_list)
    if draft := scenarios.unplayable(id):
        return redirect(f"/editor/{draft.key}?unplayable")
    if (scenario := scenarios.find(id)) is None:
        raise NoSuchPage("There is no such scenario.")
    offered, pairs = scenarios.offered(), parse_qsl(request.query, keep_blank_values=True)
    asked, error = forms.read(pairs).args, ""
    try:
        played = _play(request, _versions(scenario, offered, asked), asked)
    except Refused as refusal:
        played, error = None, refusal.message

    def address(**changes: object) -> str:
        query = urlencode([*(each for each in pairs if each[0] not in changes), *changes.items()])
        return f"{request.context.root}rehearse/{id}?{query}"

    html = render(
        "rehearsal/page.html",
        context=request.context,
        scenario=scenario,
        own_key=next((each.key for each in request.game_list.scenarios.kept() if each.id == id), None),
        played=played,
        error=error,
        asked=asked,
        address=address,
        others=[each for each in offered.values() if each is not scenario],
        relatives=_relatives(scenario, offered),
        levers=levers(scenario),
        options=[declared(each, each["default"]) for each in scenario.data["options"]],
        option_prefix=OPTION,
        usual_games=GAMES,
        most_games=MOST_GAMES,
        cannot_tell=results.CANNOT_TELL,
        bar_chart=bar_chart,
        percent=percent,
    )
    return Reply(422 if error else 200, html)


def _versions(scenario: Scenario, offered: Mapping[str, Scenario], asked: Mapping[str, Any]) -> list[Version]:
    """Return the scenario as it is, and then any other version that the query asks for."""
    other, lever = offered.get(str(asked.get("with") or scenario.id)), str(asked.get("lever", ""))
    if other is None:
        raise Refused("The scenario to compare it with is not on offer here.")
    require(not lever or lever in levers(other), f"{other.title} has no such balance lever.")
    options = {name.removeprefix(OPTION): value for name, value in asked.items() if name.startswith(OPTION)}
    is_alone = other is scenario and not (lever or options)
    return [Version(scenario)] if is_alone else [Version(scenario), Version(other, options, lever)]


def _play(request: PageRequest, versions: list[Version], asked: Mapping[str, Any]) -> dict[str, Any]:
    """Play the next part, and return what the page shows of the games so far."""
    wanted, seed = (each.read(asked.get(each.name, each.default)) for each in (_GAMES, _SEED))
    run = in_parts.run_of(versions, str(seed), request.game_list.run)
    tallies = run.play_towards(int(wanted), request.game_list.run)
    found = [results.results_of(*each) for each in zip(run.rehearsals, tallies, strict=True)]
    sections, assumed = results.by_section(found), [each.assumptions for each in run.rehearsals]
    return {
        "games": tallies[0].games,
        "wanted": wanted,
        "rehearsals": run.rehearsals,
        "sections": sections,
        "is_alike": results.DIFFERENCES not in sections,
        "no_chance": results.NO_CHANCE if results.has_no_chance(found) else "",
        "assumptions": {
            text: [text in each for each in assumed] for its_texts in assumed for text in its_texts
        },
    }


def _relatives(scenario: Scenario, offered: Mapping[str, Scenario]) -> list[Scenario]:
    """Return the scenario that this one was made from, and then those that were made from it."""
    made_from_it = [each for each in offered.values() if _original_id(each) == scenario.id]
    original = offered.get(_original_id(scenario) or "")
    return [original, *made_from_it] if original else made_from_it


def _original_id(scenario: Scenario) -> str | None:
    """Return what a variant extends. A whole copy is known by the Python rules that it borrows."""
    borrowed = (each for each in scenario.data["rules"] if each != scenario.id)
    return scenario.data["extends"] or next(borrowed, None)

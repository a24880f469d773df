"""Describes a scenario in a few words, from the parts that its file uses."""

from typing import NamedTuple

from companion.engine import words
from companion.engine.scenario import Scenario
from companion.engine.scenario_data import Drawing, ScenarioData

MOST_JOBS_NAMED = 4


class Overview(NamedTuple):
    drawing: Drawing  # drawn in `templates/home/drawings.html`
    players: str
    length: str
    app_does: str  # what follows "The app" in a sentence


def overview_of(scenario: Scenario) -> Overview:
    data = scenario.data
    return Overview(
        drawing=data["drawing"] or _fitting_drawing(data),
        players=_players(data),
        length="Open-ended" if scenario.open_ended else words.count(scenario.turns, "turn"),
        app_does=words.listed(_jobs(data)[:MOST_JOBS_NAMED]),
    )


def _fitting_drawing(data: ScenarioData) -> Drawing:
    """Return a drawing that suits the scenario's parts and says nothing of its period."""
    if data["drops"]:
        return "parachutes"
    if data["cups"]:
        return "cards"
    return "flags" if len(_sides_played(data)) > 1 else "dice"


def _sides_played(data: ScenarioData) -> set[str]:
    return {seat["side"] for seat in data["seats"]}


def _players(data: ScenarioData) -> str:
    """Return the number of players, from one for each side that has a seat to one for each seat."""
    fewest, most = len(_sides_played(data)), len(data["seats"])
    if most <= 1:
        return "Solo"
    return f"{words.span(fewest, most)} players"


def _jobs(data: ScenarioData) -> list[str]:
    """Return what the app does for a scenario, beginning with what is hardest to do by hand."""
    jobs = {
        "rolls the drop": data["drops"],
        "tracks the wind": data["wind"],
        "tracks the weather": data["weather"] and not data["wind"],
        "makes the blind draws": data["cups"],
        "regroups units": data["groups"],
        "brings on reinforcements": data["arrivals"] or data["reinforcements"],
        "keeps the score": data["score"] or data["ledger"],
        "runs events": data["events"],
        "keeps each side’s secrets": data["secrets"],
        "rolls on tables": any(table["dice"] for table in data["tables"]),
        "counts losses": data["roster"],
        "walks you through each turn": True,
    }
    return [job for job, is_done in jobs.items() if is_done]

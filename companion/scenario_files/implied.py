"""Puts what a file declares on screen: the seats, tasks, panels and pages that it need not spell out.

Doing it twice changes nothing, since a game's own copy of the data comes through here again.
"""

from collections.abc import Iterable
from typing import Any, cast

from companion.engine.scenario_data import ScenarioData
from companion.mechanics.cups.draws import is_drawn_by_the_file
from companion.mechanics.flags import asked_options
from companion.mechanics.scoring.endings import DECLARED_WINNER
from companion.mechanics.values import named_in

from .schema.sequence import Page, Step
from .schema.values import Flag
from .schema.victory import Ending, Score
from .validation import walk

Data = dict[str, Any]

_TRACKS = "tracks"
_LAST_TASKS = ("plot", "end_game")  # they leave the step


def _steps_of(data: Data) -> list[Data]:
    return [*data["setup"], *data["phases"], data["verdict"]]


def wire(data: Data) -> None:
    _seats(data)
    _a_way_to_win(data)
    listed = {panel for each in (*_steps_of(data), *data["pages"]) for panel in each["panels"]}
    listed |= {*data["top_panels"], *data["reference_panels"]}
    _chance(data)
    _forces(data)
    _tables(data)  # below the panels that explain the big button
    _values(data, listed)
    _victory(data, listed)
    for key, title, panels in (
        ("secrets", "Secrets", ["secrets"]),
        (
            "cups",
            "Cups",
            ["outcome", "draws:all", "cups"] if any(map(is_drawn_by_the_file, data["cups"])) else ["cups"],
        ),
        ("levers", "Balance levers", ["levers"]),
    ):
        if data[key] and key not in listed:
            _page(data, key, title, panels)
    for step in _steps_of(data):
        if step["checklist"]:
            _show(data, [step["id"]], "checklist")
    _ask(data, [data["verdict"]["id"]], "end_game")


def _named(data: Data, ids: Iterable[str | None]) -> list[Data]:
    wanted = set(ids)
    return [step for step in _steps_of(data) if step["id"] in wanted]


def _show(data: Data, steps: Iterable[str | None], *panels: str) -> None:
    for step in _named(data, steps):
        step["panels"] += [panel for panel in panels if panel not in step["panels"]]


def _ask(data: Data, steps: Iterable[str | None], task: str) -> None:
    for step in _named(data, steps):
        if task not in step["tasks"]:
            step["tasks"] = sorted([*step["tasks"], task], key=lambda each: each in _LAST_TASKS)


def _page(data: Data, id: str, title: str, panels: list[str]) -> None:
    if all(page["id"] != id for page in data["pages"]):
        data["pages"].append(Page().load({"id": id, "title": title, "panels": panels}))


def _seats(data: Data) -> None:
    if data["seats"] is None:
        data["seats"] = [side | {"side": side["id"]} for side in data["sides"]]
    seats = {
        side["id"]: [each["id"] for each in data["seats"] if each["side"] == side["id"]]
        for side in data["sides"]
    }
    seats |= {seat["id"]: [seat["id"]] for seat in data["seats"]}
    for _, _, record in walk(data):
        if record.get("audience"):
            named = (seat for each in record["audience"] for seat in seats.get(each, [each]))
            record["audience"] = list(dict.fromkeys(named))


def _a_way_to_win(data: Data) -> None:
    """Where the file does not say who wins, the referee does."""
    if data["score"] or data["ledger"] or data["endings"] or data["rules"]:
        return
    names = {side["id"]: f"{side['name'][:50]} wins" for side in data["sides"]}
    flag = {"id": DECLARED_WINNER, "label": "The result", "choices": ["No winner", *names.values()]}
    data["flags"].append(Flag().load(flag | {"steps": data["verdict"]["id"]}))
    data["endings"] = [
        Ending().load({"when": {"equals": {DECLARED_WINNER: text}}, "winner": id, "text": text})
        for id, text in names.items()
    ]


def _chance(data: Data) -> None:
    events = [each["step"] for each in data["events"]]
    tables = [step for each in data["tables"] if each["dice"] for step in each["steps"]]
    cups = [step for each in data["cups"] for step in each["steps"]]
    # What has just happened stands above the question that comes next.
    for step in _named(data, [*events, *tables, *cups]):
        if "outcome" not in step["panels"]:
            step["panels"] = ["outcome", *["task"] * ("task" not in step["panels"]), *step["panels"]]
    _ask(data, events, "resolve_event")
    _ask(data, (step for each in data["cups"] if each["draws"] for step in each["steps"]), "draw_next")
    _show(data, events, "events")
    _show(data, cups, "draws")


def _forces(data: Data) -> None:
    coming = {id for each in data["reinforcements"] for id in each["elements"]}
    for element in data["roster"]["elements"] if data["roster"] else ():
        element["reinforcement"] |= element["id"] in coming
    steps = [each["step"] for each in data["reinforcements"]]
    _ask(data, steps, "reinforce")
    _show(data, steps, "reinforcing")
    steps = [each["step"] for each in data["arrivals"]]
    _ask(data, (each["step"] for each in data["arrivals"] if each["roll"]), "roll_arrivals")
    _ask(data, steps, "bring_on")
    _show(data, steps, "arrivals")


def _tables(data: Data) -> None:
    for table in data["tables"]:
        _show(data, table["steps"], "rolls" if table["dice"] else "this_turn")


def _values(data: Data, listed: set[str]) -> None:
    _ask(data, (each["step"] for each in data["secrets"]), "plot")
    in_play = [step["id"] for step in (*data["phases"], data["verdict"])]
    for each in (*data["flags"], *data["counters"]):
        placed = f"flags:{each['group']}" in listed or ("flags" in listed and not each["steps"])
        if (each["asked"] or each["steps"]) and (each["group"] == _TRACKS or not placed):
            each["group"] = each["group"] or _TRACKS
            unlisted = (
                step["id"] for step in _named(data, each["steps"] or in_play) if "flags" not in step["panels"]
            )
            _show(data, unlisted, f"flags:{each['group']}")
    if "options" not in listed and asked_options(cast(ScenarioData, data)):
        data["setup"] = data["setup"] or [Step().load({"id": "choose_options", "title": "Options"})]
        _show(data, [data["setup"][0]["id"]], "options")
        _page(data, "options", "Options", ["options"])


def _hide_counters_of_hidden_points(data: Data) -> None:
    hidden = {
        each["id"]
        for kind in ("flags", "counters", "secrets")
        for each in data[kind]
        if each["audience"] is not None
    }
    for _, _, points in walk(data["score"], Score):
        if "points" in points and hidden.intersection(named_in(points.get("when"), points.get("per"))):
            for counter in data["counters"]:
                if (
                    counter["points_of"]
                    and counter["points_of"] == points.get("side")
                    and counter["audience"] is None
                ):
                    counter["audience"] = []


def _victory(data: Data, listed: set[str]) -> None:
    verdict = data["verdict"]["id"]
    if data["endings"] and not data["rules"] and "endings" not in listed:
        data["reference_panels"].append("endings")
    if score := data["score"]:
        _hide_counters_of_hidden_points(data)
        asked = ["questions"] * bool(score["questions"])
        _show(data, [verdict], *asked, "score")
        if "score" not in listed:
            _page(data, "score", "The score", ["score", *asked])
        if any(line["counted"] == "each turn" for line in score["lines"]):
            _show(data, [data["phases"][-1]["id"]], "score")
    if (ledger := data["ledger"]) and "ledger" not in listed:
        groups = [f"{kind}:{each['group']}" for kind in ("holdings", "tallies") for each in ledger[kind]]
        _show(data, [ledger["step"], verdict], *dict.fromkeys(groups), "ledger")
        _page(data, "ledger", "The ledger", [*dict.fromkeys(groups), "ledger"])
        data["reference_panels"].append("ledger_tables")

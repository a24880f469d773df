"""Adds the seats, tasks, panels and pages that a scenario file implies but need not spell out.

Running this twice must change nothing, because a game's stored copy of the data comes through here again.
"""

from collections.abc import Iterable

from companion.engine.scenario_data import CounterData, FlagData, ScenarioData, StepData
from companion.mechanics.cups.draws import is_drawn_by_the_file
from companion.mechanics.flags import asked_options
from companion.mechanics.forces.arrivals import tasks_of
from companion.mechanics.forces.drops.records import declared, is_in_setup, is_placed_singly
from companion.mechanics.forces.drops.sticks import drop_of
from companion.mechanics.formulas import names_in
from companion.mechanics.scoring.counting import formulas_of
from companion.mechanics.scoring.endings import DECLARED_WINNER
from companion.mechanics.weather.drifting import WIND, declarations, is_rolled_at_start
from companion.mechanics.weather.rolling import has_dice

from .schema.forces import Sign
from .schema.sequence import Page, Step
from .schema.values import Flag
from .schema.victory import Ending, Score, ScoreLine
from .validation import walk

_DEFAULT_GROUP = "tracks"
_LAST_TASKS = ("plot", "end_game")  # These leave the step, so every other task must come before them.


def add_implied(data: ScenarioData) -> None:
    _add_seats(data)
    _add_default_endings(data)
    # A panel that the file places itself is not added anywhere else.
    placed = {*data["top_panels"], *data["reference_panels"]}
    placed |= {panel for step in _all_steps(data) for panel in step["panels"]}
    placed |= {panel for page in data["pages"] for panel in page["panels"]}
    _add_weather(data, placed)
    _add_rolls_and_draws(data)
    _add_arrivals(data)
    _add_drops(data, placed)
    # Tables come after those, so that they stand below the panels that explain the big button.
    for table in data["tables"]:
        _add_panels(data, table["steps"], "rolls" if table["dice"] else "this_turn")
    _add_groups(data, placed)
    _add_assets(data, placed)
    _add_values(data, placed)
    _add_victory(data, placed)
    if data["secrets"] and "secrets" not in placed:
        _add_page(data, "secrets", "Secrets", ["secrets"])
    if data["cups"] and "cups" not in placed:
        draws = ["outcome", "draws:all"] if any(map(is_drawn_by_the_file, data["cups"])) else []
        _add_page(data, "cups", "Cups", [*draws, "cups"])
    if data["levers"] and "levers" not in placed:
        _add_page(data, "levers", "Balance levers", ["levers"])
    for step in _all_steps(data):
        if step["checklist"]:
            _add_panels(data, [step["id"]], "checklist")
    _add_task(data, [data["verdict"]["id"]], "end_game")


def _all_steps(data: ScenarioData) -> list[StepData]:
    return [*data["setup"], *data["phases"], data["verdict"]]


def _steps(data: ScenarioData, ids: Iterable[str | None]) -> list[StepData]:
    wanted = set(ids)
    return [step for step in _all_steps(data) if step["id"] in wanted]


def _add_panels(data: ScenarioData, steps: Iterable[str | None], *panels: str) -> None:
    for step in _steps(data, steps):
        step["panels"] += [panel for panel in panels if panel not in step["panels"]]


def _add_task(data: ScenarioData, steps: Iterable[str | None], task: str) -> None:
    for step in _steps(data, steps):
        if task not in step["tasks"]:
            step["tasks"] = sorted([*step["tasks"], task], key=lambda each: each in _LAST_TASKS)


def _add_page(data: ScenarioData, id: str, title: str, panels: list[str]) -> None:
    if all(page["id"] != id for page in data["pages"]):
        data["pages"].append(Page().load({"id": id, "title": title, "panels": panels}))


def _add_seats(data: ScenarioData) -> None:
    """Give each side a seat if the file lists none, and replace each side in an audience with its seats."""
    if data["seats"] is None:
        data["seats"] = [{**side, "side": side["id"]} for side in data["sides"]]
    seats = {
        side["id"]: [each["id"] for each in data["seats"] if each["side"] == side["id"]]
        for side in data["sides"]
    }
    seats |= {seat["id"]: [seat["id"]] for seat in data["seats"]}
    for _, _, record in walk(data):
        if record.get("audience"):
            named = (seat for each in record["audience"] for seat in seats.get(each, [each]))
            record["audience"] = list(dict.fromkeys(named))


def _add_default_endings(data: ScenarioData) -> None:
    """Let the referee declare the winner, if the file gives no way to decide one."""
    if data["score"] or data["ledger"] or data["endings"] or data["rules"]:
        return
    names = {side["id"]: f"{side['name'][:50]} wins" for side in data["sides"]}
    flag = {"id": DECLARED_WINNER, "label": "The result", "choices": ["No winner", *names.values()]}
    data["flags"].append(Flag().load(flag | {"steps": data["verdict"]["id"]}))
    data["endings"] = [
        Ending().load({"when": {"equals": {DECLARED_WINNER: text}}, "winner": id, "text": text})
        for id, text in names.items()
    ]


def _add_weather(data: ScenarioData, placed: set[str]) -> None:
    for id, each in declarations(data).items():
        kind, panels = (WIND, [WIND, "forecast"]) if id == WIND else ("weather", ["weather"])
        if is_rolled_at_start(each) and not each["start_step"]:
            each["start_step"] = f"first_{kind}"
            if not _steps(data, [each["start_step"]]):
                data["setup"].insert(0, Step().load({"id": each["start_step"], "title": f"The {kind}"}))
        if each["tables"]:
            each["step"] = each["step"] or data["phases"][0]["id"]
        if each["for_next_turn"] is None:
            each["for_next_turn"] = each["step"] == data["phases"][-1]["id"] != data["phases"][0]["id"]
        for table in data["tables"]:
            table["on_request"] &= table["id"] not in (each["start_table"], *each["tables"])
        _add_task(data, [each["start_step"]], f"roll_{kind}")
        _add_task(data, [each["step"]] if has_dice(data, id) else [], f"adjust_{kind}")
        if kind not in placed:
            _add_panels(data, [each["start_step"]], kind)
            _add_panels(data, [each["step"]], *panels)
            _add_page(data, kind, f"The {kind}", panels)
        if f"{kind}_now" not in (*placed, *data["top_panels"]) and kind not in placed:
            data["top_panels"].append(f"{kind}_now")


def _add_rolls_and_draws(data: ScenarioData) -> None:
    events = [each["step"] for each in data["events"] if not each["until"]]
    tables = [step for each in data["tables"] if each["dice"] for step in each["steps"]]
    cups = [step for each in data["cups"] for step in each["steps"]]
    # The last roll's outcome stands above the form for the next one.
    for step in _steps(data, [*events, *tables, *cups]):
        if "outcome" not in step["panels"]:
            task = [] if "task" in step["panels"] else ["task"]
            step["panels"] = ["outcome", *task, *step["panels"]]
    _add_task(data, events, "resolve_event")
    _add_task(data, (step for each in data["cups"] if each["draws"] for step in each["steps"]), "draw_next")
    _add_panels(data, events, "events")
    _add_panels(data, cups, "draws")
    owed = [each["step"] for each in data["events"] if each["until"]]
    _add_task(data, owed, "roll_owed")
    _add_panels(data, owed, "owed")


def _add_arrivals(data: ScenarioData) -> None:
    arrivals = [*data["reinforcements"], *data["arrivals"]]
    arriving = {id for each in arrivals for id in each["elements"]}
    for element in data["roster"]["elements"] if data["roster"] else ():
        element["reinforcement"] |= element["id"] in arriving
    placed = [each["panels"] for each in _all_steps(data)] + [each["panels"] for each in data["pages"]]
    for shown in (*placed, data["top_panels"], data["reference_panels"]):
        if "reinforcing" in shown:  # Release 0.1.0 had this second name for the panel.
            shown[:] = dict.fromkeys("arrivals" if each == "reinforcing" else each for each in shown)
    for arrival in arrivals:
        if arrival["call"] and not arrival["side"]:
            arrival["side"] = next((step["side"] for step in _steps(data, [arrival["step"]])), None)
    tasks = [task for each in arrivals for task in tasks_of(each)]
    for task in dict.fromkeys(["reinforce", "roll_arrivals", *tasks]):
        _add_task(data, (each["step"] for each in arrivals if task in tasks_of(each)), task)
    _add_panels(data, (each["step"] for each in arrivals), "arrivals")
    # Below the panel, the choice of a way in would be off a phone's screen.
    for panels in (step["panels"] for step in _steps(data, (e["step"] for e in arrivals if e["entries"]))):
        if "task" in panels[panels.index("arrivals") :]:
            panels.remove("task")
            panels.insert(panels.index("arrivals"), "task")
    for table in data["tables"]:
        table["on_request"] &= all(table["id"] != each["entry_table"] for each in arrivals)


def _add_drops(data: ScenarioData, placed: set[str]) -> None:
    drops = declared(data)
    for element in data["roster"]["elements"] if data["roster"] else ():
        if drop := drop_of(data, drops, element):
            element["reinforcement"] |= not is_in_setup(data, drop)
    for drop in drops:
        choices = ["companies"] if drop["intact"] or drop["attached"] else []
        # A file may spread a drop in set-up over several steps, by placing these panels itself.
        elsewhere = placed - {"drop"} if is_in_setup(data, drop) else set()
        placing = [] if is_placed_singly(drop) else ["placing"]
        placing += ["landings"] if drop["grounds"] or not placing else []
        panels = [each for each in ("drop", *choices, *placing) if each not in elsewhere]
        _add_panels(data, [drop["step"]], *panels)
        _add_task(data, [drop["step"]], "disperse")
        for table in data["tables"]:
            table["on_request"] &= table["id"] != drop["table"]
    if drops and "drop" not in placed:
        late = ["landings"] if any(each["grounds"] for each in drops) else []
        _add_page(data, "drop", "The drop", ["drop", *late])


def _add_groups(data: ScenarioData, placed: set[str]) -> None:
    unplaced = [each for each in data["groups"] if f"reorganize:{each['id']}" not in placed]
    for rule in unplaced:
        _add_panels(data, rule["steps"], f"reorganize:{rule['id']}")
    if at_any_time := [f"reorganize:{each['id']}" for each in unplaced if not each["steps"]]:
        _add_page(data, "reorganize", "Reorganize", at_any_time)
    if (data["groups"] or data["command"]) and "group_rules" not in placed:
        data["reference_panels"].append("group_rules")
    if casualties := data["casualties"]:
        _add_panels(data, casualties["steps"], "bands")
        if "band_table" not in placed:
            data["reference_panels"].insert(0, "band_table")
    if (command := data["command"]) and (roster := data["roster"]):
        for signs, id, label in (
            (roster["marks"], command["mark"], "Commander"),
            (roster["stand_actions"], "take_command", "In command"),
        ):
            if all(each["id"] != id for each in signs):
                signs.append(Sign().load({"id": id, "label": label, "sign": "★"}))


def _add_assets(data: ScenarioData, placed: set[str]) -> None:
    _add_panels(data, (step for each in data["assets"] for step in each["steps"]), "assets")
    if data["assets"] and "assets:all" not in placed:
        _add_page(data, "assets", "Assets", ["assets:all"])


def _add_values(data: ScenarioData, placed: set[str]) -> None:
    _add_task(data, (each["step"] for each in data["secrets"]), "plot")
    in_play = [step["id"] for step in (*data["phases"], data["verdict"])]
    tracked: list[FlagData | CounterData] = [*data["flags"], *data["counters"]]
    for each in tracked:
        is_placed = f"flags:{each['group']}" in placed or ("flags" in placed and not each["steps"])
        if (each["asked"] or each["steps"]) and (each["group"] == _DEFAULT_GROUP or not is_placed):
            each["group"] = each["group"] or _DEFAULT_GROUP
            unlisted = (
                step["id"] for step in _steps(data, each["steps"] or in_play) if "flags" not in step["panels"]
            )
            _add_panels(data, unlisted, f"flags:{each['group']}")
    if "options" not in placed and asked_options(data):
        data["setup"] = data["setup"] or [Step().load({"id": "choose_options", "title": "Options"})]
        _add_panels(data, [data["setup"][0]["id"]], "options")
        _add_page(data, "options", "Options", ["options"])


def _hide_counters_of_hidden_points(data: ScenarioData) -> None:
    """Hide a counter of a side's points if those depend on a hidden value, which it would give away."""
    hidden = {
        each["id"]
        for kind in ("flags", "counters", "secrets")
        for each in data[kind]
        if each["audience"] is not None
    }
    for _, schema, points in walk(data["score"], Score):
        named = names_in(*formulas_of(points)) if schema is ScoreLine else names_in(points.get("when"))
        if "points" in points and hidden.intersection(named):
            for counter in data["counters"]:
                if (
                    counter["points_of"]
                    and counter["points_of"] == points.get("side")
                    and counter["audience"] is None
                ):
                    counter["audience"] = []


def _add_victory(data: ScenarioData, placed: set[str]) -> None:
    verdict = data["verdict"]["id"]
    if data["endings"] and not data["rules"] and "endings" not in placed:
        data["reference_panels"].append("endings")
    if score := data["score"]:
        _hide_counters_of_hidden_points(data)
        asked = ["questions"] if score["questions"] else []
        shown = [] if data["ledger"] else ["score"]  # A ledger shows all of the points itself.
        _add_panels(data, [verdict], *asked, *shown)
        if "score" not in placed and (shown or asked):
            _add_page(data, "score", "The score", [*shown, *asked])
        if any(line["counted"] == "each turn" for line in score["lines"]):
            _add_panels(data, [data["phases"][-1]["id"]], *shown)
    if (ledger := data["ledger"]) and "ledger" not in placed:
        groups = [f"{kind}:{each['group']}" for kind in ("holdings", "tallies") for each in ledger[kind]]
        _add_panels(data, [ledger["step"], verdict], *dict.fromkeys(groups), "ledger")
        _add_page(data, "ledger", "The ledger", [*dict.fromkeys(groups), "ledger"])
        data["reference_panels"].append("ledger_tables")

"""The figures that a rehearsal counts, and how each is read from a game that has been played."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal

from companion.engine.game import Game
from companion.engine.scenario_data import EventData
from companion.engine.words import lowered
from companion.mechanics import triggers, weather
from companion.mechanics.forces import drops
from companion.mechanics.forces.drops import records as drop_records
from companion.mechanics.forces.roster import Roster, is_on_table
from companion.mechanics.tables import lookup

from .playing import PlayedGame, last_turn

DROP, ARRIVALS, EVENTS, WEATHER, END = (
    "The drop",
    "Reinforcements",
    "Events",
    "Wind and weather",
    "By the end",
)
SECTIONS = (DROP, ARRIVALS, EVENTS, WEATHER, END)
MOST_LEVELS_LISTED = 5

# A number, a turn with None for never, or the name of an outcome.
Value = int | str | None


@dataclass(frozen=True)
class Figure:
    name: str  # Programs know it by this, and so two versions' figures are paired.
    section: str
    title: str
    kind: Literal["number", "turn", "outcomes"]
    read: Callable[[PlayedGame], Iterable[Value]]
    among: str = "games"  # It has a value for each of these.
    outcomes: Sequence[str] = ()  # These are listed in this order, even if they never come.
    dull: Sequence[Value] = ()  # It is left out if it is never anything else.


def figures_of(start: Game) -> list[Figure]:
    """Return the figures that apply to a new game."""
    parts = (_drop, _arrivals, _pools, _events, _weather, _end)
    return [figure for part in parts for figure in part(start)]


def _drop(start: Game) -> Iterator[Figure]:
    if not start.data["drops"]:
        return
    stands = start.roster_data["plural"].capitalize()
    yield Figure("killed_in_drop", DROP, f"{stands} killed in the drop", "number", _killed)
    yield Figure("groups_landed", DROP, "Groups that land", "number", lambda e: [len(_group_sizes(e))])
    yield Figure("group_size", DROP, f"{stands} in a group", "number", _group_sizes, "groups")
    for status in start.roster_data["statuses"][1:]:
        title, read = f"{stands} that land {status['label'].lower()}", partial(_landed_as, status["id"])
        yield Figure(f"landed:{status['id']}", DROP, title, "number", read, dull=[0])
    for unit in dict.fromkeys(each["scatter"]["unit"] for each in start.data["drops"] if each["scatter"]):
        title = f"How far a stick drifts, in {unit}"
        yield Figure(f"drift:{unit}", DROP, title, "number", partial(_drifts, unit), "sticks")


def _killed(played: PlayedGame) -> list[int]:
    return [sum(drops.killed(played.game, each) for each in drop_records.made(played.game))]


def _group_sizes(played: PlayedGame) -> list[int]:
    return [size for each in drop_records.made(played.game) for size in drops.group_sizes(played.game, each)]


def _landed_as(status: str, played: PlayedGame) -> list[int]:
    sticks = [stick for record in played.game.state["drops"].values() for stick in record["sticks"]]
    return [sum(each["status"] == status for stick in sticks for each in stick["stands"])]


def _drifts(unit: str, played: PlayedGame) -> Iterator[int | None]:
    for drop in drop_records.made(played.game):
        if drop["scatter"] and drop["scatter"]["unit"] == unit:
            yield from (each["distance"] for each in drop_records.record_of(played.game, drop)["sticks"])


def _arrivals(start: Game) -> Iterator[Figure]:
    for element in Roster(start).elements if start.data["roster"] else ():
        if not element.on_table:
            title = f"Arrival of {lowered(element.name)} ({start.scenario.sides[element.side]})"
            yield Figure(f"arrival:{element.id}", ARRIVALS, title, "turn", partial(_arrival, element.id))


def _arrival(id: str, played: PlayedGame) -> list[int | None]:
    turn = next((each["arrived"] for each in played.game.state["elements"] if each["id"] == id), None)
    return [turn if turn and turn <= played.turns else None]


def _pools(start: Game) -> Iterator[Figure]:
    for pool in start.roster_data["pools"] if start.data["roster"] else ():
        for which, read in (("first", _first_out), ("last", _last_out)):
            title = f"{pool['label']}: the {which} {start.roster_data['stand']} comes on"
            yield Figure(f"{which}_from:{pool['id']}", ARRIVALS, title, "turn", partial(read, pool["id"]))


def _first_out(pool: str, played: PlayedGame) -> list[int | None]:
    """Return the first turn in which the pool shrank. What set-up took from it does not count."""
    before = played.pools[0][pool]
    return [next((turn for turn, left in played.pools.items() if left[pool] < before), None)]


def _last_out(pool: str, played: PlayedGame) -> list[int | None]:
    emptied = (turn for turn, left in played.pools.items() if not left[pool])
    return [next(emptied, None) if played.pools[0][pool] else None]


def _events(start: Game) -> Iterator[Figure]:
    for event in start.data["events"]:
        id, name, first = event["id"], f"“{event['label']}”", partial(_first_time, event)
        yield Figure(
            f"event:{id}", EVENTS, f"{name} {'' if event['once'] else 'first '}happens", "turn", first
        )
        if not event["once"]:
            title, times = f"{name}: times in a game", partial(_times, event)
            yield Figure(f"event_times:{id}", EVENTS, title, "number", times, dull=[0])
        if event["table"] and not event["until"]:
            results = _results(start, event)
            title, read = f"{name}: results that come at least once", partial(_results_seen, event, results)
            outcomes = list(dict.fromkeys(results.values()))
            yield Figure(f"event_result:{id}", EVENTS, title, "outcomes", read, outcomes=outcomes)
    if start.scenario.rules.secrets:
        yield Figure("secret", EVENTS, "What is rolled in secret", "outcomes", _secrets)


def _happenings(event: EventData, played: PlayedGame) -> list[triggers.Happened]:
    return [each for each in triggers.happened(played.game, event["id"]) if each["turn"] <= played.turns]


def _turns_of(event: EventData, played: PlayedGame) -> list[int]:
    if event["until"]:
        return list(played.rolled_for[event["id"]])
    return [each["turn"] for each in _happenings(event, played)]


def _times(event: EventData, played: PlayedGame) -> list[int]:
    return [len(_turns_of(event, played))]


def _first_time(event: EventData, played: PlayedGame) -> list[int | None]:
    return [min(_turns_of(event, played), default=None)]


def _results(start: Game, event: EventData) -> dict[int, str]:
    """Return the words for each row of an event's table, by the row's lowest roll.

    Where the column depends on the game, a row is known by its rolls.
    """
    table = lookup.table(start, event["table"] or "")
    column = 1 + table["columns"].index(event["column"]) if event["column"] else 1
    is_fixed = event["column"] or len(table["columns"]) < 2
    return {
        row["range"][0]: (cells[column] or "Nothing") if is_fixed else f"A roll of {cells[0]}"
        for row, cells in zip(table["rows"], lookup.printed(start, table["id"]), strict=False)
    }


def _results_seen(event: EventData, results: dict[int, str], played: PlayedGame) -> set[str]:
    rolls = {each["roll"] for each in _happenings(event, played)}
    rows = (lookup.look_up(played.game, event["table"] or "", each) for each in rolls if each is not None)
    return {results[row["range"][0]] for row in rows}


def _secrets(played: PlayedGame) -> set[str]:
    game = played.game
    return {f"{name} ({value.lower()})" for hook in game.scenario.rules.secrets for name, value in hook(game)}


def _weather(start: Game) -> Iterator[Figure]:
    for state in weather.every_state(start):
        name, title = f"weather:{state.id}", f"{state.label}, as a turn ends"
        levels, read = range(state.declared["least"], state.declared["most"] + 1), partial(_levels, state.id)
        if state.declared["levels"] or len(levels) <= MOST_LEVELS_LISTED:
            names = {each: state.level_name(each) for each in levels}
            read_names = partial(_level_names, state.id, names)
            yield Figure(name, WEATHER, title, "outcomes", read_names, "turns", list(names.values()))
        else:
            yield Figure(name, WEATHER, title, "number", read, "turns")


def _levels(id: str, played: PlayedGame) -> Iterable[int]:
    return played.weather[id].values()


def _level_names(id: str, names: dict[int, str], played: PlayedGame) -> list[str]:
    return [names[each] for each in _levels(id, played)]


def _end(start: Game) -> Iterator[Figure]:
    if last_turn(start.scenario) == start.scenario.turns:
        yield Figure("turns", END, "Turns played", "number", lambda played: [played.turns])
    else:
        title = f"Chance alone ends the game by turn {last_turn(start.scenario)}"
        yield Figure("ending", END, title, "turn", lambda played: [played.turns if played.is_over else None])
    for counter in start.data["counters"]:
        read = partial(_counter, counter["id"])
        yield Figure(
            f"counter:{counter['id']}", END, counter["label"], "number", read, dull=[counter["default"]]
        )
    for side, name in start.scenario.sides.items() if start.data["roster"] else ():
        title = f"{name}: {start.roster_data['plural']} in play, with no fighting"
        yield Figure(f"strength:{side}", END, title, "number", partial(_strength, side), dull=[0])


def _counter(id: str, played: PlayedGame) -> list[int]:
    return [played.game.value(id)]


def _strength(side: str, played: PlayedGame) -> list[int]:
    state = played.game.state
    here = {each["id"] for each in state["elements"] if each["side"] == side and is_on_table(each)}
    return [sum(each["element"] in here and not (each["lost"] or each["pool"]) for each in state["stands"])]

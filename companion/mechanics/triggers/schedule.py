"""Lists a scenario's events, and says when each falls due."""

from companion.engine.game import Game
from companion.engine.scenario import Position
from companion.engine.scenario_data import EventData, RecurringRollData, ScenarioData, UntilData

from .. import formulas


def for_the_game(data: ScenarioData) -> list[EventData]:
    """Return the events that happen to the game as a whole."""
    return [each for each in data["events"] if not each["until"]]


def for_units(data: ScenarioData) -> list[EventData]:
    """Return the events that units roll for, with those under the older heading `recurring`."""
    return [*map(_as_event, data["recurring"]), *(each for each in data["events"] if each["until"])]


def _as_event(roll: RecurringRollData) -> EventData:
    until = UntilData(
        each_unit=None,
        each_stand=None,
        sides=roll["sides"],
        succeeds=roll["succeeds"],
        success=roll["success"],
        failure=roll["failure"],
        only_if=roll["only_if"],
    )
    return EventData(
        id=roll["id"],
        label="",
        text="",
        step=roll["step"],
        when=None,
        every=1,
        once=False,
        table=None,
        column=None,
        until=until,
        then=[],
        automatic=False,
        audience=None,
    )


def falls_at(game: Game, event: EventData, position: Position) -> bool:
    """Return whether an event's step, condition and rhythm let it happen at a position."""
    if event["step"] != position.step.id or not game.holds(event["when"], position):
        return False
    return not position.turn or is_its_turn(event, position.turn)


def is_its_turn(event: EventData, turn: int) -> bool:
    """Return whether a turn fits the rhythm of an event that happens every so many turns."""
    return (turn - max(formulas.first_turn(event["when"]), 1)) % event["every"] == 0

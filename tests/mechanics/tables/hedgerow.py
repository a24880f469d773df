"""Hedgerow Lane with three commanders, for the tests of units' rolls."""

from pathlib import Path

from companion import scenario_files
from tests.support.playing import jump
from tests.support.table import Table

FILE = Path(__file__).parents[3] / "examples" / "hedgerow_lane.toml"
SCENARIO = scenario_files.read(FILE)
ANN, BOB, DEE = "side1-1", "side1-2", "side2-3"


def lane(step, turn=1):
    """Return a game in which Ann has Able and Charlie, Bob has Baker, and Dee has the north post."""
    table = Table(SCENARIO)
    for side, name in (("red", "Ann"), ("red", "Bob"), ("blue", "Dee")):
        table.do("add_commander", side=side, name=name)
    for seat, elements in ((ANN, ["able", "charlie"]), (BOB, ["baker"]), (DEE, ["north"])):
        table.do("assign", seat=seat, elements=elements)
    return jump(table, turn, step)


def roll(table, id, *elements, **details):
    """Roll on a table for some units, and return the texts that it logs."""
    row = table.do("roll_table", table=id, elements=list(elements), **details)
    return [each["text"] for each in row["entries"]]


def hurt(table):
    """Return "lost" or the status of each stand that is not in good order, by its name."""
    states = {each["name"]: "lost" if each["lost"] else each["status"] for each in table.state["stands"]}
    return {name: state for name, state in states.items() if state != "good"}

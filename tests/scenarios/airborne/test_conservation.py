"""No LGOP is made or mislaid, however the missions go."""

from collections import Counter
from contextlib import suppress
from random import Random

from companion.engine.errors import Refused
from tests.scenarios.airborne.positions import dropped, put_aboard
from tests.support.playing import jump
from tests.support.random_player import take_a_turn

MIX = {"rifle": 24, "at4": 12, "javelin": 6, "stinger": 6}


def census(table):
    """Count the LGOPs that are in the cup, chosen for an airlift, or on the roster, lost or not."""
    (cup,) = table.view().panel("cups")
    found = Counter({kind["id"]: kind["left"] for kind in cup["kinds"]})
    for flight in table.state["flights"]:
        found.update({id[5:]: number for id, number in flight["load"].items() if id.startswith("lgop:")})
    ids = {kind["name"]: kind["id"] for kind in cup["kinds"]}
    found.update(ids[each["name"].split()[0]] for each in table.state["stands"] if each["home"] == "lgop")
    return found


def send_a_mission(table, chance):
    """Load and launch a mission, which the random player hardly ever manages by itself."""
    kind = chance.choice(["drop", "airlift"])
    lgop = "lgop" if kind == "drop" else f"lgop:{chance.choice(list(MIX))}"
    with suppress(Refused):
        table.do("plan_mission", kind=kind, planes=1)
        table.do("ready_load", load="empty")
        put_aboard(table, {lgop: 3}).do("launch")
        if chance.random() < 0.3:
            table.do("attack", column=">5", dice=[6])


def test_the_48_lgops_are_conserved_under_the_random_player():
    flown, wanted = Counter(), {"launch", "drop", "land", "unload", "bail_out"}
    for seed in range(20):
        if seed >= 3 and wanted <= flown.keys():
            break
        chance, table = Random(seed), dropped({"lgop": 6}, seed=seed)
        table.do("capture_airstrip", airstrip="north")
        opening = len(table.rows)
        for turn in (8, 9, 10, 11, 16, 17, 18, 19):
            send_a_mission(jump(table, turn, "us_air"), chance)
            for _ in range(7):
                row = take_a_turn(table, chance)
                # These change the box of counters, or end the game.
                if row and row["action"] in ("edit_cup", "correct", "end_game", "set_options"):
                    table.do("undo")
                    table.do("note", text="So that it is not redone.")
                assert census(table) == MIX
        flown.update(row["action"] for row in table.rows[opening:])
    assert wanted <= flown.keys(), flown

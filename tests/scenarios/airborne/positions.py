"""Builds small Airborne! positions, using only the actions that a referee has."""

from html import unescape

from tests.support.playing import html, jump
from tests.support.table import Table

STRENGTH_DIE = {0: 1, 1: 2, 2: 5}


def loading(hawk=6, table=None, **start):
    """Return a game at the loading step, with both C-17s empty."""
    table = table or Table("airborne", **start)
    table.go_to(0, "hawks")
    table.do("roll_hawks", dice=[hawk])
    table.do("next")
    for plane in (1, 2):
        table.do("ready_load", plane=plane, load="empty")
    return table


def put_aboard(table, *loads):
    for plane, load in enumerate(loads, 1):
        for unit, number in load.items():
            table.do("load", plane=plane, unit=unit, number=number)
    return table


def flying_in(*loads, wind=(1, 1), table=None, **start):
    """Return a game in turn 1, just before the drop."""
    table = put_aboard(table or loading(**start), *loads)
    table.do("plot")
    table.do("roll_wind", dice=[wind[0], STRENGTH_DIE[wind[1]]])
    table.do("next")
    return table


def dropped(*loads, draws=None, dice=None, **start):
    """Return a game just after the first drop. LGOPs are riflemen unless `draws` says otherwise."""
    table = flying_in(*loads, **start)
    riflemen = ["rifle"] * sum(load.get("lgop", 0) for load in loads)
    table.do("drop", dice=dice, draws=riflemen if draws is None else draws)
    return table


def playing(turn, step, load=None, **start):
    table = dropped(load or {"lgop": 2}, **start)
    table.go_to(1, "us_movement")
    return table if (turn, step) == (1, "us_movement") else jump(table, turn, step)


def launch(table, kind, *loads):
    table.do("plan_mission", kind=kind, planes=len(loads))
    put_aboard(table, *loads).do("launch")
    return table


def on_the_way(*loads, turn=9, **start):
    """Return a game in which the planes of a later drop entered the map in the turn before."""
    return jump(launch(playing(turn - 1, "us_air", **start), "drop", *loads), turn, "us_air")


def airlift(*loads, turn=9, **start):
    """Return a game with an airlift on its way in to the north airstrip."""
    table = playing(turn, "us_air", **start)
    table.do("capture_airstrip", airstrip="north")
    return launch(table, "airlift", *loads)


def landed(*loads, **start):
    table = airlift(*loads, **start)
    table.do("land")
    return table


def overrule(table, flag):
    table.do("correct", what=f"value:{flag}", **{flag: True})


def units(table, type):
    """Return the ids of the units of a type that have come into the game, lost or not."""
    return [each["id"] for each in table.state["stands"] if each["home"] == type]


def unit(table, type):
    return units(table, type)[0]


def lost(table):
    return [each["id"] for each in table.state["stands"] if each["lost"]]


def last_said(table):
    return table.lines(table.head.rev)[-1]["text"]


def screen(table, page="", seat="referee"):
    table.seat = seat
    try:
        return unescape(" ".join(html(table, page).split()))
    finally:
        table.seat = "referee"

"""Marked turns on the track, and a verdict by conditions."""

from tests.mechanics.tiny import tiny
from tests.support.table import Table

MUD = tiny(
    """
    marked_turns = [{ id = "mud", label = "Mud", otherwise = "Dry", option = "mud_turns" }]
    options = [{ id = "mud_turns", label = "Mud turns", kind = "turns", default = "1-2, 3, 6" }]
    reminders = [{ title = "Mud", text = "Half speed.", steps = ["move"], when = { marked = "mud" } }]
    endings = [{ when = { marked = "mud" }, winner = "blue", text = "Bogged down" }]
    """
)


def track(table):
    return table.view().panel("track")


def test_the_track_shows_the_marked_turns_and_joins_them_into_runs():
    shown = track(Table(MUD))
    assert [turn for turn, _, marked in shown["turns"] if marked] == [1, 2, 3, 6]
    assert (shown["now"], shown["key"]) == ("", ["Mud: turns 1–3 and 6."])


def test_conditions_follow_the_marks_and_the_marks_their_option():
    table = Table(MUD)
    table.go_to(3, "move")
    assert (track(table)["now"], table.reminders()) == ("Mud", "Mud: Half speed.")
    table.do("set_options", mud_turns="")
    assert (track(table)["now"], track(table)["key"], table.reminders()) == ("Dry", [], "")
    assert "turns and ranges" in table.refusal("set_options", mud_turns="5-2")


def test_an_ending_decides_only_while_its_condition_holds():
    table = Table(MUD)
    for turn, winner in ((3, "blue"), (4, None)):
        table.go_to(turn, "move")
        table.do("end_game")
        assert table.view().result["winner"] == winner
        table.do("undo")

"""An action's fields: what they accept, and how they refuse."""

import pytest

from companion.engine.errors import Refused
from companion.engine.fields import Choice, Option, Several, Text, Toggle, Whole, changes, read_all

ROADS = [Option("north", "North"), Option("south", "South"), Option("east", "East", "The bridge is down.")]
RANGE = Whole("range", "Range", 0, -2, 9)
DUG_IN = Toggle("dug_in", "Dug in?")
NAME = Text("name", "Name", longest=8)
NOTE = Text("note", "Note", longest=500, may_be_empty=True)
ROAD = Choice("road", "Road", "north", ROADS, then=lambda road: [RANGE] if road == "south" else [])
PAIR = Several("roads", "Roads", None, [*ROADS, Option("west", "West")], least=1, most=2)


def refusal(fields, args):
    with pytest.raises(Refused) as refused:
        read_all(fields, args)
    return refused.value.field, refused.value.message


@pytest.mark.parametrize(
    ("field", "given", "read"),
    [
        (RANGE, -2, -2),
        (RANGE, 9, 9),
        (RANGE, " 7 ", 7),
        (DUG_IN, True, True),
        (DUG_IN, "false", False),
        (NAME, "  Åsa \n Ek ", "Åsa Ek"),
        (NAME, "<b>&</b>", "<b>&</b>"),
        (NOTE, " one\r\ntwo\n", "one\ntwo"),
        (NOTE, "", ""),
        (ROAD, "north", "north"),
        (PAIR, ["west", "north"], ["west", "north"]),
    ],
)
def test_a_good_value_is_read(field, given, read):
    assert read_all([field], {field.name: given}) == {field.name: read}


@pytest.mark.parametrize(
    "given", [-3, 10, 1.5, True, "", "1.5", "two", [1], {}, float("nan"), "9" * 5000], ids=type
)
def test_a_bad_number_is_told_its_range(given):
    assert refusal([RANGE], {"range": given}) == ("range", "Range: give a whole number from −2 to 9.")


@pytest.mark.parametrize(
    ("field", "given", "reason"),
    [
        (DUG_IN, "perhaps", "Dug in: answer yes or no."),
        (DUG_IN, [], "Dug in: answer yes or no."),
        (NAME, None, "Name: this is needed."),
        (NAME, 5, "Name: give some text."),
        (NAME, " \t", "Name: this cannot be empty."),
        (NAME, "x" * 9, "Name: that is 9 characters; the limit is 8."),
        (NAME, "a\x00", "Name: that holds a character which cannot be shown."),
        (NOTE, "a\ud800", "Note: that holds a character which cannot be shown."),
        (ROAD, "up", "Road: that is not one of the choices now."),
        (ROAD, ["north"], "Road: pick one of the choices."),
        (ROAD, "east", "The bridge is down."),
        (PAIR, "north", "Roads: give a list of choices."),
        (PAIR, [1], "Roads: give a list of choices."),
        (PAIR, [], "Roads: pick at least 1."),
        (PAIR, ["north", "south", "west"], "Roads: pick at most 2."),
        (PAIR, ["north", "north"], "Roads: the same one is picked twice."),
        (PAIR, ["north", "east"], "The bridge is down."),
    ],
    ids=lambda value: ascii(getattr(value, "name", value)),
)
def test_a_bad_value_is_refused_by_its_field(field, given, reason):
    assert refusal([field], {field.name: given}) == (field.name, reason)


def test_arguments_left_out_take_their_defaults():
    assert read_all([RANGE, DUG_IN, ROAD], {}) == {"range": 0, "dug_in": False, "road": "north"}
    assert refusal([NAME], {}) == ("name", "Name: this is needed.")


def test_a_choice_opens_further_fields():
    assert read_all([ROAD], {"road": "south", "range": 4}) == {"road": "south", "range": 4}
    assert refusal([ROAD], {"range": 4}) == ("range", "This does not take “range”. It takes road.")


def test_a_barred_option_is_not_offered():
    assert [option["value"] for option in ROAD.describe()["options"]] == ["north", "south"]
    assert not Choice("road", "Road", options=ROADS[2:]).can_be_filled()
    assert not Several("roads", "Roads", options=ROADS, least=3).can_be_filled()


def test_changes_are_told_in_words():
    told = changes([RANGE, DUG_IN, ROAD], {"range": 0, "dug_in": True, "road": "south"})
    assert told == ["Dug in: yes (was no)", "Road: South (was North)"]

"""Events, their effects, the flags that the referee is asked about, and sudden endings."""

import pytest

from tests.mechanics.tiny import tiny
from tests.support.playing import declare
from tests.support.table import Table

STORM = tiny(
    """
    phases = [{ id = "move", title = "Move", tasks = ["resolve_event"] }, { id = "fire", title = "Fire" }]
    counters = [{ id = "flood", label = "Flood", default = 0, least = 0, most = 3 }]
    flags = [
      { id = "gale", label = "Gale", asked = false },
      { id = "truce", label = "Truce", when = { turns = "2+" } },
      { id = "wind", label = "Wind", kind = "choice", choices = ["East", "West"] },
    ]
    events = [{ id = "sky", label = "Roll the sky", step = "move", when = { turns = "2+" }, table = "sky" }]
    endings = [
      { when = { flag = "truce" }, sudden = true, text = "A truce" },
      { when = { flag = "gale" }, winner = "blue", text = "Blown away" },
    ]
    roster = { statuses = [{ id = "good", label = "Good" }] }
    [[tables]]
    id = "sky"
    title = "Weather"
    dice = "D6"
    modifiers = [{ amount = 1, reason = "Gale", when = { flag = "gale" } }]
    rows = [
      { range = "1-2", text = "Rain", then = { counter = "flood", by = 2 } },
      { range = "3-5", text = "Gale", then = { flag = "gale" } },
      { range = 6, text = "Wreck", then = { element = { id = "crew", name = "Crew", side = "red" }, stands = [
        { name = "Sailor", count = 2 },
      ] } },
    ]
    """
)


def after_rolling(*faces):
    table = Table(STORM)
    table.go_to(1, "fire")
    for turn, face in enumerate(faces, start=2):
        table.go_to(turn, "move")
        table.press(dice=[face])
    return table


def test_an_event_happens_once_in_each_turn_that_it_applies():
    table = after_rolling(1)
    assert [each["text"] for each in table.view().panel("outcome")] == ["Weather: Rain.", "Flood: 2 (was 0)."]
    assert "resolve_event" not in table.offered()
    table.go_to(3, "move")
    assert "Roll the sky" in table.refusal("next")


def test_an_effect_keeps_a_counter_within_its_bounds():
    assert [after_rolling(*faces).state["values"]["flood"] for faces in ([1], [1, 2])] == [2, 3]


def test_an_effect_sets_a_flag_which_modifies_the_next_roll_which_brings_stands():
    table = after_rolling(3, 5)
    assert [(each["name"], each["home"]) for each in table.state["stands"]] == [
        ("Sailor 1", None),
        ("Sailor 2", None),
    ]


@pytest.mark.parametrize("flag", ["gale", "truce"])
def test_a_flag_is_set_at_a_tap_only_while_it_is_asked(flag):
    table = after_rolling()
    assert table.refusal("set_flag", flag=flag)
    assert [field.name for field, _ in table.view().panel("flags")] == ["wind", "flood"]


def test_choices_and_counters_are_set_at_a_tap():
    table = after_rolling()
    table.do("choose", flag="wind", choice="West")
    table.do("adjust", counter="flood", number=3)
    assert "already" in table.refusal("choose", flag="wind", choice="West")
    assert table.refusal("adjust", counter="flood")
    assert (table.state["values"]["wind"], table.state["values"]["flood"]) == ("West", 3)


def test_only_a_sudden_ending_cuts_the_game_short_and_the_first_that_holds_decides():
    table = after_rolling(3)
    assert table.view().primary.label == "Fire"
    assert "Blown away" in table.view().offer("end_game").label
    table.go_to(3, "move")
    table.do("set_flag", flag="truce")
    assert "A truce" in table.reminders()
    assert declare(table) == {"winner": None, "text": "A truce"}


def test_an_events_text_rolls_its_dice():
    table = Table(
        tiny("""
    phases = [{ id = "move", title = "Move", tasks = ["resolve_event"] }]
    events = [{ id = "rout", label = "Rout", text = "They flee {2D6} inches", step = "move" }]
    """)
    )
    table.go_to(1, "move")
    assert table.view().primary.rolls
    table.press(dice=[3, 4])
    assert table.lines()[-1]["text"] == "Rout: They flee 7 inches."

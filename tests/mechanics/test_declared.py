"""Secrets, counters, checklists, tables, levers and scores that a scenario file declares."""

import pytest

from tests.engine.skirmish import in_play, setting_up, stand, texts


@pytest.fixture
def table():
    return in_play()


def secrets(table, seat):
    return [each["value"] for each in table.view(seat).panel("secrets")]


def test_a_plot_is_kept_for_its_audience_until_it_is_revealed():
    table = setting_up()
    table.press(ambush="the mill")
    assert (secrets(table, "blue"), secrets(table, "red"), texts(table, "red")) == (["“the mill”"], [], [])
    table.do("reveal", secret="ambush")
    assert secrets(table, "red") == ["“the mill”"]
    assert table.refusal("reveal", secret="ambush") == "Everyone knows that."


def test_a_plot_is_made_in_its_own_step_and_corrected_after(table):
    assert "correction" in table.refusal("plot", ambush="the mill")
    table.do("correct", what="value:ambush", ambush="the mill")
    assert (secrets(table, "blue"), texts(table, "red")) == (["“the mill”"], [])


def test_a_counter_is_corrected_within_its_range(table):
    assert "from 0 to 2" in table.refusal("correct", what="value:shells", shells=3)
    table.do("correct", what="value:shells", shells=2)
    assert table.state["values"]["shells"] == 2


def test_a_tick_can_be_taken_back_and_lasts_for_its_step(table):
    def done():
        return table.view().panel("checklist")[0]["done"]

    table.do("tick", item="scouts")
    assert done() and "already" in table.refusal("tick", item="scouts")
    table.do("tick", item="scouts", done=False)
    assert not done()
    table.do("tick", item="scouts")
    table.go_to(2, "red_move")
    assert not done()


def test_tables_can_be_looked_up_and_show_the_row_of_this_turn(table):
    table.go_to(2, "red_move")
    morale, light = table.view("red").panel("tables")
    assert (morale["heading"][0], morale["rows"], morale["now"]) == (
        "D6",
        [("1–2", "Run"), ("3–6", "Stay")],
        None,
    )
    assert (light["heading"][0], light["now"]) == ("Turn", "2")


def test_a_lever_stops_at_its_counters_limit(table):
    for _ in range(2):
        table.do("pull_lever", lever="shell")
    assert table.refusal("pull_lever", lever="shell") == "Shells: at the limit."
    assert texts(table, "blue") == []


def test_a_lever_needs_the_element_that_it_joins(table):
    table.do("remove_element", element="rifles")
    assert "no longer on the roster" in table.refusal("pull_lever", lever="help")


def test_a_spent_lever_can_be_corrected_and_pulled_again(table):
    table.do("pull_lever", lever="help")
    table.do("correct", what="lever:help", times=0)
    table.do("pull_lever", lever="help")
    assert table.view().panel("acting")[0].active == 4


def test_the_tally_shows_its_sums_and_decides_the_game(table):
    table.do("answer", question="hill", answer="red")
    table.do("correct", what="arrival:tanks", turn=1)
    table.do("lose_stand", stand=stand(table, "Tank"))
    sums = [side["sum"].terms for side in table.view().panel("score")]
    assert sums == [[(3, "The hill")], [(-2, "Tank lost: Tank")]]
    table.do("end_game")
    assert table.view().result == {"winner": "red", "text": "Red victory (Red 3, Blue −2)"}

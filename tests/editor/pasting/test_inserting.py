"""A paste changes only what it gives, and keeps what the scenario's author had added."""

from companion.editor.pasting import inserting, roster_guessing, rosters, table_guessing, tables

MUD = {"counter": "mud", "when": {"turns": "2+"}}
NIGHT = {"amount": -1, "reason": "At night", "when": {"flag": "night"}}
LOSSES = {"amount": -1, "reason": "Losses", "per": "losses"}
WEATHER = {
    "id": "weather",
    "title": "Weather",
    "dice": "D8",
    "audience": "referee",
    "rows": [
        {"range": "1-7", "text": "Rain.", "then": MUD},
        {"range": 8, "text": "Snow", "then": {"flag": "cold"}},
    ],
    "modifiers": [NIGHT, LOSSES, {"amount": 1, "reason": "Winter"}],
}


def over(old, text):
    pasted = tables.read(table_guessing.guess(text))
    inserted = inserting.table({"tables": [old, {"id": "morale"}]}, pasted, old["id"])
    assert inserted.data["tables"][1:] == [{"id": "morale"}]
    return inserted.data["tables"][0], " ".join(inserted.summary)


def with_units(elements, text):
    units = rosters.read(roster_guessing.guess(text)).units
    return inserting.roster({"roster": {"elements": elements}}, units, {"": "red", "Blue": "blue"})


def test_a_result_keeps_its_effect_at_its_new_rolls_and_the_table_its_other_keys():
    table, said = over(WEATHER, "Weather\n1-2\tRain\n3-6\tDry")
    rows = [{"range": "1-2", "text": "Rain", "then": MUD}, {"range": "3-6", "text": "Dry"}]
    assert table == WEATHER | {"dice": "D6", "rows": rows}
    assert "Gone, with what they did in the game: “Snow”" in said


def test_pasted_modifiers_keep_their_conditions():
    table, said = over(WEATHER, "Weather\n1-6\tRain\nModifiers\n-2\tat night\n+1\tOn the coast")
    assert table["modifiers"] == [
        NIGHT | {"amount": -2, "reason": "at night"},
        {"amount": 1, "reason": "On the coast"},
        LOSSES,
    ]
    assert "stay for their conditions: “Losses”. These modifiers are gone: “Winter”." in said


def test_a_modifier_that_is_reworded_does_not_count_twice():
    table, _ = over(WEATHER | {"modifiers": [NIGHT]}, "Weather\n1-6 Rain\n-1 Night")
    assert table["modifiers"] == [NIGHT | {"reason": "Night"}]


def test_rows_that_the_app_acts_on_keep_that_and_new_ones_are_named():
    landing = {"id": "landing", "rows": [{"range": "1-8", "text": "All safe", "gives": {"rest": "good"}}]}
    table, said = over(landing, "Landing\n1\tAll drowned\n2-8\tAll safe")
    assert [row.get("gives") for row in table["rows"]] == [None, {"rest": "good"}]
    assert "set what happens on “All drowned”" in said


def test_a_new_table_that_reaches_past_its_die_gets_a_modifier():
    pasted = tables.read(table_guessing.guess("Météo à 3\nD6\tDay\tNight\n0 or less\tA\tB\n1-7\tC\tD"))
    (table,) = inserting.table({}, pasted, steps=["move"]).data["tables"]
    assert table == {
        "id": "meteo_a_3",
        "title": "Météo à 3",
        "dice": "D6",
        "steps": ["move"],
        "columns": ["Day", "Night"],
        "rows": [{"range": "0 or less", "cells": ["A", "B"]}, {"range": "1-7", "cells": ["C", "D"]}],
        "modifiers": [{"amount": 1, "reason": "Modifier"}, {"amount": -1, "reason": "Modifier"}],
    }


def test_a_unit_updates_only_its_namesake_on_its_own_side():
    stands = [{"name": "Leader", "marks": ["commander"]}, {"name": "Tube", "marks": ["mortar"]}]
    guard = {"id": "guard", "name": "Guard", "side": "red", "traits": ["elite"], "stands": stands}
    inserted = with_units(
        [guard | {"placeholder": True}], "Side,Unit,Stand,Count\n,Guard,leader,1\n,,Bow,2\nBlue,Guard,Pike,4"
    )
    assert inserted.data["roster"]["elements"] == [
        guard
        | {"stands": [{"name": "leader", "count": 1, "marks": ["commander"]}, {"name": "Bow", "count": 2}]},
        {"id": "guard_2", "name": "Guard", "side": "blue", "stands": [{"name": "Pike", "count": 4}]},
    ]
    assert inserted.ids == ["guard", "guard_2"]
    assert "No stand has the marks of “Tube”" in inserted.summary[0]


def test_units_of_one_name_are_numbered_and_a_second_paste_adds_none():
    text = "Tank\nTank 2\nTank"
    elements = with_units([], text).data["roster"]["elements"]
    assert [each["name"] for each in elements] == ["Tank 1", "Tank 2", "Tank 3"]
    assert with_units(elements, text).data["roster"]["elements"] == elements

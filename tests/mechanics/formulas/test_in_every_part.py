"""Each part of a scenario file takes formulas for its conditions and amounts, and gives them names."""

import pytest

from companion import scenario_files
from companion.scenario_files.schema import ScenarioFile
from companion.scenario_files.validation import keys_of
from tests.mechanics.formulas.skirmish import ROSTER, numbers, skirmish, told, with_event
from tests.mechanics.tiny import example_in, tiny
from tests.scenario_files.writing import problems, text
from tests.support.playing import html
from tests.support.table import Table

ALARM = 'counters = [{ id = "alarm", label = "Alarm", default = 3 }]\n'
WIND = """
wind = { direction = "N", start = 2, tables = "gust", when = "alarm > 2 and turn % 2 == 0" }
[[tables]]
id = "gust"
title = "Gust"
dice = "D6"
modifiers = [{ amount = "units(red, alive)", reason = "Smoke" }]
rows = [{ range = "1-5", text = "Steady" }, { range = 6, text = "Rises", gives = { strength = 1 } }]
"""


def test_every_when_in_the_schema_takes_a_formula():
    schemas, found = [ScenarioFile], []
    for schema in schemas:
        for name, key in keys_of(schema).items():
            schemas += [key.kind.part] if key.kind.part and key.kind.part not in schemas else []
            found += [(schema.__name__, bool(key.kind.formula))] if name == "when" else []
    assert {"Drop", "Groups", "Asset", "Wind", "Weather"} <= {name for name, _ in found}
    assert [name for name, takes_one in found if not takes_one] == []


def test_the_wind_changes_when_a_formula_holds_and_by_a_formulas_modifier():
    table = skirmish(ALARM + 'reminders = [{ text = "Force {wind}", steps = "fire" }]' + WIND)
    table.go_to(1, "fire")
    assert "Force 2" in table.reminders()
    table.go_to(2, "move")
    table.press(dice=[4])  # Two red units make it 6.
    table.go_to(3, "fire")
    assert "Force 3" in table.reminders()


def test_a_drop_waits_for_a_formula_and_scatters_by_each_units_number():
    drop = """
    [[drops]]
    id = "jump"
    side = "red"
    step = "move"
    when = "turn >= alarm - 1"
    scatter = { distance = "D6 + 6 - quality" }
    """
    table = skirmish(ALARM + drop)
    assert not table.view().primary.rolls
    table.go_to(2, "move")
    table.press(dice=[1, 2, 3, 2])
    assert "3″ toward N" in str(told(table))
    assert "5″ toward E" in str(told(table))


def test_groups_are_limited_by_a_formula():
    table = skirmish(ALARM + '[[groups]]\nid = "g"\nwho = "foot and pins < 2"\nmost = "alarm + 1"\n')
    assert "4" in table.refusal("combine", elements=["able", "baker"])
    table.do("adjust", counter="alarm", number=1)
    table.do("combine", elements=["able", "baker"])
    assert len({each["element"] for each in table.state["stands"] if each["side"] == "red"}) == 1


def test_casualty_bands_take_formulas_and_effects_read_them():
    bands = 'casualties.bands = [{ percent = "alarm * 10", modifier = "-alarm" }]\n'
    table = with_event('{ each_unit = "band > 0", add = { pins = "-band_modifier" } }', ALARM + bands)
    table.do("lose_stand", stand="s1")
    table.press()
    assert numbers(table, "pins") == {"able": 3, "baker": 0, "tiger": 0, "late": 0}


def test_an_assets_uses_and_duration_are_formulas_and_others_read_them():
    declared = """
    reminders = [{ text = "{sum(smoke_left, red)} left", steps = "move", when = "able.smoke" }]
    [[assets]]
    id = "smoke"
    label = "Smoke"
    text = "The alarm is {alarm}."
    each = "red and foot"
    per = "element"
    uses = "quality - 2"
    lasts = "D3"
    steps = "move"
    reminder = "Sight is {alarm * 2} inches."
    """
    table = skirmish(ALARM + declared)
    assert "The alarm is 3." in html(table)
    table.do("use_smoke", element="able", dice=[2])
    table.go_to(2, "move")
    assert "3 left" in table.reminders()  # Able had 3 and Baker has 1.
    assert "Sight is 6 inches." in table.reminders()
    table.go_to(3, "move")
    assert "left" not in table.reminders()


def test_a_checklist_and_a_cup_show_values_and_keep_secrets():
    declared = """
    counters = [{ id = "spies", label = "Spies", default = 7, audience = "red" }]
    phases = [{ id = "move", title = "Move", checklist = ["Place {spies} markers"] }]
    cups = [{ id = "c", label = "C", text = "T{turn}", steps = "move", kinds = { id = "k", name = "K" } }]
    """
    table = skirmish(declared)
    assert "Place 7 markers" in html(table)
    assert table.view().panel("draws")[0]["text"] == "T1"
    table.do("tick", item="item_1")
    assert told(table, "blue") == ["Done: Place (secret) markers"]


@pytest.mark.parametrize(("face", "come"), [(1, 0), (3, 2)])
def test_dice_say_how_many_stands_join(face, come):
    table = with_event('{ joins = "baker", stands = [{ name = "Rat" }], by = "D3 - 1" }')
    table.press(dice=[face])
    assert sum(each["name"].startswith("Rat") for each in table.state["stands"]) == come


def test_a_number_loses_one_stand_or_a_whole_element_when_its_formula_holds():
    roster = ROSTER.replace("most = 5", 'lost_when = "pins >= quality"')
    roster = roster.replace("per_stand = true", 'per_stand = true, default = 0, lost_when = "wounds > 2"')
    table = with_event('{ each_unit = "red", add = { pins = 3 } }', roster=roster)
    table.press()
    table.do("adjust_unit", unit="s2", which="wounds", number=3)
    assert [each["name"] for each in table.state["stands"] if each["lost"]] == [
        "Able 2",
        "Baker 1",
        "Baker 2",
    ]


@pytest.mark.parametrize(
    "declared",
    [
        'drops = [{ id = "d", side = "red", step = "move", points = 6, when = "alram" }]',
        'drops = [{ id = "d", side = "red", step = "move", scatter.distance = "alram" }]',
        'groups = [{ id = "g", most = "alram" }]',
        'casualties.bands = [{ percent = "alram" }]',
        'assets = [{ id = "a", label = "A", uses = "alram" }]',
        'wind = { when = "alram" }',
    ],
)
def test_a_misspelt_name_is_told_in_any_part(declared):
    (problem,) = problems(text(ROSTER, ALARM + declared))
    assert "Did you mean “alarm”?" in problem.message


def test_the_manuals_example_plays():
    scenario = tiny(example_in("formulas.md"))
    assert scenario_files.playtest(scenario) == []
    table = Table(scenario)
    table.go_to(1, "fire")
    table.do("adjust_unit", unit="able", which="pins", number=2)
    table.go_to(2, "move")
    table.press(dice=[3, 4, 5, 2])
    assert told(table)[-2:] == ["Able: Rallies 5 inches.", "Able: Pins 0 (was 2)."]

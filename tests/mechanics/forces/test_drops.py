"""Drops in a file of a referee's own."""

import re
from pathlib import Path
from random import Random

import pytest

from companion import scenario_files
from companion.engine import gate, preroll
from companion.engine.game import Game
from companion.engine.history.rows import AMEND
from companion.mechanics.forces import drops
from companion.scenario_files.problems import BadScenario
from tests.mechanics.tiny import BARE
from tests.support.playing import PAPERS, html, lose, missing, printed, wander
from tests.support.table import Table

PAGE = Path(__file__).parents[3] / "docs" / "parts" / "drops.md"
# Able's 7 stands jump as 3, 2 and 2, and Baker's 4 as 2 and 2. Each stick rolls its landing and its point.
JUMP = re.findall(r"```toml\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)[0]
LANDINGS = [1, 4, 2, 4, 6, 1, 1, 6, 5, 6]
WIND = '[wind]\ndirections = "hex"\ndirection = 2\nstart = 2\n'
LONE = """
[roster]
elements = [{ id = "scout", name = "Scout", side = "red" }]
[[drops]]
id = "jump"
side = "red"
step = "deploy"
"""
CUP = """
[roster]
[[cups]]
id = "men"
label = "The cup"
kinds = [{ id = "rifle", name = "Rifle", count = 4 }, { id = "radio", name = "Radio", count = 1 }]
[[drops]]
id = "first"
side = "blue"
step = "deploy"
cup = "men"
draws = 3
points = ["Farm", "Ford"]
[[drops]]
id = "second"
label = "The rest"
side = "blue"
step = "move"
when = "turn >= 2"
cup = "men"
points = ["Farm", "Ford"]
"""
BOTH_SIDES = """
[roster]
traits = [{ id = "glider", label = "Gliders" }]
elements = [
  { id = "paras", name = "Paras", side = "red", stands = 2 },
  { id = "guns", name = "Guns", side = "red", stands = 2, traits = "glider" },
  { id = "raiders", name = "Raiders", side = "blue", stands = 2 },
]
[[drops]]
id = "first"
side = "red"
step = "deploy"
points = 4
[[drops]]
id = "gliders"
label = "The gliders"
side = "red"
step = "fire"
when = "turn >= 3"
trait = "glider"
points = 4
[[drops]]
id = "raid"
label = "The raid"
side = "blue"
step = "fire"
when = "turn >= 3"
points = 4
"""


def with_keys(keys, text=JUMP):
    return text.replace("[[drops]]\n", f"[[drops]]\n{keys}\n", 1)


def playing(declared=JUMP, **start):
    return Table(scenario_files.parse(BARE + declared), **start)


def landed(declared=JUMP, dice=LANDINGS, **start):
    table = playing(declared, **start)
    table.press(dice=dice)
    return table


def on_the_table(table):
    """Return the sorted statuses of each element's stands, by its name."""
    return {
        each["name"]: sorted(stand["status"] for stand in each["stands"]) for each in table.facts["elements"]
    }


def sizes(table):
    return {name: len(stands) for name, stands in on_the_table(table).items()}


def figures(table):
    game = Game(table.scenario, table.state)
    counts = {"killed_in_drop": drops.killed, "groups_landed": drops.losses.groups_landed}
    return {name: count(game, each) for each in drops.records.made(game) for name, count in counts.items()}


def test_sticks_land_by_the_table_and_gather_at_their_points():
    table = playing()
    assert table.view().primary.label == "Roll the drop"
    assert figures(table) == {}
    table.press(dice=LANDINGS)
    assert [(each["name"], len(each["stands"])) for each in table.facts["sticks"]] == [
        ("Able 1", 3),
        ("Able 2", 2),
        ("Able 3", 2),
        ("Baker 1", 2),
        ("Baker 2", 2),
    ]
    assert on_the_table(table) == {
        "Point 1": ["ready", "ready"],
        "Point 4": ["pinned", "pinned", "pinned", "ready"],
        "Point 6": ["pinned", "ready", "ready"],
    }
    assert figures(table) == {"killed_in_drop": 2, "groups_landed": 3}
    assert not any(each["losses"] for each in table.facts["elements"])
    assert "rolled already" in table.refusal("disperse")


def test_the_drop_is_compared_with_all_drops():
    # Each of 5 sticks loses a stand on a 1: fewer than 2 in 6,250 of 7,776 drops, and more in 276.
    words = "A bad drop. 2 of 11 stands killed: worse than 80% of drops, better than 4%. The average is 0.8."
    assert words in html(landed())


def test_the_killed_can_count_as_losses_of_the_elements_that_jumped():
    table = landed(with_keys('groups = "none"\nkilled_are_losses = true'))
    assert [(each["name"], len(each["stands"]), each["losses"]) for each in table.facts["elements"]] == [
        ("Able Company", 6, 1),
        ("Baker Company", 3, 1),
    ]
    assert missing(html(table), "Able 1 at point 4; Able 2 at point 4; Able 3 at point 1") == []


def test_the_player_picks_who_lands_intact():
    table = playing(with_keys('intact = { where = "on the hill" }'))
    table.do("keep_intact", company="baker", by="red")
    table.press(dice=[6, 1] * 3)
    assert sizes(table) == {"Baker Company": 4, "Point 1": 7}
    assert "Baker Company, on the hill" in printed(table, "dispersal", "a4")


def test_a_modifier_and_a_rows_effects_apply_to_each_stick():
    text = JUMP.replace(
        'dice = "D6"', 'dice = "D6"\nmodifiers = { amount = -1, reason = "Flak", asked = false }'
    )
    text = text.replace("{ range = 1,", '{ range = 1, then = { counter = "alarm", by = 1 },')
    table = landed(text + '[[counters]]\nid = "alarm"\nlabel = "Alarm"\n')
    assert figures(table)["killed_in_drop"] == table.state["values"]["alarm"] == 3


@pytest.mark.parametrize(
    ("scatter", "wind", "dice", "where"),
    [
        ('distance = "2D6"', "", [2, 3, 4], "7″ toward NE"),
        ('distance = "D6", directions = "clock", unit = "cm"', "", [9, 5], "5 cm toward 9 o’clock"),
        ('distance = "D6 * wind_strength", direction = "downwind"', WIND, [4], "8″ toward 2"),
        ('distance = "wind_strength", unit = "hexes", downwind = 1', WIND, [2], "3 hexes toward 2"),
        ('distance = "wind_strength", unit = "hexes", upwind = -1', WIND, [5], "1 hex toward 5"),
        ('distance = "wind_strength", downwind = 1, upwind = -1', WIND, [4], "2″ toward 4"),
        ('distance = "wind_strength", upwind = -3', WIND, [5], "on target"),
    ],
)
def test_scatter(scatter, wind, dice, where):
    table = landed(f"{LONE}scatter = {{ {scatter} }}\n{wind}", dice)
    assert f"Scout lands {where}." in [line["text"] for line in table.lines()]
    assert where in printed(table, "dispersal", "a4")


def test_waves_draw_from_one_cup_until_it_is_empty():
    table = landed(CUP, [1, 2, 1])
    assert sizes(table) == {"Farm": 2, "Ford": 1}
    table.go_to(1, "move")
    assert "disperse" not in table.offered()
    table.go_to(2, "move")
    table.press(dice=[2, 2])
    assert sizes(table) == {"Farm": 2, "Ford": 1, "Ford (the rest)": 2}
    names = sorted(each["name"] for each in table.state["stands"])
    assert names == ["Radio", "Rifle 1", "Rifle 2", "Rifle 3", "Rifle 4"]


def test_later_waves_of_both_sides_wait_off_the_table_and_in_secret():
    table = landed(BOTH_SIDES, [1])
    assert sizes(table) == {"Point 1": 2}
    table.go_to(3, "fire")
    table.seat = "blue"
    assert "Guns" not in html(table) + html(table, "page-drop") + printed(table, "dispersal", "a4")
    table.seat = "referee"
    assert "Roll the gliders" in table.refusal("next")
    table.press(dice=[2])
    assert table.view().primary.label == "Roll the raid"
    table.press(dice=[3])
    assert {each["name"]: each["side"] for each in table.view("blue").facts()["elements"]} == {
        "Point 1": "red",
        "Point 2": "red",
        "Point 3": "blue",
    }


def test_a_drop_in_a_hidden_set_up_is_secret_until_the_first_turn():
    table = landed(JUMP.replace("[roster]", "[roster]\nhidden_in_setup = true"))
    assert not table.view("blue").facts()["sticks"] and "dispersal" not in table.view("blue").sheets()
    assert not [line for line in table.lines(seat="blue") if "lands" in line["text"]]
    table.go_to(1, "move")
    assert len(table.view("blue").facts()["sticks"]) == 5


def test_mending_one_die_changes_only_its_stick():
    table = playing()
    row = table.press(dice=LANDINGS)
    before = table.facts["sticks"]
    table.go_to(1, "move")
    table.do(AMEND, of=row["rev"], dice=[6, *LANDINGS[1:]], accept=True)
    assert table.facts["sticks"][1:] == before[1:]
    assert on_the_table(table)["Point 4"] == ["pinned", "ready", "ready", "ready", "ready"]


def test_a_correction_moves_a_stick_and_keeps_its_loss_in_play():
    table = landed()
    table.go_to(1, "move")
    lose(table, "Able Company 6")
    table.do("correct", what="stick:2", landing=6, point=6)
    assert {each["name"]: (len(each["stands"]), each["losses"]) for each in table.facts["elements"]} == {
        "Point 4": (4, 0),
        "Point 6": (4, 1),
    }


def test_a_pre_rolled_record_foretells_the_drop():
    code = preroll.new(Random(3))
    table, other = playing(fate=code), playing(fate=code, seed=2)
    record = printed(table, "pre_rolled", "a4")
    assert "pre_rolled" not in table.view("red").sheets()
    table.press()
    other.press()
    assert table.facts["sticks"] == other.facts["sticks"]
    rows = [f"{each['name']} {each['landing']} {each['point']}" for each in table.facts["sticks"]]
    assert missing(record, code, *rows) == []
    assert record.count("KILLED") == figures(table)["killed_in_drop"]


@pytest.mark.parametrize("paper", PAPERS)
def test_the_record_is_printed_as_planned_as_landed_and_blank(paper):
    assert missing(printed(playing(), "dispersal", paper), "Able 3 Able Company 6 Able Company 7") == []
    assert "Able" not in printed(playing(), "dispersal_blank", paper)
    text = printed(landed(), "dispersal", paper)
    assert missing(text, "Able 3 6 1 Able Company 6: ready", "2 of 11 stands killed", "1 pinned") == []


@pytest.mark.parametrize(
    "declared",
    [JUMP, CUP, BOTH_SIDES, with_keys('killed_are_losses = true\nscatter = { distance = "D6" }')],
    ids=["sticks", "cup", "both sides", "losses"],
)
def test_it_stands_up_to_random_play(declared):
    table = playing(declared)
    assert scenario_files.from_data(table.scenario.data).data == table.scenario.data
    assert "disperse" in [row["action"] for row in wander(table, 1, 4)]
    gate.check_state(table.scenario, table.state)


@pytest.mark.parametrize(
    ("declared", "message"),
    [
        (JUMP.replace('step = "deploy"\n', ""), "Give it a `step`"),
        (JUMP.replace('side = "red"\nstep', 'side = "blue"\nstep'), "Nobody jumps in it. Name the elements"),
        (with_keys("intact = { count = 2 }"), "Nobody scatters"),
        (with_keys('intact = { default = "abel" }'), "Did you mean “able”?"),
        (with_keys("draws = 2"), "Add `cup`"),
        (JUMP.replace('rest = "pinned"', 'rest = "pined"'), "Did you mean “pinned”?"),
        (JUMP.replace(', gives = { rest = "ready" }', ""), "Write it as gives = {"),
        (LONE, "Give it a `table`, `points` or `scatter`."),
        (LONE + 'scatter = { distance = 3, direction = "downwind" }', "Add a [wind]."),
        (LONE + 'scatter = { distance = "D6 + gusts" }', "There is nothing called “gusts”"),
        (LONE + 'scatter = { distance = 3 }\ngroups = "by point"', 'write groups = "by stick"'),
        (CUP.replace("[roster]", ""), "A drop needs a [roster]."),
    ],
    ids=lambda value: value[-30:],
)
def test_the_check_says_what_to_write(declared, message):
    with pytest.raises(BadScenario) as refused:
        scenario_files.parse(BARE + declared)
    assert message in " ".join(each.message for each in refused.value.problems)


GROUNDS = re.findall(r"```toml\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)[1]
SINGLY = f"""
[wind]
directions = "hex"
direction = 2
start = 2
[roster]
statuses = [{{ id = "ready", label = "Ready" }}, {{ id = "pinned", label = "Pinned" }}]
marks = [{{ id = "heavy", label = "Heavy" }}]
[[roster.elements]]
id = "team"
name = "Team"
side = "red"
stands = [{{ name = "Scout" }}, {{ name = "Gun", marks = "heavy" }}]
[[drops]]
id = "jump"
side = "red"
step = "deploy"
stick_size = 1
scatter = {{ distance = "wind_strength", unit = "hexes", downwind = 1 }}
{GROUNDS.replace('"alive"', '"heavy"')}
"""


def stands_by_name(table):
    return {each["name"]: each for each in table.state["stands"]}


def test_a_ground_changes_a_whole_stick_and_another_answer_takes_that_back():
    table = landed(with_keys(GROUNDS))
    unit = table.facts["sticks"][2]["stands"][0]["id"]  # Able's third stick has two stands, both ready.
    assert on_the_table(table)["Point 1"] == ["ready", "ready"]
    table.do("come_down", unit=unit, ground="woods")
    assert on_the_table(table)["Point 1"] == ["pinned", "pinned"]
    table.do("come_down", unit=unit, ground="lake")
    assert on_the_table(table)["Point 1"] == []
    assert "Able 3: the lake." in printed(table, "dispersal", "a4")
    table.do("come_down", unit=unit, ground="open")
    assert on_the_table(table)["Point 1"] == ["ready", "ready"]


def test_a_ground_kills_only_the_stands_that_it_names():
    table = landed(SINGLY, dice=[2, 4])
    for stand in stands_by_name(table).values():
        table.do("come_down", unit=stand["id"], ground="lake")
    assert {name: each["lost"] for name, each in stands_by_name(table).items()} == {
        "Scout": False,
        "Gun": True,
    }


def test_single_stands_are_ticked_off_and_can_scatter_again():
    table = landed(SINGLY, dice=[2, 4])
    scout = stands_by_name(table)["Scout"]["id"]
    assert [each["distance"] for each in table.facts["sticks"]] == [3, 2] and "2 to place" in html(table)
    table.do("place", unit=scout)
    assert "1 to place" in html(table)
    table.do("scatter_again", unit=scout, dice=[6])
    assert (table.facts["sticks"][0]["direction"], table.facts["sticks"][0]["distance"]) == (6, 2)
    assert "2 to place" in html(table)
    assert not missing(
        printed(table, "dispersal", "a4"), "Scout", "2 hexes toward 6", "Gun", "2 hexes toward 4"
    )


def test_the_first_ground_must_be_plain():
    with pytest.raises(BadScenario, match="Begin with the ground that does nothing"):
        playing(with_keys('grounds = [{ id = "sea", label = "The sea", kills = "alive" }]'))


def test_a_sticks_size_and_the_winds_push_can_be_formulas():
    text = SINGLY.replace("stick_size = 1", 'stick_size = "wind_strength"')
    table = landed(text.replace("downwind = 1", 'downwind = "2 * wind_strength"'), dice=[2])
    assert [(len(each["stands"]), each["distance"]) for each in table.facts["sticks"]] == [(2, 6)]

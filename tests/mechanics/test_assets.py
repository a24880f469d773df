"""Limited assets in a file of a referee's own."""

import pytest

from companion import scenario_files
from companion.engine.errors import NotYourSeat
from companion.engine.history.rows import AMEND, STRIKE
from companion.scenario_files import BadScenario
from tests.mechanics.tiny import BARE, example_in
from tests.support.playing import html, jump, lose, missing, printed, stand
from tests.support.table import Table

BATTERY = example_in("assets.md")
SCORE = '\n[[counters]]\nid = "noise"\nlabel = "Noise"\n'


def playing(declared=BATTERY):
    return jump(Table(scenario_files.parse(BARE + declared)), 1, "move")


def mine(keys):
    return f'[[assets]]\nid = "mine"\nlabel = "Great mine"\n{keys}\n'


def stock(table, id, unit=None):
    """Return the uses that are left of an asset, and whether it is in effect."""
    (found,) = [each for each in table.facts["assets"] if (each["id"], each["unit"]) == (id, unit)]
    return found["left"], found["in_effect"]


def said(table):
    return [line["text"] for line in table.lines()]


def test_the_manuals_example_passes_the_check_and_a_games_copy_loads_the_same():
    scenario = scenario_files.parse(BARE + BATTERY)
    assert scenario_files.playtest(scenario) == []
    assert scenario_files.from_data(scenario.data).data == scenario.data


def test_each_stand_has_its_own_uses():
    table = playing()
    first, second = stand(table, "Battery 1"), stand(table, "Battery 2")
    table.do("use_canister", stand=first, by="red")
    assert said(table)[-1] == "Battery 1: Canister is used; 1 round left."
    table.do("use_canister", stand=first)
    assert table.refusal("use_canister", stand=first) == "Battery 1 has no canister left."
    assert "carries no canister" in table.refusal("use_canister", stand=stand(table, "Hussars 1"))
    assert table.refusal("use_canister", stand=second, by="blue")
    assert stock(table, "canister", second) == (2, False)
    assert lose(table, "Battery 2").refusal("use_canister", stand=second) == "Battery 2 is lost."


def test_a_rolled_duration_counts_the_turn_of_the_use_and_its_end_is_told_once():
    table = playing()
    table.do("use_flare", dice=[2])
    assert said(table)[-1] == "Flare is in effect this turn and the next; 2 uses left."
    table.go_to(2, "fire")
    assert "for the last time. Everything within 12″" in table.reminders("blue")
    table.press()
    assert stock(table, "flare") == (2, False) and table.reminders() == "Flare: It has ended."
    table.go_to(4, "move")
    assert said(table).count("Flare has ended.") == 1 and not table.reminders()


def test_the_die_for_a_duration_can_be_mended_and_a_use_struck():
    table = playing()
    use = table.do("use_flare", dice=[1])
    table.go_to(3, "move")
    table.do(AMEND, of=use["rev"], dice=[3], accept=True)
    assert stock(table, "flare") == (2, True)
    table.do(STRIKE, of=use["rev"], accept=True)
    assert stock(table, "flare") == (3, False)


def test_only_its_side_uses_and_ends_it():
    table = playing()
    with pytest.raises(NotYourSeat):
        table.do("use_flare", by="blue")
    table.do("use_flare", dice=[3], by="red")
    table.do("end_flare", by="red")
    assert stock(table, "flare") == (2, False) and said(table)[-1] == "Flare has ended."
    assert "has been ended" in table.refusal("end_flare")


def test_an_elements_effect_is_a_badge_until_a_phase_of_the_next_turn():
    table = playing(
        BATTERY + '[[reminders]]\nsteps = ["move"]\ntext = "Rest them"\nwhen = "units(blown) > 0"'
    )
    assert "Blown" not in html(table, "forces") and "Rest them" not in table.reminders()
    table.do("use_blown", element="hussars", by="blue")
    table.go_to(2, "move")
    assert "Blown" in html(table, "forces") and "Rest them" in table.reminders()
    assert "until “Fire” of this turn" in table.reminders()
    table.press()
    assert stock(table, "blown", "hussars") == (None, False)


def test_a_stands_effect_is_noted_under_its_name():
    table = playing(BATTERY.replace("uses = 2", "lasts = 1"))
    assert "Canister" not in html(table, "forces")
    table.do("use_canister", stand=stand(table, "Battery 2"))
    assert "Canister" in html(table, "forces")


def test_uses_can_come_back_each_turn_and_follow_a_formula():
    table = playing(mine('uses = "turn"\nrefill = "each turn"'))
    table.do("use_mine")
    assert "0 uses left this turn" in table.refusal("use_mine")
    assert stock(jump(table, 3, "move"), "mine") == (3, False)


def test_a_condition_and_set_up():
    table = playing(mine('uses = 1\nwhen = "turn >= 2"'))
    assert "Turn 2 or later" in table.refusal("use_mine")
    assert "being set up" in jump(table, 0, "deploy").refusal("use_mine")
    table = jump(playing(mine('lasts = 1\nsteps = ["deploy"]')), 0, "deploy")
    table.do("use_mine")
    assert [stock(jump(table, turn, "fire"), "mine")[1] for turn in (1, 2)] == [True, False]


def test_a_use_and_an_end_have_effects():
    keys = 'lasts = 1\nthen = { counter = "noise", by = 5 }\nat_end = { counter = "noise", by = -2 }'
    table = playing(mine(keys) + SCORE)
    table.do("use_mine")
    assert table.state["values"]["noise"] == 5
    table.go_to(3, "move")
    assert table.state["values"]["noise"] == 3


def rolled(then, declared=BATTERY, dice=()):
    """Return a game after a roll on a table whose only row has these effects."""
    rows = f'rows = [{{ range = "1-6", text = "So", then = {then} }}]'
    table = playing(f'{declared}\n[[tables]]\nid = "luck"\ntitle = "Luck"\ndice = "D6"\n{rows}')
    table.do("roll_table", table="luck", dice=[1, *dice])
    return table


def test_effects_use_end_and_restock_an_asset():
    assert stock(rolled('{ use = "flare" }', dice=[2]), "flare") == (2, True)
    assert stock(rolled('[{ use = "flare" }, { ends = "flare" }]', dice=[2]), "flare") == (2, False)
    assert stock(rolled('{ asset = "flare", by = "D3" }', dice=[2]), "flare") == (5, False)
    table = rolled('[{ asset = "flare", by = -9 }, { use = "flare" }]')
    assert stock(table, "flare") == (0, False) and said(table)[-1] == "Flare has no use left."


def test_an_effect_reaches_its_unit_or_else_every_unit_that_has_the_asset():
    def rounds(table):
        return [stock(table, "canister", stand(table, name))[0] for name in ("Battery 1", "Battery 2")]

    assert rounds(rolled('{ asset = "canister" }')) == [3, 3]
    assert rounds(rolled('{ each_stand = "unit == \'Battery 2\'", use = "canister" }')) == [2, 1]
    assert stock(rolled('{ each_unit = "blue", use = "blown" }'), "blown", "hussars") == (None, True)
    assert stock(rolled('{ each_unit = "red", use = "blown" }'), "blown", "hussars") == (None, False)


def test_an_assets_own_effects_apply_to_the_unit_that_has_it():
    table = playing(BATTERY + "then = { losses = 2 }\nat_end = { losses = -1 }")
    table.do("use_blown", element="hussars")
    assert sum(each["lost"] for each in table.state["stands"]) == 2
    table.go_to(2, "fire")
    assert [each["element"] for each in table.state["stands"] if each["lost"]] == ["hussars"]


def test_an_asset_that_uses_itself_comes_to_a_stop():
    table = playing(mine('uses = 99\nthen = { use = "mine" }'))
    table.do("use_mine")
    assert "stops after 30" in said(table)[-1]


def test_one_of_two_uses_ends_and_the_other_goes_on():
    table = playing()
    table.do("use_flare", dice=[1])
    table.do("use_flare", dice=[2])
    table.go_to(2, "move")
    assert "It has ended" not in table.reminders() and stock(table, "flare") == (1, True)


def test_a_secret_asset_leaves_no_trace_for_the_other_side():
    table = playing(mine('side = "red"\naudience = "red"\nuses = 1\nlasts = 1\nsteps = ["move"]'))
    table.do("use_mine", by="red")
    assert "Great mine" in table.reminders("red")
    for _ in range(2):
        table.seat = "blue"
        seen = "".join(html(table, page) for page in ("", "log", "page-assets", "more"))
        assert "great mine" not in (seen + printed(table, "position", "a4")).lower()
        assert table.facts["assets"] == []
        table.seat = "referee"
        table.go_to(2, "move")


def test_corrections_set_the_uses_and_the_turn():
    table = jump(playing(mine("uses = 2\nlasts = 2")), 3, "move")
    table.do("correct", what="mine", turn=2)
    assert stock(table, "mine") == (1, True)
    table.do("correct", what="mine", turn=1, left=5)
    assert stock(table, "mine") == (5, False)
    table.do("correct", what="mine", turn=0)
    assert stock(table, "mine") == (6, False)


def test_a_use_whose_length_is_rolled_can_be_corrected():
    table = playing()
    table.do("correct", what="flare", turn=1, turns=3)
    assert [stock(jump(table, turn, "move"), "flare") for turn in (3, 4)] == [(2, True), (2, False)]


def test_the_position_sheet_has_what_is_left_and_what_lasts():
    table = playing()
    table.do("use_flare", dice=[3])
    table.do("use_canister", stand=stand(table, "Battery 2"))
    assert not missing(
        printed(table, "position", "a4"),
        "Flare: in effect this turn and 2 more; 2 uses left.",
        "Canister, rounds left: Battery 1 (2), Battery 2 (1).",
    )


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("", "Give it `uses`"),
        ('uses = 1\nreminder = "Boom"', "Add lasts = 1"),
        ('uses = 1\nper = "element"', "Say which elements"),
        ('uses = "mine_left + 1"', "cannot depend on uses left"),
        ('uses = 1\naction = "next"', "action “next” already"),
        ('lasts = 1\nthen = { asset = "mine" }', "has no limit. Give it `uses`"),
        ('uses = 1\nthen = { ends = "mine" }', "Give it `lasts`"),
        ('uses = 1\nthen = { use = "mien" }', "Did you mean “mine”?"),
        ('lasts = "D6"\nat_end = { use = "mine" }', "Use it from a table's row"),
        ('lasts = 1\nuntil = "fier"', "Did you mean “fire”?"),
        ('lasts = 1\nat_end = { counter = "noise", by = "D6" }', "cannot roll or draw"),
    ],
)
def test_the_check_says_what_to_write(keys, message):
    with pytest.raises(BadScenario, match=message):
        scenario_files.parse(BARE + mine(keys) + SCORE)

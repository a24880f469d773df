"""Groups, commanders and casualty bands in a file of a referee's own."""

import pytest

from companion import scenario_files
from companion.engine.errors import NotYourSeat
from companion.engine.history.rows import STRIKE
from companion.scenario_files import BadScenario
from tests.mechanics.tiny import BARE, example_in
from tests.pages.screen import Screen
from tests.support.playing import html, jump, lose, missing, printed, stand
from tests.support.table import Table

BRIGADE = example_in("groups.md")


def playing(declared=BRIGADE, step="move"):
    return jump(Table(scenario_files.parse(BARE + declared)), 1, step)


def changed(old, new):
    assert old in BRIGADE
    return BRIGADE.replace(old, new, 1)


def strengths(table):
    return {each["name"]: (len(each["stands"]), each["losses"]) for each in table.facts["elements"]}


def modifier(table, id):
    return next(each["band_modifier"] for each in table.facts["elements"] if each["id"] == id)


def ids(table, *names):
    return [stand(table, name) for name in names]


def test_the_manuals_example_passes_the_check_and_a_games_copy_loads_the_same():
    scenario = scenario_files.parse(BARE + BRIGADE)
    assert scenario_files.playtest(scenario) == []
    assert scenario_files.from_data(scenario.data).data == scenario.data


def test_an_id_alone_lets_a_sides_elements_combine_in_any_phase():
    table = playing(BRIGADE.split("[[groups]]")[0] + '[[groups]]\nid = "any"', "fire")
    assert "cannot combine with each other" in table.refusal("combine", elements=["first", "guard"])
    assert "Nothing can split" in table.refusal("split", element="guard")
    Screen(table, "page-reorganize").submit("combine-any-1", **{"elements[]": ["rifles", "second"]})
    assert strengths(table)["2nd Foot"] == (6, 0)


def test_the_limit_counts_active_stands_and_losses_add_up():
    table = playing()
    assert "10 stands; the limit is 9" in table.refusal("combine", elements=["second", "first"])
    lose(table, "2nd Foot 1", "2nd Foot 2", "Line 1").do("combine", elements=["second", "first"])
    assert table.lines()[-1]["text"] == "1st Foot takes in 2nd Foot: 7 stands, 3 of 10 lost, Worn."
    assert "2nd Foot" not in strengths(table)


def test_losses_can_stay_behind():
    table = lose(playing(changed("most = 9", 'losses = "stay"')), "2nd Foot 1")
    table.do("combine", elements=["second", "first"])
    assert (strengths(table)["1st Foot"], strengths(table)["2nd Foot"]) == ((9, 0), (0, 1))


def test_a_limit_can_be_a_formula_about_the_element():
    table = playing(changed("most = 9", 'most = "4 + 3 * officer"'))
    assert "the limit is 7" in table.refusal("combine", elements=["first", "second"])
    table.do("take_command", stand=stand(table, "Line 1"))
    table.do("combine", elements=["first", "second"])
    assert strengths(table)["1st Foot"] == (10, 0)


def test_each_rule_has_its_own_time_and_members():
    table = playing(step="fire")
    assert "only in “Move”" in table.refusal("combine", elements=["first", "second"])
    table.do("combine", elements=["rifles", "first"])
    assert strengths(table)["1st Foot"] == (8, 0)


def test_the_second_side_splits_with_two_commanders_and_the_larger_half_takes_the_odd_loss():
    table = lose(playing(), "Guard 8")
    assert "takes 2 commanders; Guard has 0" in table.refusal("split", element="guard")
    for name in ("Guard 1", "Guard 2"):
        table.do("take_command", stand=stand(table, name), by="blue")
    leaderless, uneven = ids(table, "Guard 3", "Guard 4", "Guard 5"), ids(table, "Guard 1", "Guard 3")
    assert "needs a commander" in table.refusal("split", element="guard", stands=leaderless)
    assert "halves of 5 and 2" in table.refusal("split", element="guard", stands=uneven)
    table.do("split", element="guard", stands=[stand(table, "Guard 1"), *leaderless], by="blue")
    assert (strengths(table)["Guard"], strengths(table)["Guard B"]) == ((3, 0), (4, 1))


def test_an_uneven_split_shares_losses_by_size():
    table = playing(
        changed("split_from = 6", "split_from = 2\nsplit_evenly = false\nneeds_commander = false")
    )
    lose(table, "Guard 5", "Guard 6", "Guard 7", "Guard 8")
    whole = ids(table, "Guard 1", "Guard 2", "Guard 3", "Guard 4")
    assert "at least 1 stand" in table.refusal("split", element="guard", stands=whole)
    table.do("split", element="guard", stands=whole[:1])
    assert (strengths(table)["Guard"], strengths(table)["Guard B"]) == ((3, 3), (1, 1))


def test_who_may_take_command():
    table = playing(changed('mark = "officer"', 'mark = "officer"\nonly_if_leaderless = true'))
    assert "cannot take command" in table.refusal("take_command", stand=stand(table, "Rifles 1"))
    assert "has a commander" in table.refusal("take_command", stand=stand(table, "Line 1"))
    assert "no commander to rejoin" in lose(table, "Major").refusal("combine", elements=["rifles", "first"])
    table.do("take_command", stand=stand(table, "Line 1"))
    table.do("combine", elements=["rifles", "first"])
    assert strengths(table)["1st Foot"] == (7, 1)


def test_a_player_reorganizes_only_their_own_side():
    table = lose(playing(), "Line 1")
    assert table.refusal("combine", elements=["first", "second"], by="blue")
    assert table.refusal("take_command", stand=stand(table, "Line 2"), by="blue")
    with pytest.raises(NotYourSeat):
        table.do("combine", elements=["first", "second"], by="table")
    table.do("combine", elements=["first", "second"], by="red")


def test_a_hidden_side_reorganizes_unseen_during_set_up():
    declared = changed('steps = ["move"]\nmost = 9', 'steps = ["deploy"]')
    table = jump(playing(declared.replace("[roster]", "[roster]\nhidden_in_setup = true")), 0, "deploy")
    table.do("combine", elements=["first", "second"])
    table.seat = "blue"
    seen = "".join(html(table, page) for page in ("", "log", "forces", "tables", "page-reorganize"))
    assert "Foot" not in seen + printed(table, "reference", "a4") + printed(table, "position", "a4")


@pytest.mark.parametrize(
    ("over", "modifiers"), [("false", [1, 0, -1, -1, -3, -3]), ("true", [1, 0, 0, -1, -1, -3])]
)
def test_a_band_starts_at_its_figure_or_over_it(over, modifiers):
    table = playing(changed("no_losses = 1", f"no_losses = 1\nover = {over}"))
    found = [modifier(table, "guard")]
    found += [modifier(lose(table, f"Guard {number}"), "guard") for number in range(1, 6)]
    assert found == modifiers


def test_a_band_for_some_elements_and_bands_in_formulas():
    declared = changed("bands = [", 'bands = [{ percent = 10, modifier = -2, who = "blue" },')
    declared += '[[reminders]]\nsteps = ["fire"]\ntext = "Rally"\nwhen = "units(red and band == 2) > 0"'
    table = lose(playing(declared, "fire"), "Guard 1", "Guard 2", "2nd Foot 1")
    assert (modifier(table, "guard"), modifier(table, "second")) == (-2, -1)
    assert "Rally" not in table.reminders() and "Rally" in lose(table, "2nd Foot 2").reminders()
    assert not missing(html(table), "Spent", "Cannot charge", "−3 for 50% casualties", "+1 for no casualties")


def test_striking_a_loss_mends_the_combination_that_followed():
    table = playing(changed("most = 9", "most = 10"))
    loss = table.do("lose_stand", stand=stand(table, "2nd Foot 1"))
    table.do("combine", elements=["first", "second"])
    table.do(STRIKE, of=loss["rev"], accept=True)
    assert strengths(table)["1st Foot"] == (10, 0) and modifier(table, "first") == 1


def test_the_limits_and_bands_are_printed_and_on_the_tables_page():
    table = playing()
    words = [
        "Battalions reorganize only in “Move”.",
        "at most 9 active stands",
        "It takes 6 active stands to split into halves, each with a commander.",
        "They must be touching.",
        "They join 1st Foot, while it has a commander.",
        "−3, Spent, Cannot charge",
    ]
    assert not missing(printed(table, "reference", "a4"), *words)
    assert not missing(html(table, "tables"), *words)


def test_the_authors_own_section_takes_the_place_of_the_apps():
    table = Table("causeway")
    for text in (printed(table, "reference", "a4"), html(table, "tables")):
        assert text.count("Reorganizing") == 1 and "The German patrols cannot take command." in text


@pytest.mark.parametrize(
    ("who", "said"),
    [
        ("patrol", "Who may: A German patrol."),
        ("not patrol", "Who may not: A German patrol."),
        ("german and not patrol", "Who may: German; Not a German patrol."),
    ],
)
def test_who_may_take_command_is_said_plainly(who, said):
    data = Table("causeway").scenario.data
    own = {**data, "reference": [], "command": {**data["command"], "who_may_take": who}}
    assert said in Table(scenario_files.from_data(own)).view().panel("group_rules")[-1]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('who = "foot"', 'who = "fot"', "Did you mean “foot”?"),
        ('joins = "first"', 'joins = "frist"', "Did you mean “first”?"),
        ('joins = "first"', "combine = false", "Give `split_from`"),
        ("percent = 50", "percent = 20", "Put the bands in order"),
        ("modifier = -3", 'modifier = "sum(band)"', "depend on themselves"),
        ("no_losses = 1", 'no_losses_for = "band == 0"', "depend on themselves"),
    ],
)
def test_the_check_says_what_to_write(old, new, message):
    with pytest.raises(BadScenario, match=message):
        scenario_files.parse(BARE + changed(old, new))


def test_groups_need_a_roster():
    with pytest.raises(BadScenario, match=r"Add a \[roster\]"):
        scenario_files.parse(BARE + '[[groups]]\nid = "any"')

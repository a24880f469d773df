"""Rubble, the order of battle, the companies and their sticks."""

import pytest

from tests.scenarios.causeway.positions import (
    before_the_drop,
    commanders,
    dropped,
    element,
    elements,
    forces,
    screen,
    stand,
    strength,
)
from tests.support.table import Table

COMPANIES = ["Dog Company", "Easy Company", "Fox Company"]


@pytest.fixture
def table():
    return Table("causeway")


def sticks(table):
    """Return the names in each planned stick, by company."""
    plan = table.view().panel("sticks")
    return {id: [[chip.name for chip in stick["stands"]] for stick in each] for id, each in plan.items()}


def attached(table):
    return {
        each["card"].id: [chip.name for chip in each["attached"]] for each in table.view().panel("companies")
    }


def test_set_up_runs_from_the_rubble_to_the_first_us_turn(table):
    steps = []
    while (view := table.view()).turn == 0:
        steps.append(view.step.id)
        table.press()
    assert list(dict.fromkeys(steps)) == ["rubble", "german_plans", "companies", "sticks", "drop", "deploy"]
    assert (view.turn, view.step.side) == (1, "us")


def test_the_quick_start_picks_the_rubble_and_stops_short_of_the_drop():
    view = before_the_drop().view()
    assert view.panel("rubble")["rubble"]
    assert (view.primary.name, view.facts()["sticks"]) == ("disperse", [])


def test_two_or_three_different_buildings_become_rubble_and_any_can():
    picks = []
    for seed in range(25):
        table = Table("causeway", seed=seed)
        table.do("pick_rubble", buildings=5)
        picks.append(table.view().panel("rubble")["rubble"])
    assert {len(each) for each in picks} == {len(set(each)) for each in picks} == {2, 3}
    assert {number for each in picks for number in each} == {1, 2, 3, 4, 5}


@pytest.mark.parametrize("how_many", [2, 3])
def test_the_referee_may_say_how_many_are_rubble(table, how_many):
    table.do("pick_rubble", buildings=3, wrecked=str(how_many))
    assert len(table.view().panel("rubble")["rubble"]) == how_many


def test_rubble_is_picked_once_and_shown_with_its_cover(table):
    table.do("pick_rubble", draws=["2", "7", "4"])
    assert "picked already" in table.refusal("pick_rubble")
    assert all(words in screen(table) for words in ("4 and 7", "cover −1", "others are −2"))


def test_a_town_too_small_for_three_ruins_is_refused(table):
    assert "from 3 to" in table.refusal("pick_rubble", buildings=2)


@pytest.mark.parametrize("name", COMPANIES)
def test_a_company_is_a_commander_ten_infantry_and_two_attached_stands(table, name):
    company = element(table, name)
    own = [each for each in company["stands"] if each["name"] not in attached(table)[company["id"]]]
    assert (len(company["stands"]), company["paratroops"]) == (13, True)
    assert sorted(each["commander"] for each in own) == [False] * 10 + [True]


def test_the_attached_stands_include_one_mortar_and_the_hq_which_is_a_commander(table):
    marks = [chip.marks for company in table.view().panel("companies") for chip in company["attached"]]
    assert sorted(marks) == ["", "", "", "", "M", "★"]
    assert stand(table, "Battalion HQ") in commanders(table, "Easy Company")


@pytest.mark.parametrize(
    ("name", "size", "placeholder", "quality"),
    [
        ("Exit Sentry Platoon", 5, False, "Trained"),
        ("Schultz patrol", 3, False, "Trained"),
        ("91st Division force", 5, False, "Trained"),
        ("Wolfgang patrol", 3, True, "Trained"),
        ("795th Georgian company", 10, True, "Trained"),
        ("352nd tank platoon", 3, True, "Experienced"),
        ("352nd motorized group", 8, True, "Experienced"),
        ("4th Infantry recon", 3, True, ""),
        ("Sherman platoon", 2, True, ""),
    ],
)
def test_the_other_elements_have_their_size_and_quality_and_guesses_say_so(
    table, name, size, placeholder, quality
):
    card, _ = forces(table)[name]
    assert card.active == size
    assert ("placeholder" in [badge.text for badge in card.badges]) == placeholder
    assert quality in card.summary


def test_the_second_companys_commander_is_with_the_sentries_and_not_the_patrols(table):
    names = ["Exit Sentry Platoon", "Wolfgang patrol", "Schultz patrol"]
    assert [len(commanders(table, name)) for name in names] == [1, 0, 0]


def test_reinforcements_start_off_the_table(table):
    waiting = forces(table).keys() - elements(table).keys()
    assert waiting == {"4th Infantry recon", "Sherman platoon", "352nd tank platoon", "352nd motorized group"}


def test_attached_stands_swap_companies_and_each_keeps_two(table):
    table.do("swap_attached", stands=[stand(table, "Battalion HQ"), stand(table, "Support C")])
    assert "Battalion HQ" in attached(table)["fox"] and "Support C" in attached(table)["easy"]
    assert [len(names) for names in attached(table).values()] == [2, 2, 2]
    assert any("Battalion HQ" in names for names in sticks(table)["fox"])


def test_attached_stands_of_one_company_do_not_swap(table):
    pair = [stand(table, "Support C"), stand(table, "Support D")]
    assert "different elements" in table.refusal("swap_attached", stands=pair)


def test_the_two_companies_that_scatter_jump_in_one_stick_of_three_and_five_of_two(table):
    sizes = {id: sorted(map(len, each)) for id, each in sticks(table).items()}
    assert sizes == {"dog": [2, 2, 2, 2, 2, 3], "fox": [2, 2, 2, 2, 2, 3]}


@pytest.mark.parametrize(("id", "name"), [("dog", "Dog Company"), ("fox", "Fox Company")])
def test_the_chosen_company_lands_intact(table, id, name):
    table.do("keep_intact", company=id)
    dropped(*[(1, 20)] * 12, table=table)
    assert {stick["company"] for stick in table.facts["sticks"]} == {"dog", "easy", "fox"} - {id}
    assert strength(table, name) == (13, 0)
    assert {each["status"] for each in element(table, name)["stands"]} == {"good"}


def test_stands_change_sticks_within_their_company_and_jump_there(table):
    leader, mortar = stand(table, "Dog leader"), stand(table, "Mortar team")
    table.do("swap_in_sticks", stands=[leader, mortar])
    landed = [[each["id"] for each in stick["stands"]] for stick in dropped(table=table).facts["sticks"]]
    assert mortar in landed[0] and leader in landed[5]
    assert len({id for stick in landed for id in stick}) == 26


@pytest.mark.parametrize(
    ("other", "reason"), [("Fox leader", "within their element"), ("Dog para 1", "same stick")]
)
def test_a_swap_needs_two_sticks_of_one_company(table, other, reason):
    pair = [stand(table, "Dog leader"), stand(table, other)]
    assert reason in table.refusal("swap_in_sticks", stands=pair)


@pytest.mark.parametrize("action", ["keep_intact", "swap_attached", "swap_in_sticks"])
def test_the_plan_is_fixed_once_the_drop_is_rolled(action):
    assert "before the drop" in dropped().refusal(action)


@pytest.mark.parametrize(
    ("size", "expected"),
    [
        (4, [1, 1, 1, 1]),
        (6, [1, 1, 1, 1, 1, 1]),
        (11, [2, 2, 2, 2, 2, 1]),
        (12, [2, 2, 2, 2, 2, 2]),
        (16, [3, 3, 3, 3, 2, 2]),
        (19, [4, 3, 3, 3, 3, 3]),
    ],
)
def test_with_another_company_size_the_sticks_are_as_even_as_possible(table, size, expected):
    if size > 13:
        table.do("add_stands", element="dog", count=size - 13)
    for each in element(table, "Dog Company")["stands"][size:]:
        table.do("remove_stand", stand=each["id"])
    assert sorted(map(len, sticks(table)["dog"]), reverse=True) == expected
    before_the_drop(table).do("disperse")
    assert [len(each["stands"]) for each in table.facts["sticks"] if each["company"] == "dog"] == expected


def test_if_the_intact_company_is_struck_off_another_takes_its_place(table):
    table.do("remove_element", element="easy")
    before_the_drop(table).do("disperse")
    assert len(table.facts["sticks"]) == 6
    assert strength(table, "Dog Company") == (13, 0)


def test_at_most_five_of_the_ten_markers_are_real(table):
    table.go_to(0, "german_plans")
    assert len(table.view().primary.field("real_markers").offered) == 10
    assert "at most 5" in table.refusal("plot", real_markers=list("123456"))


def test_the_player_is_told_where_the_intact_company_starts(table):
    table.go_to(0, "companies")
    assert "12″ west of the south road" in screen(table)

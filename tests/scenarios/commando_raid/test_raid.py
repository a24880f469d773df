"""The garrison, contact, reinforcements, objectives and the summary."""

import pytest

from tests.scenarios.commando_raid.positions import GUARDS, at, on_to, orders
from tests.support.playing import PAPERS, jump, lose, missing, over_http, printed, wander
from tests.support.table import Table
from tests.web.clients import error

ENTRIES = ["gun_emplacement"] * 2 + ["south_road"] * 2 + ["east_road"] * 2
GARRISON = [*GUARDS, "Pillbox 1", "Pillbox 2", "Pillbox 3"]


def names(table):
    return [each["name"] for each in table.state["stands"]]


def arrival_turns(table):
    return [each["turn"] for each in table.facts["arrivals"]]


def objectives(table):
    return {each["name"]: each["done"] for each in table.view().panel("objectives")}


def in_contact(turn=1, **options):
    table = at(turn, "commandos", **options)
    table.do("contact")
    return table


def test_five_units_one_truck_three_pillboxes_and_the_posts_as_objectives():
    table = Table("commando_raid")
    assert names(table) == GARRISON
    assert sum("truck" in each["marks"] for each in table.state["stands"]) == 1
    posts = ["gun emplacement", "radar installation", "rail sheds", "harbour", "coastal defence HQ"]
    assert objectives(table) == {f"The {post}": False for post in posts}


def test_nothing_arrives_before_contact():
    assert at(4, "commandos").facts["arrivals"] == []


@pytest.mark.parametrize(("options", "turns"), [({}, [3, 4]), ({"arrive_at_once": True}, [2, 3, 4])])
def test_one_unit_arrives_in_every_turn_after_contact(options, turns):
    table = on_to(in_contact(2, **options), 5, "commandos")
    assert arrival_turns(table) == turns
    assert len(names(table)) == len(GARRISON) + len(turns)
    assert "already" in table.refusal("contact")


def test_the_die_says_where_it_arrives():
    table = in_contact()
    for face in range(1, 7):
        jump(table, face + 1, "reinforcements").press(dice=[face])
    assert table.facts["arrivals"] == [
        {"turn": face + 1, "roll": face, "entry": entry} for face, entry in enumerate(ENTRIES, start=1)
    ]


def test_a_reinforcement_takes_orders_from_the_next_turn():
    table = on_to(lose(in_contact(), *GUARDS), 3, "germans")
    table.press()
    assert list(orders(table)) == ["Reserve 1"]


def test_contact_can_be_corrected():
    table = on_to(in_contact(), 2, "germans")
    table.do("correct", what="contact", turn=0)
    assert arrival_turns(on_to(table, 3, "germans")) == []
    table.do("correct", what="contact", turn=2)
    assert arrival_turns(on_to(table, 4, "commandos")) == [3]


def test_a_loss_with_no_contact_prompts_for_it():
    table = lose(at(1, "commandos"), "Gun guard")
    assert "contact" in table.reminders()
    table.do("contact")
    assert table.reminders() == ""


def test_the_raid_ends_when_the_player_says_with_a_summary_and_no_winner():
    table = on_to(lose(in_contact(), "Gun guard", "Pillbox 1"), 3, "commandos")
    table.do("add_objective", name="The dry dock")
    for id in ("o1", "o2", "o6"):
        table.do("tick_objective", objective=id)
    table.do("tick_objective", objective="o2", done=False)
    table.do("call_time")
    table.press()
    assert table.view().result == {"winner": None, "text": "2 of 6 objectives in 3 turns"}
    summary = table.view().panel("summary")
    assert (summary["contact"], summary["destroyed"], summary["reinforcements"]) == (1, 2, 1)


def test_playing_again_keeps_the_objectives_and_sends_the_reinforcements_home():
    table = on_to(lose(in_contact(), "Radar guard"), 3, "germans")
    table.do("give_order", situation="blocked")
    table.do("remove_objective", objective="o1")
    table.do("tick_objective", objective="o2")
    again = Table("commando_raid", earlier=table.state)
    assert objectives(again) == dict.fromkeys(objectives(table), False)
    assert (names(again), again.state["off_road"]) == (GARRISON, [])
    assert arrival_turns(on_to(again, 3, "commandos")) == []


def test_contact_and_arrivals_over_http(tmp_path):
    with over_http(tmp_path, "commando_raid") as (referee, seats):
        assert seats == {"referee", "table"}
        assert "set up" in error(referee.send("contact"), 422)["message"]
        referee.go_to_turn(1)
        referee.do("contact")
        referee.press_until(lambda view: view["step"]["id"] == "reinforcements")
        arrivals = referee.do("resolve_event", dice=[3])["facts"]["arrivals"]
        assert arrivals == [{"turn": 2, "roll": 3, "entry": "south_road"}]


@pytest.mark.parametrize("paper", PAPERS)
def test_the_sheets_are_one_page_even_with_the_most_objectives(paper):
    table = in_contact(pillboxes=20)
    for number in range(25):
        table.do("add_objective", name=f"Crane {number}")
    assert not missing(printed(table, "position", paper), "from turn 2", "Crane 24")
    assert not missing(printed(table, "reference", paper), "south road", "block the road", "Grid Based")


def test_in_random_play_no_unit_gets_two_orders_and_no_turn_two_arrivals():
    table = in_contact()
    for _ in wander(table, seed=1, last_turn=5):
        ordered = [unit for unit, _ in table.state["orders"]]
        assert len(set(ordered)) == len(ordered)
        assert len(set(arrival_turns(table))) == len(arrival_turns(table))


def test_reinforcements_stop_with_a_word_while_the_roster_is_full():
    table = at(1, "commandos")
    table.do("contact")
    for many in [30] * 13 + [2]:  # with the garrison of 8, that is 400
        table.do("add_stands", element="infantry", count=many)
    jump(table, 2, "reinforcements")
    assert "roster is full, at 400" in table.reminders() and table.view().primary.name == "next"
    table.do("remove_stand", stand=table.state["stands"][-1]["id"])
    assert jump(table, 3, "reinforcements").view().primary.name == "resolve_event"

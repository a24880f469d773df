"""Changing, striking and entering late, in worked examples."""

from random import Random

import pytest

from companion import scenario_files
from companion.engine.dice import NeedDice
from companion.engine.errors import NotYourSeat, Refused, Stale
from companion.engine.history import saved
from companion.engine.history.mending import WouldChange
from companion.engine.history.rows import Request
from tests.support.table import Table

# Each of the twelve sticks has a D8 and a D20. A 2 kills one stand and disorders the others.
DROP = [face for point in range(1, 13) for face in (2, point)]


@pytest.fixture
def table():
    table = Table("causeway")
    table.do("quick_start")
    table.drop = table.do("disperse", dice=DROP)["rev"]
    table.go_to(2, "us_start")
    return table


def mend(table, action, of, dice=None, by="referee", **args):
    return table.play(Request(by, action, table.head.rev, args={"of": of, **args}, dice=dice))


def with_face(faces, index, face):
    return [face if at == index else each for at, each in enumerate(faces)]


def group(table, name):
    return next(each for each in table.facts["elements"] if each["name"] == name)


def names(table):
    return {each["name"] for each in table.facts["elements"]}


def combine(table, *points):
    return table.do("combine", elements=[group(table, f"Point {point}")["id"] for point in points])["rev"]


def live(table, seat=None):
    return [line["text"] for line in table.lines(seat=seat) if not line["undone"]]


def changes(table, *details, **args):
    before = table.head
    with pytest.raises(WouldChange) as refused:
        mend(table, *details, **args)
    assert table.head == before
    return refused.value.changes


def reimported(table):
    file = saved.write(saved.Saved("A game", table.scenario, table.head, table.rows))
    return saved.read(file, scenario_files.from_data, Random(0)).head.state


def test_striking_a_wrong_combine_keeps_all_that_came_after(table):
    wrong = combine(table, 1, 2)
    table.go_to(5, "us_maneuver")
    table.do("lose_stand", stand=group(table, "Point 3")["stands"][0]["id"])
    before = table.state
    mend(table, "strike", wrong)
    assert {"Point 1", "Point 2"} <= names(table)
    assert (table.state["turn"], table.state["step"], group(table, "Point 3")["losses"]) == (
        5,
        "us_maneuver",
        1,
    )
    assert [line["undone"] for line in table.lines(wrong, wrong)] == [True]
    assert reimported(table) == table.state

    table.do("undo")
    assert table.state == before
    assert [line["undone"] for line in table.lines(wrong, wrong)] == [False]


def test_changing_one_drop_point_leaves_who_was_hit_in_every_stick(table):
    before = table.facts["sticks"]
    mend(table, "amend", table.drop, with_face(DROP, 1, 20))
    assert table.facts["sticks"] == [before[0] | {"d20": 20}, *before[1:]]
    assert "Point 20" in names(table) and "Point 1" not in names(table)


def test_changing_one_landing_leaves_the_other_sticks(table):
    before = table.facts["sticks"]
    mend(table, "amend", table.drop, [8])
    first, *others = table.facts["sticks"]
    assert ([each["status"] for each in first["stands"]], others) == (["good"] * 3, before[1:])
    assert len(group(table, "Point 1")["stands"]) == 3


def test_the_log_has_the_old_line_struck_through_beside_the_new_one(table):
    mend(table, "amend", table.drop, with_face(DROP, 1, 20))
    old, new, untouched = table.lines(table.drop, table.drop)[:3]
    assert (old["undone"], new["undone"], untouched["undone"]) == (True, False, False)
    assert "point 1:" in old["text"] and "point 20:" in new["text"]


def test_undoing_and_typing_the_dice_again_keeps_who_was_hit():
    table = Table("causeway")
    table.do("quick_start")
    table.do("disperse", dice=DROP)
    before = table.facts["sticks"]
    table.do("undo")
    table.do("disperse", dice=with_face(DROP, 1, 20))
    assert table.facts["sticks"][1:] == before[1:]


@pytest.mark.parametrize("how", ["amend", "undo"])
def test_one_scatter_die_does_not_redraw_the_cup(how):
    table = Table("airborne")
    while table.view().primary.name != "drop":
        table.press()
    row, before = table.do("drop"), table.facts["drop"]
    faces = with_face(row["dice"], 0, row["dice"][0] % 6 + 1)
    if how == "amend":
        mend(table, "amend", row["rev"], faces)
    else:
        table.do("undo")
        table.do("drop", dice=faces)
    after = table.facts["drop"]
    assert (after[1:], after[0]["unit"], after[0]["direction"]) == (before[1:], before[0]["unit"], faces[0])


def test_later_actions_mean_the_same_groups_when_an_earlier_group_is_never_formed(table):
    combine(table, 11, 12)
    after = names(table)
    mend(table, "amend", table.drop, with_face(DROP, 1, 2))
    assert names(table) == after - {"Point 1"}


def test_a_later_action_follows_a_group_to_its_new_drop_point(table):
    combine(table, 1, 2)
    mend(table, "amend", table.drop, with_face(DROP, 1, 20), accept=True)
    assert sorted(len(each["stands"]) for each in table.facts["elements"] if "Point" in each["name"])[-1] == 3
    assert len([name for name in names(table) if "Point" in name]) == 11


def test_a_later_action_that_would_be_refused_is_shown_and_set_aside_once_accepted(table):
    stand = group(table, "Point 1")["stands"][0]
    other = table.do("lose_stand", stand=group(table, "Point 3")["stands"][0]["id"])["rev"]
    later = table.do("lose_stand", stand=stand["id"], by="us")["rev"]
    (change,) = changes(table, "amend", other, args={"stand": stand["id"]})
    assert change.rev == later and stand["name"] in change.was and "Set aside" in change.would_be

    mend(table, "amend", other, args={"stand": stand["id"]}, accept=True)
    assert (group(table, "Point 1")["losses"], group(table, "Point 3")["losses"]) == (1, 0)
    assert [len(table.view(seat).notices) for seat in ("referee", "us", "german")] == [1, 1, 0]
    assert stand["name"] in table.view("us").notices[0]["text"]


def test_a_player_is_told_when_the_referee_strikes_their_action(table):
    loss = table.do("lose_stand", stand=group(table, "Point 1")["stands"][0]["id"], by="us")
    mend(table, "strike", loss["rev"])
    assert [len(table.view(seat).notices) for seat in ("referee", "us", "german")] == [0, 1, 0]


def test_a_mend_that_would_take_play_back_says_where_to(table):
    with pytest.raises(WouldChange) as refused:
        mend(table, "strike", table.drop)
    assert refused.value.stands_at.startswith("Set-up")


def test_striking_a_move_lists_the_actions_that_it_would_shift(table):
    move = table.do("next")["rev"]
    loss = table.do("lose_stand", stand=group(table, "Point 1")["stands"][0]["id"])["rev"]
    later = table.do("next")["rev"]
    assert [each.rev for each in changes(table, "strike", move)] == [loss, later]
    mend(table, "strike", move, accept=True)
    assert table.state["step"] == "us_indirect_fire"


def test_mends_build_on_one_another_and_a_struck_action_can_be_put_back(table):
    wrong = combine(table, 1, 2)
    table.go_to(3, "us_start")
    combined = table.state
    mend(table, "strike", wrong)
    mend(table, "amend", table.drop, with_face(DROP, 23, 20))
    assert table.refusal("strike", of=wrong) == "That is struck already."
    mend(table, "amend", wrong)
    mend(table, "amend", table.drop, DROP)
    assert table.state["drops"]["drop"]["sticks"] == combined["drops"]["drop"]["sticks"]
    assert "Point 12" in names(table)
    assert not {"Point 1", "Point 2"} <= names(table)
    assert reimported(table) == table.state


def test_the_report_agrees_with_the_mended_game(table):
    german = next(each for each in table.facts["elements"] if each["side"] == "german")
    loss = table.do("lose_stand", stand=german["stands"][0]["id"])
    table.go_to(4, "us_start")
    mend(table, "strike", loss["rev"])
    summaries = table.view().turn_summaries()
    assert not any(stand["lost"] for game in summaries.turns.values() for stand in game.state["stands"])
    assert loss["entries"][0] not in [
        entry for turn in summaries.played for each in turn.actions for entry in each.entries
    ]


def test_something_forgotten_is_entered_at_its_own_step(table):
    at_the_start = table.head.rev
    table.go_to(3, "us_maneuver")
    groups = [group(table, f"Point {point}")["id"] for point in (1, 2)]
    assert table.refusal("combine", elements=groups)
    row = table.play(
        Request(
            "referee",
            "enter_late",
            table.head.rev,
            args={"after": at_the_start, "action": "combine", "args": {"elements": groups}},
        )
    )
    assert not {"Point 1", "Point 2"} <= names(table)
    assert "Turn 2" in live(table)[-1] and reimported(table) == table.state
    mend(table, "strike", row["rev"])
    assert {"Point 1", "Point 2"} <= names(table)


def test_a_late_entry_cannot_move_play_on(table):
    request = Request("referee", "enter_late", table.head.rev, args={"after": table.drop, "action": "next"})
    with pytest.raises(Refused, match="cannot be entered late"):
        table.play(request)


def test_a_mend_that_needs_a_die_more_asks_for_it(table):
    row = table.do("roll_dice", count=1, sides="6", dice=[4])
    with pytest.raises(NeedDice):
        mend(table, "amend", row["rev"], [5], args={"count": 2})
    mend(table, "amend", row["rev"], [5, 6], args={"count": 2})
    assert [roll["face"] for roll in table.lines(row["rev"], row["rev"])[-1]["rolls"]] == [5, 6]


@pytest.mark.parametrize("of", [0, 9999, -1, "x"])
def test_what_is_no_action_cannot_be_mended(table, of):
    assert table.refusal("strike", of=of)


def test_an_undone_action_cannot_be_mended(table):
    rev = combine(table, 1, 2)
    table.do("undo")
    assert "no action there" in table.refusal("amend", of=rev)


def test_only_the_referee_mends_and_only_from_the_latest_screen(table):
    with pytest.raises(NotYourSeat):
        mend(table, "strike", table.drop, by="us")
    table.do("note", text="Meanwhile")
    with pytest.raises(Stale):
        table.play(Request("referee", "strike", table.head.rev - 1, args={"of": table.drop}))


def test_a_mend_of_a_secret_tells_the_other_side_nothing(table):
    before = table.lines(seat="german")
    mend(table, "amend", table.drop, with_face(DROP, 1, 20))
    assert table.lines(seat="german") == before
    assert any("point 20" in text for text in live(table, "us"))


def test_a_result_that_todays_rules_would_not_give_is_kept_or_the_correction_is_offered(table):
    stands = [group(table, f"Point {point}")["stands"][0]["id"] for point in (1, 2)]
    first, second = (table.do("lose_stand", stand=stand)["rev"] for stand in stands)
    table.rows[second]["action"] = "an_action_of_an_earlier_version"
    mend(table, "strike", first)
    assert (group(table, "Point 1")["losses"], group(table, "Point 2")["losses"]) == (0, 1)
    assert "Correct something" in table.refusal("amend", of=first, args={"stand": stands[1]})


class TestWithNoReferee:
    @pytest.fixture
    def table(self):
        table = Table("causeway", starter="us", seat="us")
        while table.state["turn"] < 1:
            seat = table.view().step.side or "us"
            name = table.view(seat).primary.name
            row = table.do(name, by=seat, dice=DROP if name == "disperse" else None)
            table.drop = row["rev"] if name == "disperse" else getattr(table, "drop", None)
        return table

    def test_a_mend_waits_for_the_opponent_and_keeps_its_dice(self, table):
        before = table.state
        mend(table, "amend", table.drop, with_face(DROP, 1, 20), by="us")
        assert table.state == before
        assert "point" not in table.view("german").asked
        table.do("agree", by="german")
        assert table.facts["sticks"][0]["d20"] == 20
        assert reimported(table) == table.state

    def test_a_player_cannot_reach_the_other_sides_secret(self, table):
        assert "no action there" in table.refusal("amend", of=table.drop, by="german")


def test_a_group_keeps_its_id_when_it_is_replayed_by_a_second_mend(table):
    start = table.head.rev
    added = table.do("add_element", name="Engineers", side="us", stands=2)["rev"]
    table.do("lose_stand", stand=group(table, "Engineers")["stands"][0]["id"])
    table.do("enter_late", after=start, action="add_element", args={"name": "Scouts", "side": "us"})
    assert mend(table, "amend", added)["delta"] == []
    mend(table, "strike", table.rows[-2]["rev"])
    assert group(table, "Engineers")["losses"] == 1


def test_undoing_a_mend_withdraws_its_notices_and_redoing_it_gives_them_again(table):
    first, second = (stand["id"] for stand in group(table, "Point 1")["stands"][:2])
    wrong = table.do("lose_stand", stand=first)["rev"]
    table.do("lose_stand", stand=second, by="us")
    mend(table, "amend", wrong, args={"stand": second}, accept=True)
    assert len(table.view("us").notices) == 1
    table.do("undo")
    assert table.view("us").notices == []
    table.do("redo")
    assert len(table.view("us").notices) == 1
    table.do("undo")
    assert table.view("us").notices == []


def test_an_agreed_mend_keeps_the_draws_that_were_entered():
    table = Table("causeway", starter="us")
    table.do("quick_start")
    drop = table.do("disperse", dice=DROP, by="us")
    stick = [stand["id"] for stand in table.facts["sticks"][0]["stands"]]
    other = next(id for id in stick if id != drop["draws"][0])
    table.do("amend", of=drop["rev"], draws=[other], by="us")
    assert table.do("agree", by="german")["revised"][0]["draws"] == [other, *drop["draws"][1:]]

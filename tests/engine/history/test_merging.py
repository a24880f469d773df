"""A phone's and a server's histories are merged, and the referee is asked only about real clashes."""

from copy import copy
from random import Random

import pytest

from companion.engine.history import forks, merging, saved, timeline
from companion.engine.history.rows import Head, Request
from companion.engine.view import View
from tests.support.random_player import RARE, take_a_turn
from tests.support.table import Table


class Apart:
    """One game, which then goes on both on a phone and on the server."""

    def __init__(self, table):
        self.phone, self.server, self.rev = table, copy(table), len(table.rows)
        self.server.rows, self.server.chance = list(table.rows), Random(99)

    @property
    def fork(self):
        start = Head(None, self.phone.head.salt)
        return merging.Fork(self.phone.scenario, start, self.phone.rows, self.server.rows, self.rev)

    def checked(self, merged):
        """Return the referee's view of a merge, which must be one that the server accepts."""
        server, scenario = self.server, self.phone.scenario
        assert merged.rows[: len(server.rows)] == server.rows
        if later := merged.rows[len(server.rows) :]:
            head = saved.check_later_rows(scenario, server.head, later, server.rows.__getitem__, Random(0))
            assert head == merged.head
        return View(scenario, merged.head, "referee", id="", name="", rows=lambda: merged.rows)

    def merged(self):
        merged = merging.without_a_clash(self.fork, "")
        assert merged is not None
        return self.checked(merged)


@pytest.fixture
def apart():
    table = Table("causeway")
    table.do("quick_start")
    table.do("disperse", dice=[face for point in range(1, 13) for face in (8, point)])
    table.go_to(2, "us_start")
    return Apart(table)


def group(view, name):
    return next((each for each in view.facts()["elements"] if each["name"] == name), None)


def lose(table, name, by="referee"):
    table.do("lose_stand", stand=group(table.view(), name)["stands"][0]["id"], by=by)


def combine(table, *points, by="referee"):
    table.do("combine", elements=[group(table.view(), f"Point {point}")["id"] for point in points], by=by)


def test_a_players_losses_and_the_referees_three_turns_are_all_kept(apart):
    lose(apart.server, "Point 1", by="us")
    combine(apart.server, 3, 4, by="us")
    lose(apart.phone, "Point 1")
    lose(apart.phone, "Point 2")
    apart.phone.go_to(5, "us_start")
    roll = apart.phone.do("roll_dice")
    view = apart.merged()
    assert (view.turn, group(view, "Point 1")["losses"], group(view, "Point 2")["losses"]) == (5, 1, 1)
    assert not (group(view, "Point 3") and group(view, "Point 4"))
    assert view.turn_summaries().played[-1].actions[-1].entries[-1] == roll["entries"][0]
    assert view.notices == []


def test_moves_that_both_sides_made_count_once(apart):
    apart.server.go_to(2, "us_maneuver")
    apart.phone.go_to(2, "us_close_combat")
    assert (apart.merged().turn, apart.merged().step.id) == (2, "us_close_combat")
    apart.server.go_to(3, "us_start")
    assert (apart.merged().turn, apart.merged().step.id) == (3, "us_start")


def test_the_phones_actions_go_first_where_only_that_order_keeps_them(apart):
    combine(apart.phone, 1, 2)
    apart.server.go_to(2, "us_maneuver")
    lose(apart.server, "Point 3", by="us")
    view = apart.merged()
    assert not (group(view, "Point 1") and group(view, "Point 2"))
    assert (view.step.id, group(view, "Point 3")["losses"]) == ("us_maneuver", 1)


def test_an_undo_or_a_mend_from_before_the_fork_is_kept(apart):
    apart.phone.do("undo")
    apart.phone.do("note", text="Wrong")
    apart.phone.do("strike")
    apart.phone.play(Request("referee", "amend", apart.phone.head.rev, args={"of": 2}, dice=[8, 20]))
    lose(apart.server, "Point 3", by="us")
    view = apart.merged()
    assert (view.turn, group(view, "Point 3")["losses"], group(view, "Point 1")) == (1, 1, None)
    assert "Wrong" not in str([turn.actions for turn in view.turn_summaries().played])


def test_a_mend_does_not_clash_with_an_unrelated_action_that_had_to_come_first(apart):
    combine(apart.server, 3, 4, by="us")
    apart.phone.do("next")
    lose(apart.phone, "Point 6")
    apart.phone.do("strike")
    apart.phone.play(Request("referee", "amend", apart.phone.head.rev, args={"of": 2}, dice=[8, 20]))
    lose(apart.phone, "Point 20")
    view = apart.merged()
    assert not (group(view, "Point 3") and group(view, "Point 4"))
    assert [group(view, name)["losses"] for name in ("Point 6", "Point 20")] == [0, 1]


def test_two_mends_of_one_action_clash_unless_they_agree(apart):
    for side in (apart.phone, apart.server):
        side.play(Request("referee", "amend", side.head.rev, args={"of": 2}, dice=[8, 20]))
    assert group(apart.merged(), "Point 20")
    apart.server.do("undo")
    apart.server.play(Request("referee", "amend", apart.server.head.rev, args={"of": 2}, dice=[8, 19]))
    assert merging.without_a_clash(apart.fork, "") is None


def test_things_made_on_both_sides_stay_apart(apart):
    apart.server.do("add_element", name="Theirs", side="us", stands=2)
    apart.phone.do("add_element", name="Ours", side="us", stands=2)
    lose(apart.phone, "Ours")
    view = apart.merged()
    assert (group(view, "Theirs")["losses"], group(view, "Ours")["losses"]) == (0, 1)


def test_a_real_clash_is_asked_about_and_the_player_is_told_if_theirs_gives_way(apart):
    combine(apart.server, 1, 2, by="us")
    lose(apart.server, "Point 5", by="us")
    combine(apart.phone, 2, 3, 1)
    apart.phone.go_to(3, "us_start")
    assert merging.without_a_clash(apart.fork, "") is None

    for merge, set_aside, told in ((merging.theirs_first, "referee", 0), (merging.ours_first, "us", 1)):
        merged = merge(apart.fork, "")
        view = apart.checked(merged)
        assert [(each.before["seat"], each.before["action"], each.turn) for each in merged.clashes] == [
            (set_aside, "combine", 2)
        ]
        assert (view.turn, group(view, "Point 5")["losses"]) == (3, 1)
        assert len([each for each in merged.head.notices if "us" in each["unread"]]) == told


def test_an_action_counts_once_when_the_server_moves_again_before_a_merge_reaches_it(apart):
    apart.server.do("note", text="Only once", by="us")
    lose(apart.phone, "Point 1")
    first = merging.ours_first(apart.fork, "")
    apart.phone.head, apart.phone.rows, apart.rev = first.head, first.rows, len(apart.server.rows)
    lose(apart.server, "Point 2", by="us")

    for merge in (merging.theirs_first, merging.ours_first):
        merged = merge(apart.fork, "")
        view = apart.checked(merged)
        assert [each["action"] for each in timeline.actions(merged.rows)].count("note") == 1
        assert (group(view, "Point 1")["losses"], group(view, "Point 2")["losses"]) == (1, 1)


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("scenario", ["causeway", "airborne"])
def test_any_two_histories_merge_into_one_that_the_server_accepts(scenario, seed):
    chance, table = Random(seed), Table(scenario, seed=seed)
    often_back = RARE | {"undo": 6, "redo": 6, "strike": 2, "end_game": 0}
    for _ in range(14):
        take_a_turn(table, chance, rare=often_back)
    apart = Apart(table)
    for side in (apart.phone, apart.server):
        while len(side.rows) < apart.rev + 6:
            take_a_turn(side, chance, rare=often_back)

    for merge, kept in ((merging.theirs_first, apart.server), (merging.ours_first, apart.phone)):
        merged = merge(apart.fork, "")
        apart.checked(merged)
        due = [row["delta"] for row in timeline.not_undone(kept.rows)]
        assert [row["delta"] for row in timeline.not_undone(merged.rows)][: len(due)] == due
        assert forks.follow(apart.fork.start, merged.rows).state == merged.head.state

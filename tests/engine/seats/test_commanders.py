"""Commanders: their seats and secrets, their units, Done, and taking back."""

from random import Random

import pytest

from companion import scenario_files
from companion.engine import gate
from companion.engine.errors import NotYourSeat, Stale
from companion.engine.history import saved
from companion.engine.history.rows import Request
from companion.mechanics.forces.assigning import dealt
from tests.engine.seats.seat_knowledge import first_difference
from tests.engine.seats.seated_players import page, page_names, play_to, press, sit, texts
from tests.support.playing import jump
from tests.support.random_player import take_a_turn
from tests.support.table import Table

ANN, BOB, DEE = "side1-1", "side1-2", "side2-3"


def seated(table):
    for side, name in (("us", "Ann"), ("us", "Bob"), ("german", "Dee")):
        table.do("add_commander", side=side, name=name)
    return table


@pytest.fixture
def table():
    """Return Causeway after the drop, with the US groups dealt to Ann and Bob."""
    table = play_to(seated(Table("causeway")), 1, "us_start")
    table.do("deal_units", side="us")
    return table


def units(table, seat):
    return [each for each in table.facts["elements"] if each["seat"] == seat]


def first_stand(table, seat):
    return units(table, seat)[0]["stands"][0]["id"]


def lost(table):
    return {each["id"] for each in table.state["stands"] if each["lost"]}


def titles(table, seat):
    return [each["title"] for each in table.view(seat).panel("briefings")]


def test_a_commander_reads_their_sides_briefing_and_their_own():
    table = seated(Table("causeway"))
    table.do("edit_commander", seat=ANN, briefing="Hold the church.")
    assert titles(table, BOB) == titles(table, "us") != titles(table, DEE)
    assert titles(table, ANN) == [*titles(table, "us"), "For Ann alone"]
    assert "Hold the church." in page(table, ANN, "briefings").html


def test_a_private_briefing_is_kept_from_a_fellow_commander():
    twins = [seated(Table("causeway")) for _ in range(2)]
    for table, text in zip(twins, ("Hold.", "Run."), strict=True):
        table.do("edit_commander", seat=ANN, briefing=text)
    can_tell = {seat for seat in twins[0].view().seats if first_difference(twins, seat, {})}
    assert can_tell == {"referee", ANN}


@pytest.mark.parametrize(("side", "like"), [("us", "us"), ("german", "german_352")])
def test_a_seat_that_a_variant_adds_knows_what_its_whole_side_does(side, like):
    seat = f'seats = [{{ id = "added", name = "Added", side = "{side}" }}]'
    table = Table(scenario_files.parse(f'id = "more"\ntitle = "More"\nextends = "causeway"\n{seat}'))
    assert titles(table, "added") == titles(table, like) != []
    assert table.view("added").panel("secrets") == table.view(like).panel("secrets")


def test_only_the_referee_adds_commanders_and_no_two_share_a_name(table):
    with pytest.raises(NotYourSeat):
        table.do("add_commander", by=ANN, side="us", name="Eve")
    with pytest.raises(NotYourSeat):
        sit("causeway").do("add_commander", by="us", side="us", name="Eve")
    assert "Add an initial" in table.refusal("add_commander", side="german", name="ann")


@pytest.mark.parametrize(
    ("sizes", "owners", "loads"),
    [
        ([4, 3, 2, 2, 1], "-----", [4, 4, 4]),
        ([3, 3, 3, 3, 3, 3], "aaabbb", [6, 6, 6]),
        ([9, 1], "--", [0, 1, 9]),
        ([], "", [0, 0, 0]),
    ],
)
def test_dealing_evens_out_the_stands(sizes, owners, loads):
    result = dealt(dict(enumerate(sizes)), dict(enumerate(owners)), "abc")
    assert sorted(sum(sizes[id] for id in result if result[id] == seat) for seat in "abc") == loads


def test_a_late_arrival_takes_no_more_units_than_evening_out_needs():
    before = dict(enumerate("aaabbb"))
    after = dealt(dict.fromkeys(before, 3), before, "abc")
    assert [after[id] for id in before if after[id] != before[id]] == ["c", "c"]


def test_dealing_a_reinforcement_takes_no_unit_from_anyone_until_it_is_asked_again():
    sizes, before = dict.fromkeys(range(6), 3), dict(enumerate("aaaab-"))
    after = dealt(sizes, before, "ab")
    assert "".join(after[id] for id in sizes) == "aaaabb"
    assert sorted(dealt(sizes, after, "ab").values()) == list("aaabbb")


@pytest.mark.parametrize("scenario", scenario_files.installed())
def test_every_side_of_every_scenario_takes_a_commander(scenario):
    table = Table(scenario)
    for side in table.scenario.sides:
        table.do("add_commander", side=side, name=side)
    assert [table.view(seat).side for seat in ("side1-1", "side2-2")] == list(table.scenario.sides)


def test_a_commander_of_a_side_with_no_seat_sees_only_what_is_public():
    scenario = Table("commando_raid").scenario
    assert scenario.may_see("side2-1", None)
    assert not scenario.may_see("side2-1", scenario.seats_of("germans"))


def test_a_commander_changes_their_own_units_and_those_of_nobody(table):
    anns, bobs = first_stand(table, ANN), first_stand(table, BOB)
    for seat in (BOB, "us", DEE):
        with pytest.raises(NotYourSeat):
            table.do("lose_stand", by=seat, stand=anns)
    table.do("lose_stand", by=ANN, stand=anns)
    table.do("assign", seat="nobody", elements=[units(table, BOB)[0]["id"]])
    table.do("lose_stand", by=ANN, stand=bobs)
    assert lost(table) >= {anns, bobs}


def test_the_referee_is_told_how_many_units_have_no_player(table):
    first, second, *_ = (each["id"] for each in table.facts["elements"] if each["side"] == "us")
    table.do("assign", seat="nobody", elements=[first])
    assert "1 US unit has no player." in page(table, "referee", "").html
    table.do("assign", seat="nobody", elements=[second])
    assert "2 US units have no player." in page(table, "referee", "").html


def test_a_unit_goes_only_to_its_own_side(table):
    assert "Pick a commander of that side" in table.refusal(
        "assign", seat=DEE, elements=[units(table, ANN)[0]["id"]]
    )


def test_a_company_given_out_before_the_drop_lands_as_its_commanders_groups():
    table = seated(Table("causeway"))
    ours = [each["id"] for each in table.state["elements"] if each["side"] == "us"]
    table.do("assign", seat=BOB, elements=ours)
    play_to(table, 1, "us_start")
    assert {each["seat"] for each in table.facts["elements"] if each["side"] == "us"} == {BOB}


def two_small_groups(table):
    options = {each.value for each in table.view().offer("combine").field("elements").offered}
    return [
        min((each for each in units(table, seat) if each["id"] in options), key=lambda e: len(e["stands"]))[
            "id"
        ]
        for seat in (ANN, BOB)
    ]


def test_combining_two_commanders_groups_takes_both(table):
    play_to(table, 2, "us_start")
    pair, before = two_small_groups(table), len(table.facts["elements"])
    table.do("combine", by=ANN, elements=pair)
    assert len(table.facts["elements"]) == before
    assert "Ann would combine" in page(table, BOB, "").html
    assert "would combine" not in page(table, ANN, "").html
    table.do("combine", by=BOB, elements=pair[::-1])
    (left,) = (each for each in table.facts["elements"] if each["id"] in pair)
    assert left["seat"] in (ANN, BOB)


def test_asking_twice_to_combine_counts_once(table):
    play_to(table, 2, "us_start")
    pair = two_small_groups(table)
    table.do("combine", by=ANN, elements=pair)
    assert "waits for Bob" in table.refusal("combine", by=ANN, elements=pair)
    table.do("take_back", by=ANN)
    assert "would combine" not in page(table, BOB, "").html


def test_a_wish_to_combine_cannot_be_taken_back_once_the_groups_have_combined(table):
    play_to(table, 2, "us_start")
    pair, before = two_small_groups(table), len(table.facts["elements"])
    table.do("combine", by=ANN, elements=pair)
    table.do("combine", by=BOB, elements=pair)
    assert "only the referee" in table.refusal("take_back", by=ANN)
    assert len(table.facts["elements"]) == before - 1
    table.do("take_back", by=BOB)
    table.do("take_back", by=ANN)
    assert "would combine" not in page(table, BOB, "").html


def test_the_referee_combines_them_alone_and_a_commander_never_only_a_fellows(table):
    play_to(table, 2, "us_start")
    pair, before = two_small_groups(table), len(table.facts["elements"])
    table.do("assign", seat=BOB, elements=pair)
    with pytest.raises(NotYourSeat):
        table.do("combine", by=ANN, elements=pair)
    table.do("assign", seat=ANN, elements=pair[:1])
    table.do("combine", elements=pair)
    assert len(table.facts["elements"]) == before - 1


def test_both_halves_of_a_split_stay_their_commanders(table):
    play_to(table, 2, "us_start")
    while not table.view().can("split"):
        biggest = sorted(table.view().offer("combine").field("elements").offered)[:2]
        table.do("combine", elements=[each.value for each in biggest])
    whole = table.view().offer("split").field("element").offered[0].value
    table.do("assign", seat=BOB, elements=[whole])
    before = len(units(table, BOB))
    table.do("split", by=BOB, element=whole)
    assert len(units(table, BOB)) == before + 1


def test_a_handover_moves_every_unit_and_a_leavers_units_are_freed(table):
    everything = len(units(table, ANN)) + len(units(table, BOB))
    table.do("hand_over", seat=ANN, to=BOB)
    assert (len(units(table, ANN)), len(units(table, BOB))) == (0, everything)
    table.do("remove_commander", seat=BOB)
    assert units(table, BOB) == [] and BOB not in table.view().seats


def test_a_player_with_no_phone_is_played_from_the_one_chosen(table):
    table.do("edit_commander", seat=BOB, phone=ANN)
    table.do("lose_stand", by=ANN, stand=first_stand(table, BOB))
    table.do("done", by=ANN)
    assert table.view().as_json()["waiting_for"] == []


def test_the_view_lists_who_is_still_out_and_the_referee_need_not_wait(table):
    def out():
        return table.view("table").as_json()["waiting_for"]

    assert out() == [ANN, BOB]
    table.do("done", by=BOB)
    assert out() == [ANN] and "Still out: Ann" in page(table, "table", "").html
    table.do("done", by=BOB, done=False)
    table.do("done", by=ANN)
    play_to(table, 1, "us_offensive_fire")
    assert out() == [ANN, BOB]
    table.do("deal_units", side="german")
    assert out() == [ANN, BOB]
    play_to(table, 1, "us_defensive_fire")
    assert out() == [DEE]


def test_a_done_that_comes_after_the_step_leaves_the_referee_nothing_to_dismiss(table):
    late = Request(ANN, "done", table.head.rev, late=True)
    table.do("next")
    with pytest.raises(Stale, match="moved on") as refused:
        table.play(late)
    assert not table.give_notice(late, refused.value)
    assert table.view().as_json()["waiting_for"] == [ANN, BOB]


def test_done_is_allowed_where_the_referee_keeps_the_books(table):
    table.do("allow_players", allowed=False)
    table.do("done", by=ANN)
    assert table.view().as_json()["waiting_for"] == [BOB]


def test_taking_back_strikes_only_ones_own_last_action_whatever_came_since(table):
    before, first = lost(table), first_stand(table, ANN)
    table.do("lose_stand", by=ANN, stand=first)
    table.do("lose_stand", by=ANN, stand=(second := first_stand(table, ANN)))
    seen = table.head.rev
    table.do("lose_stand", by=BOB, stand=(bobs := first_stand(table, BOB)))
    press(table)
    step = table.state["step"]

    table.play(Request(ANN, "take_back", seen))
    assert (lost(table) - before, table.state["step"]) == ({first, bobs}, step) and second != first
    assert texts(table, BOB)[-1].startswith("Ann takes back loss of")
    with pytest.raises(Stale):
        table.play(Request(ANN, "take_back", seen))
    table.do("take_back", by=ANN)
    assert lost(table) - before == {bobs}
    assert table.refusal("take_back", by=ANN) == "You have nothing to take back."


def test_what_another_has_built_on_is_left_to_the_referee(table):
    stand = first_stand(table, ANN)
    table.do("lose_stand", by=ANN, stand=stand)
    table.do("restore_stand", stand=stand)
    assert "only the referee" in table.refusal("take_back", by=ANN)


def test_the_referees_undo_says_whose_action_it_takes(table):
    table.do("done", by=BOB)
    assert table.view().reversal_label("undo") == "Bob: “Done”"
    table.do("undo")
    assert not table.view(BOB).can("take_back")


def test_the_next_game_starts_with_no_commanders(table):
    again = Table("causeway", earlier=jump(table, 2, "us_start").state)
    gate.check_state(again.scenario, again.state)
    assert again.view().commanders == []


@pytest.mark.parametrize("scenario", scenario_files.installed())
def test_commanders_play_at_random_in_any_scenario_and_the_game_travels(scenario):
    chance, table = Random(1), Table(scenario)
    for number, side in enumerate(2 * list(filter(table.scenario.seats_of, table.scenario.sides))):
        table.do("add_commander", side=side, name=f"<b>bold {number}")
    for _ in range(25):
        view = table.view()
        if view.over:
            break
        for side in table.scenario.sides if view.turn and view.can("deal_units") else ():
            if view.panel("undealt").get(side):
                table.do("deal_units", side=side)
        for each in view.commanders:
            take_a_turn(table, chance, each["seat"])
            reply = page(table, each["seat"], chance.choice(["", *page_names(table.scenario)]))
            assert reply.status == 200 and "<b>bold" not in reply.html
        press(table)
    file = saved.write(saved.Saved("A game", table.scenario, table.head, table.rows))
    assert saved.read(file, scenario_files.from_data, chance).head.state == table.state

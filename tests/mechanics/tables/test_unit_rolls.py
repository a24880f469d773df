"""A roll takes its modifiers and its column from its units, and their commanders make it."""

import re

import pytest

from companion.engine.dice import NeedDice
from companion.engine.errors import NotYourSeat
from companion.engine.history.rows import Request
from tests.engine.seats.seat_knowledge import first_difference
from tests.engine.seats.seated_players import page
from tests.mechanics.formulas.skirmish import ROSTER, skirmish, told
from tests.mechanics.tables.hedgerow import ANN, BOB, DEE, SCENARIO, hurt, lane, roll
from tests.pages.screen import Screen
from tests.scenario_files.writing import problems, text
from tests.support.playing import html, jump, lose, printed, stand
from tests.support.table import Table


def one_table(keys, rows='[{ range = "1+", text = "Done" }]'):
    return f'[[tables]]\nid = "t"\ntitle = "T"\ndice = "D20"\nsteps = "move"\n{keys}\nrows = {rows}\n'


def buttons(table, seat):
    return re.findall(r'href="form\?_do=roll_table[^>]*aria-label="([^"]*)"', page(table, seat, "").html)


def results(table, seat):
    """Return the first line of each result that a commander's page shows, by element."""
    rows = table.view(seat).panel("unit_rolls")["rows"]
    return {e["card"].id: [lines[0]["text"] for lines in e["results"]] for e in rows if e["results"]}


def test_band_leader_state_and_night_count_by_themselves_and_the_result_is_applied():
    table = lose(lane("red_move", turn=5), "Able rifles 1")
    table.do("set_status", stand=stand(table, "Able rifles 2"), status="pinned")
    assert roll(table, "move", "able", by=ANN, dice=[8])[0] == (
        "Move, Able: Rallies, and moves 6 inches. "
        "Rolled 8, Casualties −1, Leader +1, Pinned −1, Night −1 = 6."
    )
    assert hurt(table) == {"Able rifles 1": "lost"}


def test_each_unit_reads_the_column_of_its_own_quality():
    said = roll(lane("red_fire"), "fire", "charlie", "baker", "able", against="north", dice=[6, 7, 7])
    assert [each for each in said if each.startswith("Fire")] == [
        "Fire, Charlie against North post: Miss. Rolled 6 in column Green.",
        "Fire, Baker against North post: Pin. Rolled 7 in column Trained.",
        "Fire, Able against North post: Kill. Rolled 7 in column Veteran.",
    ]


@pytest.mark.parametrize(
    ("column", "read"), [("quality", "B"), ("quality - 9", "A"), ("'A' if target.foot else 'B'", "B")]
)
def test_a_column_is_a_heading_or_a_number_held_within_the_table(column, read):
    keys = f'actor = "red"\ntarget = "enemy"\ncolumns = ["A", "B"]\ncolumn = "{column}"'
    table = skirmish(one_table(keys, '[{ range = "1+", cells = ["a", "b"] }]'))
    assert roll(table, "t", "able", dice=[1])[0].endswith(f"in column {read}.")


def test_a_roll_that_an_effect_makes_finds_its_column_too():
    declared = one_table(
        'columns = ["A", "B"]\ncolumn = "pins + 1"', '[{ range = "1+", cells = ["a", "b"] }]'
    )
    event = 'events = [{ id = "e", label = "E", step = "move", then = { each_unit = "able", roll = "t" } }]\n'
    table = skirmish(event + declared)
    table.do("adjust_unit", unit="able", which="pins")
    table.press(dice=[4])
    assert "T, Able: b. Rolled 4 in column B." in told(table)


def test_only_range_and_cover_are_asked_and_the_odds_follow_them():
    view = lane("red_fire").view(ANN)
    fields = view.offer("roll_table", table="fire").fields
    assert [each.name for each in fields[2:]] == ["against", "modifiers_range", "modifiers", "other"]
    assert [each.label for each in fields[3].options] == ["Short", "Long −2"]
    args = {"table": "fire", "elements": ["able"], "modifiers_range": "long", "modifiers": ["cover"]}
    odds = {result: share for result, _, _, share in view.preview("roll_table", args)["results"]}
    assert odds == {"Miss": 0.7, "Pin": 0.2, "Kill": 0.1}


def test_the_printed_table_gives_its_column_and_its_groups():
    sheet = printed(lane("red_fire"), "reference", "a4")
    assert "The column is Quality." in sheet and "Range, one of Short and Long −2" in sheet


def test_a_stand_rolls_alone_and_an_element_stands_for_all_of_its_that_can():
    table = lane("red_fire")
    roll(table, "sweep", stand(table, "Charlie gun 1"), by=ANN, dice=[1])
    assert hurt(table) == {"Charlie gun 1": "pinned"}
    assert roll(table, "sweep", "charlie", by=ANN, dice=[2]) == [
        "Sweep, Charlie gun 2 against North post: Miss. Rolled 2."
    ]
    with pytest.raises(NotYourSeat):
        roll(table, "sweep", stand(table, "Charlie rifles 1"), by=ANN)


def test_a_stand_rolls_against_a_stand():
    keys = 'actor = "red"\ntarget = "red and not actor"\nper_stand = ["actor", "target"]\n'
    keys += 'modifiers = [{ amount = "2 * target.shaken + shaken", reason = "Nerves" }]'
    table = skirmish(
        one_table(keys, '[{ range = "1+", text = "Hit", then = { each_stand = "target", losses = 1 } }]')
    )
    table.do("set_status", stand="s2", status="shaken")
    said = roll(table, "t", "s1", against="s2", dice=[5])
    assert said[0] == "T, Able 1 against Able 2: Hit. Rolled 5, Nerves +2 = 7."
    assert hurt(table) == {"Able 2": "lost"}


@pytest.mark.parametrize(("keys", "said"), [("", "T: Done."), ('actor = "red"', "T, Able: Done.")])
def test_a_table_of_one_row_logs_its_number(keys, said):
    table = skirmish(one_table(keys))
    table.do("roll_table", table="t", dice=[17])
    assert told(table) == [f"{said} Rolled 17."]


@pytest.mark.parametrize("unit", ["baker", "north", "nobody"])
def test_a_commander_rolls_for_no_unit_but_their_own(unit):
    with pytest.raises(NotYourSeat):
        roll(lane("red_move"), "move", "able", unit, by=ANN)


def test_a_table_for_no_unit_stays_the_referees():
    table = skirmish(one_table('actor = "red"') + one_table("").replace('"t"', '"plain"'))
    table.do("add_commander", side="red", name="Ann")
    with pytest.raises(NotYourSeat):
        table.do("roll_table", by=ANN, table="plain")


@pytest.mark.parametrize(("who", "may"), [(None, {DEE}), ("referee", set()), ("players", {DEE, "blue"})])
def test_the_referee_decides_who_rolls(who, may):
    table = lane("blue_move")
    if who:
        table.do("allow_rolls", who=who)
    for seat, unit in ((DEE, "north"), ("blue", "south")):
        assert bool(buttons(table, seat)) == (seat in may)
        if seat in may:
            roll(table, "move", unit, by=seat)
        else:
            with pytest.raises(NotYourSeat):
                roll(table, "move", unit, by=seat)


def test_where_only_the_referee_keeps_the_books_a_commander_just_sees_the_result():
    table = lane("red_move")
    table.do("allow_players", allowed=False)
    with pytest.raises(NotYourSeat):
        roll(table, "move", "able", by=ANN)
    roll(table, "move", "able", dice=[1])
    assert "Move, Able: <b>Stays put</b>." in page(table, ANN, "").html and not buttons(table, ANN)


def test_without_real_dice_the_app_rolls_for_players_and_the_referee_can_still_mend():
    table = lane("red_move")
    table.do("allow_rolls", real_dice=False)
    with pytest.raises(NotYourSeat):
        roll(table, "move", "able", by=ANN, dice=[10])
    Screen(table, "form?_do=roll_table&table=move&elements[]=able", seat=ANN, real_dice=True).submit()
    assert (table.rows[-1]["action"], table.rows[-1]["real_dice"]) == ("roll_table", False)
    table.do("amend", of=table.head.rev, dice=[3])
    assert results(table, ANN) == {"able": ["Move, Able: Moves 3 inches. Rolled 3, Leader +1 = 4."]}


def test_a_commanders_page_offers_what_their_units_can_still_roll_in_this_step():
    table = lane("red_fire")
    assert buttons(table, ANN) == ["Fire, Able", "Fire, Charlie", "Sweep, Charlie"]
    assert buttons(table, DEE) == []
    roll(table, "fire", "able", by=ANN)
    assert buttons(table, ANN) == ["Fire, Charlie", "Sweep, Charlie"]
    cards = table.view().panel("forces")["sides"][0][2]
    assert [card.id for card, _ in cards if ("has rolled", "good") in card.badges] == ["able"]
    assert table.facts["rolled"] == [{"table": "fire", "elements": ["able"]}]
    table.do("next")
    assert (buttons(table, DEE), table.facts["rolled"]) == (["Move, North post"], [])


def test_a_result_stays_by_its_unit_and_its_target_whatever_others_roll():
    table = lane("red_fire")
    first, *_ = roll(table, "fire", "able", against="north", by=ANN, dice=[1])
    roll(table, "fire", "baker", against="south", by=BOB, dice=[1])
    assert (results(table, ANN), results(table, DEE)) == ({"able": [first]}, {"north": [first]})
    assert "Fire, Baker" not in page(table, ANN, "").html


def test_rolling_for_all_asks_for_its_dice_at_once_and_leaves_out_those_that_have_rolled():
    table = lane("red_move")
    everyone = ["able", "baker", "charlie"]
    assert table.view().panel("rolls")[0]["for_all"] == [("Red", everyone)]
    assert table.view(ANN).panel("unit_rolls")["for_all"][0]["elements"] == ["able", "charlie"]
    roll(table, "move", "baker", by=BOB)
    with pytest.raises(NeedDice) as asked:
        roll(table, "move", *everyone, dice=[])
    assert [each.label for each in asked.value.need] == ["Move, Able", "Move, Charlie"]
    roll(table, "move", *everyone)
    refusal = table.refusal("roll_table", table="move", elements=["able"])
    assert refusal == "Able has made that roll in this step."


def test_the_lone_referee_has_one_row_for_each_table_and_no_list_of_units():
    shown = html(jump(Table(SCENARIO), 1, "red_fire"))
    assert shown.count("_do=roll_table") == 2 and "Able" not in shown


@pytest.mark.parametrize("is_late", [False, True])
def test_rolls_from_one_old_screen_all_count(is_late):
    table = lane("red_move")
    seen = table.head.rev
    if is_late:
        table.do("next")
    for seat, unit in ((BOB, "baker"), (ANN, "able"), (ANN, "charlie"), (DEE, "north"), ("referee", "south")):
        table.play(
            Request(seat, "roll_table", seen, args={"table": "move", "elements": [unit]}, late=is_late)
        )
    assert sum(row["action"] == "roll_table" for row in table.rows) == 5


def test_six_commanders_who_fire_at_one_unit_at_the_same_moment_take_a_stand_each():
    squads = "".join(f'{{ id = "r{at}", name = "R{at}", side = "red" }},' for at in range(1, 7))
    roster = f'[roster]\nelements = [{squads} {{ id = "fort", name = "Fort", side = "blue", stands = 8 }}]'
    keys = 'actor = "red"\ntarget = "enemy"\nonce = true\nthen = { chosen_stand = "target", losses = 1 }'
    table = skirmish(one_table(keys), roster)
    for at in range(1, 7):
        table.do("add_commander", side="red", name=f"Leader {at}")
        table.do("assign", seat=f"side1-{at}", elements=[f"r{at}"])
    seen = table.head.rev
    for at in range(1, 7):
        table.play(Request(f"side1-{at}", "roll_table", seen, args={"table": "t", "elements": [f"r{at}"]}))
    assert list(hurt(table).values()) == ["lost"] * 6


def test_a_late_roll_counts_although_the_form_would_now_suggest_another_unit():
    table = lane("red_move")
    roll(table, "move", "able", by=ANN)
    seen = table.head.rev
    table.do("take_back", by=ANN)
    table.play(
        Request("referee", "roll_table", seen, args={"table": "move", "elements": ["baker"]}, late=True)
    )
    assert table.facts["rolled"] == [{"table": "move", "elements": ["baker"]}]


def test_a_commander_takes_back_a_roll_and_anothers_stands():
    table = lane("red_fire")
    roll(table, "fire", "able", against="north", by=ANN, dice=[10])
    bobs = roll(table, "fire", "baker", against="south", by=BOB, dice=[10])
    table.do("take_back", by=ANN)
    assert hurt(table) == {"South rifles 3": "lost"}
    assert results(table, BOB) == {"baker": bobs[:1]} and "Fire, Able" in buttons(table, ANN)


def test_a_kill_that_would_move_a_later_one_to_another_stand_is_the_referees_to_strike():
    table = lane("red_fire")
    roll(table, "fire", "able", against="north", by=ANN, dice=[10])
    rev = table.head.rev
    roll(table, "fire", "baker", against="north", by=BOB, dice=[10])
    assert "only the referee" in table.refusal("take_back", by=ANN)
    table.do("strike", of=rev, accept=True)
    assert hurt(table) == {"North rifles 3": "lost"}


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"against": "south"}, "Fire, Able against South post: Kill. Rolled 7 in column Veteran."),
        ({"elements": ["charlie"]}, "Fire, Charlie against North post: Pin. Rolled 7 in column Green."),
        (
            {"modifiers": ["cover"]},
            "Fire, Able against North post: Pin. Rolled 7, In cover −1 = 6 in column Veteran.",
        ),
    ],
)
def test_a_roll_that_is_mended_to_another_target_unit_or_modifier_keeps_its_die(change, said):
    table = lane("red_fire")
    roll(table, "fire", "able", against="north", by=ANN, dice=[7])
    table.do("amend", of=table.head.rev, args=change, accept=True)
    assert list(results(table, ANN).values()) == [[said]]


def test_a_commander_reads_the_casualty_modifiers_of_no_fellows_unit():
    assert [each["card"].id for each in lane("red_move").view(BOB).panel("bands")] == ["baker"]


def test_the_referees_form_begins_with_the_side_that_acts_and_picks_a_unit_that_has_yet_to_roll():
    table = lane("blue_move")
    roll(table, "move", "north")
    field = table.view().offer("roll_table", table="move").field("elements")
    assert [each.label for each in field.options[:3]] == ["North post (rolled)", "South post", "Able"]
    assert field.default == ["south"]


def test_a_hidden_modifier_and_a_hidden_target_tell_the_other_sides_commander_nothing():
    keys = (
        'actor = "alive"\ntarget = "enemy"\nmodifiers = [{ amount = "ammo + target.ammo", reason = "Ammo" }]'
    )
    twins = []
    for ammo, hidden in ((7, "Late"), (2, "Tardy")):
        roster = ROSTER.replace("ammo = 7", f"ammo = {ammo}").replace('"Late"', f'"{hidden}"')
        twins.append(table := skirmish(one_table(keys), roster))
        table.do("add_commander", side="red", name="Ann")
        table.do("assign", seat=ANN, elements=["able", "baker"])
        roll(table, "t", "able", against="tiger", by=ANN, dice=[3])
        roll(table, "t", "tiger", against="able", dice=[3])
    tries = {"roll_table": [{"table": "t", "elements": ["baker"], "against": id} for id in ("tiger", "late")]}
    assert first_difference(twins, ANN, tries) is None
    assert first_difference(twins, "blue", tries)


def test_a_roll_on_a_secret_table_is_kept_from_the_other_side():
    table = skirmish(one_table('actor = "red"\naudience = "red"'))
    roll(table, "t", "able")
    assert table.view("red").facts()["rolled"] == [{"table": "t", "elements": ["able"]}]
    assert (told(table, "blue"), table.view("blue").facts()["rolled"]) == ([], [])


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("once = true", "Add actor = "),
        ('actor = "red"\nper_stand = "target"', 'Add target = "enemy"'),
        ('actor = "red"\ncolumn = "quality"', "Give the table `dice` and `columns`"),
        ('actor = "red"\nthen = { chosen_stand = "actor", add = { pins = 1 } }', "A chosen stand is lost"),
        ('actor = "red"\ncolumns = ["Good"]\ncolumn = "\'God\' if foot else 1"', "Did you mean “Good”?"),
        ('columns = ["Good"]\ncolumn = "quality"', "is said of a unit"),
    ],
)
def test_the_check_says_what_to_write(keys, message):
    rows = '[{ range = "1+", cells = ["a"] }]' if "columns" in keys else '[{ range = "1+", text = "a" }]'
    assert message in str(problems(text(one_table(keys, rows) + ROSTER)))


def test_a_form_that_stays_open_into_another_step_says_so():
    table, form = lane("red_move"), "form?_do=roll_table&table=move&elements[]=able"
    assert "does not call for this roll" not in html(table, form)
    jump(table, 1, "red_fire")
    assert "Red: Fire, which does not call for this roll" in html(table, form)

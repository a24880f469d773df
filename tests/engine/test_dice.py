"""Typed dice, the app's dice, blind draws and seeds."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from companion.engine.dice import Dice, Die, NeedDice
from companion.engine.history.rows import Request
from tests.engine.skirmish import in_play


def needed(table, action, faces, **args):
    with pytest.raises(NeedDice) as asked:
        table.do(action, dice=faces, **args)
    return asked.value.need


def rehearsed(table, faces):
    return table.try_out(Request("referee", "shoot", table.head.rev, dice=faces))[1]


def seeded(seed, chance):
    table = in_play(seed=chance)
    table.head = replace(table.head, seed=seed)
    return table


def shots(table):
    return [(row["dice"], row["draws"]) for row in (table.do("shoot") for _ in range(6))]


def test_typed_faces_are_used_in_the_order_asked():
    (entry,) = in_play().do("shoot", dice=[5, 9])["entries"]
    assert entry["rolls"] == [
        {"sides": 6, "face": 5, "label": "the shot"},
        {"sides": 10, "face": 9, "label": "the damage"},
    ]


def test_a_die_that_depends_on_another_is_asked_for_after_it():
    table = in_play()
    assert needed(table, "shoot", []) == [Die(6, "the shot")]
    assert needed(table, "shoot", [6]) == [Die(10, "the damage")]
    assert table.do("shoot", dice=[4])["dice"] == [4]


def test_only_the_dice_still_missing_are_needed():
    assert needed(in_play(), "roll_dice", [1], count=3, purpose="rally") == [Die(6, "rally")] * 2


def test_asking_for_dice_drops_the_draft():
    table = in_play()
    needed(table, "shoot", [6])
    assert table.state == in_play().state


@pytest.mark.parametrize(
    ("faces", "reason"),
    [
        ([0], "A D6 shows 1 to 6, not 0 (the shot)."),
        ([7], "A D6 shows 1 to 6, not 7 (the shot)."),
        ([6, 11], "A D10 shows 1 to 10, not 11 (the damage)."),
        ([1, 1], "That takes 1 die, not 2."),
    ],
)
def test_bad_dice_are_refused(faces, reason):
    assert in_play().refusal("shoot", dice=faces) == reason


def test_an_action_without_dice_refuses_them():
    assert in_play().refusal("next", dice=[3]) == "That takes 0 dice, not 1."


def test_the_app_rolls_every_face_about_equally():
    dice = Dice(lambda: Random(1), lambda: Random(2))
    faces = Counter(roll["face"] for roll in dice.roll_all([Die(8, "a test")] * 8000))
    assert sorted(faces) == list(range(1, 9))
    assert all(880 < times < 1120 for times in faces.values())


def test_an_entry_that_stands_twice_is_drawn_twice_as_often():
    dice = Dice(lambda: Random(1), lambda: Random(2))
    drawn = Counter(dice.draw(["a", "a", "b"], "a test") for _ in range(3000))
    assert 1880 < drawn["a"] < 2120


@pytest.mark.parametrize("seed", [None, "club night"])
def test_a_blind_draw_stays_the_same_when_the_action_is_run_again(seed):
    table = seeded(seed, 1)
    first = rehearsed(table, [1])["draws"]
    needed(table, "shoot", [6])
    table.do("note", text="Meanwhile")
    assert rehearsed(table, None)["draws"] == table.do("shoot", dice=[6, 2])["draws"] == first


def test_blind_draws_differ_from_action_to_action_and_from_game_to_game():
    draws = [drawn for chance in (1, 2) for _, (drawn,) in shots(in_play(seed=chance))]
    assert len(set(draws)) > 10


def test_the_table_may_name_a_draw():
    table = in_play()
    assert table.do("shoot", draws=["17"])["entries"][0]["text"] == "Target 17."
    assert table.refusal("shoot", draws=["moon"]) == "“moon” cannot be drawn for the target."
    assert table.refusal("shoot", draws=["1", "2"]) == "That takes 1 draw, not 2."


@pytest.mark.parametrize("seed", ["7", "0", ""])
def test_a_seed_alone_decides_the_dice_and_the_draws(seed):
    assert shots(seeded(seed, 1)) == shots(seeded(seed, 2)) != shots(seeded("8", 1))


def test_notes_and_refusals_do_not_shift_a_seeded_game():
    table = seeded("7", 1)
    table.do("note", text="Tea")
    table.refusal("shoot", draws=["1", "2"])
    assert shots(table) == shots(seeded("7", 1))


@pytest.mark.parametrize("seed", [None, "7"])
def test_after_an_undo_the_roll_is_a_new_one(seed):
    table = seeded(seed, 1)
    first = table.do("roll_dice", count=20)["dice"]
    table.do("undo")
    assert table.do("roll_dice", count=20)["dice"] != first

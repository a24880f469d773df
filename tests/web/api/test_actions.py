"""Dice, draws, keys and revisions."""

import pytest

from tests.web.clients import error, primary, stands

ALL_LAND_WELL = [face for point in range(1, 13) for face in (8, point)]
FIRST_STICK_LOSES_ONE = [2, *ALL_LAND_WELL[1:]]


@pytest.fixture
def at_the_drop(referee):
    referee.do("quick_start")
    return referee


def killed(view):
    sticks = view["facts"]["sticks"]
    return [stand["id"] for stick in sticks for stand in stick["stands"] if stand["status"] == "killed"]


def test_without_dice_the_app_rolls_and_logs_each_die(at_the_drop):
    view = at_the_drop.do("disperse")
    rolls = [roll for entry in at_the_drop.log if entry["rev"] == view["rev"] for roll in entry["rolls"]]
    assert [roll["sides"] for roll in rolls] == [8, 20] * 12
    assert all(1 <= roll["face"] <= roll["sides"] and roll["label"] for roll in rolls)
    landed = [stick[die] for stick in view["facts"]["sticks"] for die in ("d8", "d20")]
    assert [roll["face"] for roll in rolls] == landed
    assert at_the_drop.view == view


def test_typed_faces_are_used_in_the_order_asked(at_the_drop):
    sticks = at_the_drop.do("disperse", dice=ALL_LAND_WELL)["facts"]["sticks"]
    assert [(stick["d8"], stick["d20"]) for stick in sticks] == [(8, point) for point in range(1, 13)]


@pytest.mark.parametrize("typed", [0, 1, 23])
def test_too_few_dice_are_told_what_is_needed(server, at_the_drop, typed):
    before = server.everything()
    need = error(at_the_drop.send("disperse", dice=ALL_LAND_WELL[:typed]), 422)["need"]
    assert [die["sides"] for die in need] == ([8, 20] * 12)[typed:]
    assert all(die.keys() == {"sides", "label"} and die["label"] for die in need)
    assert server.everything() == before


def test_bad_dice_are_refused(server, at_the_drop):
    before = server.everything()
    wrong_first = [[face, *ALL_LAND_WELL[1:]] for face in (0, 9, -1, 1.5, "3", True, [3], 10**4000)]
    for dice in (*wrong_first, [*ALL_LAND_WELL, 1]):
        assert error(at_the_drop.send("disperse", dice=dice), 422)["field"] == "dice"
    assert server.everything() == before


def test_a_blind_draw_takes_no_dice_and_can_be_named(at_the_drop):
    view = at_the_drop.do("disperse", dice=FIRST_STICK_LOSES_ONE)
    assert len(killed(view)) == 1
    for stand in view["facts"]["sticks"][0]["stands"]:
        at_the_drop.do("undo")
        named = at_the_drop.do("disperse", dice=FIRST_STICK_LOSES_ONE, draws=[stand["id"]])
        assert killed(named) == [stand["id"]]


@pytest.mark.parametrize("dice", [ALL_LAND_WELL, FIRST_STICK_LOSES_ONE])
def test_a_draw_that_cannot_be_is_refused(at_the_drop, dice):
    assert error(at_the_drop.send("disperse", dice=dice, draws=["nobody"]), 422)["field"] == "draws"


def test_arguments_left_out_take_their_defaults(referee):
    referee.do("roll_dice")
    assert [roll["sides"] for roll in referee.log[-1]["rolls"]] == [6]


def test_a_refusal_names_its_field(referee):
    assert error(referee.send("note"), 422)["field"] == "text"
    assert error(referee.send("note", {"text": "x", "audience": ["nobody"]}), 422)["field"] == "audience"
    assert error(referee.send("teleport"), 422)["field"] == "action"


def test_a_key_seen_before_changes_nothing(server, referee):
    referee.do("next", rev=0, key="once")
    view, before = referee.do("undo"), server.everything()
    assert referee.do("next", rev=0, key="once") == view
    assert referee.do("end_game", key="once") == view
    assert server.everything() == before


def test_a_refused_action_does_not_use_up_its_key(referee):
    error(referee.send("roll_dice", dice=[], key="again"), 422)
    assert referee.do("roll_dice", dice=[4], key="again")["rev"] == 1


def test_a_key_belongs_to_one_game(server, referee):
    referee.do("next", key="k")
    assert server.new_game().referee.do("next", key="k")["rev"] == 1


@pytest.mark.parametrize("since", ["primary", "undo", "redo"])
def test_an_old_rev_is_409_after(server, game, referee, since):
    referee.do("roll_dice")
    referee.do("roll_dice")
    old = referee.do("undo")
    referee.do(primary(old) if since == "primary" else since)
    before = server.everything()
    error(referee.send("roll_dice", rev=old["rev"]), 409)
    error(game.us.send("note", {"text": "late"}, rev=old["rev"]), 409)
    assert server.everything() == before


@pytest.mark.parametrize("action", ["undo", "redo"])
def test_undo_and_redo_need_the_present_rev(game, referee, action):
    old = referee.do("roll_dice")["rev"]
    game.us.do("note", {"text": "meanwhile"})
    error(referee.send(action, rev=old), 409)


def test_otherwise_an_old_rev_is_judged_on_the_present_state(game, referee):
    old = referee.go_to_turn(1)
    loss = {"stand": stands(old)[0]}
    referee.do("lose_stand", loss)
    game.us.do("note", {"text": "meanwhile"})
    error(referee.send("lose_stand", loss, rev=old["rev"]), 422)
    assert referee.do(primary(old), rev=old["rev"])["step"] != old["step"]


def test_a_rev_that_never_was_is_409(referee):
    for rev in (1, -1, 10**100):
        error(referee.send("next", rev=rev), 409)


def test_undo_and_redo_restore_the_game_while_the_rev_rises(at_the_drop):
    views = [at_the_drop.view, *(at_the_drop.do(action) for action in ("disperse", "undo", "redo"))]
    assert views[0]["facts"] == views[2]["facts"] != views[1]["facts"] == views[3]["facts"]
    assert [view["rev"] for view in views] == [1, 2, 3, 4]
    error(at_the_drop.send("redo"), 422)

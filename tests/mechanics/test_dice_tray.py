"""The dice tray."""

import pytest

from tests.engine.skirmish import in_play, setting_up, texts


def test_real_dice_are_added_up_and_logged_with_their_purpose():
    table = setting_up()
    table.do("roll_dice", sides=10, count=3, purpose="rally", dice=[10, 1, 4])
    assert texts(table, "red") == ["3D10 for rally: 10 + 1 + 4 = 15"]
    assert table.lines()[-1]["rolls"] == [
        {"sides": 10, "face": face, "label": "rally"} for face in (10, 1, 4)
    ]


def test_the_app_rolls_one_d6_unless_told_otherwise_and_the_game_is_untouched():
    table = in_play()
    before = table.state
    (face,) = table.do("roll_dice")["dice"]
    assert (texts(table), table.state) == ([f"D6: {face}"], before)


def test_a_secret_roll_is_the_referees_alone():
    table = in_play()
    table.do("roll_dice", secret=True)
    table.do("undo")
    assert [len(texts(table, seat)) for seat in ("referee", "red", "blue", "table")] == [2, 0, 0, 0]


@pytest.mark.parametrize("args", [{"sides": 1}, {"sides": 101}, {"count": 0}, {"count": 101}])
def test_impossible_dice_are_refused(args):
    assert "give a whole number" in in_play().refusal("roll_dice", **args)


@pytest.mark.parametrize(
    ("args", "faces", "logged"),
    [
        ({"sides": 66}, [4, 5], "D66: 45"),
        ({"sides": 66, "count": 2}, [45, 12], "2D66: 45 + 12 = 57"),
        ({"sides": 100}, [0], "D100: 100"),
        ({"roll": "d3+3"}, [2], "D3+3: 2 + 3 = 5"),
        ({"roll": "dF", "count": 3}, [-1, 0, -1], "3dF: −1 + 0 − 1 = −2"),
        ({"roll": "3D6>=4"}, [4, 1, 6], "3D6>=4: 2 successes"),
        ({"roll": "D6!"}, [6, 6, 1], "D6!: 13"),
    ],
)
def test_the_tray_rolls_any_dice(args, faces, logged):
    table = in_play()
    table.do("roll_dice", dice=faces, **args)
    assert texts(table) == [logged]


def test_a_d66_cannot_show_a_nine():
    assert "A D6 shows 1 to 6, not 9" in in_play().refusal("roll_dice", sides=66, dice=[19])


def test_a_face_of_zero_survives_a_mend():
    table = in_play()
    rev = table.do("roll_dice", roll="2dF", dice=[0, -1])["rev"]
    table.do("amend", of=rev, args={"purpose": "luck"}, accept=True)
    assert "2dF for luck: 0 − 1 = −1" in texts(table)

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


@pytest.mark.parametrize("args", [{"sides": 1}, {"sides": 101}, {"count": 0}, {"count": 31}])
def test_impossible_dice_are_refused(args):
    assert "give a whole number" in in_play().refusal("roll_dice", **args)

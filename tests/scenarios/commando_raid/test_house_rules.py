"""The rules follow the scenario file, whatever a variant makes of it."""

from tests.scenarios.commando_raid.positions import on_to, orders
from tests.support.house_rules import data_of, one, playing_by


def test_actions_on_2d6_less_1():
    data = data_of("commando_raid")
    one(data["tables"], "actions").update(
        dice="2D6",
        rows=[
            {"range": "1-6", "text": "No action", "gives": {"actions": 0}},
            {"range": "7+", "text": "1 action", "gives": {"actions": 1}},
        ],
    )
    table = on_to(playing_by(data, options={"action_dice": True}), 1, "germans")
    table.press(dice=[3, 4] + [4, 4] * 4)
    assert list(orders(table)) == ["Gun guard"]

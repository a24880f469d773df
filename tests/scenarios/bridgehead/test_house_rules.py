"""The rules follow the scenario file, whatever a variant makes of it."""

from tests.scenarios.bridgehead.positions import on_to, where
from tests.support.house_rules import data_of, playing_by


def test_a_larger_response_force_and_an_earlier_morale_check():
    data = data_of("bridgehead")
    data["own"] = {"response_percent": 75, "morale_over_percent": 25}
    table = playing_by(data, options={"defender_units": 9})
    assert table.facts["reserves"]["waiting"] == 3
    assert len(where(on_to(table, 1, "defender_action"), "defender")) == 6
    assert [side["checks_at"] for side in table.view().panel("strengths")] == [2, 3]

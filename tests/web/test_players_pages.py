"""A player's page has no button that is refused for being the other side's."""

import pytest

from tests.web.clients import Seat, ok, primary
from tests.web.forms import Browser


@pytest.mark.parametrize(("scenario", "action"), [("causeway", "tick_element"), ("bridgehead", "lose_stand")])
def test_only_a_players_own_units_are_buttons(server, scenario, action):
    created = server.create(scenario=scenario, seed=1).json
    referee = Seat(server, created["id"], created["seats"]["referee"])
    players = [Browser(server, f"/join/{token}") for token in list(created["seats"].values())[1:3]]
    view, tapped = referee.go_to_turn(1), 0
    while view["turn"] == 1:
        for player in players:
            player.open("./")
            buttons = [each["value"] for each in player.page.all(name="_do") if "disabled" not in each]
            own = [value for value in buttons if value.startswith(f"{action}?")]
            for value in {*own[:1], *own[-1:]}:
                ok(player.submit("act", _do=value))
                referee.do("undo")
                player.open("./")
                tapped += 1
        view = referee.do(primary(view))
    assert tapped

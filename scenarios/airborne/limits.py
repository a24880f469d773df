"""What the figures under `[own]` may be in a variant."""

from companion.engine.game import Game
from companion.engine.rules import Rules
from companion.mechanics.figures import require_within

rules = Rules()


@rules.on_begin
def _figures_make_sense(game: Game, earlier: Game | None) -> None:
    own = game.data["own"]
    require_within(
        own,
        # A 7 is never rolled.
        hawk_2_works_from=(1, 7),
        takes_boat_from=(1, 7),
        gets_out_from=(1, 7),
        unloads_a_turn=(1, 99),
        gun_pods=(0, 99),
        strongest_wind=(0, 9),
    )
    require_within(own["most_planes"], "own, most_planes", drop=(1, 8), airlift=(1, 8))
    for units in ("us_units", "koni_units"):
        for each in own[units]:
            counters = (1, 8) if each["id"] == "c17" else (0, 200)
            where = f"own, {units} “{each['id']}”"
            require_within(each, where, counters=counters, attack=(0, 99), defence=(0, 99), spaces=(0, 99))

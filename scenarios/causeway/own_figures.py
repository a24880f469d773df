"""The figures under `[own]` in the scenario file, and the limits within which a variant may change them."""

from typing import TypedDict, cast

from companion.engine.game import Game
from companion.engine.rules import Rules
from companion.mechanics.figures import require_within

MOST_BUILDINGS = 40

rules = Rules()


class OwnFigures(TypedDict):
    rubble: list[int]


def own(game: Game) -> OwnFigures:
    return cast(OwnFigures, game.data["own"])


@rules.on_begin
def _check_limits(game: Game, earlier: Game | None) -> None:
    require_within(own(game), rubble=(0, MOST_BUILDINGS))

"""The figures under `[own]` in the scenario file, and the limits within which a variant may change them."""

from typing import TypedDict, cast

from companion.engine.game import Game
from companion.engine.rules import Rules
from companion.mechanics.figures import require_within
from companion.mechanics.forces.roster import MOST_STANDS

MOST_BUILDINGS = 40

rules = Rules()


class CasualtyPenalty(TypedDict):
    id: str
    over: int | str  # a percentage, or the id of the option that holds one
    points: int


class OwnFigures(TypedDict):
    sticks_in_a_company: int
    drop_points: int
    rubble: list[int]
    no_casualties: int
    reorganize_from_turn: int
    most_in_a_group: int
    fewest_to_split: int
    patrols_rejoin: str
    call_die: int
    us_order: list[str]
    barrage_turns: int
    smoke_rounds: dict[str, dict[str, int]]  # by side, then by a stand's mark
    german_casualties: list[CasualtyPenalty]


def own(game: Game) -> OwnFigures:
    return cast(OwnFigures, game.data["own"])


@rules.on_begin
def _check_limits(game: Game, earlier: Game | None) -> None:
    require_within(
        own(game),
        sticks_in_a_company=(1, 20),
        drop_points=(2, 100),
        rubble=(0, MOST_BUILDINGS),
        no_casualties=(-9, 9),
        reorganize_from_turn=(1, 999),
        most_in_a_group=(2, MOST_STANDS),
        fewest_to_split=(2, MOST_STANDS),
        call_die=(2, 100),
        barrage_turns=(1, 99),
    )

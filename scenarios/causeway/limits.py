"""What the figures under `[own]` may be in a variant."""

from companion.engine.game import Game
from companion.engine.rules import Rules
from companion.mechanics.figures import require_within
from companion.mechanics.forces.roster import MOST_STANDS

from .rubble import MOST_BUILDINGS

rules = Rules()


@rules.on_begin
def _figures_make_sense(game: Game, earlier: Game | None) -> None:
    require_within(
        game.data["own"],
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

"""The actions that a player may take, with a referee and without one."""

from companion.engine.game import Game
from companion.engine.rules import ANY_SIDE, OWN_UNITS, Owner, Rules

from .impulses import side_to_move

rules = Rules()

rules.let(OWN_UNITS, "count", "place_reinforcements", "swap_for_hq")
rules.let(side_to_move, "declare_war")
rules.let_without_referee(ANY_SIDE, "hold", "settle_city")
rules.let_without_referee(side_to_move, "next_impulse")


@rules.owners
def _owners(game: Game) -> dict[str, Owner]:
    """Return the side of each power and each tally, which limits what a player may pick."""
    powers = {id: Owner(seat.side, seen=True) for id, seat in game.scenario.seats.items() if seat.side}
    return powers | {each["id"]: Owner(each["side"], seen=True) for each in game.ledger_data["tallies"]}

"""The force cards: for each player, a sheet of their briefing, their units and the charts."""

from dataclasses import replace

from companion.engine.game import Game
from companion.engine.paper import Sheet
from companion.engine.rules import Printable, Rules
from companion.engine.scenario import REFEREE
from companion.engine.view import View

from .quick_reference import briefing, charts, reference_notes

rules = Rules()


def _card(view: View) -> Sheet:
    """Return the card of the view's seat. It is made from that view alone, and so holds no other's secret."""
    scenario = view.scenario
    units = view.panel("own_units_on_paper") if scenario.data["roster"] else []
    bands = view.panel("band_table_on_paper") if scenario.data["casualties"] else []
    # With a rulebook there may be no other book at the table, so its moves and ranges belong on the card.
    notes = reference_notes(view) if scenario.data["rulebook"] else []
    return Sheet(
        f"{scenario.title} · {view.name_of(view.seat)}",
        " · ".join(["Force card", *([scenario.sides[view.side]] if view.side else []), view.name]),
        [*briefing(view), *units, *notes, *charts(view, bands)],
        scenario.data["credit"],
        smallest=7,
        largest=7.5 if notes else 12,  # Small type saves a page.
        seat=view.seat,
    )


def _players(referee: View, side: str) -> list[View]:
    """Return the views of those of a side who get a card.

    Where it has commanders, one of the side's own seats gets a card only for units that are on no other.
    """

    def units(view: View) -> set[str]:
        return view.panel("own_unit_ids") if view.scenario.data["roster"] else set()

    commanders = [referee.for_seat(each["seat"]) for each in referee.commanders_of(side)]
    players, listed = [*commanders], {id for each in commanders for id in units(each)}
    for view in map(referee.for_seat, referee.scenario.seats_of(side)):
        if not commanders or units(view) - listed:
            players.append(view)
            listed |= units(view)
    return players


def _cards(view: View) -> Sheet:
    everyone = [each for side in view.scenario.sides if view.is_referee for each in _players(view, side)]
    first, *others = map(_card, everyone or [view])
    return replace(first, followed_by=others)


def _is_open(game: Game) -> bool:
    return game.side is not None or (game.seat == REFEREE and bool(game.player_seats or game.data["roster"]))


rules.sheets["forces"] = Printable("Force cards", _cards, open_to=_is_open)

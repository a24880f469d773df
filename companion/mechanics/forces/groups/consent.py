"""Makes two commanders' groups combine only when each of them has asked for it, or the referee has."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.engine.errors import NotYourSeat, require
from companion.engine.game import Game, shared_by
from companion.engine.rules import Rules
from companion.engine.words import listed

from ..roster import Element, Roster

rules = Rules()

# A consent is kept among the step's ticks, so that it lapses with the step: this word, a seat and the groups.
_MARK = "combine"


class Proposal(NamedTuple):
    """A combination that waits for this seat's consent."""

    elements: list[str]
    text: str


def _consents(game: Game) -> dict[tuple[str, ...], set[str]]:
    """Return the seats that have asked for each combination."""
    found: dict[tuple[str, ...], set[str]] = {}
    for seat in game.player_seats:
        for tick in game.state["done"]:
            if tick.startswith(start := f"{_MARK} {seat} "):
                found.setdefault(tuple(tick.removeprefix(start).split()), set()).add(seat)
    return found


def _missing(game: Game, elements: Sequence[Element]) -> list[str]:
    given = _consents(game).get(tuple(sorted(each.id for each in elements)), set())
    return list(dict.fromkeys(each.seat for each in elements if each.seat and each.seat not in given))


def ask_if_needed(game: Game, elements: Sequence[Element]) -> bool:
    """Record this seat's wish to combine, and return True, if a fellow commander has yet to consent."""
    missing = _missing(game, elements)
    others = [seat for seat in missing if not game.plays(seat)]
    if not others:
        return False
    if all(each.seat and not game.plays(each.seat) for each in elements):
        raise NotYourSeat("None of those is yours.", "elements")
    ids = sorted(each.id for each in elements)
    own = {game.seat, *(seat for seat in missing if seat not in others)}
    marks = {" ".join([_MARK, seat, *ids]) for seat in own}
    awaited = listed(map(game.name_of, others))
    require(marks - set(game.state["done"]), f"You have asked for that already. It waits for {awaited}.")
    game.state["done"] = sorted({*game.state["done"], *marks})
    game.log(
        f"{game.name_of(game.seat)} asks to combine {listed(each.name for each in elements)}. "
        f"That waits for {awaited}.",
        audience=shared_by(map(Roster(game).audience, elements)),
    )
    return True


@rules.panel("proposals")
def _proposals(game: Game) -> list[Proposal] | None:
    found = []
    for ids, seats in _consents(game).items() if game.side else ():
        elements = list(filter(None, map(Roster(game).find, ids)))
        if len(elements) == len(ids) and any(map(game.plays, _missing(game, elements))):
            askers, names = listed(map(game.name_of, sorted(seats))), listed(each.name for each in elements)
            found.append(Proposal(list(ids), f"{askers} would combine {names}."))
    return found or None

"""Tells what a turn changed, by comparing its end with its start: places taken, losses and the score.

Reading the state rather than the log merges any number of taps, and allows for corrections.
"""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from companion.engine.game import Game
from companion.engine.history.turn_summaries import PlayedTurn, key_of
from companion.engine.words import figure, listed

from ...forces.roster import Element, Roster, so_many_stands
from .. import ledger, lines
from . import outcome
from .parts import StoryLine


class Loss(NamedTuple):
    element: Element
    stands: list[str]  # the names of those that it lost


def places(game: Game, turn: int) -> Iterator[StoryLine]:
    """Yield the places that changed hands in a turn of the ledger. One that scores is a turning point."""
    holdings = ledger.declared(game, "holdings")
    first = {id: each["holder"] for id, each in holdings.items()}
    was, now = (
        ledger.page(game, turn - 1)["holders"] if turn > 1 else first,
        ledger.page(game, turn)["holders"],
    )
    for side in (*game.scenario.sides, None):
        taken = [each for id, each in holdings.items() if now[id] == side != was[id]]
        for scores in (False, True):
            if names := [each["label"] for each in taken if bool(each["points"]) == scores]:
                fall, are = ("falls", "is") if len(names) == 1 else ("fall", "are")
                what = f"{fall} to the {game.scenario.sides[side]}" if side else f"{are} neutral now"
                key = key_of("places", turn, side, scores)
                yield StoryLine((key,), f"{listed(names)} {what}.", "turning point" if scores else "event")


def tallies(game: Game, turn: int) -> Iterator[StoryLine]:
    """Yield what the ledger counted in a turn, in one line for each side and group of tallies."""
    counts = ledger.page(game, turn)["counts"]
    told: dict[tuple[str, str], list[str]] = {}
    for id, tally in ledger.declared(game, "tallies").items():
        was = ledger.page(game, turn - 1)["counts"][id] if tally["carries"] and turn > 1 else tally["start"]
        if counts[id] != was:
            change = f"{'up' if counts[id] > was else 'down'} from {was} to " if was else ""
            told.setdefault((tally["group"], tally["side"]), []).append(
                f"{tally['label']}, {change}{counts[id]}."
            )
    for (group, side), texts in told.items():
        label = f"{group.replace('_', ' ').capitalize()} ({game.scenario.sides[side]})"
        yield StoryLine((key_of("tallies", turn, group, side),), " ".join(texts), "sum", label)


def owners(game: Game) -> dict[tuple[str, str | None], str]:
    """Return whose losses an element's are, by its side and its seat: "Ann (US)", or else just the side."""
    names = outcome.players(game)
    held = dict.fromkeys((each.side, each.seat) for each in Roster(game).visible())
    found = {}
    for side, seat in held:
        if seat:
            who = names.get(seat) or game.name_of(seat)
        elif any(other for its_side, other in held if its_side == side):
            who = "Other units"
        else:
            who = outcome.players_of(game.scenario, side, names)
        name = game.scenario.sides[side]
        found[side, seat] = name if who in ("", name) else f"{who} ({name})"
    return found


def losses_in(turn: PlayedTurn) -> list[Loss]:
    """Return each element in sight that lost stands in a turn."""
    if not turn.after.data["roster"]:
        return []
    gone = {each["id"] for each in Roster.stands_of(turn.before) if each["lost"]} if turn.before else set()
    found = (
        Loss(e, [s["name"] for s in e.lost if s["id"] not in gone]) for e in Roster(turn.after).visible()
    )
    return [each for each in found if each.stands]


def losses(turn: PlayedTurn, lost: list[Loss]) -> Iterator[StoryLine]:
    """Yield one line for each commander who lost stands in a turn."""
    game = turn.after
    names = owners(game) if lost else {}
    by_owner: dict[tuple[str, str | None], list[Loss]] = {}
    for loss in sorted(lost, key=lambda each: game.scenario.side_number(each.element.side)):
        by_owner.setdefault((loss.element.side, loss.element.seat), []).append(loss)
    for (side, seat), own in by_owner.items():
        # Where one element is the whole force, its name would say nothing.
        is_whole_force = sum(each.side == side for each in Roster(game).visible()) == 1
        total = so_many_stands(game, sum(len(each.stands) for each in own))
        if is_whole_force or len(own[0].element.stands) == len(own) == 1:
            text = f"{total} lost: {listed(own[0].stands)}."
        elif len(own) == 1:
            text = f"{total} lost {_from(own[0].element)}."
        else:
            text = f"{total} lost: {listed(f'{len(stands)} {_from(element)}' for element, stands in own)}."
        yield StoryLine((key_of("losses", turn.turn, side, seat),), text, "sum", names[side, seat])


def _from(element: Element) -> str:
    return f"from {element.name}{'' if element.active else ' (wiped out)'}"


def costliest(turn: PlayedTurn, lost: int) -> StoryLine:
    text = f"The costliest turn of the game, with {so_many_stands(turn.after, lost)} lost."
    return StoryLine((key_of("costliest"),), text, "turning point")


def score_after(turn: PlayedTurn, game: Game) -> dict[str, Fraction] | None:
    """Return each side's points as a turn ended, if it was scored. A ledger is read as it is now."""
    if not turn.turn or not (game.data["ledger"] or game.data["score"]):
        return None
    if not game.data["ledger"]:
        return lines.totals(turn.after)
    if turn.turn > ledger.turns_scored(game):
        return None
    is_last = turn.after is game
    return lines.by_side(
        game, (e for e in lines.scored(game) if (e.turn <= turn.turn if e.turn else is_last))
    )


def leader(score: dict[str, Fraction]) -> str | None:
    ahead = [side for side, points in score.items() if points == max(score.values())]
    return ahead[0] if len(ahead) == 1 else None


def score_line(game: Game, turn: int, score: dict[str, Fraction], last_leader: str | None) -> StoryLine:
    """Return the score after a turn, which is a turning point if it puts another side ahead."""
    sides, key, ahead = game.scenario.sides, key_of("score", turn), leader(score)
    text = ", ".join(f"{sides[side]} {figure(points)}" for side, points in score.items())
    if ahead and last_leader and ahead != last_leader:
        return StoryLine((key,), f"The lead passes to the {sides[ahead]} side: {text}.", "turning point")
    return StoryLine((key,), f"{text}.", "sum", "Score")

"""Victory points that the app counts from a condition: at the end, once, or in each turn."""

from collections.abc import Iterator
from functools import partial

from companion.engine.fields import Field, Whole
from companion.engine.game import Game
from companion.engine.rules import Correction, Rules
from companion.engine.scenario import Position
from companion.engine.scenario_data import ScoreLineData
from companion.engine.words import count, signed

from .. import ranges, values

rules = Rules()
# For each line's id, this holds the points that it scored by turn. A line counted once has one turn.
rules.keeps("scored", dict[str, dict[str, int]], {})
rules.keeps("scored_through", int, 0)  # It is the latest turn that reached its last phase.
rules.keeps("awarded", dict[str, int], {})  # It holds the points that corrections gave to each side.


def _worth_now(game: Game, line: ScoreLineData) -> int:
    if not game.holds(line["when"]):
        return 0
    each = ranges.in_turn(line["points"], game.turn) or 0
    return each * int(game.value(line["per"]) if line["per"] else 1)


def _ends_the_turn(game: Game, position: Position) -> bool:
    """Return whether a position is the last phase that is played in its turn."""
    ids = [step.id for step in game.scenario.phases]
    later = game.scenario.phases[ids.index(position.step.id) + 1 :] if position.step.id in ids else None
    return later is not None and not any(
        game.holds(step.when, Position(position.turn, step)) for step in later
    )


@rules.stops
def _a_turn_is_scored_there(game: Game, position: Position) -> bool:
    scores_each_turn = any(line["counted"] == "each turn" for line in game.score_data["lines"])
    return scores_each_turn and _ends_the_turn(game, position)


@rules.after_action
def _update_scores(game: Game) -> None:
    """Recount this turn's points after each action. They are fixed once the turn is over."""
    if not game.turn or game.over:
        return
    if _ends_the_turn(game, game.position):
        game.state["scored_through"] = game.turn
    for line in game.score_data["lines"]:
        scored, points = game.state["scored"].get(line["id"], {}), _worth_now(game, line)
        if line["when"] and line["when"]["side"] not in (None, game.step.side):
            continue  # Outside its side's steps, the line keeps the points that it had.
        if line["counted"] == "each turn" and (points or str(game.turn) in scored):
            game.state["scored"][line["id"]] = scored | {str(game.turn): points}
        elif line["counted"] == "once" and points and not scored:
            game.state["scored"][line["id"]] = {str(game.turn): points}
            text = f"{game.scenario.sides[line['side']]} {signed(points)}: {line['reason']}."
            game.log(text, audience=values.who_knows(game, line["when"], line["per"]))


@rules.points
def _points(game: Game) -> Iterator[tuple[str, int, str]]:
    last = game.turn if game.state["scored_through"] == game.turn else game.turn - 1
    for line in game.score_data["lines"]:
        if not values.counts_openly(game, line["when"], line["per"]):
            continue
        scored = {int(turn): points for turn, points in game.state["scored"].get(line["id"], {}).items()}
        if line["counted"] == "each turn":
            turns = [points for turn, points in scored.items() if points and turn <= last]
            points, detail = sum(turns), f", {count(len(turns), 'turn')}"
        elif line["counted"] == "once":
            points, detail = sum(scored.values()), "".join(f", turn {turn}" for turn in scored)
        else:
            points, detail = _worth_now(game, line), f": {game.value(line['per'])}" if line["per"] else ""
        if points:
            yield line["side"], points, line["reason"] + detail
    for side in game.scenario.sides:
        if points := game.state["awarded"].get(side):
            yield side, points, "Corrected"


@rules.corrections
def _corrections(game: Game) -> Iterator[Correction]:
    def fields(side: str) -> list[Field]:
        return [Whole("points", "Points on top of the count", game.state["awarded"].get(side, 0), -999, 999)]

    def overrule(side: str, points: int) -> None:
        game.state["awarded"][side] = points

    for side, name in game.scenario.sides.items():
        label = f"{name} victory points"
        yield Correction(f"points:{side}", "The game", label, partial(fields, side), partial(overrule, side))


@rules.invariants
def _points_are_kept_by_turn(game: Game) -> bool:
    return all(turn.isdecimal() for turns in game.state["scored"].values() for turn in turns)

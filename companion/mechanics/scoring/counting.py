"""Counts a file's `[[score.lines]]`: at the end, once, in each turn, or when an effect earns them."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple, TypedDict

from companion.engine.dice import Roll
from companion.engine.fields import Field, Whole
from companion.engine.game import Game, shared_by
from companion.engine.rules import Correction, Rules
from companion.engine.scenario import Position
from companion.engine.scenario_data import ScoreLineData
from companion.engine.words import signed

from .. import derived_counters, formulas, ranges
from ..forces.roster import Element, Roster
from ..formulas.syntax import STEP_SIDE, required_by, tree_of
from .ledger import exact
from .lines import ScoredLine


class Counted(TypedDict):
    """So many of a counter's points, or one unit, that were first counted in a turn."""

    turn: int
    number: int
    unit: str | None


class Grounds(TypedDict):
    """How things stood when a line that counts once was scored."""

    step: str
    values: dict[str, Any]
    lost: list[str]


class Part(NamedTuple):
    """A share of a line that is counted at the end."""

    price: Fraction
    number: int
    turn: int | None
    unit: Element | None


rules = Rules()
# For each line's id, this holds the points that it scored by turn. A fraction is text, such as "1/2".
rules.keeps("scored", dict[str, dict[str, int | str]], {})
rules.keeps("scored_through", int, 0)  # It is the latest turn that reached its last phase.
rules.keeps("awarded", dict[str, int], {})  # It holds the points that corrections gave to each side.
rules.keeps("counted", dict[str, list[Counted]], {})  # It is kept for lines whose price goes by the turn.
rules.keeps("score_grounds", dict[str, Grounds], {})

_FRACTION = re.compile(r"-?[0-9]{1,30}/[1-9][0-9]{0,9}")


def formulas_of(line: ScoreLineData) -> list[formulas.Formula]:
    """Return all that a line's points depend on, besides the turn."""
    per = formulas.value_named(line["per"]) if line["per"] else None
    return [line["when"], per, line["each"], line["points"] if isinstance(line["points"], str) else None]


def who_knows(game: Game, line: ScoreLineData, unit: Element | None = None) -> list[str] | None:
    """Return the seats that see all that a line's points depend on. None is everyone."""
    when, per, *of_the_unit = formulas_of(line)
    return shared_by(
        [formulas.who_knows(game, when, per), formulas.who_knows(game, *of_the_unit, element=unit)]
    )


def _price(game: Game, line: ScoreLineData, turn: int, unit: Element | None = None) -> Fraction:
    points = line["points"]
    if isinstance(points, str):
        return Fraction(formulas.exact(game, points, element=unit))
    return exact(ranges.in_turn(points, turn) or 0)


def _number(game: Game, line: ScoreLineData) -> int:
    return formulas.whole(game, formulas.value_named(line["per"])) if line["per"] else 1


def _worth_now(game: Game, line: ScoreLineData) -> Fraction:
    return _price(game, line, game.turn) * _number(game, line) if game.holds(line["when"]) else Fraction()


def _record(game: Game, line: ScoreLineData, turn: int, points: Fraction) -> None:
    points = points.limit_denominator()
    stored = int(points) if points.denominator == 1 else str(points)
    game.state["scored"].setdefault(line["id"], {})[str(turn)] = stored


def _recorded(game: Game, line: ScoreLineData) -> dict[int, Fraction]:
    turns = game.state["scored"].get(line["id"], {})
    return {int(turn): Fraction(turns[turn]) for turn in sorted(turns, key=int)}


def _announce(game: Game, line: ScoreLineData, points: Fraction, *rolls: Roll, after: str = "") -> None:
    text = f"{game.scenario.sides[line['side']]} {signed(points)}: {reason_of(game, line)}{after}."
    game.log(text, *rolls, audience=who_knows(game, line))


def reason_of(game: Game, line: ScoreLineData) -> str:
    return formulas.text_now(game, line["reason"])


def earn(game: Game, id: str, times: int, rolls: list[Roll]) -> None:
    """Score a line so many times, at what it is worth now."""
    line, turn = next(each for each in game.score_data["lines"] if each["id"] == id), max(game.turn, 1)
    points = (
        _price(game, line, turn) * _number(game, line) * times if game.holds(line["when"]) else Fraction()
    )
    if points:
        _record(game, line, turn, _recorded(game, line).get(turn, 0) + points)
    if points or rolls:
        _announce(game, line, points, *rolls)


def _is_priced_as_it_is_counted(line: ScoreLineData) -> bool:
    is_a_count = bool(line["per"] or line["each"])
    return is_a_count and line["counted"] == "at the end" and isinstance(line["points"], dict)


def _counted_now(game: Game, line: ScoreLineData) -> list[Counted]:
    """Return a line's count by the turn in which it rose. A fall takes back what was counted last."""
    turn, found = max(game.turn, 1), [each.copy() for each in game.state["counted"].get(line["id"], [])]
    if line["each"]:
        since = {each["unit"]: each["turn"] for each in found}
        units = formulas.elements_matching(game, line["each"])
        return [Counted(turn=since.get(unit.id, turn), number=1, unit=unit.id) for unit in units]
    change = _number(game, line) - sum(each["number"] for each in found)
    while found and change * found[-1]["number"] < 0:
        back = min(change, -found[-1]["number"], key=abs)
        found[-1]["number"] += back
        change -= back
        found = [each for each in found if each["number"]]
    if change and found and found[-1]["turn"] == turn:
        found[-1]["number"] += change
    elif change:
        found.append(Counted(turn=turn, number=change, unit=None))
    return found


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


def _is_its_sides_step(game: Game, line: ScoreLineData) -> bool:
    return all(
        formulas.holds(game, part)
        for part in required_by(tree_of(line["when"]))
        if formulas.names_in(part) in ([STEP_SIDE], ["step_side"])
    )


def _score_once(game: Game, line: ScoreLineData) -> None:
    if points := _worth_now(game, line):
        _record(game, line, game.turn, points)
        _announce(game, line, points)
        if lost := [each["id"] for each in Roster.stands_of(game) if each["lost"]]:
            named = [id for id in formulas.names_in(*formulas_of(line)) if id in game.state["values"]]
            seen = {id: game.value(id) for id in named}
            game.state["score_grounds"][line["id"]] = Grounds(step=game.step.id, values=seen, lost=lost)


def _worth_then(game: Game, line: ScoreLineData, turn: int, grounds: Grounds) -> Fraction:
    stands = [each | {"lost": each["id"] in grounds["lost"]} for each in game.state["stands"]]
    then = {"turn": turn, "step": grounds["step"], "values": game.state["values"] | grounds["values"]}
    past = Game(game.scenario, game.state | then | {"stands": stands})
    derived_counters.count_losses(past)
    return _worth_now(past, line)


def _review_losses(game: Game, line: ScoreLineData) -> None:
    """Score a line that counts once again as it was then, without any loss that has since been taken back."""
    grounds = game.state["score_grounds"][line["id"]]
    back = {each["id"] for each in Roster.stands_of(game) if not each["lost"]}.intersection(grounds["lost"])
    if not back:
        return
    ((turn, points),) = _recorded(game, line).items()
    before = _worth_then(game, line, turn, grounds)
    grounds["lost"] = [id for id in grounds["lost"] if id not in back]
    if (after := _worth_then(game, line, turn, grounds)) != before:
        _record(game, line, turn, after)
        _announce(game, line, after - points, after=", since a loss is taken back")
        if not after:
            del game.state["scored"][line["id"]], game.state["score_grounds"][line["id"]]


@rules.after_action
def _update_scores(game: Game) -> None:
    """Recount this turn's points after each action. They are fixed once the turn is over."""
    if not game.turn or game.over:
        return
    for line in game.score_data["lines"]:
        if _is_priced_as_it_is_counted(line):
            game.state["counted"][line["id"]] = _counted_now(game, line)
        elif line["counted"] == "once":
            if line["id"] in game.state["score_grounds"]:
                _review_losses(game, line)
            if not _recorded(game, line):
                _score_once(game, line)
        elif line["counted"] == "each turn":
            if _ends_the_turn(game, game.position):
                game.state["scored_through"] = game.turn
            points = _worth_now(game, line)
            # Outside its side's steps, the line keeps the points that it had.
            if _is_its_sides_step(game, line) and (points or game.turn in _recorded(game, line)):
                _record(game, line, game.turn, points)


def _parts(game: Game, line: ScoreLineData, elements: Sequence[Element]) -> list[Part]:
    if not game.holds(line["when"]):
        return []
    if _is_priced_as_it_is_counted(line):
        return [
            Part(_price(game, line, each["turn"]), each["number"], each["turn"], unit)
            for each in _counted_now(game, line)
            for unit in [Roster(game).find(each["unit"]) if each["unit"] else None]
        ]
    units = formulas.those_matching(game, line["each"], elements) if line["each"] else [None]
    return [Part(_price(game, line, game.turn, unit), _number(game, line), None, unit) for unit in units]


def _detail(line: ScoreLineData, part: Part) -> str:
    if not (unit := part.unit):
        return f": {part.number}" if line["per"] else ""
    goes_by_losses = "losses" in formulas.names_in(*formulas_of(line))
    return f": {unit.name}" + (f", {len(unit.lost)} of {len(unit.stands)} lost" if goes_by_losses else "")


@rules.points
def _points(game: Game) -> Iterator[ScoredLine]:
    def is_shown(line: ScoreLineData, unit: Element | None = None) -> bool:
        return game.step is game.scenario.verdict or game.sees(who_knows(game, line, unit))

    last = game.turn if game.state["scored_through"] == game.turn else game.turn - 1
    counts_units = game.data["roster"] and any(line["each"] for line in game.score_data["lines"])
    elements = Roster(game).elements if counts_units else []
    taken: set[tuple[str | None, str | None]] = set()
    for line in filter(is_shown, game.score_data["lines"]):
        if line["counted"] != "at the end":
            for turn, points in _recorded(game, line).items():
                if points and (turn <= last or line["counted"] != "each turn"):
                    yield ScoredLine(line["side"], points, reason_of(game, line), turn)
            continue
        parts = [part for part in _parts(game, line, elements) if not part.unit or is_shown(line, part.unit)]
        places = [(line["group"], part.unit.id if part.unit else None) for part in parts]
        for part, place in zip(parts, places, strict=True):
            if place not in taken and (points := part.price * part.number):
                yield ScoredLine(line["side"], points, reason_of(game, line) + _detail(line, part), part.turn)
        taken.update(places if line["group"] else ())
    for side in game.scenario.sides:
        if awarded := game.state["awarded"].get(side):
            yield ScoredLine(side, Fraction(awarded), "Corrected")


@rules.on_step
def _the_verdict_shows_hidden_points(game: Game) -> None:
    if game.step is game.scenario.verdict:
        game.has_revealed |= any(who_knows(game, line) is not None for line in game.score_data["lines"])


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
    scored = game.state["scored"]
    return all(
        turn.isdecimal() and (isinstance(points, int) or _FRACTION.fullmatch(points))
        for turns in scored.values()
        for turn, points in turns.items()
    ) and all(
        len(scored.get(id, ())) == 1 and grounds["step"] in game.scenario.steps
        for id, grounds in game.state["score_grounds"].items()
    )

"""The pages of the ledger. Each turn has one, with the holdings and tallies that score in it."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import partial
from itertools import takewhile
from typing import Any, Literal, TypedDict, overload

from companion.engine.errors import require
from companion.engine.fields import Choice, Field, Option, Whole
from companion.engine.game import Game
from companion.engine.rules import Correction, Rules
from companion.engine.scenario_data import HoldingData, TallyData
from companion.engine.sequence import in_play, is_before_the_turns_play
from companion.engine.words import listed, signed

NEUTRAL = "neutral"

Points = tuple[str, Fraction, str]  # These are the side, the points and the reason.


class Page(TypedDict):
    """One turn of the ledger: which side holds each holding, and the count of each tally."""

    holders: dict[str, str | None]
    counts: dict[str, int]


rules = Rules()
rules.keeps("ledger", list[Page], [])


@overload
def declared(game: Game, kind: Literal["holdings"]) -> Mapping[str, HoldingData]: ...
@overload
def declared(game: Game, kind: Literal["tallies"]) -> Mapping[str, TallyData]: ...
def declared(game: Game, kind: Literal["holdings", "tallies"]) -> Mapping[str, HoldingData | TallyData]:
    """Return the scenario file's "holdings" or "tallies", by id."""
    return {each["id"]: each for each in game.ledger_data[kind]}


def exact(points: float) -> Fraction:
    """Return points as the exact fraction that the file meant, so that 0.1 is one tenth."""
    return Fraction(str(points))


def _page_after(game: Game, pages: list[Page]) -> Page:
    """Return the page that follows these, as it stands before anything is entered on it."""
    holders = {id: each["holder"] for id, each in declared(game, "holdings").items()}
    counts = {
        id: pages[-1]["counts"][id] if pages and each["carries"] else each["start"]
        for id, each in declared(game, "tallies").items()
    }
    return Page(holders=dict(pages[-1]["holders"]) if pages else holders, counts=counts)


@rules.on_step
def _add_pages(game: Game) -> None:
    while len(game.state["ledger"]) < max(game.turn, 1):
        game.state["ledger"].append(_page_after(game, game.state["ledger"]))


def page(game: Game, turn: int | None = None) -> Page:
    """Return the ledger's page for a turn, by default this one. Set-up uses the page of turn 1."""
    found: Page = game.state["ledger"][(turn or max(game.turn, 1)) - 1]
    return found


def turns_played(game: Game) -> int:
    """Return how many turns count if the game ends now.

    The last one counts as it stands, unless its play has not begun and nothing is entered on its page.
    """
    is_unplayed = (
        game.turn > 0
        and (game.state["stopped_in"] or game.step.id) != game.ledger_data["step"]
        and is_before_the_turns_play(game)
        and page(game) == _page_after(game, game.state["ledger"][: game.turn - 1])
    )
    return game.turn - 1 if is_unplayed else game.turn


def turns_shown(game: Game) -> range:
    """Return the turns that have a place in the score: those begun, but at the verdict only those played."""
    return range(1, (turns_played(game) if game.step is game.scenario.verdict else game.turn) + 1)


def turns_scored(game: Game) -> int:
    """Return how many turns count so far. A turn counts from its scoring step on."""
    if not game.turn or game.step is game.scenario.verdict:
        return turns_played(game)
    order = [step.id for step in game.scenario.phases]
    is_scored = order.index(game.step.id) >= order.index(game.ledger_data["step"])
    return game.turn if is_scored else game.turn - 1


def points_from_rules(game: Game, turn: int) -> list[Points]:
    """Return what a scenario's Python rules score in a turn.

    Each reason reads "what: how many". Lines worth 0 are included, so that the score sheet has their rows.
    """
    return [line for hook in game.scenario.rules.turn_points for line in hook(game, turn)]


def points_in(game: Game, turn: int) -> Iterator[Points]:
    """Yield what a turn's page scores."""
    now = page(game, turn)
    for side in game.scenario.sides:
        held = [
            each
            for id, each in declared(game, "holdings").items()
            if now["holders"][id] == side and each["points"]
        ]
        if held:
            points = sum((exact(each["points"]) for each in held), Fraction())
            yield side, points, listed(each["label"] for each in held)
    for id, tally in declared(game, "tallies").items():
        if (number := now["counts"][id]) and tally["points"]:
            yield tally["side"], number * exact(tally["points"]), f"{tally['label']}: {number}"
    yield from (line for line in points_from_rules(game, turn) if line[1])


def holder_options(game: Game) -> list[Option]:
    return [*(Option(*side) for side in game.scenario.sides.items()), Option(NEUTRAL, "Neutral")]


def _set_from(
    game: Game, turn: int, kind: Literal["holders", "counts"], id: str, value: str | int | None
) -> None:
    """Set a value on a turn's page, and on later pages up to the first that has its own change."""
    before = page(game, turn)[kind][id]
    for each in takewhile(lambda later: later[kind][id] == before, game.state["ledger"][turn - 1 :]):
        each[kind][id] = value


def set_holder(game: Game, turn: int, holding: str, side: str) -> None:
    """Give a holding to a side, or to NEUTRAL, from a turn until it next changed hands."""
    _set_from(game, turn, "holders", holding, None if side == NEUTRAL else side)


def _set_count(game: Game, turn: int, tally: str, number: int) -> None:
    if declared(game, "tallies")[tally]["carries"]:
        _set_from(game, turn, "counts", tally, number)
    else:
        page(game, turn)["counts"][tally] = number


def _hold_fields(game: Game) -> list[Field]:
    holdings = [Option(id, each["label"]) for id, each in declared(game, "holdings").items()]
    return [
        Choice("holding", "What", options=holdings),
        Choice("side", "Held by", options=holder_options(game)),
    ]


@rules.action("It changes hands", fields=_hold_fields, when=[in_play])
def hold(game: Game, holding: str, side: str) -> str:
    label, holders = declared(game, "holdings")[holding]["label"], page(game)["holders"]
    require((holders[holding] or NEUTRAL) != side, f"That is how {label} stands already.")
    set_holder(game, game.turn, holding, side)
    game.log(
        f"{label} is neutral." if side == NEUTRAL else f"{label} is held by the {game.scenario.sides[side]}."
    )
    return f"the change in {label}"


def _tally_label(game: Game, tally: TallyData) -> str:
    return f"{tally['label']} ({game.scenario.sides[tally['side']]})"


def _count_fields(game: Game) -> list[Field]:
    tallies = [Option(id, _tally_label(game, each)) for id, each in declared(game, "tallies").items()]
    return [Choice("tally", "What", options=tallies), Whole("number", "How many more", 1, -99, 99)]


@rules.action("Count it", fields=_count_fields, when=[in_play])
def count(game: Game, tally: str, number: int) -> str:
    counted, counts = declared(game, "tallies")[tally], page(game)["counts"]
    label, total = _tally_label(game, counted), counts[tally] + number
    reason = f"{label} is at {counts[tally]}, and runs from 0 to {counted['most']}."
    require(number and 0 <= total <= counted["most"], reason, "number")
    _set_count(game, game.turn, tally, total)
    worth = f" of {counted['start']}" if counted["start"] else ""
    worth += f" ({signed(total * exact(counted['points']))} this turn)" if counted["points"] else ""
    game.log(f"{label}: {total}{worth}.")
    return f"the {signed(number)}"


@rules.corrections
def _corrections(game: Game) -> Iterator[Correction]:
    def fields(turn: int, group: str) -> list[Field]:
        now = page(game, turn)
        holdings = [(id, each) for id, each in declared(game, "holdings").items() if each["group"] == group]
        tallies = [(id, each) for id, each in declared(game, "tallies").items() if each["group"] == group]
        return [
            *(
                Choice(f"held_{id}", each["label"], now["holders"][id] or NEUTRAL, holder_options(game))
                for id, each in holdings
            ),
            *(
                Whole(f"count_{id}", _tally_label(game, each), now["counts"][id], 0, each["most"])
                for id, each in tallies
            ),
        ]

    def overrule(turn: int, /, **values: Any) -> None:
        for name, value in values.items():
            kind, _, id = name.partition("_")
            if kind == "held":
                set_holder(game, turn, id, value)
            else:
                _set_count(game, turn, id, value)

    groups = dict.fromkeys(
        each["group"] for kind in ("holdings", "tallies") for each in game.ledger_data[kind]
    )
    for turn in range(1, game.turn + 1):
        name = game.scenario.turn_name(turn)
        for group in groups:
            label = f"{name}: {group.replace('_', ' ')}"
            yield Correction(
                f"ledger:{turn}:{group}",
                f"The ledger of {name}",
                label,
                partial(fields, turn, group),
                partial(overrule, turn),
            )


@rules.invariants
def _pages_fit_the_ledger(game: Game) -> bool:
    holdings, tallies = declared(game, "holdings"), declared(game, "tallies")
    return len(game.state["ledger"]) >= max(game.turn, 1) and all(
        each["holders"].keys() == holdings.keys()
        and {*each["holders"].values()} <= {None, *game.scenario.sides}
        and each["counts"].keys() == tallies.keys()
        and all(0 <= number <= tallies[id]["most"] for id, number in each["counts"].items())
        for each in game.state["ledger"]
    )

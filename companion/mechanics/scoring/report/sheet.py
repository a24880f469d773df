"""The report's parts, and the sheet that holds them all."""

from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest
from typing import NamedTuple

from companion.engine.fields import declared
from companion.engine.game import Game
from companion.engine.history.turn_summaries import StoryEntry, TurnSummaries
from companion.engine.paper import Beside, Block, Cell, Column, Grid, Lines, Sheet
from companion.engine.rules import Printable, Rules
from companion.engine.view import View
from companion.engine.words import count, listed

from ...forces.roster import Roster
from . import charts, sums

rules = Rules()

NAME = "report"
KEEPING_ONES_PLACE = ("tick", "tick_element")  # in the log, but no part of the story


class Event(NamedTuple):
    step: str  # empty where it is that of the event before
    text: str
    aside: str  # its dice, and who knew of it


class Chapter(NamedTuple):
    turn: str
    events: list[Event]


def headline(game: Game) -> str:
    if game.over:
        return str(game.state["result"]["text"])
    return f"Not over yet. {game.scenario.turn_name(game.turn)}: {game.step.title}"


def lead(past: TurnSummaries) -> str:
    game, minutes = past.game, round(past.seconds / 60)
    if game.over:
        when = f"in {game.scenario.turn_name(game.turn)}" if game.turn else "during set-up"
        after = f", after {count(minutes, 'minute')}" * bool(minutes)
        return f"The game ended {when}{after}. Its secrets are now open to every seat."
    if game.sees([]):
        return "This is the referee's copy, with every secret. Keep it from the players until the end."
    return "This is what your seat has seen so far. The secrets are revealed when the game is over."


def summary(past: TurnSummaries) -> list[Block]:
    """All but the story."""
    game, drawn = past.game, list(charts.charts(past))
    return [
        *sums.blocks(game),
        *(Beside([left], [right] if right else []) for left, right in zip_longest(drawn[::2], drawn[1::2])),
        *_losses(game),
        *_secrets(game),
    ]


def _losses(game: Game) -> Iterator[Beside]:
    hit = [each for each in Roster(game).visible() if each.lost] if game.data["roster"] else []
    grids = [
        Grid(f"Losses: {name}", [Column("", 4), Column("Lost", 1, "center"), Column("Of", 1, "center")], rows)
        for side, name in game.scenario.sides.items()
        if (rows := [[e.name, str(len(e.lost)), str(len(e.stands))] for e in hit if e.side == side])
    ]
    if grids:
        yield Beside(grids[::2], grids[1::2])


def _secrets(game: Game) -> Iterator[Grid]:
    def declared_ones() -> Iterator[tuple[str, str]]:
        for kind in ("secrets", "flags", "counters"):
            for each in game.data[kind]:
                value = game.value(each["id"])
                known = game.sees(each["audience"]) or each["id"] in game.state["revealed"]
                telling = value not in ("", []) if kind == "secrets" else value != each["default"]
                if each["audience"] is not None and known and telling:
                    yield each["label"].rstrip("?"), declared(each, value).show(value)

    plots = game.scenario.rules.panels["plots"](game)
    found = [
        *declared_ones(),
        *(secret for hook in game.scenario.rules.secrets for secret in hook(game)),
        *((f"{plot['title']} ({plot['when']})", plot["text"]) for plot in plots if plot["text"]),
    ]
    if found:
        title = "The secrets revealed" if game.over else "The secrets that this seat knows"
        yield Grid(title, [Column("", 2), Column("", 3)], found)


def story(past: TurnSummaries) -> list[StoryEntry]:
    return [told for told in past.story if told.action not in KEEPING_ONES_PLACE]


def chapters(game: Game, story: Sequence[StoryEntry]) -> list[Chapter]:
    return [
        Chapter(
            game.scenario.turn_name(turn),
            [
                Event("" if at else step, told.entry["text"], _aside(game, told))
                for step, in_step in groupby(in_turn, lambda told: told.step)
                for at, told in enumerate(in_step)
            ],
        )
        for turn, in_turn in groupby(story, lambda told: told.entry["turn"])
    ]


def _aside(game: Game, told: StoryEntry) -> str:
    parts = [
        f"D{sides}: {', '.join(str(roll['face']) for roll in rolls)}"
        for sides, rolls in groupby(told.entry["rolls"], lambda roll: roll["sides"])
    ]
    parts = [part for part in parts if part not in told.entry["text"]]
    if (audience := told.entry["audience"]) is not None:
        seats = game.scenario.seats
        sides = [
            name for side, name in game.scenario.sides.items() if audience == game.scenario.seats_of(side)
        ]
        readers = sides or [seats[seat].name for seat in audience if seat in seats] or ["Referee"]
        parts.append(f"{listed(readers)} only")
    return "; ".join(parts)


def _build(view: View) -> Sheet:
    past = view.turn_summaries()
    game = past.game

    def row(event: Event) -> list[Cell]:
        return [event.step, f"{event.text} ({event.aside})" if event.aside else event.text]

    turns = [
        Grid(f"The story: {turn}", [Column("", 1), Column("", 3.4)], [row(event) for event in events])
        for turn, events in chapters(game, story(past))
    ]
    return Sheet(
        f"{view.scenario.title} · after-action report",
        view.name,
        [Lines(headline(game), [lead(past)]), *summary(past), *turns],
        view.scenario.data["credit"],
        smallest=9,
    )


# The menu leads to the report's own page, which leads to this.
rules.sheets[NAME] = Printable("After-action report", _build, listed=False)

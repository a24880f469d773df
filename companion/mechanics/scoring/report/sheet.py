"""Builds the parts of the after-action report, for its page and for its printed sheet."""

from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest
from typing import NamedTuple

from companion.engine.dice import die_name, shown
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
_TICKING_ACTIONS = ("tick", "tick_element")  # These are in the log, but the story leaves them out.


class StoryRow(NamedTuple):
    step: str  # It is empty if the row before has the same step.
    text: str
    aside: str  # It gives the dice, and who knew of the event.


class Chapter(NamedTuple):
    turn: str
    events: list[StoryRow]


def headline(game: Game) -> str:
    if game.over:
        return str(game.state["result"]["text"])
    return f"Not over yet. {game.scenario.turn_name(game.turn)}: {game.step.title}"


def lead(summaries: TurnSummaries) -> str:
    """Return the report's opening paragraph, which says whose secrets it holds."""
    game, minutes = summaries.game, round(summaries.seconds / 60)
    if game.over:
        when = f"in {game.scenario.turn_name(game.turn)}" if game.turn else "during set-up"
        after = f", after {count(minutes, 'minute')}" if minutes else ""
        return f"The game ended {when}{after}. Its secrets are now open to every seat."
    if game.sees([]):
        return "This is the referee's copy, with every secret. Keep it from the players until the end."
    return "This is what your seat has seen so far. The secrets are revealed when the game is over."


def summary(summaries: TurnSummaries) -> list[Block]:
    """Return every part of the report except the story."""
    game, drawn = summaries.game, list(charts.charts(summaries))
    return [
        *sums.blocks(game),
        *(Beside([left], [right] if right else []) for left, right in zip_longest(drawn[::2], drawn[1::2])),
        *_losses(game),
        *_secrets(game),
    ]


def _losses(game: Game) -> Iterator[Beside]:
    with_losses = [each for each in Roster(game).visible() if each.lost] if game.data["roster"] else []
    grids = [
        Grid(f"Losses: {name}", [Column("", 4), Column("Lost", 1, "center"), Column("Of", 1, "center")], rows)
        for side, name in game.scenario.sides.items()
        if (rows := [[e.name, str(len(e.lost)), str(len(e.stands))] for e in with_losses if e.side == side])
    ]
    if grids:
        yield Beside(grids[::2], grids[1::2])


def _secrets(game: Game) -> Iterator[Grid]:
    def declared_secrets() -> Iterator[tuple[str, str]]:
        for kind in ("secrets", "flags", "counters"):
            for each in game.data[kind]:
                value = game.value(each["id"])
                known = game.sees(each["audience"]) or each["id"] in game.state["revealed"]
                is_worth_listing = value not in ("", []) if kind == "secrets" else value != each["default"]
                if each["audience"] is not None and known and is_worth_listing:
                    yield each["label"].rstrip("?"), declared(each, value).show(value)

    plots = game.scenario.rules.panels["plots"](game)
    found = [
        *declared_secrets(),
        *(secret for hook in game.scenario.rules.secrets for secret in hook(game)),
        *((f"{plot['title']} ({plot['when']})", plot["text"]) for plot in plots if plot["text"]),
    ]
    if found:
        title = "The secrets revealed" if game.over else "The secrets that this seat knows"
        yield Grid(title, [Column("", 2), Column("", 3)], found)


def story(summaries: TurnSummaries) -> list[StoryEntry]:
    """Return the log entries that the report retells."""
    return [item for item in summaries.story if item.action not in _TICKING_ACTIONS]


def chapters(game: Game, story: Sequence[StoryEntry]) -> list[Chapter]:
    """Group the story by turn."""
    return [
        Chapter(
            game.scenario.turn_name(turn),
            [
                StoryRow("" if at else step, item.entry["text"], _dice_and_readers(game, item))
                for step, in_step in groupby(in_turn, lambda item: item.step)
                for at, item in enumerate(in_step)
            ],
        )
        for turn, in_turn in groupby(story, lambda item: item.entry["turn"])
    ]


def _dice_and_readers(game: Game, item: StoryEntry) -> str:
    parts = [
        f"{name or 'Rolled'}: {', '.join(map(shown, rolls))}"
        for name, rolls in groupby(item.entry["rolls"], die_name)
    ]
    parts = [part for part in parts if part not in item.entry["text"]]
    if (audience := item.entry["audience"]) is not None:
        sides = [
            name for side, name in game.scenario.sides.items() if audience == game.scenario.seats_of(side)
        ]
        readers = (
            sides or [game.name_of(seat) for seat in audience if game.scenario.is_seat(seat)] or ["Referee"]
        )
        parts.append(f"{listed(readers)} only")
    return "; ".join(parts)


def _build(view: View) -> Sheet:
    summaries = view.turn_summaries()
    game = summaries.game

    def row(event: StoryRow) -> list[Cell]:
        return [event.step, f"{event.text} ({event.aside})" if event.aside else event.text]

    turns = [
        Grid(f"The story: {turn}", [Column("", 1), Column("", 3.4)], [row(event) for event in events])
        for turn, events in chapters(game, story(summaries))
    ]
    return Sheet(
        f"{view.scenario.title} · after-action report",
        view.name,
        [Lines(headline(game), [lead(summaries)]), *summary(summaries), *turns],
        view.scenario.data["credit"],
        smallest=9,
    )


# The sheet is not in the menu, which links to the report's page. That page links to the sheet.
rules.sheets[NAME] = Printable("After-action report", _build, listed=False)

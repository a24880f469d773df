"""Puts the report together, turn by turn, for one reader."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from itertools import zip_longest

from companion.engine import clock
from companion.engine.convention_table import ConventionTable
from companion.engine.fields import declared
from companion.engine.game import Game
from companion.engine.history.turn_summaries import TurnSummaries, key_of
from companion.engine.paper import Beside, Block
from companion.engine.scenario import REFEREE, TABLE
from companion.engine.view import View
from companion.engine.words import count

from . import changes, charts, events, outcome, sums
from .editing import ADD_PARAGRAPH, CLOSING, LOGGED_AS, OPENING
from .parts import Chapter, Report, StoryLine, TurningPoint

# A second sentence, or the dice, begin here. No sentence ends in a quotation, or with a word such as "Lt."
_AFTER_A_SENTENCE = re.compile(r"(?<=[.!?])(?<!\b[A-Z][a-z]\.)(?<!\b[A-Z]\.) (?=[A-Z0-9(])(?![^“]*”)")
_FEWEST_WORDS = 4  # A shorter opening, such as "Revealed." or "A lucky drop.", says too little alone.


def report(
    view: View, table: ConventionTable | None = None, *, to_post: bool = False, with_hidden: bool = False
) -> Report:
    """Return the report for a view's seat. `table` adds what an event knows of the game.

    A report `to_post` has no private note. One `with_hidden` lines is for whoever edits it.
    """
    past = view.turn_summaries()
    game, paragraphs = past.game, _paragraphs(past)
    hidden = {key for key, shown in game.state["report_lines"].items() if not shown}

    def kept(lines: Iterable[StoryLine]) -> list[StoryLine]:
        marked = (each if hidden.isdisjoint(each.keys) else replace(each, is_hidden=True) for each in lines)
        return [each for each in marked if with_hidden or not each.is_hidden]

    opening = kept(paragraphs.pop(OPENING, []))
    turns = [
        Chapter(title, kept(lines))
        for title, lines in _turns(past, TABLE if to_post else view.seat, paragraphs)
    ]
    # A paragraph's turn may be gone, if the referee has gone back since.
    closing = [*_aftermath(game), *(line for lines in paragraphs.values() for line in lines)]
    chapters = [
        *turns,
        Chapter(
            "The secrets revealed" if game.over else "The secrets that this seat knows", kept(_secrets(game))
        ),
        Chapter("Afterwards", kept(closing)),
    ]
    return Report(
        title=view.scenario.title,
        occasion=_occasion(table) if table else view.name,
        headline=_headline(game),
        lead=[*_players(game, table["players"] if table else {}), _state_of_play(past)],
        opening=opening,
        turning_points=list(_turning_points(turns)),
        chapters=[each for each in chapters if each.lines],
        figures=_figures(past),
        credit=view.scenario.data["credit"],
    )


def _turning_points(turns: Iterable[Chapter]) -> Iterator[TurningPoint]:
    for title, lines in turns:
        texts = [each.text for each in lines if each.kind == "turning point" and not each.is_hidden]
        if texts:
            yield TurningPoint(title, " ".join(map(_in_brief, texts)))


def _in_brief(text: str) -> str:
    """Return a line's first sentence, with the second if the first is very short, and without its dice."""
    first, *others = _AFTER_A_SENTENCE.split(text)
    is_enough = len(first.split()) >= _FEWEST_WORDS or not others or others[0].startswith("(")
    return first if is_enough else f"{first} {others[0]}"


def _headline(game: Game) -> str:
    if game.over:
        return str(game.state["result"]["text"])
    return f"Not over yet. {game.scenario.turn_name(game.turn)}: {game.step.title}"


def _occasion(table: ConventionTable) -> str:
    day = [f"{ends.day} {ends:%B %Y}"] if (ends := clock.parse_time(table["ends"])) else []
    return " · ".join([table["table"], table["event"], *day])


def _players(game: Game, at_event: Mapping[str, str]) -> Iterator[str]:
    scenario, names = game.scenario, {**at_event, **outcome.players(game)}
    if game.over and (winners := outcome.players_of(scenario, game.state["result"]["winner"], names)):
        yield f"Won by {winners}."
    sides = [(name, outcome.players_of(scenario, side, names)) for side, name in scenario.sides.items()]
    if named := [f"{role}: {who}" for role, who in (*sides, ("Referee", names.get(REFEREE))) if who]:
        yield " · ".join(named)


def _state_of_play(past: TurnSummaries) -> str:
    """Return how the game ended, or else whose secrets the report holds."""
    game, minutes = past.game, round(past.seconds / 60)
    if game.over:
        when = f"in {game.scenario.turn_name(game.turn)}" if game.turn else "during set-up"
        after = f", after {count(minutes, 'minute')} of play" if minutes else ""
        is_shortened = game.last_turn < game.scenario.turns and not game.scenario.open_ended
        note = (
            f" It was shortened from {game.scenario.turns} turns to {game.last_turn}." if is_shortened else ""
        )
        return f"The game ended {when}{after}.{note}"
    if game.sees([]):
        return "This is the referee's copy, with every secret. Keep it from the players until the end."
    return "This is what your seat has seen so far. The secrets are revealed when the game is over."


def _paragraphs(past: TurnSummaries) -> dict[str, list[StoryLine]]:
    """Return the added paragraphs that the seat may read, by where they go."""
    found = defaultdict(list)
    for key, played, entries in (action for turn in past.played for action in turn.actions):
        if played["action"] == ADD_PARAGRAPH and past.game.sees(entries[-1]["audience"]):
            text = entries[-1]["text"].removeprefix(LOGGED_AS)
            where = str(played["args"].get("where", CLOSING))
            found[where].append(StoryLine((key,), text, "paragraph", own_rev=played["rev"]))
    return found


def _turns(
    past: TurnSummaries, reader: str, paragraphs: dict[str, list[StoryLine]]
) -> Iterator[tuple[str, list[StoryLine]]]:
    """Yield each turn's title and lines. The paragraphs that find a turn are taken out of `paragraphs`."""
    game = past.game
    losses = [changes.losses_in(turn) for turn in past.played]
    tolls = [
        sum(len(loss.stands) for loss in each) if turn.turn else 0
        for turn, each in zip(past.played, losses, strict=True)
    ]
    last_played = {turn.turn: turn for turn in past.played if turn.turn <= game.turn}
    score, leader = dict.fromkeys(game.scenario.sides, Fraction()), None
    for turn, lost, toll in zip(past.played, losses, tolls, strict=True):
        is_final = last_played.get(turn.turn) is turn
        has_page = bool(is_final and turn.turn and game.data["ledger"])
        lines = [
            *paragraphs.pop(str(turn.turn), []),
            *(changes.places(game, turn.turn) if has_page else ()),
            *events.lines(turn, game, reader),
        ]
        if game.over and toll == max(tolls) and tolls.count(toll) == 1 and toll < sum(tolls):
            lines.append(changes.costliest(turn, toll))
        lines += [*changes.losses(turn, lost), *(changes.tallies(game, turn.turn) if has_page else ())]
        if is_final and (now := changes.score_after(turn, game)) and now != score:
            lines.append(changes.score_line(game, turn.turn, now, leader))
            score, leader = now, changes.leader(now) or leader
        yield game.scenario.turn_name(turn.turn), lines


def _secrets(game: Game) -> list[StoryLine]:
    def declared_secrets() -> Iterator[tuple[str, str]]:
        for kind in ("secrets", "flags", "counters"):
            for each in game.data[kind]:
                value = game.value(each["id"])
                known = game.sees(each["audience"]) or each["id"] in game.state["revealed"]
                is_given = value not in ("", []) and value is not False
                is_worth_listing = is_given if kind == "secrets" else value != each["default"]
                if each["audience"] is not None and known and is_worth_listing:
                    yield each["label"].rstrip("?"), declared(each, value).show(value)

    plots = game.scenario.rules.panels["plots"](game)
    found = [
        *declared_secrets(),
        *(secret for hook in game.scenario.rules.secrets for secret in hook(game)),
        *((f"{plot['title']} ({plot['when']})", plot["text"]) for plot in plots if plot["text"]),
    ]
    return [StoryLine((key_of("secret", name),), value, label=name) for name, value in found]


def _aftermath(game: Game) -> Iterator[StoryLine]:
    if game.over and (text := outcome.aftermath(game)):
        yield StoryLine((key_of("aftermath"),), text)


def _figures(past: TurnSummaries) -> list[Block]:
    drawn = list(charts.charts(past))
    return [
        *(Beside([left], [right] if right else []) for left, right in zip_longest(drawn[::2], drawn[1::2])),
        *sums.losses(past.game),
        *sums.blocks(past.game),
    ]

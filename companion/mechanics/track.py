"""The turn track, with its marked turns: night, mud."""

from typing import Any

from companion.engine.game import Game
from companion.engine.rules import Rules
from companion.engine.words import listed, span

rules = Rules()

_LONGEST_SHOWN_WHOLE, _TURNS_IN_WINDOW = 30, 10


def runs(game: Game, mark: str) -> list[range]:
    """Return each unbroken run of turns that have a mark, such as each night."""
    found: list[range] = []
    for turn in sorted(game.turns_marked(mark)):
        if 1 <= turn <= game.last_turn:
            first = found.pop().start if found and found[-1].stop == turn else turn
            found.append(range(first, turn + 1))
    return found


def _in_view(game: Game) -> range:
    """Return the turns to show. A track too long for a phone shows only those around this turn."""
    if game.last_turn <= _LONGEST_SHOWN_WHOLE:
        return range(1, game.last_turn + 1)
    first = min(max(1, game.turn - _TURNS_IN_WINDOW // 2), game.last_turn - _TURNS_IN_WINDOW + 1)
    return range(first, first + _TURNS_IN_WINDOW)


@rules.panel("track")
def _track(game: Game) -> dict[str, Any]:
    marks = [(declared, runs(game, declared["id"])) for declared in game.data["marked_turns"]]
    marked = {turn: declared["label"] for declared, found in marks for run in found for turn in run}
    shade = {declared["label"]: number for number, (declared, _) in enumerate(marks, 1)}
    names, in_view = game.data["turn_names"], _in_view(game)
    otherwise = marks[0][0]["otherwise"] if marks else ""
    turns = [
        (turn, names[turn - 1] if turn <= len(names) else str(turn), shade.get(marked.get(turn, ""), 0))
        for turn in in_view
    ]
    if in_view.stop <= game.last_turn:
        turns.append((in_view.stop, "…", 0))
    return {
        "turns": turns,
        "extent": "with no turn limit" if game.is_open_ended else f"of {game.last_turn}",
        "has_marks": bool(marks),
        "now": marked.get(game.turn, otherwise) if game.turn else "",
        "key": [
            f"{declared['label']}: turns {listed(span(run[0], run[-1]) for run in found)}."
            for declared, found in marks
            if found
        ],
    }

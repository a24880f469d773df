"""Retells a turn's log as lines of the story: it leaves out the bookkeeping, and merges runs of taps."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, zip_longest

from companion.engine.dice import captions, shown
from companion.engine.game import Entry, Game
from companion.engine.history import timeline
from companion.engine.history.rows import Played
from companion.engine.history.turn_summaries import LoggedAction, PlayedTurn
from companion.engine.rules import Rules
from companion.engine.scenario import REFEREE, TABLE
from companion.engine.words import listed

from ...values import named_in
from .parts import StoryLine

rules = Rules()
rules.turning_points += ["reveal", "unseal"]
rules.bookkeeping += [
    *("tick", "tick_element", "done", "correct", "add_paragraph", "show_line"),
    *("pause", "set_end", "set_pace", "allow_players", "allow_rolls", "use_record"),
    *("add_commander", "edit_commander", "remove_commander", "assign", "deal_units", "hand_over"),
    *("add_element", "edit_element", "remove_element", "add_stands", "edit_stand", "remove_stand", "resize"),
    *("add_briefing_picture", "remove_briefing_picture"),
    # The report has its own places for the secrets and the result.
    *("plot", "seal", "answer", "end_game"),
]
# The log tells a referee what is left, which a reader has no use for.
rules.retellings |= {
    r"(.+ is (?:used|in effect [^;]+)); \d+ [^;]+ left(?: this turn)?\.": r"\1.",
    r"(.+ takes in .+): \d+ [^:]+\.": r"\1.",
    r"(.+ splits, and .+ is formed): \d+ [^:]+\.": r"\1.",
    r"(.+) takes command in (.+), for good\.": r"\1 takes command of \2.",
}

# These actions set the thing that one of their arguments names. Only a turn's last setting is told,
# and not even that if the turn's settings cancel out.
_SETTINGS = {"set_flag": "flag", "choose": "flag", "adjust": "counter", "set_status": "stand"}
_MOST_IN_A_LINE = 3  # An action with more entries is told by its last, which sums it up.
_LONGEST_RUN = 12
_LOSS = re.compile(r".* is (lost|not lost after all)\. .*: \d+ of \d+ lost\.")
_ARRIVAL = re.compile(r"(.+) comes on(.*\.)")


def lines(turn: PlayedTurn, game: Game, reader: str) -> Iterator[StoryLine]:
    """Yield what happened in a turn. `game` decides which secrets are told, and `reader` which notes."""
    settings: dict[tuple[str, str] | None, list[Played]] = {}
    for action in turn.actions:
        settings.setdefault(_setting(action.played), []).append(action.played)
    last_settings = {thing: taps[-1] for thing, taps in settings.items() if thing and not _cancel_out(taps)}
    told = [
        (action.played["action"], line)
        # The stands' states are told together, as the turn left them.
        for action in sorted(turn.actions, key=lambda each: each.played["action"] == "set_status")
        if not (setting := _setting(action.played)) or last_settings.get(setting) is action.played
        if (line := _line(action, game, reader))
    ]

    def run_of(pair: tuple[str, StoryLine]) -> object:
        action, line = pair
        is_plain = line.kind == "event" and not line.details and not line.text.endswith(")")
        return (action, line.is_hidden) if is_plain else line.keys

    for _, run in groupby(told, run_of):
        alike = [line for _, line in run]
        for first in range(0, len(alike), _LONGEST_RUN):
            yield _joined(alike[first : first + _LONGEST_RUN])


def _setting(played: Played) -> tuple[str, str] | None:
    """Return the kind and the id of the thing that an action sets, if that is all it does."""
    kind = _SETTINGS.get(played["action"])
    return (kind, str(played["args"].get(kind))) if kind and len(played["entries"]) == 1 else None


def _cancel_out(taps: Sequence[Played]) -> bool:
    """Return whether several taps left everything as they found it, as when a slip is tapped back."""
    found: dict[tuple[object, ...], object] = {}
    left: dict[tuple[object, ...], object] = {}
    for path, old, new in (change for played in taps for change in played["delta"]):
        found.setdefault(tuple(path), old)
        left[tuple(path)] = new
    return len(taps) > 1 and found == left


def _line(action: LoggedAction, game: Game, reader: str) -> StoryLine | None:
    played, rules = action.played, game.scenario.rules
    choice = game.state["report_lines"].get(action.key)
    line = StoryLine((action.key,), "", is_hidden=choice is False)
    if played["action"] == "note":
        return _note(line, action.entries[-1], played, game, reader, is_opened=choice is True)
    names = {played["action"], *(_setting(played) or ())[1:]}
    entries = [each for each in action.entries if game.sees(each["audience"]) and _is_news(each, played)]
    if names & {*rules.bookkeeping} or _is_ledger_entry(played) or _is_unexplained_roll(played):
        # Whatever such a tap set off with dice is still worth telling.
        entries = [each for each in entries[1:] if each["rolls"]]
    if not entries:
        return None
    if names & {*rules.turning_points} or _bears_on_an_ending(game, played):
        line = replace(line, kind="turning point")
    if len(entries) <= _MOST_IN_A_LINE:
        return replace(line, text=_with_asides(game, entries))
    details = [_with_asides(game, [each], with_readers=False) for each in entries[:-1]]
    return replace(line, text=_with_asides(game, entries[-1:]), details=details)


def _note(
    line: StoryLine, note: Entry, played: Played, game: Game, reader: str, *, is_opened: bool
) -> StoryLine | None:
    # The referee may open their own note to everyone, but never a player's.
    is_referees = played["seat"] == REFEREE
    is_opened = is_referees and is_opened
    is_public = is_opened or game.scenario.may_see(TABLE, note["audience"])
    # A note for the table display reaches the other seats only with the end, when it can be published.
    if not (is_opened or (is_public and game.over) or game.scenario.may_see(reader, note["audience"])):
        return None
    picture = note.get("picture")
    text = played["args"].get("text") or played["args"].get("words")
    return replace(
        line,
        kind="note",
        label="" if is_referees else game.name_of(played["seat"]),
        text=str(text or (picture["words"] if picture else "")),
        picture=picture,
        is_private=not is_public,
        own_rev=played["rev"] if is_referees else None,
    )


def _is_news(entry: Entry, played: Played) -> bool:
    """Return False for an opponent's consent, a private remark, and one loss, which the turn's sums tell."""
    is_consent = entry is played["entries"][0] and entry["text"].endswith(" says yes.")
    is_private = entry["kind"] == "note" and entry["audience"] is not None
    return not is_consent and not is_private and not _LOSS.fullmatch(entry["text"])


def _bears_on_an_ending(game: Game, played: Played) -> bool:
    """Return whether an action changed a flag on which one of the scenario's endings depends."""
    changed = {path[1] for path, _, _ in played["delta"] if path[0] == "values" and len(path) > 1}
    flags = changed and changed & {each["id"] for each in game.data["flags"] if game.sees(each["audience"])}
    return bool(flags) and any(flags & {*named_in(each["when"])} for each in game.data["endings"])


def _is_ledger_entry(played: Played) -> bool:
    is_plain = not played["dice"] and not played["draws"] and not timeline.moves_on(played)
    return is_plain and timeline.changes_key(played, "ledger")


def _is_unexplained_roll(played: Played) -> bool:
    return played["action"] == "roll_dice" and not played["args"].get("purpose")


def _with_asides(game: Game, entries: Sequence[Entry], *, with_readers: bool = True) -> str:
    """Return the entries' texts, each followed by its dice and by who knew of it."""
    told = []
    for entry, following in zip_longest(entries, entries[1:]):
        # Entries that had the same readers name them once, at the end.
        names_readers = with_readers and not (following and following["audience"] == entry["audience"])
        asides = [*_dice(entry), *(_readers(game, entry["audience"]) if names_readers else ())]
        text = _retold(game, entry["text"])
        told.append(f"{text} ({'; '.join(asides)})" if asides else text)
    return " ".join(told)


def _retold(game: Game, text: str) -> str:
    for pattern, words in game.scenario.rules.retellings.items():
        if found := re.fullmatch(pattern, text):
            text = found.expand(words)
    return text


def _dice(entry: Entry) -> Iterator[str]:
    """Yield the dice that an entry's text does not give itself."""
    text, rolls = entry["text"], entry["rolls"]
    for caption, alike in groupby(zip(captions(rolls), rolls, strict=True), lambda pair: pair[0]):
        same = [roll for _, roll in alike]
        faces = ", ".join(map(shown, same))
        if f"{caption or 'Rolled'}: {faces}" not in text and f"{same[0]['label']} rolls {faces} " not in text:
            yield f"{caption or 'Rolled'}: {faces}"


def _readers(game: Game, audience: Sequence[str] | None) -> Iterator[str]:
    if audience is not None:
        scenario = game.scenario
        sides = [name for side, name in scenario.sides.items() if audience == scenario.seats_of(side)]
        seats = [game.name_of(seat) for seat in audience if scenario.is_seat(seat)]
        yield f"a secret: {listed(sides or seats or ['Referee'])} only"


def _joined(run: Sequence[StoryLine]) -> StoryLine:
    """Return several lines as one. Units that come on in the same way share a sentence."""
    if len(run) == 1:
        return run[0]
    sentences: list[str] = []
    arrivals = [(line.text, _ARRIVAL.fullmatch(line.text)) for line in run]
    for way, group in groupby(arrivals, lambda pair: pair[1][2] if pair[1] else None):
        alike = list(group)
        if way and len(alike) > 1:
            sentences.append(f"{listed(found[1] for _, found in alike if found)} come on{way}")
        else:
            sentences += [text for text, _ in alike]
    return replace(run[0], keys=tuple(key for line in run for key in line.keys), text=" ".join(sentences))

"""One earlier action as a seat may see it, with the fields, dice and draws that a mend can change."""

import re
import zlib
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

from .. import gate, offers
from ..dice import Die, Draw, Roll
from ..errors import Refused, require
from ..fields import Choice, Field
from ..game import Entry, Game
from ..ids import Ids
from ..scenario import REFEREE
from ..state import copy
from . import mending, timeline
from .replay import Replay
from .replay_dice import Chances, ReplayDice
from .rows import Head, Row, readers_of


class Result(NamedTuple):
    """A die with its face, or a draw from a real cup with its counter's id."""

    key: str  # the same for the same die, however many others the action rolls
    what: Die | Draw
    value: str  # empty if it has yet to be entered


class Trial(NamedTuple):
    """What an action would roll and draw once it is changed."""

    results: list[Result]
    faces: list[int] | None = None  # for the request; None leaves the dice to the replay
    draws: Sequence[str] = ()

    @property
    def is_complete(self) -> bool:
        return all(each.value for each in self.results)


class PastAction:
    """The action that a revision's log entries tell of. Raises Refused if the seat may not mend it."""

    def __init__(self, game: Game, head: Head, rows: Sequence[Row], rev: int) -> None:
        self._played, _, self._state = mending.find(game, rows, rev)
        self._game = game
        self._secret = f"{head.salt if head.seed is None else head.seed} {self._played['rev']}"
        self.rev = self._played["rev"]
        self.label = (
            self._played["label"] if game.sees(readers_of(self._played["entries"])) else "a hidden action"
        )
        self.entries = [each for each in self._played["entries"] if game.sees(each["audience"])]
        self.is_struck = bool(self._played.get("struck"))
        self.real_dice = self._played["real_dice"]
        self.turn, self.step = Game(game.scenario, self._state).position

    @property
    def can_be_replayed(self) -> bool:
        """Whether today's rules allow the action where it stands."""
        return self._chances is not None

    def fields(self, given: Mapping[str, Any]) -> list[Field]:
        """Return the fields that the choices in `given` open, each with what it was as its default."""
        args = self._played["args"]
        seat = self._played["seat"] if self._game.seat == REFEREE else self._game.seat
        then = Game(self._game.scenario, self._state, seat)
        for chosen in ({**args, **given}, given, args):
            with suppress(Refused):
                offer = offers.offer(then, self._played["action"], chosen)
                return [_as_it_was(field, args) for field in offer.fields]
        return []

    def changed_args(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """Return those of a form's values that differ from what they were. Raises Refused for a bad one."""
        changed = {}
        for field in self.fields(given):
            if field.name in given and _differs(value := field.read(given[field.name]), field):
                changed[field.name] = value
        return changed

    @cached_property
    def results(self) -> list[Result]:
        """The dice and real draws as they were."""
        try:
            return self.trial({}, {}, asks_for_dice=False, asks_for_draws=False).results
        except Refused:
            return []

    def trial(
        self, args: Mapping[str, Any], typed: Mapping[str, str], *, asks_for_dice: bool, asks_for_draws: bool
    ) -> Trial:
        """Run the action alone, with changed arguments and with results typed by key. Raises Refused.

        A further die or draw is left empty if it is asked for. Otherwise the app makes it.
        """
        if self._chances is None or not self._sees_dice:
            return Trial([])
        played, scenario = self._played, self._game.scenario
        every = {**played["args"], **args}
        if args:
            wanted = {field.name for field in self.fields(args)}
            every = {name: value for name, value in every.items() if name in wanted}
        dice = _TrialDice(self._secret, self._chances, typed, asks_for_dice, asks_for_draws)
        with suppress(_Incomplete):
            gate.run(scenario, copy(self._state), played["seat"], played["action"], every, dice, Ids())
        sees_draws = len(self.entries) == len(played["entries"])
        results = [each for each in dice.results if sees_draws or isinstance(each.what, Die)]
        has_typed_draws = any(each.key in typed for each in results if isinstance(each.what, Draw))
        has_typed_dice = typed.keys() - {each.key for each in results if isinstance(each.what, Draw)}
        return Trial(results, dice.rolled if has_typed_dice else None, dice.drawn if has_typed_draws else ())

    @cached_property
    def _chances(self) -> Chances | None:
        original = Replay(self._game.scenario, self._state, "", 0).original(self._played, self._state)
        return original.chances if original.outcome else None

    @property
    def _sees_dice(self) -> bool:
        """Whether the seat may see the dice. A player sees them only if the log shows them all."""
        logged = Counter(roll["face"] for entry in self.entries for roll in entry["rolls"])
        return self._game.seat == REFEREE or Counter(self._played["dice"]) <= logged


def latest(game: Game, rows: Sequence[Row], names: Sequence[str], about: str) -> int:
    """Return the revision of the last standing action that the seat can read of, or 0 if there is none.

    It has one of the names, if there are any, and its log entries or their dice mention `about`.
    """
    for played in timeline.actions(rows)[::-1]:
        is_wanted = not played.get("struck") and (not names or played["action"] in names)
        seen = (each for each in played["entries"] if game.sees(each["audience"]))
        if is_wanted and any(tells_of(each, about) for each in seen):
            return played["rev"]
    return 0


def tells_of(entry: Entry, words: str) -> bool:
    """Return whether a log entry or one of its dice mentions these words."""
    return any(mentions(text, words) for text in (entry["text"], *(roll["label"] for roll in entry["rolls"])))


def mentions(text: str, words: str) -> bool:
    """Return whether a text has these whole words, so that "unit 1" is not found in "unit 10"."""
    return re.search(rf"(?<!\w){re.escape(words)}(?!\w)", text) is not None or not words


def _as_it_was(field: Field, args: Mapping[str, Any]) -> Field:
    field = replace(field, default=args.get(field.name, field.default))
    return replace(field, as_buttons=False) if isinstance(field, Choice) else field


def _differs(value: Any, field: Field) -> bool:
    """Return whether a value is not the field's default. The order of ticks is the form's, and is ignored."""
    try:
        before = field.read(field.default)
    except Refused:
        return True
    return bool(sorted(value) != sorted(before) if isinstance(value, list) else value != before)


def _key(what: Die | Draw, before: Sequence[Die | Draw | None]) -> str:
    """Return a die's or a draw's key, given those that the action asked for before it."""

    def name(each: Die | Draw | None) -> str:
        return each.label if isinstance(each, Draw) else str(each)

    nth = list(map(name, before)).count(name(what))
    return f"{zlib.crc32(f'{name(what)} {nth}'.encode()):x}"


class _Incomplete(Exception):
    """What comes next may depend on a result that has yet to be entered."""


class _TrialDice(ReplayDice):
    """Gives typed results by their keys and the earlier ones otherwise, and lists them all."""

    def __init__(
        self,
        secret: str,
        earlier: Chances,
        typed: Mapping[str, str],
        asks_for_dice: bool,
        asks_for_draws: bool,
    ) -> None:
        dice = [die for die, _ in earlier.rolls]
        # A typed face must follow its die even where a changed argument gives that die another label.
        rolls = [
            (die, _face_of(die, typed.get(_key(die, dice[:at]), ""), face) if die else face)
            for at, (die, face) in enumerate(earlier.rolls)
        ]
        super().__init__(secret, Chances(rolls, earlier.draws))
        self._typed, self._asks_for_dice, self._asks_for_draws = typed, asks_for_dice, asks_for_draws
        self._real_draws: list[Draw] = []
        self.results: list[Result] = []

    def roll_all(self, dice: Sequence[Die]) -> list[Roll]:
        rolls = super().roll_all(dice)
        self._stop_if_incomplete()
        return rolls

    def expect_real_draws(self, draws: Sequence[Draw]) -> None:
        self._real_draws += draws

    def draw(self, among: Sequence[str], label: str) -> str:
        drawn = super().draw(among, label)
        if not self._real_draws:
            self._stop_if_incomplete()
        return drawn

    def _face(self, die: Die, still_needed: Sequence[Die]) -> int:
        key, self.has_new_results = self._key(die), False
        face = super()._face(die, still_needed)
        if key in self._typed:
            face = self.rolled[-1] = _face_of(die, self._typed[key], face)
        self._add(key, die, str(face), self._asks_for_dice)
        return face

    def _blind_draw(self, among: Sequence[str], label: str) -> str:
        self.has_new_results = False
        drawn = super()._blind_draw(among, label)
        if self._real_draws:
            draw = self._real_draws.pop(0)
            key = self._key(draw)
            drawn = self._typed.get(key) or drawn
            require(
                drawn in among, f"No {draw.names.get(drawn, 'such counter')} is left for {label}.", "draws"
            )
            self._add(key, draw, drawn, self._asks_for_draws)
        return drawn

    def _key(self, what: Die | Draw) -> str:
        return _key(what, [each.what for each in self.results])

    def _add(self, key: str, what: Die | Draw, value: str, is_asked_for: bool) -> None:
        is_missing = not self._typed[key] if key in self._typed else self.has_new_results and is_asked_for
        self.results.append(Result(key, what, "" if is_missing else value))

    def _stop_if_incomplete(self) -> None:
        if not all(each.value for each in self.results):
            raise _Incomplete


def _face_of(die: Die, typed: str, if_blank: int) -> int:
    """Return a typed face. Raises Refused if the die has no such face."""
    if not typed:
        return if_blank
    face = die.read(int(typed)) if re.fullmatch("-?[0-9]{1,9}", typed) else None
    if face is None:
        raise Refused(f"{die.what_it_shows()} ({die.label}).", "dice")
    return face

"""Dice for an action that is run again. Each roll and draw comes out as it did before, found by its label."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from ..dice import Dice, Die, NeedDice, random_below


class Chances(NamedTuple):
    """What an action rolled and drew, in order. A label is None where it can no longer be told."""

    rolls: Sequence[tuple[Die | None, int]] = ()
    draws: Sequence[tuple[str | None, str]] = ()


class ReplayDice(Dice):
    """Gives the `earlier` results, so that one die more or less leaves all the others as they were.

    Typed `faces` and `named` draws go before them. What is asked for the first time is fixed by `secret` and
    its label, so that a preview and the real thing agree.
    """

    def __init__(
        self,
        secret: str,
        earlier: Chances,
        faces: Sequence[int] | None = None,
        named: Sequence[str] = (),
        can_be_asked: bool = False,
    ) -> None:
        super().__init__(Random, Random, faces, named, can_be_asked)
        self._secret, self._earlier = secret, earlier
        self._times_asked: Counter[Die] = Counter()
        self.has_new_results = False

    def _face(self, die: Die, still_needed: Sequence[Die]) -> int:
        nth = self._count(die)
        if self._faces is not None and len(self.rolled) < len(self._faces):
            return super()._face(die, still_needed)
        face = _nth([face for each, face in self._earlier.rolls if each == die], nth)
        if face not in die.numbers:
            face = self._renamed(die)
        if face is None and self._faces is not None:
            asked = [each for each in self.asked if isinstance(each, Die)]
            raise NeedDice(asked[len(self._faces) :], self.asked)
        self.rolled.append(die.numbers[self._new(f"{die} {nth}", die.sides)] if face is None else face)
        return self.rolled[-1]

    def _renamed(self, die: Die) -> int | None:
        """Return the face of the earlier die in this place, if only its label has changed."""
        if len(self.rolled) >= len(self._earlier.rolls):
            return None
        earlier, face = self._earlier.rolls[len(self.rolled)]
        is_the_same = earlier is None or (earlier.sides == die.sides and earlier not in self.asked)
        return face if is_the_same and face in die.numbers else None

    def _blind_draw(self, among: Sequence[str], label: str) -> str:
        earlier = self._earlier.draws
        nth = self.draw_labels.count(label)
        known = [drawn for each, drawn in earlier if each == label][nth:][:1]
        known += [drawn for each, drawn in earlier[len(self.drawn) :][:1] if each is None]
        if known and known[0] in among:
            return known[0]
        return among[self._new(f"{label} {nth}", len(among))]

    def _count(self, die: Die) -> int:
        self._times_asked[die] += 1
        return self._times_asked[die] - 1

    def _new(self, label: str, limit: int) -> int:
        self.has_new_results = True
        return random_below(Random(f"replay {self._secret} {label}"), limit)


def _nth(faces: Sequence[int], nth: int) -> int | None:
    return faces[nth] if nth < len(faces) else None


def chances_of(dice: Dice) -> Chances:
    """Return what a finished action rolled and drew, with the labels."""
    asked = [each for each in dice.asked if isinstance(each, Die)]
    return Chances(
        list(zip(asked, dice.rolled, strict=True)), list(zip(dice.draw_labels, dice.drawn, strict=True))
    )

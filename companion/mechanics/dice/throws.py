"""Rolls the dice that a notation such as 2D6+1 describes, totals them, and gives their odds."""

import operator
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import islice, product

from companion.engine.dice import Dice, Die, Roll, shown
from companion.engine.errors import require
from companion.engine.words import count, figure

from . import counting

MOST_REROLLS = 20  # A D6! is rolled again at most this often, so that its exact odds are a finite list.
COMPARISONS = {">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt, "=": operator.eq}
_PLACES = ("hundreds", "tens", "units")


@dataclass(frozen=True)
class Term:
    """A number of dice of one kind, such as the 4D6kh3 of 4D6kh3+1."""

    text: str  # This is the term as it is written, without its sign.
    number: int
    die: Die
    digits: int = 1  # A D66 is two dice, which are read as the digits of one number.
    from_zero: bool = False  # This D10 or D100 counts from 0, although its 0 is recorded as 10 or 100.
    has_words: bool = False  # A face with a word is worth its place among the die's different faces.
    explodes: bool = False
    keep: int = 0  # Only this many of the highest dice count, or of the lowest if it is negative.
    success: tuple[str, int] | None = None  # The dice that pass this comparison are counted, not added.
    times: int = 1  # It is negative if the term is subtracted.

    def dice(self, label: str) -> list[Die]:
        labels = [f"{label}, {place}" for place in _PLACES[-self.digits :]] if self.digits > 1 else [label]
        return [self.die.labelled(each) for each in labels] * self.number

    def worth(self, faces: Sequence[int]) -> int:
        """Return what one die is worth, given its face, its digits, or its face and those rolled after it."""
        if self.digits > 1:
            return int("".join(map(str, faces)))
        return sum(face % self.die.sides if self.from_zero else face for face in faces)

    def goes_on(self, faces: Sequence[int]) -> bool:
        """Return whether a die that has shown these faces is rolled again."""
        return self.explodes and len(faces) <= MOST_REROLLS and self.worth(faces[-1:]) == max(self._one_roll)

    def total(self, dice: Iterable[Sequence[int]]) -> int:
        worths = sorted(map(self.worth, dice), reverse=self.keep > 0)
        return self.times * sum(map(self._scores, worths[: abs(self.keep) or None]))

    def ways(self) -> tuple[Counter[int], int]:
        """Return the ways of one part of the term's total, and how many such parts are added."""
        one, parts = self.one_die, self.number
        if self.keep:
            one, parts = counting.kept(one, self.number, self.keep), 1
        scaled = Counter[int]()
        for worth, ways in one.items():
            scaled[self.times * self._scores(worth)] += ways
        return scaled, parts

    def ends(self) -> list[int]:
        """Return the term's lowest and highest total."""
        totals = [self.times * self._scores(each) * (abs(self.keep) or self.number) for each in self.one_die]
        return [min(totals), max(totals)]

    @cached_property
    def one_die(self) -> Counter[int]:
        """The ways in which one of these dice can be worth each number."""
        return counting.rolled_again(self._one_roll, MOST_REROLLS) if self.explodes else self._one_roll

    @cached_property
    def _one_roll(self) -> Counter[int]:
        return Counter(map(self.worth, product(self.die.numbers, repeat=self.digits)))

    def _scores(self, worth: int) -> int:
        return int(COMPARISONS[self.success[0]](worth, self.success[1])) if self.success else worth


@dataclass(frozen=True)
class Throw:
    """Dice that are rolled together and read as one total."""

    terms: tuple[Term, ...]
    plus: int = 0

    def __str__(self) -> str:
        text = "".join(f"{'-' if term.times < 0 else '+'}{term.text}" for term in self.terms)
        if self.plus > 0 and text.startswith("-"):
            return f"{self.plus}{text}"
        return text.removeprefix("+") + (f"{self.plus:+}" if self.plus else "")

    def __iter__(self) -> Iterator[int]:
        """Yield the number of dice, their sides and whether they run from 0, which clubs' Python unpacks."""
        first = self.terms[0]
        return iter((sum(each.number * each.digits for each in self.terms), first.die.sides, first.from_zero))

    @property
    def single_die(self) -> Die | None:
        """The die, if the throw never takes more than that one."""
        first = self.terms[0]
        return first.die if len(self._first_dice("")) == 1 and not first.explodes else None

    @property
    def words(self) -> dict[int, str]:
        """The face that each total stands for, if the dice have words that are not counted. Else empty."""
        first = self.terms[0]
        return dict(first.die.faces) if first.has_words and not first.success else {}

    @cached_property
    def lowest(self) -> int:
        return self.plus + sum(term.ends()[0] for term in self.terms)

    @cached_property
    def highest(self) -> int:
        return self.plus + sum(term.ends()[1] for term in self.terms)

    @cached_property
    def is_open_ended(self) -> bool:
        return any(term.explodes for term in self.terms)

    def dice(self, label: str) -> list[Die]:
        """Return the dice to roll. Raise Refused if their number depends on what they show."""
        require(not self.is_open_ended, f"These rules cannot use {self}. Give them dice without the !.")
        return self._first_dice(label)

    def roll(self, dice: Dice, label: str) -> tuple[int, list[Roll]]:
        return roll_together(dice, [(self, label)])[0]

    def roll_each(self, dice: Dice, labels: Iterable[str]) -> list[tuple[int, list[Roll]]]:
        """Roll once for each label, with real dice typed on one screen. Return each total with its dice."""
        return roll_together(dice, [(self, label) for label in labels])

    def total(self, rolls: Sequence[Roll]) -> int:
        if len(rolls) == 1:
            return self.plus + self.terms[0].total([[rolls[0]["face"]]])
        return self.plus + sum(term.total(dice) for term, dice in self._by_term(rolls))

    def working(self, rolls: Sequence[Roll]) -> str:
        """Return the result in words, such as "4 + 2 + 1 = 7", "3 successes" or "2 × Hit, Flag"."""
        if self.words:
            tally = Counter(shown(roll) for roll in sorted(rolls, key=lambda roll: roll["face"]))
            return ", ".join(f"{number} × {word}" if number > 1 else word for word, number in tally.items())
        total = self.total(rolls)
        if all(term.success and term.times == 1 for term in self.terms) and not self.plus:
            return count(total, "success", "successes")
        parts = [
            part
            for term, dice in self._by_term(rolls)
            for part in ([term.total(dice)] if term.keep or term.success else map(term.total, zip(dice)))
        ]
        first, *rest = [*parts, self.plus] if self.plus else parts
        added = "".join(f" {'−' if each < 0 else '+'} {abs(each)}" for each in rest)
        return f"{figure(first)}{added} = {figure(total)}" if rest else figure(total)

    def results(self) -> list[int]:
        """Return every possible total, lowest first."""
        return sorted(self.ways())

    def ways(self) -> Counter[int]:
        """Return the number of ways in which each total can come up. Raise ValueError if it is too big."""
        return self._ways

    def chances(self) -> dict[int, Fraction]:
        """Return each total's exact chance, lowest first."""
        every = self.ways().total()
        return {total: Fraction(ways, every) for total, ways in sorted(self.ways().items())}

    @property
    def is_a_pair(self) -> bool:
        return len(self._first_dice("")) == 2 and not self.is_open_ended

    def doubles(self) -> Counter[int]:
        """Return how many of each total's ways are doubles. It is empty unless there are just two dice."""
        if not self.is_a_pair:
            return Counter()
        falls = product(*([die.showing(face) for face in die.numbers] for die in self._first_dice("")))
        return Counter(self.total(rolls) for rolls in falls if is_double(rolls))

    def modified(self, rolled: int, by: int) -> int:
        """Return a total with a modifier. On a D66 it steps through the results, so 16 plus 1 is 21."""
        if not by or str(self) not in ("D66", "D666"):
            return rolled + by
        results = self.results()
        return results[min(max(results.index(rolled) + by, 0), len(results) - 1)]

    @cached_property
    def _ways(self) -> Counter[int]:
        if self.words and not self.single_die:
            word = self.words[1]
            raise ValueError(f"Several dice with words have no total. Count one face, by adding ={word}.")
        return counting.summed([({self.plus: 1}, 1), *(term.ways() for term in self.terms)])

    def _first_dice(self, label: str) -> list[Die]:
        return [die for term in self.terms for die in term.dice(label)]

    def _next_dice(self, label: str, rolls: Sequence[Roll]) -> list[Die]:
        """Return the dice that are still to be rolled, after these rolls."""
        if not rolls:
            return self._first_dice(label)
        if not self.is_open_ended:
            return []
        return [
            term.die.labelled(f"{label}, rolled again")
            for term, dice in self._by_term(rolls)
            for faces in dice
            if term.goes_on(faces)
        ]

    def _by_term(self, rolls: Sequence[Roll]) -> list[tuple[Term, list[list[int]]]]:
        """Return each term with the faces of each of its dice. Dice that were rolled again come last."""
        faces = (roll["face"] for roll in rolls)
        found = [
            (term, [list(islice(faces, term.digits)) for _ in range(term.number)]) for term in self.terms
        ]
        waiting = [(term, die) for term, dice in found for die in dice if term.goes_on(die)]
        for face in faces:
            term, die = waiting.pop(0)
            die.append(face)
            if term.goes_on(die):
                waiting.append((term, die))
        return found


def is_double(rolls: Sequence[Roll]) -> bool:
    return len(rolls) == 2 and shown(rolls[0]) == shown(rolls[1])


def roll_together(dice: Dice, throws: Sequence[tuple[Throw, str]]) -> list[tuple[int, list[Roll]]]:
    """Roll several throws, each with its label, so that real dice are typed on one screen."""
    rolled: list[list[Roll]] = [[] for _ in throws]
    while asked := [
        (rolls, die)
        for (throw, label), rolls in zip(throws, rolled, strict=True)
        for die in throw._next_dice(label, rolls)
    ]:
        for (rolls, _), roll in zip(asked, dice.roll_all([die for _, die in asked]), strict=True):
            rolls.append(roll)
    return [(throw.total(rolls), rolls) for (throw, _), rolls in zip(throws, rolled, strict=True)]

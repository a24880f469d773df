"""What a figure came to in a rehearsal, as numbers for programs and as sentences for people."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple, TypedDict

from companion.engine.odds import percent
from companion.engine.words import figure as signed_figure

from .figures import SECTIONS, Figure, Value
from .runs import Rehearsal, Tally

CANNOT_TELL = "It cannot tell who wins, since the fighting is on the table."
NO_CHANCE = "Chance changed no figure here. The dice that matter in this scenario are rolled at the table."
DIFFERENCES = "What differs"
# This share is left out at each end of the usual range.
RARE = Fraction(1, 20)


class Summary(TypedDict):
    mean: float
    low: int  # the least that came
    high: int  # the most that came


class Result(NamedTuple):
    figure: Figure
    counts: Counter[Value]
    games: int

    @property
    def numbers(self) -> dict[int, int]:
        """How often each number came, from the least to the most."""
        return dict(sorted((each, times) for each, times in self.counts.items() if isinstance(each, int)))

    @property
    def is_dull(self) -> bool:
        return set(self.counts) <= set(self.figure.dull)

    @property
    def outcomes(self) -> list[str]:
        return list(dict.fromkeys([*self.figure.outcomes, *sorted(map(str, self.counts))]))

    def share(self, *values: Value) -> Fraction:
        """Return the share of the games, or else of the groups, sticks or turns, that had these values."""
        whole = self.games if self.figure.among == "games" else self.counts.total()
        return Fraction(sum(self.counts[each] for each in values), whole or 1)

    def summaries(self) -> dict[str, Summary]:
        """Return its entries in the command's JSON. Whether something happens is a figure of 1 or 0."""
        name = self.figure.name
        if self.figure.kind == "outcomes":
            return {f"{name}:{each}": _summary_of_share(self.share(each)) for each in self.outcomes}
        found = {name: _summary(self.numbers)} if self.numbers else {}
        if self.figure.kind == "turn":
            found[f"{name}:never"] = _summary_of_share(self.share(None))
        return found

    def in_words(self) -> str:
        if self.figure.kind == "outcomes":
            shares = "; ".join(f"{each}: {percent(self.share(each))}" for each in self.outcomes)
            return f"Share of {self.figure.among}. {shares}."
        return self._turn_in_words() if self.figure.kind == "turn" else self._number_in_words()

    def _number_in_words(self) -> str:
        if not (numbers := self.numbers):
            return "None."
        whole, among = (min(numbers), max(numbers)), self.figure.among
        if len(numbers) == 1:
            return f"{_from_to(*whole)} in every {among.removesuffix('s')}."
        mean, usual = f"{_mean(numbers):.1f} on average".replace("-", "−"), _usual_range(numbers)
        if usual == whole:
            return f"{mean}, and from {_from_to(*whole)}."
        extremes = _from_to(*whole, "and")
        return f"{mean}. Nine {among} in ten have {_from_to(*usual)}; the extremes are {extremes}."

    def _turn_in_words(self) -> str:
        if not (turns := self.numbers):
            return "Never."
        never = f" Never in {percent(self.share(None))} of games." if self.counts[None] else ""
        first, last = min(turns), max(turns)
        if first == last:
            when = f"turn {first}" if first else "set-up"
            return f"In {when} or not at all.{never}" if never else f"In {when} of every game."
        return f"In turns {first} to {last}, and {_mean(turns):.1f} on average.{never}"


def results_of(rehearsal: Rehearsal, tally: Tally) -> dict[str, Result]:
    """Return each figure's result, by the figure's name."""
    return {each.name: Result(each, tally.counts[each.name], tally.games) for each in rehearsal.figures}


class Row(NamedTuple):
    """A figure with its result in each version. A version that lacks the figure has None."""

    figure: Figure
    results: list[Result | None]

    @property
    def is_alike(self) -> bool:
        """Whether every version has it, with the very same counts."""
        first, *others = (each and each.counts for each in self.results)
        return all(each == first for each in others)

    @property
    def outcomes(self) -> list[str]:
        return list(dict.fromkeys(name for each in self.results if each for name in each.outcomes))


def by_section(versions: Sequence[dict[str, Result]]) -> dict[str, list[Row]]:
    """Return the rows that are worth showing, under their sections' titles, with any that differ first."""
    figures = {
        name: each.figure for results in versions for name, each in results.items() if not each.is_dull
    }
    rows = [Row(figure, [each.get(name) for each in versions]) for name, figure in figures.items()]
    sections: dict[str, list[Row]] = {title: [] for title in (DIFFERENCES, *SECTIONS)}
    for row in rows:
        sections[row.figure.section if row.is_alike else DIFFERENCES].append(row)
    return {title: its_rows for title, its_rows in sections.items() if its_rows}


def has_no_chance(versions: Sequence[dict[str, Result]]) -> bool:
    """Return whether enough games were played to say that every one comes out the same."""
    every = [each for results in versions for each in results.values()]
    return all(each.games >= 100 and len(each.counts) < 2 for each in every)


def how_many(games: int) -> str:
    return "1 game" if games == 1 else f"{games:,} games"


def _mean(numbers: dict[int, int]) -> float:
    return sum(number * times for number, times in numbers.items()) / sum(numbers.values())


def _summary(numbers: dict[int, int]) -> Summary:
    return Summary(mean=round(_mean(numbers), 4), low=min(numbers), high=max(numbers))


def _summary_of_share(share: Fraction) -> Summary:
    return Summary(mean=round(float(share), 4), low=int(share == 1), high=int(share > 0))


def _usual_range(numbers: dict[int, int]) -> tuple[int, int]:
    """Return the least and the most, once the lowest twentieth and the highest are left out."""
    ordered, so_far = list(numbers), list(accumulate(numbers.values()))
    rare = int(so_far[-1] * RARE)
    return ordered[bisect_right(so_far, rare)], ordered[bisect_right(so_far, so_far[-1] - 1 - rare)]


def _from_to(low: int, high: int, word: str = "to") -> str:
    return signed_figure(low) if low == high else f"{signed_figure(low)} {word} {signed_figure(high)}"

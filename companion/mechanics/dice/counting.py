"""Counts the ways in which dice can give each total, exactly, without listing every fall of the dice."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import comb, prod

Ways = Mapping[int, int]

# These limits keep the slowest count to about a tenth of a second.
_MOST_BYTES, _MOST_STEPS = 100_000, 1_000_000


class TooBig(ValueError):
    """The dice can be rolled, but their exact odds would take too long to work out."""

    def __init__(self) -> None:
        super().__init__("That roll is too big for exact odds. Use fewer dice, or dice with fewer sides.")


def summed(parts: Sequence[tuple[Ways, int]]) -> Counter[int]:
    """Return the ways to roll each sum, given each part's ways and how many times it is rolled.

    Adding dice is multiplying polynomials. Each is packed into one integer, with a slot for each total, so
    that Python's own multiplication does the work.
    """
    lowest = sum(min(ways) * times for ways, times in parts)
    slots = sum(max(ways) * times for ways, times in parts) - lowest + 1
    width = prod(sum(ways.values()) ** times for ways, times in parts).bit_length() // 8 + 1
    if slots * width > _MOST_BYTES:
        raise TooBig
    product = 1
    for ways, times in parts:
        totals = range(min(ways), max(ways) + 1)
        product *= int.from_bytes(b"".join(ways.get(each, 0).to_bytes(width) for each in totals)) ** times
    packed = product.to_bytes(slots * width)
    return +Counter(
        {lowest + at: int.from_bytes(packed[at * width : (at + 1) * width]) for at in range(slots)}
    )


def kept(one: Ways, number: int, keep: int) -> Counter[int]:
    """Return the ways to roll each sum of the `keep` highest of some dice, or the lowest if negative."""
    faces, keep = sorted(one, reverse=keep > 0), abs(keep)
    if len(faces) * keep**2 * (number + keep * (max(one) - min(one))) > _MOST_STEPS:
        raise TooBig
    found, worse = Counter[int](), sum(one.values())
    # The faces are dealt out best first. This counts the ways to each number of dice dealt, with their sum.
    dealt = Counter({(0, 0): 1})
    for face in faces:
        before, dealt, worse = dealt, Counter(), worse - one[face]
        completing = [
            sum(
                comb(left, more) * one[face] ** more * worse ** (left - more)
                for more in range(keep - (number - left), left + 1)
            )
            for left in range(number, number - keep, -1)
        ]
        for (dice, total), ways in before.items():
            found[total + (keep - dice) * face] += ways * completing[dice]
            for more in range(keep - dice):
                dealt[dice + more, total + more * face] += (
                    ways * comb(number - dice, more) * one[face] ** more
                )
    return +found


def rolled_again(one: Ways, most: int) -> Counter[int]:
    """Return the ways for a die that is rolled again and added on its highest face, at most `most` times."""
    top, sides, found = max(one), sum(one.values()), Counter[int]()
    for again in range(most + 1):
        for face, ways in one.items():
            if face != top or again == most:
                found[again * top + face] += one[top] ** again * ways * sides ** (most - again)
    return found

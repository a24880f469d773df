"""Directions on the table, by hex side, compass or clock."""

from collections.abc import Sequence
from typing import NamedTuple

_COMPASS = (
    "N",
    "NNE",
    "NE",
    "ENE",
    "E",
    "ESE",
    "SE",
    "SSE",
    "S",
    "SSW",
    "SW",
    "WSW",
    "W",
    "WNW",
    "NW",
    "NNW",
)


class Rose(NamedTuple):
    """Evenly spaced directions. Each is a number from 1, clockwise, so that a die's face can name it."""

    names: Sequence[str]
    north: int = 1
    suffix: str = ""  # It follows a name in a sentence.

    @property
    def size(self) -> int:
        return len(self.names)

    def name(self, direction: int) -> str:
        return self.names[direction - 1] + self.suffix

    def find(self, name: object) -> int | None:
        """Return the direction with this name, or None."""
        wanted = str(name).removesuffix(self.suffix)
        return self.names.index(wanted) + 1 if wanted in self.names else None

    def turned(self, direction: int, steps: int) -> int:
        """Return the direction that lies so many steps clockwise."""
        return (direction - 1 + steps) % self.size + 1

    def opposite(self, direction: int) -> int:
        return self.turned(direction, self.size // 2)

    def apart(self, one: int, other: int) -> int:
        """Return the steps between two directions, by the shorter way round."""
        return min((one - other) % self.size, (other - one) % self.size)

    def angle(self, direction: int) -> float:
        """Return a direction's degrees clockwise from north."""
        return (direction - self.north) % self.size * 360 / self.size


ROSES = {
    "hex": Rose(tuple("123456")),
    "compass": Rose(_COMPASS[::2]),
    "compass 4": Rose(_COMPASS[::4]),
    "compass 16": Rose(_COMPASS),
    "clock": Rose(tuple(map(str, range(1, 13))), north=12, suffix=" o’clock"),
}


def rose_of(written: str | Sequence[str]) -> Rose:
    """Return the rose for a `directions` key: one of ROSES, or the author's own names."""
    return ROSES[written] if isinstance(written, str) else Rose(tuple(written))

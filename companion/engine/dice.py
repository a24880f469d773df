"""Dice and blind draws. A rule asks for each by a label, and the app or the players supply the result."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple, NotRequired, TypedDict

from .errors import Refused, require
from .words import count


class Face(NamedTuple):
    number: int  # This is typed and recorded for the face.
    shown: str  # This is printed on it.


class Roll(TypedDict):
    sides: int
    face: int
    label: str
    # These two are there only for a die that is not numbered from 1.
    shown: NotRequired[str]
    name: NotRequired[str]


def shown(roll: Roll) -> str:
    """Return what a rolled die shows."""
    return roll.get("shown", str(roll["face"]))


def die_name(roll: Roll) -> str:
    """Return what a rolled die is called, such as "D6". A die with a scenario's own faces has no name."""
    return roll.get("name", f"D{roll['sides']}")


def captions(rolls: Sequence[Roll]) -> list[str]:
    """Return what to write beside each die: its name, and its label if like dice were rolled for others."""
    # After a comma a label only tells the dice of one throw apart, such as the tens from the units.
    purposes = [(die_name(roll), roll["label"].partition(", ")[0]) for roll in rolls]
    uses = Counter(name for name, _ in set(purposes))
    return [f"{purpose}, {name}".strip(", ") if uses[name] > 1 else name for name, purpose in purposes]


@dataclass(frozen=True)
class Die:
    """A die that a rule asks for. A replay knows it by its sides and its label."""

    sides: int
    label: str
    # A die that is not numbered from 1 has a face for each side, and may have a name such as "DAv".
    faces: tuple[Face, ...] = field(default=(), repr=False, compare=False)
    own_name: str = field(default="", repr=False, compare=False)

    @property
    def name(self) -> str:
        return self.own_name if self.faces else f"D{self.sides}"

    @property
    def numbers(self) -> Sequence[int]:
        """The number that is recorded for each side."""
        return [face.number for face in self.faces] or range(1, self.sides + 1)

    @property
    def keys(self) -> list[Face]:
        """The different faces, as a keypad offers them."""
        faces = dict.fromkeys(self.faces or (Face(each, str(each)) for each in self.numbers))
        return sorted(faces, key=lambda face: 0 if face.shown == "0" and face.number == 10 else face.number)

    def labelled(self, label: str) -> "Die":
        return Die(self.sides, label, self.faces, self.own_name)

    def read(self, typed: int) -> int | None:
        """Return the number to record for a typed face, or None if there is no such face.

        The highest face of a real D10 is printed as 0, and that of a D100 as 00.
        """
        if typed == 0 and self.name in ("D10", "D100"):
            return self.sides
        return typed if typed in self.numbers else None

    def showing(self, face: int) -> Roll:
        roll = Roll(sides=self.sides, face=face, label=self.label)
        if self.faces:
            roll["shown"], roll["name"] = dict(self.faces)[face], self.name
        return roll

    def what_it_shows(self) -> str:
        """Return the start of a sentence that says which faces can be typed."""
        if not self.faces:
            return f"A D{self.sides} shows 1 to {self.sides}"
        faces = [shown if shown == str(number) else f"{shown} ({number})" for number, shown in self.keys]
        return f"A {self.name or 'die like this'} shows {', '.join(faces[:-1])} or {faces[-1]}"


@dataclass(frozen=True)
class Draw:
    """A draw from a real cup, whose result the players must enter."""

    label: str
    names: Mapping[str, str]  # These are the names of the counters that can come out, by id.


class DiceRefused(Refused):
    """A refusal of the dice or draws that were entered. `asked` lists all that the action has asked for."""

    def __init__(self, message: str, asked: Sequence[Die | Draw], field: str = "dice") -> None:
        super().__init__(message, field)
        self.asked = list(asked)


class NeedMore(DiceRefused):
    """The dice and draws entered so far are valid, but the action needs more."""


class NeedDice(NeedMore):
    """The typed faces ran out. Run the action again with faces for `need` added."""

    def __init__(self, need: Sequence[Die], asked: Sequence[Die | Draw]) -> None:
        more = f" and {count(len(need) - 1, 'more die', 'more dice')}" if len(need) > 1 else ""
        super().__init__(f"Roll a {need[0].name or 'die'} for {need[0].label}{more}.", asked)
        self.need = list(need)


class Dice:
    """The source of every roll and draw in one action.

    `faces` are the real dice that the players typed, in the order asked. If it is None, `roller` rolls.
    `named` are the draws that the players made from a real cup, and `drawer` makes any others. If the cup is
    real and the players `can_be_asked`, a missing draw raises NeedMore instead.
    """

    def __init__(
        self,
        roller: Callable[[], Random],
        drawer: Callable[[], Random],
        faces: Sequence[int] | None = None,
        named: Sequence[str] = (),
        can_be_asked: bool = False,
    ) -> None:
        # The generators are made on first use, because seeding one costs more than most actions do.
        self._make_roller, self._make_drawer = roller, drawer
        self._roller: Random | None = None
        self._drawer: Random | None = None
        self._faces, self._named, self._can_be_asked = faces, named, can_be_asked
        self.asked: list[Die | Draw] = []
        self.rolled: list[int] = []
        self.drawn: list[str] = []
        self.draw_labels: list[str] = []

    def roll(self, sides: int, label: str) -> Roll:
        return self.roll_all([Die(sides, label)])[0]

    def roll_all(self, dice: Sequence[Die]) -> list[Roll]:
        """Roll several dice. Ask for independent dice in one call, so that they are typed on one screen."""
        self.asked += dice
        return [die.showing(self._face(die, dice[at:])) for at, die in enumerate(dice)]

    def draw(self, among: Sequence[str], label: str) -> str:
        """Draw one of `among` at random. An entry that is listed twice is twice as likely."""
        if len(self.drawn) < len(self._named):
            drawn = self._named[len(self.drawn)]
            if drawn not in among:
                raise DiceRefused(f"“{drawn[:60]}” cannot be drawn for {label}.", self.asked, "draws")
        else:
            drawn = self._blind_draw(among, label)
        self.drawn.append(drawn)
        self.draw_labels.append(label)
        return drawn

    def expect_real_draws(self, draws: Sequence[Draw]) -> None:
        """Announce that the next draws come from a real cup, so that one screen asks for them all."""
        if self._can_be_asked and draws:
            self.asked += draws
            if len(self._named) < len(self.drawn) + len(draws):
                raise NeedMore("Say what came out of the cup.", self.asked, "draws")

    def split_typed_digits(self) -> None:
        """Read each typed number of two digits as two dice, so that a D66 can be typed as 45."""
        if self._faces:
            self._faces = [
                part for face in self._faces for part in (divmod(face, 10) if face > 10 else [face])
            ]

    @property
    def are_typed(self) -> bool:
        return bool(self._faces)

    def refuse_typed(self, reason: str) -> None:
        """Raise Refused if the players typed any dice."""
        require(not self.are_typed, reason, "dice")

    def check_all_used(self) -> None:
        """Raise Refused if the players entered more dice or draws than the action used."""
        given, used = len(self._faces or ()), len(self.rolled)
        require(given <= used, f"That takes {count(used, 'die', 'dice')}, not {given}.", "dice")
        given, used = len(self._named), len(self.drawn)
        require(given <= used, f"That takes {count(used, 'draw')}, not {given}.", "draws")

    def _blind_draw(self, among: Sequence[str], label: str) -> str:
        self._drawer = self._drawer or self._make_drawer()
        return among[random_below(self._drawer, len(among))]

    def _face(self, die: Die, still_needed: Sequence[Die]) -> int:
        if self._faces is None:
            self._roller = self._roller or self._make_roller()
            face = die.numbers[random_below(self._roller, die.sides)]
        elif len(self.rolled) == len(self._faces):
            raise NeedDice(still_needed, self.asked)
        else:
            typed = self._faces[len(self.rolled)]
            if (read := die.read(typed)) is None:
                raise DiceRefused(f"{die.what_it_shows()}, not {typed} ({die.label}).", self.asked)
            face = read
        self.rolled.append(face)
        return face


def random_below(source: Random, limit: int) -> int:
    # random() is the one method whose sequence for a seed Python promises to keep.
    return int(source.random() * limit)

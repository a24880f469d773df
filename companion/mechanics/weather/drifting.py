"""Reads and changes one state that drifts by tables: the file's `[wind]`, or one of its `[[weather]]`."""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from typing import Any, NamedTuple, cast

from companion.engine.dice import Dice, Roll
from companion.engine.game import Game
from companion.engine.scenario import Position
from companion.engine.scenario_data import DriftingData, RowData, ScenarioData, WeatherData, WindData

from .. import formulas
from ..dice.notation import read_throw
from ..dice.throws import roll_together
from ..directions import Rose, rose_of
from ..tables import lookup

WIND = "wind"


class Level(NamedTuple):
    """How a drifting state stands. Only the wind has a use for the direction: where it blows toward."""

    direction: int
    strength: int


class Change(NamedTuple):
    """The outcome of rolling for a drifting state."""

    after: Level
    rolls: list[Roll]
    readings: list[lookup.Reading]


def declarations(data: ScenarioData) -> dict[str, DriftingData]:
    """Return the wind and the weather of a scenario, by id."""
    found: dict[str, DriftingData] = {WIND: data["wind"]} if data["wind"] else {}
    return found | {each["id"]: each for each in data["weather"]}


def find_level(declared: DriftingData, written: object) -> int | None:
    """Return the level with this name or number, or None."""
    if written in declared["levels"]:
        return declared["levels"].index(str(written))
    return written if type(written) is int and declared["least"] <= written <= declared["most"] else None


def is_rolled_at_start(declared: DriftingData) -> bool:
    return bool(declared["start_table"]) or declared.get("direction", "") is None


class Drifting:
    """One drifting state in one game."""

    def __init__(self, game: Game, id: str) -> None:
        self.game, self.id, self.declared = game, id, declarations(game.data)[id]
        self.wind = cast(WindData, self.declared) if id == WIND else None
        weather = None if self.wind else cast(WeatherData, self.declared)
        self.label = weather["label"] if weather else "Wind"
        self.noun = f"the {self.label.lower().removeprefix('the ')}"
        self.audience = weather["audience"] if weather else None
        self.rose: Rose = rose_of(self.wind["directions"] if self.wind else "hex")

    @property
    def _stored(self) -> Level | None:
        if self.wind:
            return Level(*stored) if (stored := self.game.state[WIND]) else None
        levels = self.game.state["weather"]
        return Level(1, levels[self.id]) if self.id in levels else None

    @property
    def start(self) -> Level:
        """How it stands before any roll."""
        named = self.rose.find(self.wind["direction"]) if self.wind else None
        strength = find_level(self.declared, self.declared["start"])
        return Level(
            self.as_named(named) if named else self.rose.north,
            self.declared["least"] if strength is None else strength,
        )

    @property
    def now(self) -> Level:
        return self._stored or self.start

    @property
    def is_stored(self) -> bool:
        """Whether it has been rolled or changed."""
        return self._stored is not None

    @property
    def is_known(self) -> bool:
        """Whether it has been rolled, or needs no first roll."""
        return self.is_stored or not is_rolled_at_start(self.declared)

    def store(self, level: Level) -> None:
        if self.wind:
            self.game.state[WIND] = list(level)
        else:
            self.game.state["weather"] = self.game.state["weather"] | {self.id: level.strength}

    def supposing(self, level: Level, turn: int) -> "Drifting":
        """Return it in a copy of the game, as in its step of a turn. Modifiers may depend on that."""
        state = self.game.state | {"turn": turn, "step": self.declared["step"] or self.game.step.id}
        other = Drifting(Game(self.game.scenario, state), self.id)
        other.store(level)
        return other

    def changes_in(self, turn: int) -> bool:
        """Return whether a turn has a change of it, going by how the game stands now."""
        game, declared = self.game, self.declared
        if not (declared["tables"] and declared["step"] and turn):
            return False
        step = game.scenario.steps[declared["step"]]
        return (
            turn + bool(declared["for_next_turn"]) <= game.last_turn
            and (turn - max(formulas.first_turn(declared["when"]), 1)) % declared["every"] == 0
            and all(game.holds(each, Position(turn, step)) for each in (declared["when"], step.when))
        )

    def dice_name(self, turn: int) -> str:
        """Return the name by which a pre-rolled game fixes its dice of a turn."""
        return f"wind {turn}" if self.wind else f"weather {self.id} {turn}"

    def as_named(self, direction: int) -> int:
        """Return the opposite direction if the wind is named by where it comes from, and else the same."""
        return self.rose.opposite(direction) if self.wind and self.wind["named"] == "from" else direction

    def level_name(self, strength: int) -> str:
        if self.declared["levels"]:
            return self.declared["levels"][strength]
        if not self.wind:
            return str(strength)
        return f"Strength {strength}" if strength else "Calm"

    def bearing(self, direction: int) -> str:
        """Return a wind's direction in words, such as "toward 5" or "from NE"."""
        return f"{self.wind['named']} {self.rose.name(self.as_named(direction))}" if self.wind else ""

    def in_words(self, level: Level) -> str:
        """Return a level as it follows "The wind is", such as "at strength 2 toward 5"."""
        if not self.wind:
            return self.level_name(level.strength)
        if self.declared["levels"] or not level.strength:
            return f"{self.level_name(level.strength).lower()}, {self.bearing(level.direction)}"
        return f"at strength {level.strength} {self.bearing(level.direction)}"

    def changed(self, before: Level, gives: Mapping[str, Any]) -> Level:
        """Return a level after a row's `gives`. Its `to` may name a level or a direction."""
        direction, strength = before
        if (level := find_level(self.declared, gives.get("to"))) is not None:
            strength = level
        elif self.wind and (named := self.rose.find(gives.get("to"))):
            direction = self.as_named(named)
        if "only_at" not in gives or find_level(self.declared, gives["only_at"]) == before.strength:
            strength += gives.get("strength" if self.wind else "level", 0)
        return Level(
            self.rose.turned(direction, gives.get("turn", 0)),
            min(max(strength, self.declared["least"]), self.declared["most"]),
        )

    def _after_row(self, before: Level, table: str, row: RowData) -> Level:
        """Return a level after a row. A table with columns is read in the column of the present level."""
        columns = lookup.table(self.game, table)["columns"]
        column = self.level_name(before.strength) if self.declared["levels"] else str(before.strength)
        result = row["cells"][columns.index(column)] if column in columns else row["text"]
        if row["gives"].keys() - {"stop"}:
            return self.changed(before, row["gives"])
        # The result itself may name a level or a direction. A wind's bare number could be either.
        if result.isdecimal():
            return before if self.wind else self.changed(before, {"to": int(result)})
        return self.changed(before, {"to": result})

    def roll_start(self, dice: Dice) -> Change:
        """Roll the starting direction and level together, so that real dice are typed on one screen."""
        level, table = self.start, self.declared["start_table"]
        rolls_direction = self.wind and self.wind["direction"] is None
        wanted = [(read_throw(f"D{self.rose.size}"), "the wind's direction")] if rolls_direction else []
        if table:
            wanted.append(
                (lookup.throw_of(self.game, table), "the wind's strength" if self.wind else self.noun)
            )
        thrown = roll_together(dice, wanted)
        rolls = [roll for _, faces in thrown for roll in faces]
        if rolls_direction:
            level = level._replace(direction=self.as_named(thrown[0][0]))
        if not table:
            return Change(level, rolls, [])
        reading = lookup.reading_of(self.game, table, thrown[-1][0])
        return Change(self._after_row(level, table, reading.row), rolls, [reading])

    def roll_change(self, dice: Dice) -> Change:
        """Roll on each of its tables in order, up to a row that gives `stop`. This changes nothing."""
        level, rolls, readings = self.now, list[Roll](), list[lookup.Reading]()
        for id in self.declared["tables"]:
            table = lookup.table(self.game, id)
            if table["dice"]:
                label = table["title"] if readings else f"{self.noun} adjustment"
                total, rolled = lookup.throw_of(self.game, id).roll(dice, label)
                readings.append(lookup.reading_of(self.game, id, total))
                rolls += rolled
            row = readings[-1].row if table["dice"] else lookup.look_up(self.game, id, self.game.turn)
            level = self._after_row(level, id, row)
            if row["gives"].get("stop"):
                break
        return Change(level, rolls, readings)

    def chances(self) -> dict[Level, Fraction]:
        """Return the chance of each outcome of `roll_change`."""
        settled, going = defaultdict[Level, Fraction](Fraction), {self.now: Fraction(1)}
        for id in self.declared["tables"]:
            before, going = going, defaultdict(Fraction)
            for row, chance in self._rows_with_chances(id):
                for level, so_far in before.items():
                    reached = settled if row["gives"].get("stop") else going
                    reached[self._after_row(level, id, row)] += so_far * chance
        return {level: settled[level] + going.get(level, 0) for level in {*settled, *going}}

    def _rows_with_chances(self, id: str) -> list[tuple[RowData, Fraction]]:
        table = lookup.table(self.game, id)
        if not table["dice"]:
            return [(lookup.look_up(self.game, id, self.game.turn), Fraction(1))]
        ways, by_row = lookup.throw_of(self.game, id).ways(), defaultdict[int, int](int)
        for total, number in ways.items():
            by_row[table["rows"].index(lookup.reading_of(self.game, id, total).row)] += number
        return [(table["rows"][at], Fraction(number, ways.total())) for at, number in by_row.items()]

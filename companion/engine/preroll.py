"""Pre-rolled dice. A game can have a secret code that fixes some of its rolls by name.

Games with the same code get the same faces for those rolls, whatever else they roll, undo or choose.
"""

import hashlib
import re
from random import Random

from .dice import Dice
from .errors import Refused, require
from .fields import Text
from .game import Game
from .rules import NOBODY, Rules
from .scenario import REFEREE, Scenario

LETTERS = "23456789ABCDEFGHJKMNPQRSTVWXYZ"  # none can be misread as another
RANDOM_LETTERS, CHECK_LETTERS = 10, 2
SHEET = "pre_rolled"  # a scenario's sheet of this name shows the referee what is to come
NO_SUCH_CODE = "No record has that code. Check its twelve letters and figures."

rules = Rules()
rules.keeps("preroll", str | None, None)
rules.let_without_referee(NOBODY, "use_record")


def what(scenario: Scenario) -> str:
    """Return what can be pre-rolled in a scenario, such as "the drop", or "" if nothing can."""
    return " and ".join(each.what for each in scenario.rules.pre_rolls)


def new(chance: Random) -> str:
    """Return a new code, which can be printed on a record, and typed in from it."""
    return _code("".join(chance.choices(LETTERS, k=RANDOM_LETTERS)))


def read_code(typed: str) -> str | None:
    """Return the code that was typed. Return None for a slip, which would otherwise be a different drop."""
    letters = re.sub(r"[\W_]", "", typed).upper()
    code = _code(letters[:RANDOM_LETTERS]) if letters.isascii() else ""
    return code if letters and code.replace("-", "") == letters else None


def _code(letters: str) -> str:
    """Return the letters with check letters added, in groups of four."""
    digest = hashlib.sha256(letters.encode()).digest()
    letters += "".join(LETTERS[byte % len(LETTERS)] for byte in digest[:CHECK_LETTERS])
    return "-".join(re.findall(".{1,4}", letters))


def is_fixed(game: Game) -> bool:
    """Return whether the game is pre-rolled. Every seat may know this, though not the code."""
    return game.state["preroll"] is not None


def may_foresee(game: Game) -> bool:
    """Return whether this seat may see the pre-rolled dice before they are used."""
    return game.seat == REFEREE and is_fixed(game)


def how_to_use(panel: dict[str, str | None]) -> list[str]:
    """Return the lines of a printed record that give its code. `panel` is this module's panel."""
    if not panel["code"]:
        return []
    where = "in set-up, under More, “Use a pre-rolled record”"
    return [f"Record code: {panel['code']}. To get {panel['what']} below in any game, type it {where}."]


def foreseen(game: Game, name: str) -> Dice:
    """Return the pre-rolled dice of that name, without using them. Only the referee may be shown them."""
    return Dice(lambda: _source(game, name), lambda: _source(game, f"{name}, drawn"))


def dice(game: Game, name: str) -> Dice:
    """Return an action's dice: the pre-rolled ones of that name if there are any, or else `game.dice`."""
    if not is_fixed(game):
        return game.dice
    game.dice.refuse_typed(f"In this game {what(game.scenario)} is pre-rolled, and takes no dice.")
    game.has_revealed = True
    return foreseen(game, name)


def order(game: Game, name: str, size: int) -> list[int]:
    """Return 0 to size - 1 in a pre-rolled order. A greater size keeps the order, and adds to it."""
    source = _source(game, name)
    lots = [source.random() for _ in range(size)]
    return sorted(range(size), key=lots.__getitem__)


def _source(game: Game, name: str) -> Random:
    return Random(f"fate {name} {game.state['preroll']}")


def _nothing_is_rolled_yet(game: Game) -> None:
    pre_rolls = game.scenario.rules.pre_rolls
    require(pre_rolls, f"{game.scenario.title} has nothing to pre-roll.")
    require(
        game.turn == 0 and not any(each.has_begun(game) for each in pre_rolls),
        f"A pre-rolled record is taken up in set-up, before {what(game.scenario)} is rolled.",
    )


@rules.action(
    "Use this record",
    fields=lambda game: [Text("code", "The code on the pre-rolled record", longest=40)],
    when=[_nothing_is_rolled_yet],
)
def use_record(game: Game, code: str) -> str:
    if (checked := read_code(code)) is None:
        raise Refused(NO_SUCH_CODE, "code")
    game.state["preroll"] = checked
    game.log(f"A pre-rolled record fixes {what(game.scenario)}.")
    return "the pre-rolled record"


@rules.panel("fate")
def _panel(game: Game) -> dict[str, str | None] | None:
    if not is_fixed(game):
        return None
    code = game.state["preroll"]
    printable = game.seat == REFEREE and read_code(code) == code
    return {"what": what(game.scenario), "code": code if printable else None}

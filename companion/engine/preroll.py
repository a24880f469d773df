"""Pre-rolled dice. A game's fate is a secret that fixes some of its rolls by name.

Games with one fate get the same faces for those rolls, whatever else they roll, undo or choose.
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

LETTERS = "23456789ABCDEFGHJKMNPQRSTVWXYZ"  # none that could be read as another
RANDOM_LETTERS, CHECK_LETTERS = 10, 2
SHEET = "pre_rolled"  # a scenario's sheet of this name shows the referee what is to come
NO_SUCH_CODE = "No record has that code. Check its twelve letters and figures."

rules = Rules()
rules.keeps("fate", str | None, None)
rules.let_without_referee(NOBODY, "use_record")


def what(scenario: Scenario) -> str:
    """What a fate fixes in this scenario, such as "the drop". Empty if nothing."""
    return " and ".join(each.what for each in scenario.rules.pre_rolls)


def new(chance: Random) -> str:
    """A fate that can be printed on a record, and typed in from it."""
    return _code("".join(chance.choices(LETTERS, k=RANDOM_LETTERS)))


def read_code(typed: str) -> str | None:
    """The fate that was typed. None for a slip, which would otherwise be a different drop."""
    letters = re.sub(r"[\W_]", "", typed).upper()
    code = _code(letters[:RANDOM_LETTERS]) if letters.isascii() else ""
    return code if letters and code.replace("-", "") == letters else None


def _code(letters: str) -> str:
    digest = hashlib.sha256(letters.encode()).digest()
    letters += "".join(LETTERS[byte % len(LETTERS)] for byte in digest[:CHECK_LETTERS])
    return "-".join(re.findall(".{1,4}", letters))


def is_fixed(game: Game) -> bool:
    """Everyone may know that there is a fate."""
    return game.state["fate"] is not None


def may_foresee(game: Game) -> bool:
    return game.seat == REFEREE and is_fixed(game)


def how_to_use(panel: dict[str, str | None]) -> list[str]:
    """For the sheet, from this module's panel."""
    where = "in set-up, under More, “Use a pre-rolled record”"
    return [
        f"Record code: {panel['code']}. To get {panel['what']} below in any game, type it {where}."
    ] * bool(panel["code"])


def foreseen(game: Game, name: str) -> Dice:
    """The fate's dice of that name. Before they are rolled, they are for the referee's eyes only."""
    return Dice(lambda: _source(game, name), lambda: _source(game, f"{name}, drawn"))


def dice(game: Game, name: str) -> Dice:
    """For an action: the fate's dice of that name or, with no fate, the table's."""
    if not is_fixed(game):
        return game.dice
    game.dice.refuse_typed(f"In this game {what(game.scenario)} is pre-rolled, and takes no dice.")
    game.has_revealed = True
    return foreseen(game, name)


def order(game: Game, name: str, size: int) -> list[int]:
    """The places 0 to size - 1, shuffled. A greater size only puts more places in between."""
    source = _source(game, name)
    lots = [source.random() for _ in range(size)]
    return sorted(range(size), key=lots.__getitem__)


def _source(game: Game, name: str) -> Random:
    return Random(f"fate {name} {game.state['fate']}")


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
    if (fate := read_code(code)) is None:
        raise Refused(NO_SUCH_CODE, "code")
    game.state["fate"] = fate
    game.log(f"A pre-rolled record fixes {what(game.scenario)}.")
    return "the pre-rolled record"


@rules.panel("fate")
def _fate(game: Game) -> dict[str, str | None] | None:
    if not is_fixed(game):
        return None
    fate = game.state["fate"]
    printable = game.seat == REFEREE and read_code(fate) == fate
    return {"what": what(game.scenario), "code": fate if printable else None}

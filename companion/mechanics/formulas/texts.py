"""Fills in the formulas that a text holds between braces, as in "They flee {4D6} inches"."""

import re
from collections.abc import Callable, Iterator, Sequence

from companion.engine.dice import Roll
from companion.engine.game import Game, shared_by

from ..dice.notation import DICE_TERM, read_throw
from ..forces.roster import Element, Stand
from .evaluation import needs_a_unit
from .rolling import Wanted, values_of
from .secrecy import knows, who_knows
from .syntax import COUNTS, TOTALS, Node, has_dice, nodes_in, parse
from .wording import number_in_words, shown

BRACES = re.compile(r"\{([^{}]+)\}")
_SECRET = "(secret)"


def _formula(game: Game, written: str) -> Node | None:
    """Return the formula that stands between a pair of braces, or None if they hold ordinary text."""
    names = game.scenario.formula_names
    try:
        tree = parse(written)
        dice = [read_throw(node.value) for node in nodes_in(tree) if node.op == "dice"]
    except ValueError:
        return None
    used = [node.value for node in nodes_in(tree) if node.op == "name"]
    if not all((each, False) in names or (each, True) in names for each in used):
        return None
    if tree.op == "name" and (tree.value, False) not in names and names[tree.value, True].kind == "adjective":
        return None
    return tree if dice or used or tree.op in COUNTS else None


def _formulas_in(game: Game, text: str) -> Iterator[Node]:
    return filter(None, (_formula(game, each) for each in BRACES.findall(text)))


def _replaced(game: Game, text: str, words: Callable[[Node], str]) -> str:
    return BRACES.sub(lambda found: words(tree) if (tree := _formula(game, found[1])) else found[0], text)


def text_in_words(game: Game, text: str) -> str:
    """Return a text as it is printed, with each formula that play can change in words: "4D6 inches"."""

    def words(tree: Node) -> str:
        if _is_fixed(game, tree):
            return _value_now(game, tree)
        return number_in_words(game, tree, of_unit=needs_a_unit(game, tree))

    return _replaced(game, text, words)


def _is_fixed(game: Game, tree: Node) -> bool:
    """Return whether a formula rests only on the number of turns and on options that everyone sees."""
    fixed = {"last_turn", *(each["id"] for each in game.data["options"])}
    return who_knows(game, tree) is None and all(
        node.value in fixed if node.op == "name" else node.op not in ("dice", "of", *COUNTS, *TOTALS)
        for node in nodes_in(tree)
    )


def _value_now(game: Game, tree: Node) -> str:
    ((value, _),) = values_of(game, [Wanted(tree, "")])
    return shown(value)


def text_has_dice(text: str) -> bool:
    return any(map(DICE_TERM.search, BRACES.findall(text)))


def text_now(game: Game, text: str) -> str:
    """Return a text with the values that this seat knows. Dice are not rolled, and stay as words."""

    def words(tree: Node) -> str:
        if has_dice(tree) or needs_a_unit(game, tree):
            return number_in_words(game, tree, of_unit=needs_a_unit(game, tree))
        return _value_now(game, tree) if knows(game, tree) else _SECRET

    return _replaced(game, text, words)


def log_text(
    game: Game,
    text: str,
    label: str | None,
    *rolls: Roll,
    around: tuple[str, str] = ("", ""),
    audience: Sequence[str] | None = None,
    element: Element | None = None,
    stand: Stand | None = None,
) -> None:
    """Log a scenario file's text, with its values filled in and its dice rolled under `label`.

    With no label nothing is rolled. `around` goes before and after the text as it is, so it can hold a
    name that a user typed. Values that some readers may not know are left out, and a second entry gives them
    to those who may.
    """

    def is_worked_out(tree: Node) -> bool:
        return bool((label or not has_dice(tree)) and (element or not needs_a_unit(game, tree)))

    trees = list(filter(is_worked_out, _formulas_in(game, text)))
    results = values_of(game, [Wanted(tree, label or "", element, stand) for tree in trees])
    readers = [shared_by([audience, who_knows(game, tree, element=element)]) for tree in trees]

    def entry(seats: list[str] | None, *first: Roll) -> None:
        known = [shared_by([seats, each]) == seats for each in readers]
        values = (shown(value) if ok else _SECRET for (value, _), ok in zip(results, known, strict=True))

        def words(tree: Node) -> str:
            return next(values) if is_worked_out(tree) else number_in_words(game, tree, of_unit=not element)

        dice = [each for (_, own), ok in zip(results, known, strict=True) if ok for each in own]
        game.log(_replaced(game, text, words).join(around), *first, *dice, audience=seats)

    everyone = shared_by([audience])
    entry(everyone, *rolls)
    if (those_who_know := shared_by([audience, *readers])) != everyone:
        entry(those_who_know)

"""The rules for combining, splitting and command in words, for the Tables page and the quick reference."""

from collections.abc import Iterator

from companion.engine.game import Game
from companion.engine.paper import Block, Lines
from companion.engine.rules import Rules
from companion.engine.scenario_data import GroupsData

from ... import formulas
from ..roster import Roster
from . import limits

rules = Rules()

_HEADING = "Reorganizing"


def _sentences(game: Game, rule: GroupsData) -> Iterator[str]:
    def stands(number: int | str) -> str:
        return f"{formulas.number_in_words(game, number, of_unit=True)} active {game.roster_data['plural']}"

    yield limits.timing(game, rule)
    is_led = limits.needs_commander(game, rule)
    if rule["joins"]:
        host = next((each.name for each in Roster(game).visible() if each.id == rule["joins"]), "one element")
        yield f"They join {host}{', while it has a commander' if is_led else ''}."
    if rule["combine"] and rule["most"] is not None:
        yield f"Combining may give at most {stands(rule['most'])}."
    if rule["split_from"] is not None:
        parts = "halves" if rule["split_evenly"] else "two parts"
        led = ", each with a commander" if is_led else ""
        yield f"It takes {stands(rule['split_from'])} to split into {parts}{led}."
    if rule["losses"] == "stay":
        yield "Losses stay with the element that had them."
    else:
        yield "Losses add up." if rule["split_from"] is None else "Losses add up, and are shared in a split."
    if rule["text"]:
        yield game.filled(rule["text"], on_paper=True)


def _who_may_take_command(game: Game, who: formulas.Formula) -> str:
    tree = formulas.tree_of(who)
    lead, which = ("Who may not", tree.args[0]) if tree.op == "not" else ("Who may", tree)
    return f" {lead}: {formulas.in_words(game, which, of_unit=True)}."


@rules.panel("group_rules")
def _summary(game: Game) -> list[str] | None:
    """Return the rules in words, or None if the scenario says them itself under the same heading."""
    return None if any(each["title"] == _HEADING for each in game.data["reference"]) else _lines(game)


def _lines(game: Game) -> list[str]:
    lines = [" ".join(_sentences(game, rule)) for rule in game.data["groups"]]
    if command := game.data["command"]:
        where = " of an element with no commander" if command["only_if_leaderless"] else ""
        who = command["who_may_take"]
        which = _who_may_take_command(game, who) if who else ""
        lines.append(f"A {game.roster_data['stand']}{where} may take command, for good.{which}")
    return lines


@rules.on_reference
def _quick_reference(game: Game) -> Iterator[Block]:
    yield Lines(_HEADING, _lines(game))

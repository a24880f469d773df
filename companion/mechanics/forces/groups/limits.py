"""Says who may combine or split under each of a file's `[[groups]]`, and when."""

from collections.abc import Iterable

from companion.engine.game import Game
from companion.engine.scenario_data import GroupsData
from companion.engine.words import listed

from ... import formulas
from ..roster import Element, Roster
from .command import commanders


def is_open(game: Game, rule: GroupsData) -> bool:
    """Return whether this is a time at which the rule lets elements reorganize."""
    is_its_step = game.step.id in rule["steps"] if rule["steps"] else game.turn > 0
    return is_its_step and game.holds(rule["when"])


def timing(game: Game, rule: GroupsData) -> str:
    """Return the sentence that says when a rule is open."""
    steps = " or ".join(f"“{game.scenario.name_of(game.scenario.steps[id])}”" for id in rule["steps"])
    when = rule["when"] and formulas.knows(game, rule["when"]) and formulas.in_words(game, rule["when"])
    verb = "rejoin" if rule["joins"] else "reorganize"
    if when and not steps:
        return f"{rule['label']} {verb} only while this holds: {when}."
    return f"{rule['label']} {verb} only in {steps or 'play'}{f' ({when})' if when else ''}."


def is_member(game: Game, rule: GroupsData, element: Element) -> bool:
    """Return whether a rule is about an element, as one of its `who` or as the one that they join."""
    return element.id == rule["joins"] or formulas.holds(game, rule["who"], element=element)


def needs_commander(game: Game, rule: GroupsData) -> bool:
    return rule["needs_commander"] and game.data["command"] is not None


def _why_not_take_part(element: Element) -> str | None:
    if not element.on_table or any(stand["pool"] for stand in element.active):
        return f"{element.name} is not on the table yet."
    return None if element.active else f"{element.name} is wiped out."


def why_not_combine(game: Game, roster: Roster, rule: GroupsData, element: Element) -> str | None:
    """Return why a member of a rule cannot combine under it now, or None if it can."""
    if reason := _why_not_take_part(element):
        return reason
    if rule["joins"]:
        if not (host := roster.find(rule["joins"])):
            return f"The element that {rule['label'].lower()} rejoin is not on the roster."
        if needs_commander(game, rule) and not commanders(game, host):
            return f"{host.name} has no commander to rejoin."
    return None if is_open(game, rule) else timing(game, rule)


def why_not_split(game: Game, rule: GroupsData, element: Element) -> str | None:
    """Return why a member of a rule cannot split under it now, or None if it can."""
    if reason := _why_not_take_part(element) or (None if is_open(game, rule) else timing(game, rule)):
        return reason
    fewest = max(2, formulas.whole(game, rule["split_from"], element=element))
    if len(element.active) < fewest:
        stands = game.roster_data["plural"]
        return f"A split takes {fewest} active {stands}; {element.name} has {len(element.active)}."
    if needs_commander(game, rule) and (number := len(commanders(game, element))) < 2:
        return f"A split takes 2 commanders; {element.name} has {number}."
    return None


def reason_for_all(rules: list[GroupsData], verb: str, reasons: Iterable[str | None]) -> str | None:
    """Return None if any rule that is about an element allows it, given each such rule's reason against."""
    if found := list(reasons):
        return found[0] if all(found) else None
    return f"Only {listed(rule['label'].lower() for rule in rules)} can {verb}."

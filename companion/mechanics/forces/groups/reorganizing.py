"""Combining and splitting elements, and the panel that offers them."""

from collections.abc import Iterator
from string import ascii_uppercase
from typing import Any

from companion.engine.errors import Refused, require
from companion.engine.fields import NAME_LENGTH, Choice, Field, Option, Several
from companion.engine.game import Game, shared_by
from companion.engine.rules import OWN_UNITS, SIDES_UNITS, Remark, Rules
from companion.engine.scenario_data import GroupsData
from companion.engine.words import listed

from ... import formulas
from ..panels import card, signs
from ..roster import Element, Roster, Stand, so_many_stands
from . import consent, limits
from .bands import band_reached
from .command import is_commander

rules = Rules()
rules.let(OWN_UNITS, "split")
rules.let(SIDES_UNITS, "combine")


def merge(roster: Roster, host: Element, joining: list[Stand]) -> None:
    """Move these stands of other elements into `host`. An element that is left with none is gone."""
    roster.move(joining, host)
    roster.tidy()


def divide(roster: Roster, whole: Element, leaving: list[Stand]) -> Element:
    """Form a new element of some of another's stands, and return it. It is like the other in all else."""
    taken = {each.name for each in roster.elements}
    names = (f"{whole.name[: NAME_LENGTH - 2]} {letter}" for letter in ascii_uppercase[1:])
    name = next((each for each in names if each not in taken), whole.name)
    own = {"id": None, "name": name, "reinforcement": False, "pool": None, "placeholder": False}
    half = roster.muster({**whole.record, **own})
    half.inherit_command(whole)
    roster.move(leaving, half)
    return half


def _describe(game: Game, element: Element, active: int, losses: int) -> str:
    band = band_reached(game, losses, active + losses, element)
    lost = f"{losses} of {active + losses} lost" if losses else "no losses"
    return f"{so_many_stands(game, active)}, {lost}{f', {band.label}' if band else ''}"


def _require_one_open(game: Game, declared: list[GroupsData], verb: str) -> None:
    require(declared, f"Nothing can {verb} in this scenario.")
    if not any(limits.is_open(game, rule) for rule in declared):
        own = [each for each in Roster(game).elements if game.is_on_side(each.side)]
        its_rules = [rule for rule in declared if any(limits.is_member(game, rule, each) for each in own)]
        raise Refused(" ".join(limits.timing(game, rule) for rule in its_rules or declared))


# Combining


def _combining(game: Game) -> list[GroupsData]:
    return [rule for rule in game.data["groups"] if rule["combine"]]


def _combine_fields(game: Game) -> list[Field]:
    roster, declared = Roster(game), _combining(game)

    def why_not(element: Element) -> str | None:
        its_own = (rule for rule in declared if limits.is_member(game, rule, element))
        reasons = (limits.why_not_combine(game, roster, rule, element) for rule in its_own)
        return limits.reason_for_all(declared, "combine", reasons)

    options = [Option(each.id, each.name, why_not(each)) for each in roster.elements]
    return [Several("elements", "Groups to combine", options=options, least=2)]


def _combination(game: Game, roster: Roster, ids: list[str]) -> tuple[list[Element], list[Stand]]:
    """Return the elements, the one that keeps its name first, and the stands that join it. Raises Refused."""
    chosen = [roster[id] for id in ids]
    reasons = []
    for rule in _combining(game) if len({each.side for each in chosen}) == 1 else ():
        if all(
            limits.is_member(game, rule, each) and not limits.why_not_combine(game, roster, rule, each)
            for each in chosen
        ):
            parts = sorted(chosen, key=lambda each: (each.id != rule["joins"], -len(each.active)))
            active = sum(len(each.active) for each in parts)
            most = active if rule["most"] is None else formulas.whole(game, rule["most"], element=parts[0])
            if rule["joins"] and parts[0].id != rule["joins"]:
                reasons.append(f"{rule['label']} join {roster[rule['joins']].name}, not each other.")
            elif active > most:
                reasons.append(f"That would make {so_many_stands(game, active)}; the limit is {most}.")
            else:
                joining = (each.stands if rule["losses"] == "shared" else each.active for each in parts[1:])
                return parts, [stand for stands in joining for stand in stands]
    reasons.append(f"{listed(each.name for each in chosen)} cannot combine with each other.")
    raise Refused(reasons[0], "elements")


def _describe_combination(game: Game, elements: list[str]) -> str:
    (host, *_), joining = _combination(game, Roster(game), elements)
    losses = sum(stand["lost"] for stand in (*host.stands, *joining))
    return _describe(game, host, len(host.stands) + len(joining) - losses, losses)


@rules.action(
    "Combine",
    fields=_combine_fields,
    when=[lambda game: _require_one_open(game, _combining(game), "combine")],
    preview=_describe_combination,
)
def combine(game: Game, elements: list[str]) -> str:
    roster = Roster(game)
    (host, *others), joining = _combination(game, roster, elements)
    if consent.ask_if_needed(game, [host, *others]):
        return "asking to combine"
    outcome = _describe_combination(game, elements)
    for each in others if not host.seat else ():
        if each.seat:
            host.record.setdefault("seat", each.seat)
    game.log(
        f"{host.name} takes in {listed(each.name for each in others)}: {outcome}.",
        audience=shared_by(map(roster.audience, (host, *others))),
    )
    merge(roster, host, joining)
    return "combining"


# Splitting


def _splitting(game: Game) -> list[GroupsData]:
    return [rule for rule in game.data["groups"] if rule["split_from"] is not None]


def _rule_to_split(game: Game, element: Element) -> GroupsData | None:
    """Return the first rule under which an element can split now."""
    open_now = (rule for rule in _splitting(game) if limits.is_open(game, rule))
    its_own = (rule for rule in open_now if limits.is_member(game, rule, element))
    return next((rule for rule in its_own if not limits.why_not_split(game, rule, element)), None)


def _split_fields(game: Game) -> list[Field]:
    roster, declared = Roster(game), _splitting(game)

    def leaving(id: str) -> list[Field]:
        stands = roster[id].active
        options = [Option(each["id"], f"{each['name']} {signs(game, each)}".strip()) for each in stands]
        # Every second stand goes, commanders first, so that each half gets its share of them.
        proposed = [
            each["id"] for each in sorted(stands, key=lambda each: not is_commander(game, each))[1::2]
        ]
        label = f"{game.roster_data['plural'].capitalize()} that form the new group"
        return [Several("stands", label, proposed, options)]

    def why_not(element: Element) -> str | None:
        its_own = (rule for rule in declared if limits.is_member(game, rule, element))
        reasons = (limits.why_not_split(game, rule, element) for rule in its_own)
        return limits.reason_for_all(declared, "split", reasons)

    options = [Option(each.id, each.name, why_not(each)) for each in roster.elements]
    return [Choice("element", "Group to split", options=options, then=leaving)]


def _new_half(game: Game, whole: Element, ids: list[str]) -> tuple[list[Stand], list[Stand]]:
    """Return the active and the lost stands of the new group. Refuse an illegal split."""
    if not (rule := _rule_to_split(game, whole)):
        raise Refused(f"{whole.name} cannot split now.", "element")
    going = [stand for stand in whole.active if stand["id"] in ids]
    staying = [stand for stand in whole.active if stand["id"] not in ids]
    uneven = f"That makes halves of {len(staying)} and {len(going)}; they may differ by 1 at most."
    require(abs(len(going) - len(staying)) <= 1 or not rule["split_evenly"], uneven, "stands")
    require(going and staying, f"Each part needs at least {so_many_stands(game, 1)}.", "stands")
    led = all(any(is_commander(game, stand) for stand in half) for half in (going, staying))
    require(led or not limits.needs_commander(game, rule), "Each half needs a commander.", "stands")
    if rule["losses"] == "stay":
        return going, []
    # Losses are shared by halves or else by size, and the larger part takes the odd one.
    share, of = (1, 2) if rule["split_evenly"] else (len(going), len(whole.active))
    losses, odd = divmod(len(whole.lost) * share, of)
    return going, whole.lost[: losses + bool(odd and len(going) > len(staying))]


def _describe_halves(game: Game, element: str, stands: list[str]) -> str:
    whole = Roster(game)[element]
    going, losses = _new_half(game, whole, stands)
    stay = _describe(game, whole, len(whole.active) - len(going), len(whole.lost) - len(losses))
    return f"{stay}; and in the new group {_describe(game, whole, len(going), len(losses))}"


@rules.action(
    "Split",
    fields=_split_fields,
    when=[lambda game: _require_one_open(game, _splitting(game), "split")],
    preview=_describe_halves,
)
def split(game: Game, element: str, stands: list[str]) -> str:
    roster = Roster(game)
    whole, halves = roster[element], _describe_halves(game, element, stands)
    going, losses = _new_half(game, whole, stands)
    half = divide(roster, whole, going + losses)
    game.log(f"{whole.name} splits, and {half.name} is formed: {halves}.", audience=roster.audience(whole))
    return "the split"


@rules.remarks
def _remarks(game: Game, element: Element) -> Iterator[Remark]:
    if (rule := _rule_to_split(game, element)) and rule["steps"] and formulas.knows(game, rule["when"]):
        yield Remark("can split", "good")


@rules.panel("reorganize")
def _panel(game: Game, id: str | None = None) -> dict[str, Any] | None:
    """Return the elements that may reorganize now under the rule with this id, or else under the first."""
    rule = next((each for each in game.data["groups"] if id in (None, each["id"])), None)
    if not (rule and limits.is_open(game, rule) and formulas.knows(game, rule["when"])):
        return None
    roster = Roster(game)
    members = [
        each
        for each in roster.visible()
        if game.step.side in (None, each.side) or not rule["steps"]
        if limits.is_member(game, rule, each) and not limits.why_not_combine(game, roster, rule, each)
    ]
    groups = [
        {"card": card(game, each), "can_split": bool(_rule_to_split(game, each))}
        for each in members
        if each.id != rule["joins"]
    ]
    host = roster[rule["joins"]] if groups and rule["joins"] else None
    if not groups or (host and not game.is_on_side(host.side)):
        return None
    return {"rule": rule, "groups": groups, "host": host and (host.id, host.name)}

"""Paratroop groups combine and split, and German patrols rejoin their company."""

from collections.abc import Iterator
from string import ascii_uppercase
from typing import Any

from companion.engine.errors import require
from companion.engine.fields import NAME_LENGTH, Choice, Field, Option, Several
from companion.engine.game import Game
from companion.engine.rules import Remark, Reminder, Rules
from companion.engine.words import count, listed
from companion.mechanics.forces.panels import card
from companion.mechanics.forces.roster import Element, Roster, Stand, has_mark

from .casualties import band_reached
from .own_figures import own
from .sticks import is_paratroops

rules = Rules()

WHEN_PATROLS_REJOIN = "A patrol rejoins its company in the German turn."


def _paratroops_may_reorganize(game: Game) -> bool:
    return game.step.id == "us_start" and game.turn >= own(game)["reorganize_from_turn"]


def _when_paratroops_reorganize(game: Game) -> str:
    first = own(game)["reorganize_from_turn"]
    return f"Paratroops reorganize only at the start of a US turn, from turn {first}."


def _sentries(game: Game, roster: Roster) -> Element | None:
    """Return the element that patrols rejoin, if it is on the roster."""
    return roster.find(own(game)["patrols_rejoin"])


def _patrols_may_rejoin(game: Game) -> bool:
    return game.step.side == "german" and game.turn >= 1


def _require_time_to_combine(game: Game) -> None:
    require(
        _paratroops_may_reorganize(game) or _patrols_may_rejoin(game),
        f"{_when_paratroops_reorganize(game)} {WHEN_PATROLS_REJOIN}",
    )


def _why_not_combine(game: Game, roster: Roster, element: Element) -> str | None:
    if not element.on_table:
        return f"{element.name} is not on the table yet."
    if not element.active:
        return f"{element.name} is wiped out."
    if element.side == "us":
        if not is_paratroops(element):
            return f"Only paratroops reorganize, and {element.name} is not paratroops."
        return None if _paratroops_may_reorganize(game) else _when_paratroops_reorganize(game)
    if not (sentries := _sentries(game, roster)):
        return "The element that patrols rejoin is not on the roster."
    if element is not sentries and not element.has("patrol"):
        return f"The only Germans who combine are a patrol and the {sentries.name}."
    if not sentries.marked("commander"):
        return f"The {sentries.name} has no commander for a patrol to rejoin."
    return None if _patrols_may_rejoin(game) else WHEN_PATROLS_REJOIN


def _combine_fields(game: Game) -> list[Field]:
    roster = Roster(game)
    options = [Option(each.id, each.name, _why_not_combine(game, roster, each)) for each in roster.elements]
    return [Several("elements", "Groups to combine", options=options, least=2)]


def _elements_to_combine(game: Game, roster: Roster, ids: list[str]) -> list[Element]:
    """Return the chosen elements, starting with the one that keeps its name. Refuse an illegal choice."""
    sentries = _sentries(game, roster)
    parts = sorted((roster[id] for id in ids), key=lambda each: (each is not sentries, -len(each.active)))
    if sentries and parts[0].side == "german":
        require(parts[0] is sentries, f"Patrols join the {sentries.name}, not each other.", "elements")
    else:
        active, most = sum(len(part.active) for part in parts), own(game)["most_in_a_group"]
        require(active <= most, f"That would make {active} stands; the limit is {most}.", "elements")
    return parts


def _describe_strength(game: Game, active: int, losses: int) -> str:
    reached = band_reached(game, losses, active + losses)
    lost = f"{losses} of {active + losses} lost" if losses else "no losses"
    return f"{count(active, 'stand')}, {lost}{f', {reached.percent}% band' if reached else ''}"


def _describe_combination(game: Game, elements: list[str]) -> str:
    parts = _elements_to_combine(game, Roster(game), elements)
    return _describe_strength(
        game, sum(len(part.active) for part in parts), sum(len(part.lost) for part in parts)
    )


@rules.action(
    "Combine", fields=_combine_fields, when=[_require_time_to_combine], preview=_describe_combination
)
def combine(game: Game, elements: list[str]) -> str:
    roster = Roster(game)
    host, *joining = _elements_to_combine(game, roster, elements)
    strength = _describe_combination(game, elements)
    game.log(f"{host.name} takes in {listed(part.name for part in joining)}: {strength}.")
    for part in joining:
        roster.move(part.stands, host)
    roster.tidy()
    return "combining"


def _why_not_split(game: Game, element: Element) -> str | None:
    if not is_paratroops(element) or not element.on_table:
        return "Only paratroop groups on the table can split."
    if len(element.active) < (fewest := own(game)["fewest_to_split"]):
        return f"A split takes {fewest} active stands; {element.name} has {len(element.active)}."
    if len(element.marked("commander")) < 2:
        return f"A split takes 2 commanders; {element.name} has {len(element.marked('commander'))}."
    return None


def _proposed_half(element: Element) -> list[Stand]:
    """Return every second active stand, commanders first, so that each half gets its share of them."""
    return sorted(element.active, key=lambda stand: not has_mark(stand, "commander"))[1::2]


def _split_fields(game: Game) -> list[Field]:
    roster = Roster(game)

    def leaving(id: str) -> list[Field]:
        stands = roster[id].active
        options = [
            Option(each["id"], f"{each['name']} ★" if has_mark(each, "commander") else each["name"])
            for each in stands
        ]
        proposed = [stand["id"] for stand in _proposed_half(roster[id])]
        return [Several("stands", "Stands that form the new group", proposed, options)]

    groups = [Option(each.id, each.name, _why_not_split(game, each)) for each in roster.elements]
    return [Choice("element", "Group to split", options=groups, then=leaving)]


def _new_half(whole: Element, ids: list[str]) -> tuple[list[Stand], list[Stand]]:
    """Return the active and the lost stands of the new group. Refuse an illegal split."""
    going = [stand for stand in whole.active if stand["id"] in ids]
    staying = [stand for stand in whole.active if stand["id"] not in ids]
    uneven = f"That makes halves of {len(staying)} and {len(going)}; they may differ by 1 at most."
    require(abs(len(going) - len(staying)) <= 1, uneven, "stands")
    led = all(any(has_mark(stand, "commander") for stand in half) for half in (going, staying))
    require(led, "Each half needs a commander.", "stands")
    losses, odd_loss = divmod(len(whole.lost), 2)
    if len(going) > len(staying):
        losses += odd_loss  # The larger half takes the odd loss.
    return going, whole.lost[:losses]


def _describe_halves(game: Game, element: str, stands: list[str]) -> str:
    whole = Roster(game)[element]
    going, losses = _new_half(whole, stands)
    stay = _describe_strength(game, len(whole.active) - len(going), len(whole.lost) - len(losses))
    return f"{stay}; and in the new group {_describe_strength(game, len(going), len(losses))}"


def _require_time_to_split(game: Game) -> None:
    require(_paratroops_may_reorganize(game), _when_paratroops_reorganize(game))


@rules.action("Split", fields=_split_fields, when=[_require_time_to_split], preview=_describe_halves)
def split(game: Game, element: str, stands: list[str]) -> str:
    roster = Roster(game)
    whole, halves = roster[element], _describe_halves(game, element, stands)
    going, losses = _new_half(whole, stands)
    taken = {each.name for each in roster.elements}
    names = (f"{whole.name[: NAME_LENGTH - 2]} {letter}" for letter in ascii_uppercase[1:])
    name = next((each for each in names if each not in taken), whole.name)
    half = roster.muster(
        {"name": name, "side": "us", "traits": ["paratroops"], "player": whole.record["player"]}
    )
    roster.move(going + losses, half)
    game.log(f"{whole.name} splits, and {half.name} is formed: {halves}.")
    return "the split"


@rules.remarks
def _remarks(game: Game, element: Element) -> Iterator[Remark]:
    if _paratroops_may_reorganize(game) and not _why_not_split(game, element):
        yield Remark("can split", "good")


@rules.panel("reorganize")
def _reorganize_panel(game: Game) -> list[dict[str, Any]] | None:
    if not _paratroops_may_reorganize(game):
        return None
    groups = [each for each in Roster(game).on_table("us") if is_paratroops(each) and each.active]
    return [
        {"card": card(game, group), "can_split": not _why_not_split(game, group)} for group in groups
    ] or None


def _patrols(game: Game) -> list[Element]:
    return [each for each in Roster(game).on_table("german") if each.has("patrol") and each.active]


@rules.panel("patrols")
def _patrols_panel(game: Game) -> dict[str, Any] | None:
    patrols = [card(game, patrol) for patrol in _patrols(game)]
    if not (patrols and game.is_on_side("german") and (sentries := _sentries(game, Roster(game)))):
        return None
    return {"patrols": patrols, "sentries": sentries.id, "name": sentries.name}


@rules.reminders
def _reminders(game: Game) -> Iterator[Reminder]:
    if game.step.id == "german_maneuver" and game.is_on_side("german") and _patrols(game):
        yield Reminder(
            "Patrols",
            "They keep to their routes, 10″ or more from friends, until they suspect or spot an enemy.",
        )

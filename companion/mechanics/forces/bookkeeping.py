"""Bookkeeping during play: losses, a stand's state, and who has acted."""

from collections.abc import Iterator
from functools import partial

from companion.engine.errors import require
from companion.engine.fields import Choice, Field, Option, Toggle, Whole
from companion.engine.game import Game
from companion.engine.rules import OWN_UNITS, Correction, Owner, Rules
from companion.engine.scenario_data import ElementData, StandsData
from companion.engine.state import copy

from ..checklists import set_tick
from .roster import Element, ElementRecord, Roster, Stand, is_on_table, status_options, why_not_in_play

rules = Rules()
rules.let(OWN_UNITS, "lose_stand", "restore_stand", "set_status", "tick_element")
rules.keeps("stands", list[Stand], [])
rules.keeps("elements", list[ElementRecord], [])
rules.keeps("last_id", int, 0)

_OUT, _ON_TABLE = "out", "on table"


def _stand_groups(game: Game, declared: ElementData) -> list[StandsData]:
    """Return an element's groups of stands.

    If an option sets its size, the last group makes up the number.
    """
    groups = declared["stands"]
    if not declared["size"] or not groups:
        return groups
    *fixed, last = groups
    return [
        *fixed,
        last
        | {"count": game.value(declared["size"]) - sum(each["count"] for each in fixed), "numbered": True},
    ]


@rules.on_begin
def _set_up_roster(game: Game, earlier: Game | None) -> None:
    """Fill the roster from the scenario file, or from the earlier game if the roster is editable."""
    if earlier is None or not game.roster_data["editable"]:
        roster = Roster(game)
        for declared in game.roster_data["elements"]:
            roster.recruit(roster.muster(declared), _stand_groups(game, declared), for_good=True)
        return
    fresh = {"earned": [], "status": status_options(game)[0].value, "lost": False}
    kept = [stand for stand in earlier.state["stands"] if stand["home"]]
    pools = {element["id"]: element["pool"] for element in earlier.state["elements"]}
    game.state["stands"] = copy(
        [stand | fresh | {"element": stand["home"], "pool": pools[stand["home"]]} for stand in kept]
    )
    game.state["elements"] = [each | {"arrived": None, "player": ""} for each in earlier.state["elements"]]
    for record in game.state["elements"]:
        record.pop("seat", None)
    game.state["last_id"] = earlier.state["last_id"]
    Roster(game).tidy()


@rules.owners
def _owners(game: Game) -> dict[str, Owner]:
    roster = Roster(game)
    owners = {
        each.id: Owner(each.side, game.sees(roster.audience(each)), each.seat) for each in roster.elements
    }
    return owners | {each["id"]: owners[each["element"]] for each in roster.stands if each["element"]}


@rules.invariants
def _stands_belong_to_elements(game: Game) -> bool:
    stands, elements = game.state["stands"], game.state["elements"]
    sides = {element["id"]: element["side"] for element in elements}
    statuses = {option.value for option in status_options(game)}
    marks = {mark["id"] for mark in game.roster_data["marks"]}
    return (
        len(sides) == len(elements)
        and {each["pool"] for each in (*stands, *elements)}
        <= {None, *(each["id"] for each in game.roster_data["pools"])}
        and all(s["id"][1:].isdecimal() and int(s["id"][1:]) <= game.state["last_id"] for s in stands)
        and len({stand["id"] for stand in stands}) == len(stands)
        and {each["side"] for each in (*stands, *elements)} <= game.scenario.sides.keys()
        and all(
            stand["status"] in statuses and marks >= {*stand["marks"], *stand["earned"]} for stand in stands
        )
        and all(
            sides.get(s[key]) == s["side"]
            for s in stands
            for key in ("element", "home")
            if s[key] is not None
        )
    )


def _active_stand_fields(game: Game) -> list[Field]:
    # This and `_lost_stand_fields` build no Roster, which is slow, because every Forces page calls both.
    away = {each["id"]: each["name"] for each in game.state["elements"] if not is_on_table(each)}
    options = [
        Option(stand["id"], stand["name"], why_not_in_play(stand, away.get(stand["element"])))
        for stand in game.state["stands"]
        if stand["element"]
    ]
    return [Choice("stand", "Stand", options=options)]


def mark_loss(game: Game, id: str, lost: bool) -> str:
    """Mark a stand as lost or not lost, log it, and return what Undo will call that."""
    roster = Roster(game)
    stand = roster.stand(id)
    stand["lost"] = lost
    element = roster[stand["element"] or ""]
    what = "is lost" if lost else "is not lost after all"
    losses = f"{element.name}: {len(element.lost)} of {len(element.stands)} lost"
    game.log(f"{stand['name']} {what}. {losses}.", audience=roster.audience(element))
    return f"{'loss' if lost else 'return'} of {stand['name']}"


@rules.action("Lost", fields=_active_stand_fields)
def lose_stand(game: Game, stand: str) -> str:
    return mark_loss(game, stand, lost=True)


def _lost_stand_fields(game: Game) -> list[Field]:
    options = [
        Option(stand["id"], stand["name"], None if stand["lost"] else "That stand is not lost.")
        for stand in game.state["stands"]
        if stand["element"]
    ]
    return [Choice("stand", "Stand", options=options)]


@rules.action("Take the loss back", fields=_lost_stand_fields)
def restore_stand(game: Game, stand: str) -> str:
    return mark_loss(game, stand, lost=False)


def _status_fields(game: Game) -> list[Field]:
    statuses = status_options(game)
    return [
        *_active_stand_fields(game),
        Choice("status", "State", options=statuses if len(statuses) > 1 else []),
    ]


@rules.action("Set its state", fields=_status_fields)
def set_status(game: Game, stand: str, status: str) -> str:
    roster = Roster(game)
    changed = roster.stand(stand)
    label = next(option.label for option in status_options(game) if option.value == status).lower()
    require(changed["status"] != status, f"{changed['name']} is marked “{label}” already.")
    changed["status"] = status
    game.log(f"{changed['name']}: {label}.", audience=roster.audience(roster[changed["element"] or ""]))
    return f"state of {changed['name']}"


def _acted_fields(game: Game) -> list[Field]:
    options = [Option(element.id, element.name) for element in Roster(game).on_table() if element.active]
    return [Choice("element", "Element", options=options), Toggle("done", "Has acted", True)]


@rules.action("Tick off", fields=_acted_fields)
def tick_element(game: Game, element: str, done: bool) -> str:
    roster = Roster(game)
    ticked = roster[element]
    game.log(f"{ticked.name} is {'' if done else 'no longer '}ticked off.", audience=roster.audience(ticked))
    return set_tick(game, f"element:{element}", done)


def has_acted(game: Game, element: Element) -> bool:
    """Return whether an element has been ticked off in this step."""
    return f"element:{element.id}" in game.state["done"]


@rules.corrections
def _corrections(game: Game) -> Iterator[Correction]:
    roster = Roster(game)

    def stand_fields(stand: Stand) -> list[Field]:
        declared = game.roster_data["pools"]
        pools = [
            Option(each["id"], each["label"]) for each in declared if each["side"] in (None, stand["side"])
        ]
        places = [Option(each.id, each.name) for each in roster.visible() if each.side == stand["side"]]
        fields: list[Field] = [
            Choice(
                "element", "Belongs to", stand["element"] or _OUT, [*places, Option(_OUT, "Out of the game")]
            ),
            Choice("status", "State", stand["status"], status_options(game)),
            Toggle("lost", "Counts as a loss", stand["lost"]),
        ]
        if pools:
            options = [Option(_ON_TABLE, "On the table"), *pools]
            fields.append(Choice("pool", "It is", stand["pool"] or _ON_TABLE, options))
        return fields

    def overrule_stand(stand: Stand, element: str, status: str, lost: bool, pool: str = _ON_TABLE) -> None:
        stand["status"], stand["lost"], stand["pool"] = status, lost, None if pool == _ON_TABLE else pool
        roster.move([stand], None if element == _OUT else roster[element])
        roster.tidy()

    def arrival_fields(element: Element) -> list[Field]:
        arrived = element.record["arrived"] or 0
        return [Whole("turn", "Came on in turn (0 is not yet)", arrived, 0, game.last_turn)]

    def overrule_arrival(element: Element, turn: int) -> None:
        element.record["arrived"] = turn or None

    for element in roster.elements:
        if element.record["reinforcement"]:
            fields, overrule = partial(arrival_fields, element), partial(overrule_arrival, element)
            audience = roster.audience(element)
            yield Correction(
                f"arrival:{element.id}", "Reinforcements", element.name, fields, overrule, audience
            )
    out = [stand for stand in roster.stands if not stand["element"]]
    for stand in (*(stand for element in roster.elements for stand in element.stands), *out):
        holder = roster[stand["element"]] if stand["element"] else None
        yield Correction(
            f"stand:{stand['id']}",
            f"Stands: {holder.name if holder else 'out of the game'}",
            stand["name"],
            partial(stand_fields, stand),
            partial(overrule_stand, stand),
            roster.audience(holder) if holder else game.scenario.seats_of(stand["side"]),
        )

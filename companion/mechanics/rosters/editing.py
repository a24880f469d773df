"""Changing the order of battle to match the miniatures in the box."""

from typing import Any

from companion.engine.errors import require
from companion.engine.fields import Choice, Field, Option, Several, Text, Toggle, Whole, changes
from companion.engine.game import Game
from companion.engine.rules import Rules
from companion.engine.words import count as counted

from .roster import Element, Roster, Stand

rules = Rules()


def _declared(game: Game, kind: str) -> list[Option]:
    return [Option(each["id"], each["label"]) for each in game.data["roster"][kind]]


def _in_order(options: list[Option], picked: list[str]) -> list[str]:
    return [option.value for option in options if option.value in picked]


def _pick_element(roster: Roster, **details: Any) -> Choice:
    options = [Option(element.id, element.name) for element in roster.elements]
    return Choice("element", "Element", options=options, **details)


def _pick_stand(roster: Roster, **details: Any) -> Choice:
    return Choice("stand", "Stand", options=roster.stand_options(lambda element, stand: None), **details)


def _stand_fields(game: Game, stand: Stand) -> list[Field]:
    marks = _declared(game, "marks")
    return [
        Text("name", "Name", stand["name"]),
        Several("marks", "It is", _in_order(marks, stand["marks"] + stand["earned"]), marks),
    ]


def _edit_stand_fields(game: Game) -> list[Field]:
    roster = Roster(game)
    return [_pick_stand(roster, then=lambda id: _stand_fields(game, roster.stand(id)))]


@rules.action("Save the stand", fields=_edit_stand_fields, opposite="remove_stand")
def edit_stand(game: Game, stand: str, name: str, marks: list[str]) -> str:
    roster = Roster(game)
    edited = roster.stand(stand)
    marks = _in_order(_declared(game, "marks"), marks)
    changed = changes(_stand_fields(game, edited), {"name": name, "marks": marks})
    require(changed, "Nothing was changed.")
    audience = roster.audience(roster[edited["element"] or ""])
    game.log(f"Changed {edited['name']}. {'; '.join(changed)}.", audience=audience)
    edited["name"] = name
    edited["earned"] = [mark for mark in edited["earned"] if mark in marks]
    edited["marks"] = [mark for mark in marks if mark not in edited["earned"]]
    return f"change to {name}"


def _element_fields(game: Game, element: Element) -> list[Field]:
    record, traits = element.record, _declared(game, "traits")
    fields: list[Field] = [
        Text("name", "Name", record["name"]),
        Text("player", "Player", record["player"], may_be_empty=True),
        Text("note", "Quality or other note", record["note"], may_be_empty=True),
        Several("traits", "It is", _in_order(traits, record["traits"]), traits),
    ]
    if record["placeholder"]:
        fields.append(Toggle("placeholder", "Still a placeholder", True))
    return fields


def _edit_element_fields(game: Game) -> list[Field]:
    roster = Roster(game)
    return [_pick_element(roster, then=lambda id: _element_fields(game, roster[id]))]


@rules.action("Save the element", fields=_edit_element_fields, opposite="remove_element")
def edit_element(game: Game, element: str, **details: Any) -> str:
    roster = Roster(game)
    edited = roster[element]
    details["traits"] = _in_order(_declared(game, "traits"), details["traits"])
    changed = changes(_element_fields(game, edited), details)
    require(changed, "Nothing was changed.")
    game.log(f"Changed {edited.name}. {'; '.join(changed)}.", audience=roster.audience(edited))
    edited.record.update(details)  # type: ignore[typeddict-item]
    return f"change to {edited.name}"


def _add_stands_fields(game: Game) -> list[Field]:
    return [
        _pick_element(Roster(game)),
        Text("name", "Name", "Infantry"),
        Whole("count", "How many", 1, 1, 30),
        Several("marks", "Each is", [], _declared(game, "marks")),
    ]


@rules.action("Add the stands", fields=_add_stands_fields)
def add_stands(game: Game, element: str, **group: Any) -> str:
    roster = Roster(game)
    grown = roster[element]
    # An element formed in play will not be there next game.
    roster.recruit(grown, [group], for_good=any(stand["home"] == element for stand in roster.stands))
    added = counted(group["count"], "stand")
    game.log(f"{grown.name} gains {added}: {group['name']}.", audience=roster.audience(grown))
    return f"adding {added}"


def _add_element_fields(game: Game) -> list[Field]:
    sides = [Option(id, name) for id, name in game.scenario.sides.items()]
    return [
        Text("name", "Name"),
        Choice("side", "Side", sides[0].value, sides),
        Whole("stands", "Stands", 3, 1, 30),
        Toggle("reinforcement", "Comes later, as a reinforcement"),
        Several("traits", "It is", [], _declared(game, "traits")),
    ]


@rules.action("Add the element", fields=_add_element_fields)
def add_element(game: Game, stands: int, **declared: Any) -> str:
    roster = Roster(game)
    element = roster.muster(declared)
    roster.recruit(element, [{"name": element.name, "count": stands, "marks": []}], for_good=True)
    game.log(f"New element: {element.name}, {counted(stands, 'stand')}.", audience=roster.audience(element))
    return f"adding {element.name}"


@rules.action("Remove the stand", fields=lambda game: [_pick_stand(Roster(game))])
def remove_stand(game: Game, stand: str) -> str:
    roster = Roster(game)
    removed = roster.stand(stand)
    audience = roster.audience(roster[removed["element"] or ""])
    game.log(f"{removed['name']} is struck from the roster.", audience=audience)
    roster.remove([removed])
    return f"removing {removed['name']}"


@rules.action("Remove the element", fields=lambda game: [_pick_element(Roster(game))])
def remove_element(game: Game, element: str) -> str:
    roster = Roster(game)
    removed = roster[element]
    game.log(f"{removed.name} is struck from the roster.", audience=roster.audience(removed))
    roster.remove(removed.stands)
    return f"removing {removed.name}"

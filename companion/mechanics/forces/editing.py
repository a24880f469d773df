"""The actions that change the order of battle, so that it can match the miniatures that a club owns."""

from collections.abc import Callable
from typing import Any, Literal

from companion.engine.errors import require
from companion.engine.fields import Choice, Field, Option, Several, Text, Toggle, Whole, changes
from companion.engine.game import Game
from companion.engine.rules import OWN_UNITS, Rules
from companion.engine.scenario_data import ElementData

from .panels import chips
from .roster import Element, Roster, Stand, so_many_stands

rules = Rules()
rules.let_without_referee(OWN_UNITS, "edit_stand", "edit_element", "resize")


def _with_stand_word(label: str) -> Callable[[Game], str]:
    """Return a label in which {stand} and {plural} become the scenario's own words for stands."""
    return lambda game: label.format_map(game.roster_data)


def _declared_options(game: Game, kind: Literal["marks", "traits"]) -> list[Option]:
    return [Option(each["id"], each["label"]) for each in game.roster_data[kind]]


def _traits(game: Game, side: str) -> list[Option]:
    other = f"That is not for the {game.scenario.sides[side]} side."
    traits = game.roster_data["traits"]
    return [
        Option(each["id"], each["label"], None if each["side"] in (None, side) else other) for each in traits
    ]


def _in_order(options: list[Option], picked: list[str]) -> list[str]:
    return [option.value for option in options if option.value in picked]


def _pick_element(roster: Roster, **details: Any) -> Choice:
    options = [Option(element.id, element.name) for element in roster.elements]
    return Choice("element", "Element", options=options, **details)


def _pick_stand(roster: Roster, **details: Any) -> Choice:
    return Choice("stand", "Stand", options=roster.stand_options(lambda element, stand: None), **details)


def _stand_fields(game: Game, stand: Stand) -> list[Field]:
    marks = _declared_options(game, "marks")
    return [
        Text("name", "Name", stand["name"]),
        Several("marks", "It is", _in_order(marks, stand["marks"] + stand["earned"]), marks),
    ]


def _edit_stand_fields(game: Game) -> list[Field]:
    roster = Roster(game)
    return [_pick_stand(roster, then=lambda id: _stand_fields(game, roster.stand(id)))]


@rules.action(_with_stand_word("Save the {stand}"), fields=_edit_stand_fields, opposite="remove_stand")
def edit_stand(game: Game, stand: str, name: str, marks: list[str]) -> str:
    roster = Roster(game)
    edited = roster.stand(stand)
    marks = _in_order(_declared_options(game, "marks"), marks)
    changed = changes(_stand_fields(game, edited), {"name": name, "marks": marks})
    require(changed, "Nothing was changed.")
    audience = roster.audience(roster[edited["element"] or ""])
    game.log(f"Changed {edited['name']}. {'; '.join(changed)}.", audience=audience)
    edited["name"] = name
    edited["earned"] = [mark for mark in edited["earned"] if mark in marks]
    edited["marks"] = [mark for mark in marks if mark not in edited["earned"]]
    return f"change to {name}"


def _element_fields(game: Game, element: Element) -> list[Field]:
    record, traits = element.record, _traits(game, element.side)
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
    details["traits"] = _in_order(_declared_options(game, "traits"), details["traits"])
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
        Several("marks", "Each is", [], _declared_options(game, "marks")),
    ]


@rules.action(_with_stand_word("Add the {plural}"), fields=_add_stands_fields)
def add_stands(game: Game, element: str, **group: Any) -> str:
    roster = Roster(game)
    grown = roster[element]
    # Stands added to an element that was formed in play are not kept for the next game, as the element is
    # not.
    roster.recruit(grown, [group], for_good=any(stand["home"] == element for stand in roster.stands))
    added = so_many_stands(game, group["count"])
    game.log(f"{grown.name} gains {added}: {group['name']}.", audience=roster.audience(grown))
    return f"adding {added}"


def _add_element_fields(game: Game) -> list[Field]:
    sides = [Option(id, name) for id, name in game.scenario.sides.items()]
    return [
        Text("name", "Name"),
        Choice("side", "Side", sides[0].value, sides),
        Whole("stands", "Stands", 3, 1, 30),
        Toggle("reinforcement", "Comes later, as a reinforcement"),
        Several("traits", "It is", [], _declared_options(game, "traits")),
    ]


@rules.action("Add the element", fields=_add_element_fields)
def add_element(game: Game, stands: int, **declared: Any) -> str:
    roster = Roster(game)
    Several("traits", "It is", [], _traits(game, declared["side"])).read(declared["traits"])
    element = roster.muster(declared)
    roster.recruit(element, [{"name": element.name, "count": stands, "marks": []}], for_good=True)
    game.log(
        f"New element: {element.name}, {so_many_stands(game, stands)}.", audience=roster.audience(element)
    )
    return f"adding {element.name}"


def _remove(game: Game, roster: Roster, stands: list[Stand]) -> None:
    element = roster[stands[0]["element"] or ""]
    least = next((each["least"] for each in game.roster_data["elements"] if each["id"] == element.id), 0)
    reason = f"{element.name} needs at least {so_many_stands(game, least)}."
    require(len(element.stands) - len(stands) >= least, reason)
    roster.remove(stands)


def _resizable(game: Game) -> dict[str, ElementData]:
    """Return the scenario file's elements whose size can be changed, by id.

    One that was cut to no stands has left the roster, but is included so that its side can bring it back.
    """
    sized = [each for each in game.roster_data["elements"] if each["size"] and each["stands"]]
    visible = {element.id for element in Roster(game).visible()} if sized else set()
    return {each["id"]: each for each in sized if each["id"] in visible or game.is_on_side(each["side"])}


def _resize_fields(game: Game) -> list[Field]:
    options = [Option(id, each["name"]) for id, each in _resizable(game).items()]
    return [Choice("element", "Element", options=options), Toggle("more", "One more, not one less", True)]


def _in_setup(game: Game) -> None:
    require(game.turn == 0, "Once play has begun, edit the roster under Forces.")


@rules.action("One more or less", fields=_resize_fields, when=[_in_setup])
def resize(game: Game, element: str, more: bool) -> str:
    roster, declared = Roster(game), _resizable(game)[element]
    resized = roster.ensure(declared)
    if more:
        roster.recruit(resized, [declared["stands"][-1] | {"count": 1, "numbered": True}], for_good=True)
    else:
        require(resized.stands, f"{resized.name} has none.")
        _remove(game, roster, resized.stands[-1:])
    size = so_many_stands(game, len(resized.stands))
    game.log(f"{resized.name}: {size}.", audience=roster.audience(resized))
    return f"one {'more' if more else 'less'}"


@rules.panel("sizes")
def _sizes(game: Game) -> list[dict[str, Any]]:
    visible = {element.id: element for element in Roster(game).visible()}
    return [
        {
            "id": id,
            "name": declared["name"],
            "stands": chips(game, visible[id].stands) if id in visible else [],
        }
        for id, declared in _resizable(game).items()
    ]


@rules.action(_with_stand_word("Remove the {stand}"), fields=lambda game: [_pick_stand(Roster(game))])
def remove_stand(game: Game, stand: str) -> str:
    roster = Roster(game)
    removed = roster.stand(stand)
    audience = roster.audience(roster[removed["element"] or ""])
    game.log(f"{removed['name']} is struck from the roster.", audience=audience)
    _remove(game, roster, [removed])
    return f"removing {removed['name']}"


@rules.action("Remove the element", fields=lambda game: [_pick_element(Roster(game))])
def remove_element(game: Game, element: str) -> str:
    roster = Roster(game)
    removed = roster[element]
    game.log(f"{removed.name} is struck from the roster.", audience=roster.audience(removed))
    _remove(game, roster, removed.stands)
    return f"removing {removed.name}"

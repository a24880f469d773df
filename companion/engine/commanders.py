"""Commanders: the named players whom a referee adds to a side, each with a seat of their own."""

from collections.abc import Iterator

from .errors import require
from .fields import NOTE_LENGTH, Choice, Field, Option, Text
from .game import Commander, Game
from .history.rows import readers_of
from .rules import NOBODY, Rules
from .scenario_data import BriefingData
from .state import State

MOST_COMMANDERS = 99
ADD = "add_commander"
OWN_PHONE = "own"

rules = Rules()
rules.keeps("commanders", list[Commander], [])
# What Undo calls each player's last action. The state holds it so that it follows undos, mends and merges.
rules.keeps("last_actions", dict[str, str], {})
rules.let_without_referee(NOBODY, ADD, "edit_commander", "remove_commander")


def note_action(game: Game, label: str) -> None:
    """Record a player's action as the one that they can take back, in a game that has commanders."""
    if game.side and game.state["commanders"]:
        may_know = game.sees(readers_of(game.entries))
        game.state["last_actions"][game.seat] = label if may_know else "your last action"


def seats_passed_on(before: State, after: State) -> list[str]:
    """Return the seats that are now another commander's, as when the adding of an earlier one is struck."""
    old, new = before["commanders"], after["commanders"]
    pairs = zip(old, new, strict=False) if len(old) != len(new) else ()
    return [each["seat"] for was, each in pairs if was["name"] != each["name"]]


def _sides(game: Game) -> list[Option]:
    return [Option(id, name) for id, name in game.scenario.sides.items()]


def _require_free_name(game: Game, name: str, seat: str | None = None) -> None:
    taken = {each["name"].casefold() for each in game.commanders if each["seat"] != seat}
    require(name.casefold() not in taken, f"There is a commander called {name}. Add an initial.", "name")


def _has_room(game: Game) -> None:
    is_full = len(game.state["commanders"]) >= MOST_COMMANDERS
    require(not is_full, f"A game holds at most {MOST_COMMANDERS} commanders.")


@rules.action(
    "Add a commander",
    fields=lambda game: [Choice("side", "Side", options=_sides(game)), Text("name", "Name")],
    when=[_has_room],
)
def add_commander(game: Game, side: str, name: str) -> str:
    _require_free_name(game, name)
    everyone = game.state["commanders"]
    seat = game.scenario.commander_seat(side, len(everyone) + 1)
    everyone.append(Commander(seat=seat, name=name, briefing="", played_by=None, has_left=False))
    game.log(f"{name} joins the {game.scenario.sides[side]} side.")
    return f"adding {name}"


def _find(game: Game, seat: str) -> Commander:
    return next(each for each in game.commanders if each["seat"] == seat)


def _choice(game: Game) -> Choice:
    return Choice(
        "seat", "Commander", options=[Option(each["seat"], each["name"]) for each in game.commanders]
    )


def _edit_fields(game: Game) -> list[Field]:
    def details(seat: str) -> list[Field]:
        commander = _find(game, seat)
        plays_others = any(each["played_by"] == seat for each in game.commanders)
        phones = [
            Option(each["seat"], f"{each['name']}’s phone")
            for each in game.commanders_of(game.scenario.seats[seat].side)
            if each is not commander and not each["played_by"] and not plays_others
        ]
        phones.insert(0, Option(OWN_PHONE, "Their own phone"))
        briefing = commander["briefing"]
        return [
            Text("name", "Name", commander["name"]),
            Text("briefing", "Private briefing", briefing, longest=NOTE_LENGTH, may_be_empty=True),
            Choice("phone", "Played from", commander["played_by"] or OWN_PHONE, phones),
        ]

    choice = _choice(game)
    choice.then = details
    return [choice]


@rules.action("Save", fields=_edit_fields, opposite="remove_commander")
def edit_commander(game: Game, seat: str, name: str, briefing: str, phone: str) -> str:
    commander, played_by = _find(game, seat), None if phone == OWN_PHONE else phone
    _require_free_name(game, name, seat)
    if briefing != commander["briefing"]:
        game.log(f"{name}’s private briefing is {'changed' if briefing else 'withdrawn'}.", audience=[seat])
    if name != commander["name"]:
        game.log(f"{commander['name']}’s seat is now {name}’s.")
    if played_by != commander["played_by"]:
        game.log(f"{name} plays from {f'{game.name_of(phone)}’s' if played_by else 'their own'} phone.")
    require(game.entries, "Nothing was changed.")
    commander.update({"name": name, "briefing": briefing, "played_by": played_by})
    return f"the change to {name}"


@rules.action("Remove this commander", fields=lambda game: [_choice(game)])
def remove_commander(game: Game, seat: str) -> str:
    leaving = _find(game, seat)
    leaving["has_left"], leaving["played_by"] = True, None
    for each in game.commanders:
        each["played_by"] = None if each["played_by"] == seat else each["played_by"]
    game.log(f"{leaving['name']} leaves the game.")
    return f"removing {leaving['name']}"


def private_briefings(game: Game) -> Iterator[tuple[str, BriefingData]]:
    """Yield the commanders' own briefings that this seat may read, each after its commander's seat."""
    for each in game.commanders:
        if each["briefing"] and game.plays(each["seat"]):
            yield (
                each["seat"],
                BriefingData(
                    title=f"For {each['name']} alone",
                    audience=[each["seat"]],
                    text="",
                    sections=[
                        {
                            "title": "",
                            "lines": list(filter(None, each["briefing"].splitlines())),
                            "on_sheet": False,
                        }
                    ],
                ),
            )


@rules.invariants
def _commanders_have_seats(game: Game) -> bool:
    scenario, present = game.scenario, {each["seat"] for each in game.commanders}
    return all(
        scenario.is_seat(each["seat"])
        and each["seat"] == scenario.commander_seat(scenario.seats[each["seat"]].side, number)
        and each["played_by"] in (None, *present)
        for number, each in enumerate(game.state["commanders"], 1)
    )

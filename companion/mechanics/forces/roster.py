"""The roster of elements and their stands, and the operations on it that rules build on."""

import itertools
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, NotRequired, TypedDict

from companion.engine.errors import require
from companion.engine.fields import NAME_LENGTH, Option
from companion.engine.game import Game
from companion.engine.words import count

MOST_STANDS = 400
MOST_ELEMENTS = 80


class Stand(TypedDict):
    """The smallest unit that the roster tracks: one base of miniatures."""

    id: str
    name: str
    side: str
    element: str | None  # With None the stand is out of the game, and is counted nowhere.
    home: str | None  # It starts the next game in this element. With None it exists for this game only.
    marks: list[str]
    earned: list[str]  # These marks were gained in play, and the next game does not keep them.
    status: str
    lost: bool
    pool: str | None  # The stand waits in this pool until it arrives.


class ElementRecord(TypedDict):
    """A group of stands, such as a company, as the state keeps it."""

    id: str
    name: str
    side: str
    traits: list[str]
    note: str
    player: str
    placeholder: bool
    hidden: bool  # The other side cannot see a hidden element.
    pool: str | None  # Its stands start in this pool.
    reinforcement: bool
    arrived: int | None  # A reinforcement came on in this turn.
    seat: NotRequired[str]  # Its commander has this seat.


def has_mark(stand: Stand, mark: str) -> bool:
    return mark in stand["marks"] or mark in stand["earned"]


def is_on_table(element: ElementRecord) -> bool:
    return not element["reinforcement"] or element["arrived"] is not None


class Element:
    """An element with its stands, lost ones included."""

    def __init__(self, record: ElementRecord) -> None:
        self.record = record
        self.id, self.side = record["id"], record["side"]
        self.stands: list[Stand] = []

    @property
    def name(self) -> str:
        return self.record["name"]

    @property
    def seat(self) -> str | None:
        """Its commander's seat. With None, anyone of its side plays it."""
        return self.record.get("seat")

    def is_played_by(self, game: Game) -> bool:
        """Return whether the game's seat may change it: the referee, its commander, or else its side."""
        return game.is_on_side(self.side) and (not self.seat or game.plays(self.seat))

    def inherit_command(self, other: "Element") -> None:
        """Take the player and the commander of an element that its stands come from, if it has none."""
        self.record["player"] = self.record["player"] or other.record["player"]
        if other.seat:
            self.record.setdefault("seat", other.seat)

    @property
    def active(self) -> list[Stand]:
        """Its stands that are not lost."""
        return [stand for stand in self.stands if not stand["lost"]]

    @property
    def lost(self) -> list[Stand]:
        return [stand for stand in self.stands if stand["lost"]]

    @property
    def on_table(self) -> bool:
        return is_on_table(self.record)

    def has(self, trait: str) -> bool:
        return trait in self.record["traits"]

    def marked(self, mark: str) -> list[Stand]:
        """Return its active stands that have a mark."""
        return [stand for stand in self.active if has_mark(stand, mark)]


class Unit(NamedTuple):
    """An element, or one of its stands."""

    element: Element
    stand: Stand | None = None

    @property
    def id(self) -> str:
        return self.stand["id"] if self.stand else self.element.id

    @property
    def name(self) -> str:
        return self.stand["name"] if self.stand else self.element.name


class Roster:
    """Reads and changes the elements and stands in a game's state.

    Make one when needed and do not keep it, because it does not see what another Roster changes.
    """

    def __init__(self, game: Game) -> None:
        self._game = game
        self.stands = self.stands_of(game)
        self._all = {record["id"]: Element(record) for record in game.state["elements"]}
        for stand in self.stands:
            if stand["element"]:
                self._all[stand["element"]].stands.append(stand)

    @staticmethod
    def stands_of(game: Game) -> list[Stand]:
        """Return every stand, without the cost of building a Roster."""
        stands: list[Stand] = game.state["stands"]
        return stands

    def __getitem__(self, id: str) -> Element:
        return self._all[id]

    def find(self, id: str) -> Element | None:
        """Return the element with this id, or None if there is none or it has no stands."""
        element = self._all.get(id)
        return element if element and element.stands else None

    def stand(self, id: str) -> Stand:
        return next(stand for stand in self.stands if stand["id"] == id)

    def unit(self, id: str) -> Unit | None:
        """Return the element or the stand with this id, or None if it is not in the game."""
        if element := self.find(id):
            return Unit(element)
        stand = next((each for each in self.stands if each["id"] == id), None)
        return Unit(self._all[stand["element"]], stand) if stand and stand["element"] else None

    @property
    def elements(self) -> list[Element]:
        """The elements that have stands. An emptied one stays in the state only as its stands' home."""
        return [element for element in self._all.values() if element.stands]

    def on_table(self, side: str | None = None) -> list[Element]:
        return [each for each in self.elements if each.on_table and side in (None, each.side)]

    def waiting(self, side: str) -> list[Element]:
        """Return a side's reinforcements that have not come on yet."""
        return [each for each in self.elements if not each.on_table and each.side == side]

    def visible(self) -> list[Element]:
        """Return the elements that the game's seat may see."""
        return [element for element in self.elements if self._game.sees(self.audience(element))]

    def commanded(self) -> list[Element]:
        """Return the elements that have been given to the game's seat, or to a commander played from it."""
        game = self._game
        return [each for each in self.visible() if game.side and each.seat and game.plays(each.seat)]

    def audience(self, element: Element) -> list[str] | None:
        """Return the seats that may see an element.

        Only its own side sees one that is hidden or yet to come.
        """
        hidden = self._game.turn == 0 and self._game.roster_data["hidden_in_setup"]
        return (
            self._game.scenario.seats_of(element.side)
            if hidden or element.record["hidden"] or not element.on_table
            else None
        )

    def stand_options(self, why_not: Callable[[Element, Stand], str | None]) -> list[Option]:
        """Return an option for each stand. `why_not` gives the reason why one cannot be picked, or None."""
        return [
            Option(stand["id"], stand["name"], why_not(element, stand))
            for element in self.elements
            for stand in element.stands
        ]

    def muster(self, declared: Mapping[str, Any]) -> Element:
        """Add an empty element and return it.

        `declared` needs "name" and "side". It may have any other key of an ElementRecord except "arrived".
        """
        require(len(self._all) < MOST_ELEMENTS, f"A roster holds at most {MOST_ELEMENTS} elements.")
        wanted, name = declared.get("id"), declared["name"][:NAME_LENGTH]
        record = ElementRecord(
            id=wanted if wanted and wanted not in self._all else self._new_id("e", name),
            name=name,
            side=declared["side"],
            traits=list(declared.get("traits", ())),
            note=declared.get("note", ""),
            player=declared.get("player", ""),
            placeholder=declared.get("placeholder", False),
            hidden=declared.get("hidden", False),
            pool=declared.get("pool"),
            reinforcement=declared.get("reinforcement", False),
            arrived=None,
        )
        self._game.state["elements"].append(record)
        self._all[record["id"]] = Element(record)
        return self._all[record["id"]]

    def ensure(self, declared: Mapping[str, Any]) -> Element:
        """Return the element whose id is `declared["id"]`, adding it first if there is none."""
        return self._all.get(declared["id"]) or self.muster(declared)

    def recruit(
        self, element: Element, groups: Iterable[Mapping[str, Any]], *, for_good: bool
    ) -> list[Stand]:
        """Add stands to an element and return them.

        Each group has a "name", a "count" and "marks". Its stands are numbered if there are several, or if
        the group has "numbered". Stands added `for_good` are kept when the game is played again.
        """
        before, namer = len(self.stands), _Namer(self.stands)
        for group in groups:
            total = len(self.stands) + group["count"]
            require(
                total <= MOST_STANDS, f"That would make {total} stands in all; the limit is {MOST_STANDS}."
            )
            for _ in range(group["count"]):
                name = namer.unique(group["name"], numbered=group.get("numbered") or group["count"] > 1)
                stand = Stand(
                    id=self._new_id("s", name),
                    name=name,
                    side=element.side,
                    element=element.id,
                    home=element.id if for_good else None,
                    marks=list(group["marks"]),
                    earned=[],
                    status=self._game.roster_data["statuses"][0]["id"],
                    lost=False,
                    pool=None if self._game.turn else element.record["pool"],
                )
                self.stands.append(stand)
                element.stands.append(stand)
        return self.stands[before:]

    def move(self, stands: Sequence[Stand], to: Element | None) -> None:
        """Move stands to another element, or with None out of the game."""
        for stand in list(stands):
            if stand["element"]:
                self._all[stand["element"]].stands.remove(stand)
            stand["element"] = to.id if to else None
            if to:
                to.stands.append(stand)

    def remove(self, stands: Sequence[Stand]) -> None:
        """Delete stands from the roster, for this game and the next."""
        for stand in list(stands):
            self.move([stand], None)
            self.stands.remove(stand)
        self.tidy()

    def tidy(self) -> None:
        """Drop the elements that no stand belongs to or has as its home."""
        needed = {stand[key] for stand in self.stands for key in ("element", "home")}
        self._all = {id: element for id, element in self._all.items() if id in needed}
        self._game.state["elements"] = [element.record for element in self._all.values()]

    def _new_id(self, letter: str, name: str) -> str:
        def is_taken(id: str) -> bool:
            return id in self._all or any(stand["id"] == id for stand in self.stands)

        return self._game.ids.new(self._game.state, letter, name, is_taken)


def elements_where(game: Game, is_wanted: Callable[[ElementRecord], object]) -> dict[str, Element]:
    """Return some of the elements that have stands, by id, without the cost of building a whole Roster."""
    found = {record["id"]: Element(record) for record in game.state["elements"] if is_wanted(record)}
    for stand in Roster.stands_of(game):
        if stand["element"] in found:
            found[stand["element"]].stands.append(stand)
    return {id: element for id, element in found.items() if element.stands}


class _Namer:
    """Makes each new stand's name unique by adding a number."""

    def __init__(self, stands: Iterable[Stand]) -> None:
        self._taken = {stand["name"] for stand in stands}
        self._numbers: dict[str, Iterator[int]] = defaultdict(lambda: itertools.count(1))

    def unique(self, wanted: str, *, numbered: bool) -> str:
        name = wanted
        while name in self._taken or (numbered and name == wanted):
            name = f"{wanted[: NAME_LENGTH - 4]} {next(self._numbers[wanted])}"
        self._taken.add(name)
        return name


def so_many_stands(game: Game, number: int) -> str:
    """Return a number of stands in the scenario's own word for them, such as "3 squads"."""
    return count(number, game.roster_data["stand"], game.roster_data["plural"])


def status_options(game: Game) -> list[Option]:
    return [Option(status["id"], status["label"]) for status in game.roster_data["statuses"]]


def why_not_in_action(element: Element, stand: Stand) -> str | None:
    """Return the reason why a stand cannot act or be hit, or None if it can."""
    return why_not_in_play(stand, None if element.on_table else element.name)


def why_not_in_play(stand: Stand, absent_element: str | None) -> str | None:
    """Do as `why_not_in_action`, given the name of the stand's element if that is not on the table."""
    if absent_element or stand["pool"]:
        return f"{absent_element or stand['name']} is not on the table yet."
    return f"{stand['name']} is lost." if stand["lost"] else None

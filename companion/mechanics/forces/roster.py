"""The roster in the state, and the operations that rules build on."""

import itertools
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, TypedDict

from companion.engine.errors import require
from companion.engine.fields import NAME_LENGTH, Option
from companion.engine.game import Game
from companion.engine.words import count

MOST_STANDS = 400
MOST_ELEMENTS = 80


class Stand(TypedDict):
    id: str
    name: str
    side: str
    element: str | None  # None: out of the game, and counted nowhere
    home: str | None  # its element at the start of the next game; None: for this game only
    marks: list[str]
    earned: list[str]  # marks gained in play, which the next game does not keep
    status: str
    lost: bool
    pool: str | None  # where it waits to arrive


class ElementRecord(TypedDict):
    id: str
    name: str
    side: str
    traits: list[str]
    note: str
    player: str
    placeholder: bool
    hidden: bool  # from the other side
    pool: str | None  # where its stands start
    reinforcement: bool
    arrived: int | None  # the turn in which a reinforcement came on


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
    def active(self) -> list[Stand]:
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
        """Its active stands with that mark."""
        return [stand for stand in self.active if has_mark(stand, mark)]


class Roster:
    """Make one when needed and do not keep it: it does not see what another one changes."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self.stands = self.stands_of(game)
        self._all = {record["id"]: Element(record) for record in game.state["elements"]}
        for stand in self.stands:
            if stand["element"]:
                self._all[stand["element"]].stands.append(stand)

    @staticmethod
    def stands_of(game: Game) -> list[Stand]:
        stands: list[Stand] = game.state["stands"]
        return stands

    def __getitem__(self, id: str) -> Element:
        return self._all[id]

    def find(self, id: str) -> Element | None:
        element = self._all.get(id)
        return element if element and element.stands else None

    def stand(self, id: str) -> Stand:
        return next(stand for stand in self.stands if stand["id"] == id)

    @property
    def elements(self) -> list[Element]:
        """Those with stands. An emptied element stays in the state only as its stands' home."""
        return [element for element in self._all.values() if element.stands]

    def on_table(self, side: str | None = None) -> list[Element]:
        return [each for each in self.elements if each.on_table and side in (None, each.side)]

    def waiting(self, side: str) -> list[Element]:
        return [each for each in self.elements if not each.on_table and each.side == side]

    def visible(self) -> list[Element]:
        return [element for element in self.elements if self._game.sees(self.audience(element))]

    def audience(self, element: Element) -> list[str] | None:
        """What is not yet on the table is its own side's business."""
        hidden = self._game.turn == 0 and self._game.roster_data["hidden_in_setup"]
        return (
            self._game.scenario.seats_of(element.side)
            if hidden or element.record["hidden"] or not element.on_table
            else None
        )

    def stand_options(self, why_not: Callable[[Element, Stand], str | None]) -> list[Option]:
        return [
            Option(stand["id"], stand["name"], why_not(element, stand))
            for element in self.elements
            for stand in element.stands
        ]

    def muster(self, declared: Mapping[str, Any]) -> Element:
        """A new, empty element from a description with at least a name and a side."""
        require(len(self._all) < MOST_ELEMENTS, f"A roster holds at most {MOST_ELEMENTS} elements.")
        wanted = declared.get("id")
        record = ElementRecord(
            id=wanted if wanted and wanted not in self._all else self._new_id("e"),
            name=declared["name"][:NAME_LENGTH],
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
        """The element with that id, mustered if there is none."""
        return self._all.get(declared["id"]) or self.muster(declared)

    def recruit(
        self, element: Element, groups: Iterable[Mapping[str, Any]], *, for_good: bool
    ) -> list[Stand]:
        """Adds stands from descriptions with a name, a count and marks. Several are numbered."""
        before, namer = len(self.stands), _Namer(self.stands)
        for group in groups:
            total = len(self.stands) + group["count"]
            require(
                total <= MOST_STANDS, f"That would make {total} stands in all; the limit is {MOST_STANDS}."
            )
            for _ in range(group["count"]):
                stand = Stand(
                    id=self._new_id("s"),
                    name=namer.free(group["name"], numbered=group.get("numbered") or group["count"] > 1),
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
        for stand in list(stands):
            if stand["element"]:
                self._all[stand["element"]].stands.remove(stand)
            stand["element"] = to.id if to else None
            if to:
                to.stands.append(stand)

    def remove(self, stands: Sequence[Stand]) -> None:
        for stand in list(stands):
            self.move([stand], None)
            self.stands.remove(stand)
        self.tidy()

    def tidy(self) -> None:
        """Drops the elements that nothing refers to any more."""
        needed = {stand[key] for stand in self.stands for key in ("element", "home")}
        self._all = {id: element for id, element in self._all.items() if id in needed}
        self._game.state["elements"] = [element.record for element in self._all.values()]

    def _new_id(self, prefix: str) -> str:
        while True:
            self._game.state["last_id"] += 1
            if (id := f"{prefix}{self._game.state['last_id']}") not in self._all:
                return id


class _Namer:
    """Gives names that no stand has, by numbering them."""

    def __init__(self, stands: Iterable[Stand]) -> None:
        self._taken = {stand["name"] for stand in stands}
        self._numbers: dict[str, Iterator[int]] = defaultdict(lambda: itertools.count(1))

    def free(self, wanted: str, *, numbered: bool) -> str:
        name = wanted
        while name in self._taken or (numbered and name == wanted):
            name = f"{wanted[: NAME_LENGTH - 4]} {next(self._numbers[wanted])}"
        self._taken.add(name)
        return name


def so_many_stands(game: Game, number: int) -> str:
    return count(number, game.roster_data["stand"], game.roster_data["plural"])


def status_options(game: Game) -> list[Option]:
    return [Option(status["id"], status["label"]) for status in game.roster_data["statuses"]]


def why_not_in_action(element: Element, stand: Stand) -> str | None:
    return why_not_in_play(stand, None if element.on_table else element.name)


def why_not_in_play(stand: Stand, absent_element: str | None) -> str | None:
    if absent_element or stand["pool"]:
        return f"{absent_element or stand['name']} is not on the table yet."
    return f"{stand['name']} is lost." if stand["lost"] else None

"""The counters: their types and values, and bringing them onto the map."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import Any, NamedTuple, TypedDict

from companion.engine.game import Game
from companion.engine.rules import Remark, Rules
from companion.engine.scenario import Scenario
from companion.mechanics import cups
from companion.mechanics.forces.roster import Element, Roster, Stand

CUP = "lgops"
LGOP = "lgop"
FACE_DOWN = "face_down"
PATROL_BOAT, CAPTURED_BOAT = "patrol_boat", "captured_boat"
TARGETS = ("soft", "armored", "air")


class UnitType(NamedTuple):
    id: str
    name: str
    side: str
    counters: int
    sort: str  # personnel, vehicle, pallet, aircraft, transport or boat
    range: int = 1
    move: int = 1
    attack: Sequence[int] | None = None  # None: it varies
    defence: int | None = None
    armored: bool = False
    spaces: int = 0  # what it takes up or, for a transport, what it holds

    @property
    def target(self) -> str:
        return "air" if self.sort in ("aircraft", "transport") else "armored" if self.armored else "soft"


class Lgop(TypedDict):
    kind: str
    fired: bool  # its one missile
    pallet: str | None


rules = Rules()
rules.keeps("lgops", dict[str, Lgop], {})


@lru_cache(maxsize=8)
def _types(scenario: Scenario) -> dict[str, UnitType]:
    own = scenario.data["own"]
    types = {
        each["id"]: UnitType(side=side, **each) for side in ("us", "koni") for each in own[f"{side}_units"]
    }
    if boat := types.get(PATROL_BOAT):
        types[CAPTURED_BOAT] = boat._replace(
            id=CAPTURED_BOAT, name=f"Captured {boat.name}", side="us", counters=0
        )
    return types


def types(game: Game) -> dict[str, UnitType]:
    return _types(game.scenario)


def type_of(game: Game, unit: Stand) -> UnitType:
    return _types(game.scenario)[unit["home"] or ""]


def in_play(game: Game, side: str) -> list[Stand]:
    return [
        each
        for each in Roster.stands_of(game)
        if each["side"] == side and each["element"] and not each["lost"]
    ]


def face_up(game: Game, side: str) -> list[Stand]:
    return [unit for unit in in_play(game, side) if unit["element"] != FACE_DOWN]


def printed_values(game: Game, unit: Stand) -> dict[str, Any] | None:
    """An LGOP's own values, from its kind in the cup."""
    lgop = game.state["lgops"].get(unit["id"])
    return cups.kinds(game, CUP)[lgop["kind"]]["values"] if lgop else None


def bring_on(
    game: Game, roster: Roster, cargo: Sequence[tuple[str, str | None]], *, face_down: bool
) -> list[Stand]:
    """New units, each from its type and, for an LGOP, its kind."""
    known, kinds = types(game), cups.kinds(game, CUP)
    units = []
    for id, alike in groupby(cargo, lambda each: each[0]):
        home = roster.ensure({"id": id, "name": known[id].name, "side": known[id].side})
        names = [f"{kinds[kind]['name']} LGOP" if kind else known[id].name for _, kind in alike]
        groups = [
            {"name": name, "count": 1, "marks": [], "numbered": known[id].counters != 1} for name in names
        ]
        units += roster.recruit(home, groups, for_good=True)
    for unit, (_, kind) in zip(units, cargo, strict=True):
        if kind:
            game.state["lgops"][unit["id"]] = Lgop(kind=kind, fired=False, pallet=None)
    if face_down and units:
        roster.move(
            units, roster.ensure({"id": FACE_DOWN, "name": "Face down", "side": "us", "hidden": True})
        )
    return units


@rules.on_begin
def _deploy(game: Game, earlier: Game | None) -> None:
    starting = [each for each in types(game).values() if each.side == "koni" or each.id == "c130"]
    bring_on(
        game,
        Roster(game),
        [(each.id, None) for each in starting for _ in range(each.counters)],
        face_down=False,
    )


@rules.on_step
def _turn_face_up(game: Game) -> None:
    values = game.state["values"]
    values["just_turned_up"] = False
    if game.step.id == "us_movement":
        values["just_dropped"] = False
        roster = Roster(game)
        for unit in [each for each in roster.stands if each["element"] == FACE_DOWN]:
            roster.move([unit], roster[unit["home"] or ""])
            values["just_turned_up"] = game.has_revealed = True


def figures(attack: Sequence[int] | None) -> str:
    return "/".join(map(str, attack)) if attack else "varies"


def _defence_figure(unit_type: UnitType) -> str:
    return "varies" if unit_type.defence is None else f"{unit_type.defence}{'A' * unit_type.armored}"


@rules.remarks
def _values(game: Game, element: Element) -> Iterator[Remark]:
    known = types(game).get(element.id)
    if known and element.id != LGOP:
        yield Remark(f"attack {figures(known.attack)}, defence {_defence_figure(known)}, move {known.move}")


@rules.panel("unit_tables")
def unit_tables(game: Game) -> list[dict[str, Any]]:
    def row(each: UnitType) -> list[str]:
        spaces = [f"({each.spaces})" if each.sort == "transport" else str(each.spaces)] * (each.side == "us")
        return [
            each.name,
            str(each.counters),
            figures(each.attack),
            str(each.range),
            _defence_figure(each),
            str(each.move),
            *spaces,
        ]

    return [
        {
            "title": f"{name} units",
            "heading": ["Unit", "Count", "Attack", "Range", "Def.", "Move", *["Space"] * (side == "us")],
            "rows": [row(each) for each in types(game).values() if each.side == side and each.counters],
        }
        for side, name in game.scenario.sides.items()
    ]


@rules.panel("maps")
def _maps(game: Game) -> list[str]:
    return list(game.data["own"]["maps"])


@rules.invariants
def _units_have_types(game: Game) -> bool:
    stands, kinds = Roster.stands_of(game), cups.kinds(game, CUP)
    return (
        all(unit["home"] in types(game) for unit in stands)
        and game.state["lgops"].keys() == {unit["id"] for unit in stands if unit["home"] == LGOP}
        and all(lgop["kind"] in kinds for lgop in game.state["lgops"].values())
    )

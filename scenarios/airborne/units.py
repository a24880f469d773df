"""The counters: their types and values, and how they are brought onto the map.

A counter is a stand of the roster, and its `home` is the id of its type. An LGOP ("little group of
paratroopers") also has a kind, such as rifle or Javelin, which is drawn from the cup.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import groupby
from typing import Any, NamedTuple, TypedDict

from companion.engine.game import Game
from companion.engine.rules import FormulaName, Remark, Rules
from companion.engine.scenario import Scenario
from companion.mechanics import cups
from companion.mechanics.forces.roster import Element, Roster, Stand

from .own_figures import own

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
    attack: Sequence[int] | None = None  # None where it varies by counter or marker
    defence: int | None = None
    armored: bool = False
    spaces: int = 0  # the spaces that it takes in a plane or, for a transport, that it holds

    @property
    def target(self) -> str:
        """Return what kind of target the unit is: soft, armored or air."""
        if self.sort in ("aircraft", "transport"):
            return "air"
        return "armored" if self.armored else "soft"


class Lgop(TypedDict):
    kind: str
    fired: bool  # whether it has fired its one missile
    pallet: str | None  # the id of the pallet that it has joined


rules = Rules()
rules.keeps("lgops", dict[str, Lgop], {})


@lru_cache(maxsize=8)
def _read_unit_types(scenario: Scenario) -> dict[str, UnitType]:
    own = scenario.data["own"]
    unit_types = {
        each["id"]: UnitType(side=side, **each) for side in ("us", "koni") for each in own[f"{side}_units"]
    }
    if boat := unit_types.get(PATROL_BOAT):
        unit_types[CAPTURED_BOAT] = boat._replace(
            id=CAPTURED_BOAT, name=f"Captured {boat.name}", side="us", counters=0
        )
    return unit_types


def unit_types(game: Game) -> dict[str, UnitType]:
    return _read_unit_types(game.scenario)


def type_of(game: Game, unit: Stand) -> UnitType:
    return _read_unit_types(game.scenario)[unit["home"] or ""]


def _is_of_sort(sort: str, scope: Any) -> bool:
    return type_of(scope.game, scope.stand or scope.element.stands[0]).sort == sort


@rules.formula_names
def _formula_names(data: Any) -> Iterator[FormulaName]:
    for sort in ("personnel", "vehicle", "pallet"):
        yield FormulaName(sort, sort, partial(_is_of_sort, sort), "adjective", of_unit=True)


def units_in_play(game: Game, side: str) -> list[Stand]:
    """Return the side's units that have come into the game and are not lost."""
    return [
        each
        for each in Roster.stands_of(game)
        if each["side"] == side and each["element"] and not each["lost"]
    ]


def face_up(game: Game, side: str) -> list[Stand]:
    return [unit for unit in units_in_play(game, side) if unit["element"] != FACE_DOWN]


def lgop_values(game: Game, unit: Stand) -> dict[str, Any] | None:
    """Return the values printed on an LGOP's counter, or None for any other unit."""
    lgop = game.state["lgops"].get(unit["id"])
    return cups.kinds(game, CUP)[lgop["kind"]]["values"] if lgop else None


def bring_on(
    game: Game, roster: Roster, cargo: Sequence[tuple[str, str | None]], *, face_down: bool
) -> list[Stand]:
    """Add units to the roster, and return them. `cargo` has each one's type and, for an LGOP, its kind."""
    known, kinds = unit_types(game), cups.kinds(game, CUP)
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
    """Bring on all of Koni's units, and the C-130s at their base."""
    starting = [each for each in unit_types(game).values() if each.side == "koni" or each.id == "c130"]
    bring_on(
        game,
        Roster(game),
        [(each.id, None) for each in starting for _ in range(each.counters)],
        face_down=False,
    )


@rules.on_step
def _turn_face_up(game: Game) -> None:
    """Turn the dropped units face up as the US movement phase begins."""
    values = game.state["values"]
    values["just_turned_up"] = False
    if game.step.id == "us_movement":
        values["just_dropped"] = False
        roster = Roster(game)
        for unit in [each for each in roster.stands if each["element"] == FACE_DOWN]:
            roster.move([unit], roster[unit["home"] or ""])
            values["just_turned_up"] = game.has_revealed = True


def describe_attack(attack: Sequence[int] | None) -> str:
    return "/".join(map(str, attack)) if attack else "varies"


def _describe_defence(unit_type: UnitType) -> str:
    if unit_type.defence is None:
        return "varies"
    return f"{unit_type.defence}A" if unit_type.armored else str(unit_type.defence)


@rules.remarks
def _remarks(game: Game, element: Element) -> Iterator[Remark]:
    known = unit_types(game).get(element.id)
    if known and element.id != LGOP:
        yield Remark(
            f"attack {describe_attack(known.attack)}, defence {_describe_defence(known)}, move {known.move}"
        )


@rules.panel("unit_tables")
def unit_tables(game: Game) -> list[dict[str, Any]]:
    """Return each side's table of unit types. Only the US table has a column for spaces."""

    def row(each: UnitType) -> list[str]:
        cells = [each.name, str(each.counters), describe_attack(each.attack), str(each.range)]
        cells += [_describe_defence(each), str(each.move)]
        if each.side == "us":
            cells.append(f"({each.spaces})" if each.sort == "transport" else str(each.spaces))
        return cells

    heading = ["Unit", "Count", "Attack", "Range", "Def.", "Move"]
    return [
        {
            "title": f"{name} units",
            "heading": [*heading, "Space"] if side == "us" else heading,
            "rows": [row(each) for each in unit_types(game).values() if each.side == side and each.counters],
        }
        for side, name in game.scenario.sides.items()
    ]


@rules.panel("maps")
def _maps_panel(game: Game) -> list[str]:
    return list(own(game)["maps"])


@rules.invariants
def _units_have_types(game: Game) -> bool:
    stands, kinds = Roster.stands_of(game), cups.kinds(game, CUP)
    return (
        all(unit["home"] in unit_types(game) for unit in stands)
        and game.state["lgops"].keys() == {unit["id"] for unit in stands if unit["home"] == LGOP}
        and all(lgop["kind"] in kinds for lgop in game.state["lgops"].values())
    )


@rules.fact("night")
def is_night(game: Game) -> bool:
    """Return whether it is night. Set-up counts as turn 1."""
    return game.is_marked("night", max(game.turn, 1))


@rules.fact("cup")
@rules.panel("cup_left")
def _cup_fact(game: Game) -> dict[str, int | None]:
    # Even the total would tell Koni how many of the face-down units are LGOPs.
    return {"left": cups.left(game, CUP) if game.is_on_side("us") else None}

"""The figures under `[own]` in the scenario file, and the limits within which a variant may change them."""

from collections.abc import Collection, Iterator
from typing import Any, TypedDict, cast

from companion.engine.game import Game
from companion.engine.rules import Rules
from companion.mechanics.figures import require_within

rules = Rules()


class Airstrip(TypedDict):
    id: str
    name: str


class ReadyLoad(TypedDict):
    id: str
    name: str
    plane: str
    load: dict[str, int]


class OwnFigures(TypedDict):
    hawk_2_works_from: int
    takes_boat_from: int
    gets_out_from: int
    most_planes: dict[str, int]  # by kind of mission
    unloads_a_turn: int
    gun_pods: int
    destroys: dict[str, list[str]]
    maps: list[str]
    airstrips: list[Airstrip]
    us_units: list[dict[str, Any]]  # with the fields of `UnitType`
    koni_units: list[dict[str, Any]]
    ready_loads: list[ReadyLoad]
    loadouts: dict[str, list[list[str]]]  # by type of aircraft


def own(game: Game) -> OwnFigures:
    return cast(OwnFigures, game.data["own"])


@rules.on_begin
def _check_limits(game: Game, earlier: Game | None) -> None:
    figures = own(game)
    require_within(
        figures,
        # A variant can give 7, so that the roll never succeeds.
        hawk_2_works_from=(1, 7),
        takes_boat_from=(1, 7),
        gets_out_from=(1, 7),
        unloads_a_turn=(1, 99),
        gun_pods=(0, 99),
    )
    require_within(figures["most_planes"], "own, most_planes", drop=(1, 8), airlift=(1, 8))
    for units in ("us_units", "koni_units"):
        for each in figures[units]:
            counters = (1, 8) if each["id"] == "c17" else (0, 200)
            where = f"own, {units} “{each['id']}”"
            require_within(each, where, counters=counters, attack=(0, 99), defence=(0, 99), spaces=(0, 99))


@rules.own_ids
def _ids(data: Any) -> Iterator[tuple[str, str, Collection[str]]]:
    listed = (data["own"].get(side) for side in ("us_units", "koni_units"))
    types = [each for units in listed if isinstance(units, list) for each in units if isinstance(each, dict)]
    ids = [str(each.get("id")) for each in types]
    yield "ready_loads.*.plane", "transport", ("c130", "c17")
    yield "ready_loads.*.load.KEY", "type of unit", ids
    yield "loadouts.KEY", "type of unit", ids
    yield "loadouts.*.*.*", "marker", ("soft", "armored", "air", "gun pod")
    for side in ("us_units", "koni_units"):
        yield f"{side}.*.sort", "sort", ("personnel", "vehicle", "pallet", "aircraft", "transport", "boat")
    rows = [row for table in data["tables"] if table["id"] == "combat" for row in table["rows"]]
    yield "destroys.*.*", "combat result", sorted({cell for row in rows for cell in row["cells"]})

"""What the state keeps of each drop, when a drop is due, and who may see it."""

from typing import TypedDict, cast

from companion.engine.game import Game
from companion.engine.rules import Rules
from companion.engine.scenario_data import DropData, ScenarioData

from ..roster import MOST_STANDS, Roster

KILLED = "killed"


class LandedStand(TypedDict):
    id: str
    name: str
    status: str  # It is KILLED, or one of the roster's statuses.


class LandedStick(TypedDict):
    """A stick on the ground. A number is None where the drop has no such roll."""

    element: str  # Its stands belonged to this element when they jumped.
    name: str
    landing: int | None  # This is the roll on the landing table, before the modifier.
    modifier: int
    point: int | None
    direction: int | None
    distance: int | None
    stands: list[LandedStand]
    placed: bool  # It has been ticked off as being on the table.
    ground: str | None  # It is the id of one of the drop's `grounds`, once that has been entered.
    lost_there: list[str]  # The ground cost these stands.


class DropRecord(TypedDict):
    turn: int | None  # It is None until the drop is made.
    intact: list[str]  # These elements are chosen to land intact, or have done so.
    intact_sizes: list[int]  # They landed with so many stands.
    wind: list[int]  # The sticks scattered in this wind. It is empty if there was none.
    sticks: list[LandedStick]
    groups: dict[str, str]  # It has the id of the element that was formed at each `gathering_place`.


rules = Rules()
rules.keeps("drops", dict[str, DropRecord], {})


def declared(data: ScenarioData) -> list[DropData]:
    """Return the drops that are made in a step. A scenario's Python rules make the others, with `jump`."""
    return [each for each in data["drops"] if each["step"]]


def with_id(game: Game, id: str) -> DropData:
    return next(each for each in game.data["drops"] if each["id"] == id)


def is_placed_singly(drop: DropData) -> bool:
    """Return whether each stand jumps alone and joins no group, so that it is placed alone too."""
    return drop["stick_size"] == 1 and drop["groups"] == "none"


def is_in_setup(data: ScenarioData, drop: DropData) -> bool:
    return any(step["id"] == drop["step"] for step in data["setup"])


@rules.on_begin
def _start_records(game: Game, earlier: Game | None) -> None:
    for drop in game.data["drops"]:
        intact = list(drop["intact"]["default"]) if drop["intact"] else []
        game.state["drops"][drop["id"]] = DropRecord(
            turn=None, intact=intact, intact_sizes=[], wind=[], sticks=[], groups={}
        )


def record_of(game: Game, drop: DropData) -> DropRecord:
    return cast(DropRecord, game.state["drops"][drop["id"]])


def is_made(game: Game, drop: DropData) -> bool:
    return record_of(game, drop)["turn"] is not None


def made(game: Game) -> list[DropData]:
    return [each for each in game.data["drops"] if is_made(game, each)]


def to_come(game: Game) -> list[DropData]:
    return [each for each in declared(game.data) if not is_made(game, each)]


def is_due(game: Game, drop: DropData) -> bool:
    return drop["step"] == game.step.id and not is_made(game, drop) and game.holds(drop["when"])


def has_hidden_stands(game: Game, sticks: list[LandedStick]) -> bool:
    """Return whether any stand of these sticks is in a hidden element, such as one that lies face down."""
    hidden = {each["id"] for each in game.state["elements"] if each["hidden"]}
    ids = {each["id"] for stick in sticks for each in stick["stands"]} if hidden else ()
    return any(each["id"] in ids and each["element"] in hidden for each in Roster.stands_of(game))


def audience(game: Game, drop: DropData) -> list[str] | None:
    """Return the seats that may see a drop. It is its side's secret until the survivors can be seen."""
    is_hidden = not is_made(game, drop) or (game.turn == 0 and game.roster_data["hidden_in_setup"])
    is_hidden = is_hidden or has_hidden_stands(game, record_of(game, drop)["sticks"])
    return game.scenario.seats_of(drop["side"]) if is_hidden else None


def visible(game: Game) -> list[DropData]:
    return [each for each in game.data["drops"] if game.sees(audience(game, each))]


def point_count(drop: DropData) -> int:
    """Return how many drop points there are, which is the number of sides on their die."""
    return len(points) if isinstance(points := drop["points"], list) else points or 0


def point_name(drop: DropData, point: int) -> str:
    return points[point - 1] if isinstance(points := drop["points"], list) else str(point)


def gathering_place(drop: DropData, stick: LandedStick, number: int) -> str:
    """Return a key that is the same for the sticks whose survivors are one element. `number` is its index."""
    if drop["groups"] == "by point":
        return point_name(drop, stick["point"] or 1)
    return str(number) if drop["groups"] == "by stick" else stick["element"]


def sticks_by_place(drop: DropData, sticks: list[LandedStick]) -> dict[str, list[LandedStick]]:
    """Return the sticks at each gathering place, in the order of the drop points or else of the sticks."""
    places: dict[str, list[LandedStick]] = {}
    by_point = drop["groups"] == "by point"
    for number, stick in sorted(enumerate(sticks), key=lambda each: each[1]["point"] or 0 if by_point else 0):
        places.setdefault(gathering_place(drop, stick, number), []).append(stick)
    return places


def survivors(sticks: list[LandedStick]) -> list[LandedStand]:
    return [each for stick in sticks for each in stick["stands"] if each["status"] != KILLED]


@rules.invariants
def _drops_follow_the_scenario(game: Game) -> bool:
    statuses = {KILLED, *(each["id"] for each in game.roster_data["statuses"])}

    def is_sound(drop: DropData, record: DropRecord) -> bool:
        sizes = record["intact_sizes"]
        return (
            len(sizes) == (len(record["intact"]) if is_made(game, drop) else 0)
            and len(record["wind"]) in (0, 2)
            and all(0 <= size <= MOST_STANDS for size in sizes)
            and sum(len(stick["stands"]) for stick in record["sticks"]) <= MOST_STANDS
            and all(
                stick["stands"]
                and all(each["status"] in statuses for each in stick["stands"])
                and (stick["landing"] is None) == (drop["table"] is None)
                and (stick["direction"] is None) == (stick["distance"] is None) == (drop["scatter"] is None)
                and stick["ground"] in (None, *(each["id"] for each in drop["grounds"]))
                and (stick["point"] or 0) in (range(1, point_count(drop) + 1) or [0])
                for stick in record["sticks"]
            )
        )

    drops = game.data["drops"]
    return game.state["drops"].keys() == {each["id"] for each in drops} and all(
        is_sound(each, record_of(game, each)) for each in drops
    )

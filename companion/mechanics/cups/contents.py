"""What each cup holds, and how counters are drawn from it, put back and edited."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from typing import Any, TypedDict

from companion.engine.dice import Draw, Roll
from companion.engine.errors import Refused, require
from companion.engine.fields import Choice, Field, Option, Text, Toggle, Whole, changes, declared
from companion.engine.game import Game
from companion.engine.paper import Block, Lines
from companion.engine.rules import Correction, Rules
from companion.engine.scenario_data import CupData, CupKindData
from companion.engine.state import copy
from companion.engine.words import count

MOST_OF_A_KIND = 200
MOST_KINDS = 40
NEW = "new"
FOR_UNIT = "-"  # This joins a kind's id to an element's, in the id of a counter that is named for one.


class Kind(TypedDict):
    """The counters of one kind in a cup."""

    id: str
    name: str
    count: int  # This counts those in the cup and those drawn.
    left: int
    grown: int  # Effects added this many, which the next game does not keep.
    values: dict[str, Any]


class Cup(TypedDict):
    real: bool  # The players draw from a real cup, and enter what came out.
    edited: bool
    kinds: list[Kind]


rules = Rules()
rules.keeps("cups", dict[str, Cup], {})


def declaration(game: Game, cup: str) -> CupData:
    return next(each for each in game.data["cups"] if each["id"] == cup)


def declared_kind(cup: CupData, id: str) -> CupKindData | None:
    """Return what the file says of a kind of counter, or None for a kind that the referee added."""
    return next((each for each in cup["kinds"] if each["id"] == id.partition(FOR_UNIT)[0]), None)


def element_of(id: str) -> str:
    """Return the id of the element that a kind of counter is named for, or ""."""
    return id.partition(FOR_UNIT)[2]


def follows(kind: CupKindData | None) -> bool:
    """Return whether a kind's number follows the roster or a formula."""
    return bool(kind and (kind["units"] or isinstance(kind["count"], str)))


def new_kind(cup: CupData, kind: CupKindData) -> Kind:
    """Return a kind as the state keeps it, with none of its counters in the cup yet."""
    defaults = {value["id"]: value["default"] for value in cup["values"]}
    number = 0 if follows(kind) else int(kind["count"])
    return Kind(
        id=kind["id"], name=kind["name"], count=number, left=0, grown=0, values=defaults | kind["values"]
    )


def _recount(game: Game, cup: str, kind: Kind, number: int) -> None:
    """Set a kind's number by hand. If it follows something, the difference lasts for this game."""
    if follows(declared_kind(declaration(game, cup), kind["id"])):
        kind["grown"] += number - kind["count"]
    kind["count"] = number


def _listed(game: Game, cup: str) -> dict[str, Kind]:
    """Return a cup's kinds as they are shown, without the empty ones that stand for units."""
    named = {each["id"] for each in declaration(game, cup)["kinds"] if each["named"]}
    return {
        id: kind
        for id, kind in kinds(game, cup).items()
        if kind["count"] or kind["grown"] or id.partition(FOR_UNIT)[0] not in named
    }


def kinds(game: Game, cup: str) -> dict[str, Kind]:
    """Return a cup's kinds of counter, by id."""
    return {kind["id"]: kind for kind in game.state["cups"][cup]["kinds"]}


def left(game: Game, cup: str) -> int:
    """Return how many counters are in a cup."""
    return sum(kind["left"] for kind in game.state["cups"][cup]["kinds"])


def require_enough(game: Game, cup: str, wanted: int) -> None:
    """Raise Refused if a cup holds fewer counters than are wanted."""
    there = left(game, cup)
    holds = f"holds only {there}" if there else "is empty"
    require(
        wanted <= there,
        f"That takes {count(wanted, 'counter')}, and {declaration(game, cup)['label'].lower()} {holds}.",
    )


def draw(game: Game, cup: str, labels: Sequence[str]) -> list[Kind]:
    """Draw one counter for each label, without putting any back, and return their kinds."""
    require_enough(game, cup, len(labels))
    known = kinds(game, cup)
    if game.state["cups"][cup]["real"]:
        names = {id: kind["name"] for id, kind in known.items() if kind["left"]}
        game.dice.expect_real_draws([Draw(label, names) for label in labels])
    counters = [id for id, kind in known.items() for _ in range(kind["left"])]
    drawn = []
    for label in labels:
        counters.remove(id := game.dice.draw(counters, label))
        known[id]["left"] -= 1
        drawn.append(known[id])
    return drawn


def out(game: Game, cup: str) -> int:
    """Return how many counters have been drawn from a cup and not put back."""
    return sum(kind["count"] - kind["left"] for kind in game.state["cups"][cup]["kinds"])


def chance_of(game: Game, cup: str, kind: str) -> Fraction:
    return Fraction(kinds(game, cup)[kind]["left"], left(game, cup))


def refill(game: Game, cup: str) -> None:
    if out(game, cup):
        for kind in kinds(game, cup).values():
            kind["left"] = kind["count"] = min(kind["count"], MOST_OF_A_KIND)
        _log_for_cup(game, cup, f" is full again, with {left(game, cup)}.")


def resize(game: Game, cup: str, id: str, more: int, rolls: Sequence[Roll]) -> None:
    """Add counters of one kind, or remove them: first from the cup, then from those already drawn."""
    kind = kinds(game, cup)[id]
    more = max(-kind["count"], min(more, max(0, MOST_OF_A_KIND - kind["count"])))
    kind.update(
        {"count": kind["count"] + more, "left": max(0, kind["left"] + more), "grown": kind["grown"] + more}
    )
    _log_for_cup(game, cup, f" {'loses' if more < 0 else 'gains'} {abs(more)} × {kind['name']}.", *rolls)


def _log_for_cup(game: Game, cup: str, what: str, *rolls: Roll) -> None:
    game.log(declaration(game, cup)["label"] + what, *rolls, audience=declaration(game, cup)["audience"])


@rules.on_begin
def _fill(game: Game, earlier: Game | None) -> None:
    for each in game.data["cups"]:
        fresh = [new_kind(each, kind) for kind in each["kinds"]]
        cup: Any = copy(
            earlier.state["cups"][each["id"]] if earlier else {"real": False, "edited": False, "kinds": fresh}
        )
        for kind in cup["kinds"]:
            kind["left"] = kind["count"] = min(max(0, kind["count"] - kind["grown"]), MOST_OF_A_KIND)
            kind["grown"] = 0
        game.state["cups"][each["id"]] = cup


def _pick_cup(game: Game, **details: Any) -> Choice:
    cups = [Option(each["id"], each["label"]) for each in game.data["cups"] if game.sees(each["audience"])]
    return Choice("cup", "Cup", cups[0].value if cups else None, cups, **details)


@rules.action("Save", fields=lambda game: [_pick_cup(game), Toggle("real", "We draw from a real cup", True)])
def use_real_cup(game: Game, cup: str, real: bool) -> str:
    require(game.state["cups"][cup]["real"] != real, "That is how it is drawn already.")
    game.state["cups"][cup]["real"] = real
    _log_for_cup(game, cup, f": {'the table draws from a real one' if real else 'the app draws'}.")
    return "the choice of cup"


def _kind_fields(game: Game, cup: str, id: str) -> list[Field]:
    values = declaration(game, cup)["values"]
    kind = kinds(game, cup).get(id) or Kind(id=id, name="", count=1, left=1, grown=0, values={})
    return [
        Text("name", "Name", kind["name"] or None, longest=40),
        Whole("count", "How many counters in all", kind["count"], 0, MOST_OF_A_KIND),
        *(declared(value, kind["values"].get(value["id"], value["default"])) for value in values),
    ]


def _edit_fields(game: Game) -> list[Field]:
    def pick_kind(cup: str) -> list[Field]:
        known = [Option(id, kind["name"]) for id, kind in _listed(game, cup).items() if not element_of(id)]
        full = f"A cup holds at most {MOST_KINDS} kinds of counter." if len(known) >= MOST_KINDS else None
        options = [*known, Option(NEW, "A new kind of counter", full)]
        return [Choice("kind", "Kind", options=options, then=partial(_kind_fields, game, cup))]

    return [_pick_cup(game, then=pick_kind)]


@rules.action("Save the counter", fields=_edit_fields)
def edit_cup(game: Game, cup: str, kind: str, name: str, count: int, **values: Any) -> str:
    held, known = game.state["cups"][cup], kinds(game, cup)
    changed = changes(_kind_fields(game, cup, kind), {"name": name, "count": count, **values})
    require(changed, "Nothing was changed.")
    if kind == NEW:
        id = next(id for number in range(1, MOST_KINDS + 2) if (id := f"kind_{number}") not in known)
        held["kinds"].append(Kind(id=id, name=name, count=count, left=count, grown=0, values=values))
        changed = [f"New: {count} × {name}"]
    else:
        out = known[kind]["count"] - known[kind]["left"]
        require(count >= out, f"{out} of those are out of the cup already.", "count")
        _recount(game, cup, known[kind], count)
        known[kind].update({"name": name, "left": count - out, "values": values})
    held["edited"] = True
    _log_for_cup(game, cup, f", {name}. {'; '.join(changed)}.")
    return "the change to the cup"


def printed(cup: CupData, kind: Kind) -> list[str]:
    """Return the values on a counter in words. A 0 or a first choice means "none", and is left out."""
    return [
        value["label"] if figure is True else f"{value['label']} {declared(value, None).show(figure)}"
        for value in cup["values"]
        if (figure := kind["values"][value["id"]]) and figure not in value["choices"][:1]
    ]


@rules.panel("cups")
def _cups(game: Game) -> list[dict[str, Any]] | None:
    def shown(each: CupData) -> dict[str, Any]:
        cup = game.state["cups"][each["id"]]
        return {
            **{key: each[key] for key in ("id", "label", "text")},
            "real": cup["real"],
            "placeholder": each["placeholder"] and not cup["edited"],
            "left": left(game, each["id"]),
            "kinds": [
                {**kind, "values": printed(each, kind), "element": element_of(kind["id"])}
                for kind in _listed(game, each["id"]).values()
            ],
        }

    return [shown(each) for each in game.data["cups"] if game.sees(each["audience"])] or None


@rules.on_paper
def _on_paper(game: Game) -> Iterator[Block]:
    for cup in _cups(game) or []:
        inside = ", ".join(f"{kind['left']} {kind['name']}" for kind in cup["kinds"] if kind["left"])
        yield Lines("", [f"{cup['label']} holds {inside or 'nothing'}."])


@rules.corrections
def _corrections(game: Game) -> Iterator[Correction]:
    def fields(cup: str) -> list[Field]:
        return [
            Whole(f"left_{id}", f"{kind['name']} left", kind["left"], 0, MOST_OF_A_KIND)
            for id, kind in _listed(game, cup).items()
        ]

    def overrule(cup: str, /, **counts: int) -> None:
        for id, kind in _listed(game, cup).items():
            # Counters that were drawn stay drawn, so the correction changes the total too.
            _recount(game, cup, kind, kind["count"] + counts[f"left_{id}"] - kind["left"])
            kind["left"] = counts[f"left_{id}"]

    for each in game.data["cups"]:
        id = each["id"]
        yield Correction(
            f"cup:{id}",
            "The game",
            each["label"],
            partial(fields, id),
            partial(overrule, id),
            each["audience"],
        )


@rules.invariants
def _cups_hold_counters(game: Game) -> bool:
    if game.state["cups"].keys() != {each["id"] for each in game.data["cups"]}:
        return False
    try:
        for each in game.data["cups"]:
            for kind in kinds(game, each["id"]).values():
                require(0 <= kind["left"] <= min(kind["count"], 2 * MOST_OF_A_KIND), "")
                for value in each["values"]:
                    declared(value, None).read(kind["values"].get(value["id"]))
    except Refused:
        return False
    return True

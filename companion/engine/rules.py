"""How a rules module tells the engine what it adds. Each module fills one `Rules`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, fields
from fractions import Fraction
from typing import Any, Literal, NamedTuple, TypeAlias, TypedDict, TypeVar

from .fields import Field
from .paper import Block, Sheet

# A game holds its rules, so `Game`, `Position` and `View` are defined above this module and cannot be named
# in it. Each rule declares the type of its own arguments.
_Game: TypeAlias = Any
_Position: TypeAlias = Any
_View: TypeAlias = Any

Check = Callable[[_Game], None]  # raises Refused, with the rule's reason
Run = TypeVar("Run", bound=Callable[..., str])
Shown = TypeVar("Shown", bound=Callable[..., Any])
H = TypeVar("H")


# Whose an action is, besides a side's id or a function that gives one.
ANY_SIDE, WHOSE_STEP, NOBODY = "any side", "whose step", "nobody"
OWN_UNITS = "own units"  # any side's, for what that side owns
Whose = str | Callable[[_Game], str]


class Owner(NamedTuple):
    side: str
    seen: bool  # by the seat that asks


class Result(TypedDict):
    winner: str | None
    text: str


class Reminder(NamedTuple):
    title: str
    text: str


class Remark(NamedTuple):
    """A few words beside an element. With a tone it is a badge."""

    text: str
    tone: Literal["good", "warn", "bad"] | None = None


@dataclass(frozen=True)
class Action:
    """`run` takes the game and the checked fields, and returns what Undo will call the action."""

    name: str
    run: Callable[..., str]
    label: str | Callable[[_Game], str]
    fields: Callable[[_Game], Sequence[Field]] = lambda game: ()
    when: Sequence[Check] = ()
    rolls: Callable[[_Game], bool] = lambda game: False
    due: Callable[[_Game], bool] = lambda game: True  # as a step's task: should it be the big button?
    # The outcome before committing to it: a few words, or data for `panels/<name>_preview.html`.
    preview: Callable[..., Any] | None = None
    opposite: str | None = None  # an action on the same thing, offered on its form: remove, beside edit
    moves_on: bool = False  # its label names the next step
    any_seat: bool = False
    after_the_end: bool = False


@dataclass(frozen=True)
class Correction:
    """Something tracked that the referee may overrule. Its fields start from the present values."""

    id: str
    group: str
    label: str
    fields: Callable[[], Sequence[Field]]
    apply: Callable[..., None]
    audience: Sequence[str] | None = None


@dataclass(frozen=True)
class Printable:
    title: str
    build: Callable[[_View], Sheet]
    open_to: Callable[[_Game], bool] = lambda game: True
    listed: bool = True  # in the app's menu
    blank: bool = False  # of use without a game


class PreRoll(NamedTuple):
    """Rolls that a game's fate can fix. They take their dice from `fate.dice`."""

    what: str  # "the drop"
    has_begun: Callable[[_Game], bool]


class Kept(NamedTuple):
    shape: Any
    start: Any


class Hooks(list[H]):
    """A list that is also the decorator which adds to it."""

    def __call__(self, hook: H) -> H:
        self.append(hook)
        return hook


@dataclass
class Rules:
    actions: dict[str, Action] = field(default_factory=dict)
    kept: dict[str, Kept] = field(default_factory=dict)
    facts: dict[str, Callable[[_Game], Any]] = field(default_factory=dict)
    panels: dict[str, Callable[..., Any]] = field(default_factory=dict)
    sheets: dict[str, Printable] = field(default_factory=dict)
    permits: dict[str, Whose] = field(default_factory=dict)
    permits_without_referee: dict[str, Whose] = field(default_factory=dict)
    guards: list[tuple[str, Check]] = field(default_factory=list)
    pre_rolls: list[PreRoll] = field(default_factory=list)

    # Fills the first state. The second argument is the game being played again, if any.
    on_begin: Hooks[Callable[[_Game, _Game | None], None]] = field(default_factory=Hooks)
    on_step: Hooks[Callable[[_Game], None]] = field(default_factory=Hooks)
    # Keeps what follows from the state up to date: as the game begins, and after every action.
    after_action: Hooks[Callable[[_Game], None]] = field(default_factory=Hooks)
    # Who owns each thing that an action can name, by its id.
    owners: Hooks[Callable[[_Game], dict[str, Owner]]] = field(default_factory=Hooks)
    # True where skipping ahead must stop.
    stops: Hooks[Callable[[_Game, _Position], bool]] = field(default_factory=Hooks)
    reminders: Hooks[Callable[[_Game], Iterable[Reminder]]] = field(default_factory=Hooks)
    corrections: Hooks[Callable[[_Game], Iterable[Correction]]] = field(default_factory=Hooks)
    # Given an element of the roster.
    remarks: Hooks[Callable[[_Game, Any], Iterable[Remark]]] = field(default_factory=Hooks)
    # Given a stand: a few words under its name.
    stand_notes: Hooks[Callable[[_Game, Any], Iterable[str]]] = field(default_factory=Hooks)
    # Victory points as (side, points, reason).
    points: Hooks[Callable[[_Game], Iterable[tuple[str, int, str]]]] = field(default_factory=Hooks)
    # Points in one turn of the ledger.
    turn_points: Hooks[Callable[[_Game, int], Iterable[tuple[str, Fraction, str]]]] = field(
        default_factory=Hooks
    )
    # True once the game is decided, so that the verdict comes next.
    sudden_ends: Hooks[Callable[[_Game], bool]] = field(default_factory=Hooks)
    # A result that goes before any verdict's, if there is one.
    endings: Hooks[Callable[[_Game], Result | None]] = field(default_factory=Hooks)
    # For the clock: the side that is acting, in a step within which the sides take turns.
    whose_time: Hooks[Callable[[_Game], str | None]] = field(default_factory=Hooks)
    # The first one decides, so a file's points go before the verdict of its Python rules.
    verdicts: Hooks[Callable[[_Game], Result]] = field(default_factory=Hooks)
    # What goes on the sheet of the game as it stands.
    on_paper: Hooks[Callable[[_Game], Iterable[Block]]] = field(default_factory=Hooks)
    # What goes on the quick reference, after the tables.
    on_reference: Hooks[Callable[[_Game], Iterable[Block]]] = field(default_factory=Hooks)
    # What the result rests on, for the report, where the scenario's file does not say.
    on_report: Hooks[Callable[[_Game], Iterable[Block]]] = field(default_factory=Hooks)
    # A module's own secrets that the seat knows, as (what, how it is), for the report.
    secrets: Hooks[Callable[[_Game], Iterable[tuple[str, str]]]] = field(default_factory=Hooks)
    # True of every state. Imports and the random player check them.
    invariants: Hooks[Callable[[_Game], bool]] = field(default_factory=Hooks)

    @classmethod
    def of(cls, *parts: Rules) -> Rules:
        """Several modules as one. Where two use the same name, the later one wins."""
        whole = cls()
        for part in parts:
            for slot in fields(cls):
                mine = getattr(whole, slot.name)
                (mine.update if isinstance(mine, dict) else mine.extend)(getattr(part, slot.name))
        return whole

    def keeps(self, key: str, shape: Any, start: Any) -> None:
        """Claims a key of the state, with its type and its first value."""
        self.kept[key] = Kept(shape, start)

    def action(self, label: str | Callable[[_Game], str], **details: Any) -> Callable[[Run], Run]:
        def add(run: Run) -> Run:
            self.actions[run.__name__] = Action(run.__name__, run, label, **details)
            return run

        return add

    def guard(self, check: Check, *actions: str) -> None:
        """Adds a condition to actions that another module defines."""
        self.guards += [(action, check) for action in actions]

    def let(self, whose: Whose, *actions: str) -> None:
        """Bookkeeping that players may do, unless the referee keeps it from them."""
        self.permits |= dict.fromkeys(actions, whose)

    def let_without_referee(self, whose: Whose, *actions: str) -> None:
        self.permits_without_referee |= dict.fromkeys(actions, whose)

    def fact(self, name: str) -> Callable[[Shown], Shown]:
        """A value of the API's `facts`, as `game.seat` may see it."""
        return _under(self.facts, name)

    def panel(self, name: str) -> Callable[[Shown], Shown]:
        """What the template of that name shows to `game.seat`. With None it is left out.

        Where a scenario asks for "name:group", the group is a second argument.
        """
        return _under(self.panels, name)


def _under(registry: dict[str, Any], name: str) -> Callable[[Shown], Shown]:
    def add(function: Shown) -> Shown:
        registry[name] = function
        return function

    return add

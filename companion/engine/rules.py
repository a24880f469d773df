"""The `Rules` object, in which a rules module registers its actions, state, panels and hooks."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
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


# Who may do an action. It can also be a side's id, or a function that returns one.
ANY_SIDE, WHOSE_STEP, NOBODY = "any side", "whose step", "nobody"
OWN_UNITS = "own units"  # any side, but only with what that side owns
SIDES_UNITS = "side's units"  # the same, but a commander may also name a fellow commander's units
EVERY_PLAYER = "every player"  # any side, even where the referee keeps the books
Whose = str | Callable[[_Game], str]


class Owner(NamedTuple):
    side: str
    seen: bool  # whether the seat that asks can see the thing
    seat: str | None = None  # its commander, if it has one


class Result(TypedDict):
    winner: str | None
    text: str


class Reminder(NamedTuple):
    title: str
    text: str


class Planned(NamedTuple):
    """A part of a scenario that can fall in certain turns, such as an arrival."""

    name: str
    turns: Sequence[int]
    is_routine: bool = False  # If it goes on to the end, a shorter game that has any of it misses nothing.


class Remark(NamedTuple):
    """A few words shown beside an element. With a tone they are shown as a badge."""

    text: str
    tone: Literal["good", "warn", "bad"] | None = None


@dataclass(frozen=True)
class Action:
    """Something that a seat can do. `run` takes the game and the fields, and returns its name for Undo."""

    name: str
    run: Callable[..., str]
    label: str | Callable[[_Game], str]
    fields: Callable[[_Game], Sequence[Field]] = lambda game: ()
    when: Sequence[Check] = ()  # conditions, each of which raises Refused if it is not met
    rolls: Callable[[_Game], bool] = lambda game: False  # whether to offer the use of real dice
    due: Callable[[_Game], bool] = lambda game: True  # for a step's task: whether it takes the big button
    # Returns the outcome before it is committed to: a few words, or data for `panels/<name>_preview.html`.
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
    """A sheet that can be printed."""

    title: str
    build: Callable[[_View], Sheet]
    open_to: Callable[[_Game], bool] = lambda game: True
    listed: bool = True  # whether the app's menu offers it
    blank: bool = False  # whether it can be printed without a game


class PreRoll(NamedTuple):
    """Rolls that can be made before the game. They take their dice from `preroll.dice`."""

    what: str  # "the drop"
    has_begun: Callable[[_Game], bool]
    sheet: Callable[[_View], Sheet] | None = None  # its part of the pre-rolled record


class FormulaName(NamedTuple):
    """A name in formulas. Its functions take a scope with a `game`, `position`, `element` and `stand`."""

    id: str
    label: str  # what players read in its place
    read: Callable[[Any], Any]
    # An adjective is yes or no too, but its label is read alone, as in "Night" and "not Night".
    kind: Literal["number", "yes or no", "adjective", "text", "list"] = "number"
    choices: Sequence[str] = ()  # all that a text or a list can hold
    audience: Callable[[Any], Sequence[str] | None] = lambda scope: None
    of_unit: bool = False  # whether it says something of an element or a stand
    rules_out_openly: bool = False  # whether a count that asks for it tells nothing of units that lack it
    formula: str | None = None  # what it is worked out from, whose secrets it shares


class Kept(NamedTuple):
    """The type and the starting value of one key of the state."""

    shape: Any
    start: Any


class Hooks(list[H]):
    """A list that is also the decorator which adds to it."""

    def __call__(self, hook: H) -> H:
        self.append(hook)
        return hook


@dataclass
class Rules:
    """What one module, or several joined by `of`, adds to a game. Each `Hooks` is used as a decorator."""

    actions: dict[str, Action] = field(default_factory=dict)
    kept: dict[str, Kept] = field(default_factory=dict)
    facts: dict[str, Callable[[_Game], Any]] = field(default_factory=dict)
    panels: dict[str, Callable[..., Any]] = field(default_factory=dict)
    sheets: dict[str, Printable] = field(default_factory=dict)
    permits: dict[str, Whose] = field(default_factory=dict)
    permits_without_referee: dict[str, Whose] = field(default_factory=dict)
    guards: list[tuple[str, Check]] = field(default_factory=list)
    pre_rolls: list[PreRoll] = field(default_factory=list)
    before_play: list[str] = field(default_factory=list)  # the ids of phases that only prepare a turn
    # The report's story leaves out the first of these, and stresses the second. Each holds actions' names,
    # and the ids of flags and counters.
    bookkeeping: list[str] = field(default_factory=list)
    turning_points: list[str] = field(default_factory=list)
    # The story's words for some of the log's: by a regular expression for a whole entry, what replaces it.
    retellings: dict[str, str] = field(default_factory=dict)
    # The figures that an earlier release kept under `[own]`, with their values then. A variant may still set
    # them, and one of the `data_upgrades` moves them to where they are now.
    former_figures: dict[str, Any] = field(default_factory=dict)

    # Edits scenario data that was written for an earlier release of these rules: a variant, or a game's copy.
    # The second argument is today's file in the rules' folder. It must leave up-to-date data as it is.
    data_upgrades: Hooks[Callable[[Any, Any], None]] = field(default_factory=Hooks)
    # Edits a state that release 0.1.0 stored. The second argument is the game's `Scenario`.
    version_1_upgrades: Hooks[Callable[[dict[str, Any], Any], None]] = field(default_factory=Hooks)

    # Returns where the figures under `[own]` hold ids, given the scenario's data, for the check. Each is a
    # place such as "loads.*.plane", what its ids are of, and those that exist. "*" stands for every item of a
    # list or a table, and a last "KEY" for a table's keys.
    own_ids: Hooks[Callable[[Any], Iterable[tuple[str, str, Collection[str]]]]] = field(default_factory=Hooks)

    # Fills the first state. The second argument is the game being played again, if any.
    on_begin: Hooks[Callable[[_Game, _Game | None], None]] = field(default_factory=Hooks)
    # Runs as play enters a step.
    on_step: Hooks[Callable[[_Game], None]] = field(default_factory=Hooks)
    # Keeps what follows from the state up to date: as the game begins, and after every action.
    after_action: Hooks[Callable[[_Game], None]] = field(default_factory=Hooks)
    # Returns the names that formulas can use, given the scenario's data. The first with an id has it.
    formula_names: Hooks[Callable[[Any], Iterable[FormulaName]]] = field(default_factory=Hooks)
    # Returns whether a `when` holds at a position. Only the first hook is asked.
    conditions: Hooks[Callable[[_Game, Any, _Position], bool]] = field(default_factory=Hooks)
    # Returns a file's text with its braces filled in, for the screen or for paper. Only the first is asked.
    text_fillers: Hooks[Callable[[_Game, str, bool], str]] = field(default_factory=Hooks)
    # Returns who owns each thing that an action can name, by its id.
    owners: Hooks[Callable[[_Game], dict[str, Owner]]] = field(default_factory=Hooks)
    # Returns the seats that command something which can still act.
    seats_with_units: Hooks[Callable[[_Game], Iterable[str]]] = field(default_factory=Hooks)
    # Returns whether skipping ahead must stop at a position.
    stops: Hooks[Callable[[_Game, _Position], bool]] = field(default_factory=Hooks)
    reminders: Hooks[Callable[[_Game], Iterable[Reminder]]] = field(default_factory=Hooks)
    corrections: Hooks[Callable[[_Game], Iterable[Correction]]] = field(default_factory=Hooks)
    # Returns the remarks beside an element of the roster.
    remarks: Hooks[Callable[[_Game, Any], Iterable[Remark]]] = field(default_factory=Hooks)
    # Returns a few words to go under a stand's name.
    stand_notes: Hooks[Callable[[_Game, Any], Iterable[str]]] = field(default_factory=Hooks)
    # Returns victory points as (side, points, reason), which the turn that they scored in may follow.
    points: Hooks[Callable[[_Game], Iterable[tuple[Any, ...]]]] = field(default_factory=Hooks)
    # Returns (side, points, reason) for one turn of the ledger.
    turn_points: Hooks[Callable[[_Game, int], Iterable[tuple[str, Fraction, str]]]] = field(
        default_factory=Hooks
    )
    # Returns what a scenario's Python has planned for a range of turns, which a shorter game would cut off.
    timetable: Hooks[Callable[[_Game, range], Iterable[Planned]]] = field(default_factory=Hooks)
    # Returns whether the game is decided, so that the verdict comes next.
    sudden_ends: Hooks[Callable[[_Game], bool]] = field(default_factory=Hooks)
    # Returns a result that overrides any verdict's, or None.
    endings: Hooks[Callable[[_Game], Result | None]] = field(default_factory=Hooks)
    # Returns the side whose clock runs, in a step within which the sides take turns.
    whose_time: Hooks[Callable[[_Game], str | None]] = field(default_factory=Hooks)
    # Returns the result. Only the first hook is asked, so a file's points override its Python's verdict.
    verdicts: Hooks[Callable[[_Game], Result]] = field(default_factory=Hooks)
    # Returns what goes on the sheet of the game as it stands.
    on_paper: Hooks[Callable[[_Game], Iterable[Block]]] = field(default_factory=Hooks)
    # Returns what goes on the quick reference, after the tables.
    on_reference: Hooks[Callable[[_Game], Iterable[Block]]] = field(default_factory=Hooks)
    # Returns what the result rests on, for the report, where the scenario's file does not say.
    on_report: Hooks[Callable[[_Game], Iterable[Block]]] = field(default_factory=Hooks)
    # Returns the module's secrets that the seat knows, as (name, value), for the report.
    secrets: Hooks[Callable[[_Game], Iterable[tuple[str, str]]]] = field(default_factory=Hooks)
    # Changes a new game as a rehearsal assumes that the players would, and returns a sentence that says so.
    assumptions: Hooks[Callable[[_Game], str]] = field(default_factory=Hooks)
    # Returns True for every sound state. Imports and the random player check these.
    invariants: Hooks[Callable[[_Game], bool]] = field(default_factory=Hooks)

    @classmethod
    def of(cls, *parts: Rules) -> Rules:
        """Join several modules' rules. Where two use the same name, the later one wins."""
        whole = cls()
        for part in parts:
            for slot in fields(cls):
                mine = getattr(whole, slot.name)
                (mine.update if isinstance(mine, dict) else mine.extend)(getattr(part, slot.name))
        return whole

    def keeps(self, key: str, shape: Any, start: Any) -> None:
        """Claim a key of the state, with its type and its starting value, which older games get too."""
        self.kept[key] = Kept(shape, start)

    def action(self, label: str | Callable[[_Game], str], **details: Any) -> Callable[[Run], Run]:
        """Register the decorated function as an action of the same name. `Action` lists the details."""

        def add(run: Run) -> Run:
            self.actions[run.__name__] = Action(run.__name__, run, label, **details)
            return run

        return add

    def guard(self, check: Check, *actions: str) -> None:
        """Add a condition to actions that another module defines."""
        self.guards += [(action, check) for action in actions]

    def let(self, whose: Whose, *actions: str) -> None:
        """Let players do these actions, unless the referee has turned that off."""
        self.permits |= dict.fromkeys(actions, whose)

    def let_without_referee(self, whose: Whose, *actions: str) -> None:
        """Say who may do these actions in a game with no referee."""
        self.permits_without_referee |= dict.fromkeys(actions, whose)

    def fact(self, name: str) -> Callable[[Shown], Shown]:
        """Register a function that returns one of the API's `facts`, as `game.seat` may see it."""
        return _registering(self.facts, name)

    def panel(self, name: str) -> Callable[[Shown], Shown]:
        """Register a function that returns what a panel shows to `game.seat`, or None to leave it out.

        The template has the same name. If a scenario asks for "name:group", the group is a second argument.
        That argument needs a default, since checks and imports call every panel without it.
        """
        return _registering(self.panels, name)


def _registering(registry: dict[str, Any], name: str) -> Callable[[Shown], Shown]:
    def add(function: Shown) -> Shown:
        registry[name] = function
        return function

    return add

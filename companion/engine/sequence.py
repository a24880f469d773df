"""The actions that move a game through its sequence of play, from set-up to the verdict."""

from collections.abc import Iterator
from itertools import takewhile

from .errors import Refused, require
from .fields import Choice, Option, Toggle, Whole, read_all
from .game import Game
from .offers import NEXT, Offer, allowed, has_big_button, is_decided, offer, primary, task_due, why_not
from .rules import NOBODY, WHOSE_STEP, Action, Check, Correction, Result, Rules
from .scenario import Position, Step

CALL_TIME = "call_time"

rules = Rules()
rules.let_without_referee(WHOSE_STEP, NEXT, "skip")
rules.let_without_referee(NOBODY, "quick_start")  # It would make the other side's plans for them.
rules.keeps("turn", int, 0)
rules.keeps("step", str, "")
rules.keeps("done", list[str], [])  # It lists what has been ticked off or done in this step.
rules.keeps("result", Result | None, None)
rules.keeps("stopped_in", str | None, None)  # It is the step from which play went early to the verdict.
rules.keeps("last_turn", int | None, None)  # It is set if the game is shortened.
rules.keeps("whole_turns", bool, False)  # The Play page also shows the phases that a skip would pass.


def at(*steps: str, reason: str) -> Check:
    """Return a check that passes only in these steps."""
    return lambda game: require(game.step.id in steps, reason)


def once(what: str, reason: str) -> Check:
    """Return a check that fails once `what` is in the state's "done" list. Each step empties that list."""
    return lambda game: require(what not in game.state["done"], reason)


def in_play(game: Game) -> None:
    """Raise Refused during set-up."""
    require(game.turn > 0, "The game is still being set up.")


def move_to(game: Game, position: Position) -> None:
    # Leaving set-up reveals the forces that were hidden during it.
    game.has_revealed |= game.turn == 0 < position.turn
    game.state["turn"], game.state["step"] = position.turn, position.step.id
    game.state["done"], game.state["stopped_in"] = [], None
    game.log(game.scenario.name_of(position.step), kind="step")
    for hook in game.scenario.rules.on_step:
        hook(game)


def _is_played(game: Game, position: Position) -> bool:
    return position.step is game.scenario.verdict or game.holds(position.step.when, position)


def _next_played(game: Game, position: Position) -> Position | None:
    """Return the first position after `position` whose `when` holds, or None after the verdict."""
    following = game.scenario.after(position, game.last_turn)
    while following and not _is_played(game, following):
        following = game.scenario.after(following, game.last_turn)
    return following


def first(game: Game) -> Position:
    """Return the position at which a new game starts."""
    start = game.scenario.start
    return start if _is_played(game, start) else _next_played(game, start) or start


def _destination(game: Game) -> Position:
    """Return the position that moving on leads to. Raise Refused at the verdict."""
    if is_decided(game):
        return Position(game.turn, game.scenario.verdict)
    following = _next_played(game, game.position)
    if following is None:
        raise Refused("This is the last step.")
    return following


def next_label(game: Game) -> str:
    """Return the big button's label for moving on."""
    return _label_for(game, _destination(game))


def _label_for(game: Game, destination: Position) -> str:
    turn, step = destination
    if step.button:
        return step.button
    if turn != game.turn:
        return game.scenario.turn_name(turn)
    if turn and step.side and step.side != game.step.side and game.scenario.has_side_turns:
        return f"{game.scenario.sides[step.side]} turn"
    return step.title


def next_step(game: Game) -> str:
    """Move on to the next step, and return what Undo will call that."""
    left = game.step
    move_to(game, _destination(game))
    return f"leaving “{left.title}”"


def _may_move_on(game: Game) -> None:
    _destination(game)
    if not game.step.optional and (task := task_due(game)):
        raise _comes_first(game, task)


def nothing_comes_before(task: str) -> Check:
    """Return a check that fails while an earlier task of the step is due.

    It is for a task that leaves its step, and so must wait for the other tasks as `next` does.
    """

    def check(game: Game) -> None:
        if has_big_button(game) and not game.step.optional and not is_decided(game):
            for earlier in takewhile(lambda each: each != task, game.step.tasks):
                if not why_not(game, earlier) and allowed(game, earlier).due(game):
                    raise _comes_first(game, earlier)

    return check


def _comes_first(game: Game, task: str) -> Refused:
    return Refused(f"This step comes first: {offer(game, task, {}).label}.")


rules.actions[NEXT] = Action(NEXT, next_step, next_label, when=[_may_move_on], moves_on=True)


def _way_to_the_next_stop(game: Game) -> Iterator[Position]:
    """Yield each position up to the next that needs attention, as the start of a side's turn does."""
    scenario, stop = game.scenario, _destination(game)
    yield stop
    while (
        (stop.turn, stop.step.side) == (game.turn, game.step.side)
        and not stop.step.tasks
        and not any(needs(game, stop) for needs in scenario.rules.stops)
        and (later := _next_played(game, stop))
    ):
        stop = later
        yield stop


def _next_stop(game: Game) -> Position:
    *_, stop = _way_to_the_next_stop(game)
    return stop


def shows_whole_turns(game: Game) -> bool:
    """Return whether the game is played with a side's turn on one screen."""
    return bool(game.state["whole_turns"])


def phases_on_this_screen(game: Game) -> list[Step]:
    """Return the later phases that the Play page shows with this one, which are those that a skip passes.

    Only the seat that moves the game on gets them, since where a skip stops may depend on a secret.
    """
    is_in_a_turn = game.turn and game.step is not game.scenario.verdict
    if not (shows_whole_turns(game) and is_in_a_turn and has_big_button(game)):
        return []
    return [position.step for position in _way_to_the_next_stop(game)][:-1]


rules.panel("whole_turns")(shows_whole_turns)


@rules.action(
    "Save",
    fields=lambda game: [Toggle("whole_turns", "A side's turn on one screen", not shows_whole_turns(game))],
)
def set_pace(game: Game, whole_turns: bool) -> str:
    require(whole_turns != shows_whole_turns(game), "That is the pace already.")
    game.state["whole_turns"] = whole_turns
    game.log("A side's turn is shown on one screen." if whole_turns else "Each phase has its own screen.")
    return "the change of pace"


@rules.on_begin
def _keep_the_pace(game: Game, earlier: Game | None) -> None:
    game.state["whole_turns"] = earlier is not None and shows_whole_turns(earlier)


def _nothing_is_due(game: Game) -> None:
    """Refuse while any seat has a task in this step. In an optional step, only `next` goes on without it."""
    require(not task_due(Game(game.scenario, game.state)), "Something is still due in this step.")


def _worth_skipping(game: Game) -> None:
    require(_next_stop(game).step is not _destination(game).step, "The very next step needs the referee.")


def _skip_label(game: Game) -> str:
    turn, step = stop = _next_stop(game)
    if shows_whole_turns(game):
        return _label_for(game, stop)  # The phases between are on the screen, so none of them is left out.
    if turn != game.turn:
        return f"Skip to turn {turn}"
    if step.side and step.side != game.step.side and game.scenario.has_side_turns:
        return f"Skip to the {game.scenario.sides[step.side]} turn"
    return "Skip to the verdict" if step is game.scenario.verdict else f"Skip to {step.button or step.title}"


@rules.action(_skip_label, when=[in_play, _may_move_on, _nothing_is_due, _worth_skipping])
def skip(game: Game) -> str:
    left = game.step
    move_to(game, _next_stop(game))
    return f"skip from “{left.title}”"


def _is_before_the_quick_start(game: Game) -> bool:
    order = [step.id for step in game.scenario.setup]
    target = game.data["quick_start"]
    return target is not None and game.step.id in order[: order.index(target)]


def _quick_start_label(game: Game) -> str:
    target = game.scenario.steps[game.data["quick_start"] or ""]
    return f"Take the defaults up to “{target.title}”"


@rules.action(
    _quick_start_label,
    when=[lambda game: require(_is_before_the_quick_start(game), "Set-up is already past that.")],
)
def quick_start(game: Game) -> str:
    while _is_before_the_quick_start(game):
        action = allowed(game, primary(game) or NEXT)
        action.run(game, **read_all(action.fields(game), {}))
    return "the quick start"


def verdict(game: Game) -> Result:
    """Return the result that the game would have if it ended now."""
    rules = game.scenario.rules
    results = (judge(game) for judge in (*rules.endings, *rules.verdicts))
    return next(filter(None, results), Result(winner=None, text="No winner"))


def before_the_verdict(game: Game) -> None:
    """Raise Refused at the verdict."""
    require(game.step is not game.scenario.verdict, "This is the verdict.")


@rules.action("Stop here, and go to the verdict", when=[before_the_verdict])
def call_time(game: Game) -> str:
    left = game.step
    move_to(game, Position(game.turn, game.scenario.verdict))
    game.state["stopped_in"] = left.id
    return "stopping"


def is_before_the_turns_play(game: Game) -> bool:
    """Return whether play stands, or was stopped, in the turn's first phase or in one that only prepares."""
    step = game.scenario.steps[game.state["stopped_in"] or game.step.id]
    played = (each for each in game.scenario.phases if game.holds(each.when, Position(game.turn, each)))
    return step is next(played, None) or step.id in game.scenario.rules.before_play


def _end_label(game: Game) -> str:
    lead = "Declare" if game.step is game.scenario.verdict else "End the game now"
    return f"{lead}: {verdict(game)['text']}"


@rules.action(_end_label)
def end_game(game: Game) -> str:
    if game.step is not game.scenario.verdict:
        game.state["stopped_in"], game.state["step"] = game.step.id, game.scenario.verdict.id
    game.state["result"] = verdict(game)
    game.has_revealed = True
    game.log(f"The game is over: {game.state['result']['text']}.")
    return "the verdict"


@rules.panel("task")
def _task(game: Game) -> list[Offer]:
    """Return this step's tasks for a seat that has no big button.

    For the seat that has it, the panel is empty, and marks where the big button's fields go.
    """
    return (
        []
        if has_big_button(game)
        else [offer(game, task, {}) for task in game.step.tasks if not why_not(game, task)]
    )


@rules.corrections
def _position(game: Game) -> Iterator[Correction]:
    scenario = game.scenario

    def fields() -> list[Whole | Choice]:
        steps = [Option(step.id, f"Set-up: {step.title}") for step in scenario.setup]
        steps += [Option(step.id, scenario.name_of(step)) for step in (*scenario.phases, scenario.verdict)]
        return [
            Whole("turn", "Turn (0 is set-up)", game.turn, 0, game.last_turn),
            Choice("step", "Step", game.step.id, steps),
        ]

    def go(turn: int, step: str) -> None:
        wanted = "a set-up step, which is in turn 0" if turn else "played from turn 1"
        require(scenario.has(turn, step), f"“{scenario.steps[step].title}” is {wanted}.", "turn")
        move_to(game, Position(turn, scenario.steps[step]))

    yield Correction("position", "The game", "Turn and step", fields, go)


@rules.invariants
def _stands_at_a_step(game: Game) -> bool:
    winner = (game.state["result"] or {}).get("winner")
    steps = (game.state["step"], game.state["stopped_in"] or game.state["step"])
    return all(game.scenario.has(game.turn, step) for step in steps) and winner in (
        None,
        *game.scenario.sides,
    )


@rules.invariants
def _ends_within_its_turns(game: Game) -> bool:
    last = game.state["last_turn"]
    return last is None or max(game.turn, 1) <= last < game.scenario.turns

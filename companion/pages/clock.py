"""The game clock, in words."""

from datetime import timedelta
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from companion.engine.clock import BREAK, Reading, local_time_text, moment
from companion.engine.history.rows import stamp
from companion.engine.words import count

from .forms import Posted

if TYPE_CHECKING:
    from .game import Table
    from .rendering import Page

HOURS_OFFERED = (1, 2, 3, 4)


class Outlook(NamedTuple):
    """Whether a game will finish in time."""

    tone: Literal["good", "warn", "bad", ""]
    verdict: str  # a word or two, or nothing
    detail: str


def length(seconds: float) -> str:
    """With spaces that do not break."""
    if 0 < seconds < 60:
        return f"{round(seconds)}\u00a0s"
    hours, minutes = divmod(round(seconds / 60), 60)
    if hours >= 48:
        return f"{hours // 24}\u00a0days"
    return "\u00a0".join(
        [f"{hours}\u00a0h"] * bool(hours) + [f"{minutes}\u00a0min"] * (bool(minutes) or not hours)
    )


def end_of(clock: Reading) -> str:
    end = moment(clock.ends)
    return local_time_text(end, clock.ends) if end and clock.ends else ""


def outlook(clock: Reading) -> Outlook:
    """For a game that is not over."""
    tone, verdict, detail = _running(clock)
    return Outlook("warn", "Paused", detail) if clock.paused else Outlook(tone, verdict, detail)


def _running(clock: Reading) -> Outlook:
    left, spare, finish = clock.left, clock.spare, clock.finish
    if left is None or clock.ends is None:
        return Outlook("", "", f"About {_minutes(clock.to_go)} to go" if clock.to_go else "")
    if clock.is_up:
        return Outlook("bad", "Time is up", f"It was to end at {end_of(clock)}")
    if not clock.started:
        return Outlook("", "", f"Ends at {end_of(clock)}")
    if spare is not None and finish is not None:
        at = f"Finish about {local_time_text(finish, clock.ends)}"
        if spare < 0:
            return Outlook("bad", "Running late", f"{at}, {_minutes(-spare)} over")
        return Outlook("good", "On time", f"{at}, {_minutes(spare)} to spare")
    # A pace of a few seconds is someone trying the buttons.
    if clock.pace is not None and clock.pace >= 60:
        return Outlook("", "", f"{_minutes(left)} left: about {count(round(left / clock.pace), 'turn')}")
    return Outlook("", "", f"{_minutes(left)} left, until {end_of(clock)}")


def _minutes(seconds: float) -> str:
    return length(max(seconds, 60))


def page(table: "Table", page: "Page", asked: Posted) -> dict[str, Any]:
    clock = page.clock
    return {
        "clock": clock,
        "end": end_of(clock),
        "finish": clock.finish and stamp(clock.finish),
        "offered": [(hours, stamp(clock.now + timedelta(hours=hours))) for hours in HOURS_OFFERED],
        "long_break": length(BREAK.total_seconds()),
    }

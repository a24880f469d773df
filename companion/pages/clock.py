"""Puts a reading of the game clock into words."""

from typing import Literal, NamedTuple

from companion.engine.clock import SHORTEST_REAL_TURN, Reading, local_time_text, parse_time
from companion.engine.words import count


class Outlook(NamedTuple):
    """Whether a game will finish in time."""

    tone: Literal["good", "warn", "bad", ""]
    verdict: str  # a word or two, or nothing
    detail: str


def length(seconds: float) -> str:
    """Return a length of time such as "1 h 20 min", with spaces that do not break."""
    if 0 < seconds < 60:
        return f"{round(seconds)}\u00a0s"
    hours, minutes = divmod(round(seconds / 60), 60)
    if hours >= 48:
        return f"{hours // 24}\u00a0days"
    if not hours:
        return f"{minutes}\u00a0min"
    return f"{hours}\u00a0h\u00a0{minutes}\u00a0min" if minutes else f"{hours}\u00a0h"


def end_of(clock: Reading) -> str:
    """Return the time of day at which the game is to end, or "" if none is set."""
    end = parse_time(clock.ends)
    return local_time_text(end, clock.ends) if end and clock.ends else ""


def outlook(clock: Reading) -> Outlook:
    """Return the outlook of a game that is not over."""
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
    if clock.pace is not None and clock.pace >= SHORTEST_REAL_TURN:
        return Outlook("", "", f"{_minutes(left)} left: about {count(round(left / clock.pace), 'turn')}")
    return Outlook("", "", f"{_minutes(left)} left, until {end_of(clock)}")


def _minutes(seconds: float) -> str:
    return length(max(seconds, 60))

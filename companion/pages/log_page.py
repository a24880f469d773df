"""The Log page, which lists the log's lines newest first, under the step in which each happened."""

from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from companion.engine.history.rows import LogLine
from companion.engine.view import View

from .page import Page
from .protocols import OpenGame

REVISIONS_PER_PAGE = 150


@dataclass
class LoggedStep:
    turn: int
    name: str
    move: LogLine | None = None  # the line of the move that led to it
    lines: list[LogLine] = field(default_factory=list)
    past: int | None = None  # a revision that left play in it, if something can be entered there


def log_page(game: OpenGame, page: Page) -> dict[str, Any]:
    view, before = page.view, page.asked.number("before")
    last = view.rev if before is None else min(before, view.rev)
    first = max(0, last - REVISIONS_PER_PAGE + 1)
    steps = _steps(game.lines(first, last))
    if last == view.rev:
        _mark_the_present(view, steps)
    if not view.may_mend("enter_late"):
        for step in steps:
            step.past = None
    shown = [step for step in reversed(steps) if step.lines or step.past is not None]
    # A turn's empty steps are listed together, so that they can be folded away.
    runs = groupby(shown, key=lambda step: (step.turn, not step.lines))
    return {"runs": [(turn, are_empty, list(run)) for (turn, are_empty), run in runs], "older": first - 1}


def _steps(lines: list[LogLine]) -> list[LoggedStep]:
    """Group lines by their turn and step, oldest first."""
    steps: list[LoggedStep] = []
    for line in lines:
        place = line["turn"], line["step"]
        if line["kind"] == "step" and not line["mended"]:
            # An action that passes several steps leaves no state in any but the last.
            if steps and steps[-1].past == line["rev"]:
                steps[-1].past = None
            steps.append(LoggedStep(*place, line, past=None if line["undone"] else line["rev"]))
        elif line["kind"] != "step" or line["mended"] == "struck":
            if not steps or ((steps[-1].turn, steps[-1].name) != place and line["kind"] != "step"):
                # An undo or a mend has led back to a step, or the step began on an older page.
                earlier = [each for each in steps if (each.turn, each.name) == place]
                steps.append(LoggedStep(*place, past=earlier[-1].past if earlier else None))
            steps[-1].lines.append(line)
    return steps


def _mark_the_present(view: View, steps: list[LoggedStep]) -> None:
    """Offer no late entry in the step that is being played, and name it if no line tells its name."""
    name = view.scenario.name_of(view.step)
    if len(steps) == 1 and not steps[0].name and not any(line["rev"] == 0 for line in steps[0].lines):
        steps[0].name = name
    present = next((step.past for step in reversed(steps) if step.move and step.past is not None), None)
    for step in steps:
        if step.past == present and (step.turn, step.name) == (view.turn, name) and not view.over:
            step.past = None

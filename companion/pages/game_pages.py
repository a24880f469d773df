"""The pages of a game, and the variables that each one's template needs."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any

from companion.engine.clock import LONGEST_GAP
from companion.engine.dice import DiceRefused, Die
from companion.engine.errors import Refused
from companion.engine.history.rows import stamp
from companion.engine.scenario_data import PageData
from companion.engine.view import View
from companion.mechanics import dice_tray

from . import clock, convention_table, log_page, mending, past_names, seating
from .page import PLAY, Page
from .protocols import OpenGame
from .report import pages as report

HOURS_OFFERED = (1, 2, 3, 4)  # for a game's length
TRAY_KEYS = ("D3", "D4", "D6", "D8", "D10", "D12", "D20", "D100", "D66", "DAv", "dF", "D6!")
_ROSTER_PAGES = ("forces", "roster")

Variables = dict[str, Any]


class Outdated(Exception):
    """The page asks about an action that can no longer be done."""


def exists(view: View, name: str) -> bool:
    name = past_names.split(name)[1]
    if name in _ROSTER_PAGES:
        return bool(view.scenario.data["roster"])
    return name in PAGES or _scenario_page(view, name) is not None


def html(game: OpenGame, page: Page) -> str:
    """Render a page that exists. Raises Outdated."""
    past, name = past_names.split(page.name)
    if name not in PAGES:
        return page.render("own", own=_scenario_page(page.view, name))
    if past is not None and name == PLAY:
        return page.render("past")
    variables = PAGES[name](game, page)
    return page.render(variables.pop("template", name or "play"), **variables)


def _scenario_page(view: View, name: str) -> PageData | None:
    return next((page for page in view.scenario.data["pages"] if name == f"page-{page['id']}"), None)


def _plain(game: OpenGame, page: Page) -> Variables:
    return {}


def _clock(game: OpenGame, page: Page) -> Variables:
    reading = page.clock
    return {
        "clock": reading,
        "end": clock.end_of(reading),
        "finish": reading.finish and stamp(reading.finish),
        "offered": [(hours, stamp(reading.now + timedelta(hours=hours))) for hours in HOURS_OFFERED],
        "long_break": clock.length(LONGEST_GAP.total_seconds()),
    }


def _event(game: OpenGame, page: Page) -> Variables:
    return {"what_for": convention_table.WHAT_FOR}


def _tray(game: OpenGame, page: Page) -> Variables:
    recent = game.lines(page.view.rev - 20, page.view.rev)
    rolled = [line for line in reversed(recent) if line["rolls"]]
    used = dict.fromkeys(dice_tray.notation_in(line["text"]) for line in rolled)
    again = [dice for dice in used if dice and dice not in TRAY_KEYS and len(dice) <= 20]
    return {"recent": rolled[:5], "keys": TRAY_KEYS, "again": again[:4]}


def _form(game: OpenGame, page: Page) -> Variables:
    offer = page.view.offer(page.asked.action, **page.asked.args)
    if offer is None:
        raise Outdated
    return {"offer": offer, "given": page.asked.args, "back": page.back or "./"}


def _dice(game: OpenGame, page: Page) -> Variables:
    """Find which dice and draws to ask for, by running the action on those typed so far."""
    asked = page.asked
    attempt = asked.attempt(page.view.seat, page.view.rev, None, real_dice=True)
    try:
        game.try_out(attempt if page.past is None else mending.late_entry(page.view, page.past, attempt))
    except DiceRefused as trouble:
        faces = iter(asked.typed_dice or _faces_just_undone(game, page.view, trouble))
        draws = iter(asked.typed_draws)
        wanted = [each for each in trouble.asked if attempt.dice is not None or not isinstance(each, Die)]
        return _form(game, page) | {
            "dice": [(each, next(faces, "")) for each in wanted if isinstance(each, Die)],
            "draws": [(each, next(draws, "")) for each in wanted if not isinstance(each, Die)],
            "attempt": attempt,
        }
    except Refused:
        pass
    raise Outdated


def _faces_just_undone(game: OpenGame, view: View, trouble: DiceRefused) -> list[str]:
    """Return the same roll's real dice if it was just undone, so that one wrong die need not cost all."""
    rolls = [
        roll
        for line in game.lines(view.rev - 1, view.rev - 1)
        if line["undone"] and line["real_dice"]
        for roll in line["rolls"]
    ]
    wanted = [each.label for each in trouble.asked if isinstance(each, Die)]
    is_same_roll = [roll["label"] for roll in rolls] == wanted
    return [str(roll["face"]) for roll in rolls] if is_same_roll and len(rolls) > 2 else []


# A page renders the template of its own name, unless its variables name another as "template".
PAGES: dict[str, Callable[[OpenGame, Page], Variables]] = {
    **dict.fromkeys(("forces", "roster", "tables", "briefings", "rulings", "corrections", "plots"), _plain),
    "commanders": _plain,
    PLAY: seating.play_page,
    "more": seating.more_page,
    "seats": seating.seats_page,
    "clock": _clock,
    "event": _event,
    "log": log_page.log_page,
    "mend": mending.mend_page,
    "changes": mending.changes_page,
    "report": report.read_page,
    "report-edit": report.edit_page,
    "report-share": report.share_page,
    "tray": _tray,
    "form": _form,
    "dice": _dice,
}

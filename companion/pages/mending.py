"""The pages that mend the past, and the requests that their forms stand for.

A form with `_of` changes or strikes that action, and its arguments are the action's own. Its dice and draws
are named by key, as `_result-KEY`. A form with `_past` is an ordinary one, to be entered late in that step.
"""

from contextlib import suppress
from dataclasses import replace
from itertools import groupby
from typing import Any
from urllib.parse import urlencode

from companion.engine import pictures
from companion.engine.dice import Roll
from companion.engine.errors import Refused, require
from companion.engine.fields import Choice
from companion.engine.history.mending import WouldChange
from companion.engine.history.past_action import PastAction, Result, Trial, mentions, tells_of
from companion.engine.history.rows import AMEND, ENTER_LATE, STRIKE, Request
from companion.engine.view import PastView, View

from . import forms
from .forms import Posted
from .page import MOST_DICE_OF_ONE_RESULT, Page
from .protocols import OpenGame

_RESULT = "result-"
_CARRIED = ("of", "past", "about", "dice", "draws")  # what one page of a mend hands on to the next


class NeedsResults(Refused):
    """The changed action needs a die or a draw that has yet to be entered."""


def request(page: Page, posted: Posted, plain: Request) -> Request:
    """Return the mend that a form stands for, or its `plain` request if it is no mend. Raises Refused."""
    view, of, past = _present(page.view), posted.number("of"), posted.number("past")
    accept = "accept" in posted.about
    if of is not None and posted.action == STRIKE:
        return replace(plain, args={"of": of, "accept": accept}, dice=None, draws=())
    if of is not None and posted.action == AMEND:
        action = view.past_action(of)
        args, trial = action.changed_args(posted.args), _trial(page, action, posted)
        if not trial.is_complete:
            raise NeedsResults("Fill in what is still blank.")
        require(args or trial.faces or trial.draws or action.is_struck, "Nothing was changed.")
        return replace(
            plain, args={"of": of, "args": args, "accept": accept}, dice=trial.faces, draws=trial.draws
        )
    if past is not None and posted.action in view.scenario.rules.actions:
        return late_entry(view, past, plain, accept=accept)
    return plain


def late_entry(view: View, past: int, plain: Request, *, accept: bool = False) -> Request:
    """Return the request that enters an action at the end of the step of revision `past`. Raises Refused."""
    after = _present(view).end_of_step(past).last_rev
    args = {"after": after, "action": plain.action, "args": dict(plain.args), "accept": accept}
    return replace(plain, action=ENTER_LATE, args=args)


def next_address(page: Page, posted: Posted, refusal: Refused) -> str | None:
    """Return the address of the page that asks what a refused mend still needs, if there is one.

    The address holds all that was typed, so that it survives a reload and a change from another phone.
    """
    if not isinstance(refusal, WouldChange | NeedsResults):
        return None
    about = {"dice": "real" if page.context.real_dice else "app"} if isinstance(refusal, WouldChange) else {}
    if (of := posted.number("of")) is not None:
        action = _present(page.view).past_action(of)
        about = {f"{_RESULT}{key}": value for key, value in _typed(action, page.asked, posted).items()}
    about |= {name: posted.about[name] for name in _CARRIED if name in posted.about} | {"back": page.back}
    name = "changes" if isinstance(refusal, WouldChange) else "mend"
    return f"{name}?{urlencode(forms.pairs_of(replace(posted, about=about)))}"


def mend_page(game: OpenGame, page: Page) -> dict[str, Any]:
    """Show an earlier action with its fields, dice and draws, as they were or as they have been retyped."""
    view, asked, about = page.view, page.asked, page.asked.about.get("about", "")
    of = asked.number("of")
    if of is None:
        names = list(filter(None, asked.about.get("latest", "").split(",")))
        of = view.latest_action(names, about) if names or about else 0
        # The page must stay with this action when another of its kind is done.
        page.address = f"mend?{urlencode({'_of': of, '_about': about, '_back': page.back})}"
    try:
        action = view.past_action(of)
    except Refused as refusal:
        return {"action": None, "why_not": refusal.message}
    posted = page.refused if page.refused.action == AMEND else replace(asked, action=AMEND)
    page.refused = posted  # The controls start with what this holds.
    fields, results = action.fields(posted.args), _results_so_far(page, action, posted)
    if any(isinstance(field, pictures.Upload) and not field.default for field in fields):
        fields = [field for field in fields if field.name != pictures.WORDS.name]  # It has no picture.
    entries = [each for each in action.entries if about and tells_of(each, about)][:1] or action.entries
    first = _results_to_show_first(results, entries[0]["rolls"] if len(entries) == 1 else [], about)
    openers = [field.name for field in fields if isinstance(field, Choice) and field.then]

    def address_with(name: str, value: str) -> str:
        """Return this page's address with another choice for a field that opens further ones."""
        earlier = {each: posted.args[each] for each in openers[: openers.index(name)] if each in posted.args}
        return f"mend?{urlencode({'_of': of, '_back': page.back} | earlier | {name: value})}"

    return {
        "action": action,
        "entries": entries,
        "other_entries": [each for each in action.entries if each not in entries],
        "fields": fields,
        "address_with": address_with,
        "results": first,
        "other_results": [each for each in results if each not in first],
        "is_incomplete": not all(each.value for each in results),
        "about": about,
        "by_app": forms.pairs_of(replace(posted, about={"of": str(of), "dice": "app"})),
    }


def changes_page(game: OpenGame, page: Page) -> dict[str, Any]:
    """List what a mend would do to later results, by turn. This runs the mend without storing it."""
    asked, view = page.asked, page.view
    changes, stands_at, why_not, action = [], "", "", None
    try:
        if (of := asked.number("of")) is not None:
            action = _present(view).past_action(of)
        plain = asked.attempt(view.seat, view.rev, None, real_dice=page.context.real_dice)
        unaccepted = replace(asked, about={key: each for key, each in asked.about.items() if key != "accept"})
        mend = request(page, unaccepted, plain)
        require(mend is not plain, "There is nothing to accept.")
        game.try_out(mend)
    except WouldChange as refusal:
        changes, stands_at = refusal.changes, refusal.stands_at
    except Refused as refusal:
        why_not = refusal.message
    carried = {
        name: value for name, value in asked.about.items() if name in _CARRIED or name.startswith(_RESULT)
    }
    return {
        "stands_at": stands_at,
        "action": action,
        "is_strike": asked.action == STRIKE,
        "count": len(changes),
        "turns": [(turn, list(each)) for turn, each in groupby(changes, key=lambda change: change.turn)],
        "why_not": why_not,
        "pairs": forms.pairs_of(replace(asked, about=carried | {"accept": "1"})),
    }


def _present(view: View) -> View:
    return view.present if isinstance(view, PastView) else view


def _typed(action: PastAction, *sources: Posted) -> dict[str, str]:
    """Return the dice and draws that differ from what they were, by key. Later sources go before earlier."""
    typed = {
        name.removeprefix(_RESULT): value.strip()
        for source in sources
        for name, value in source.about.items()
        if name.startswith(_RESULT)
    }
    were = {each.key: each.value for each in action.results}
    return {key: value for key, value in typed.items() if value != were.get(key)}


def _trial(page: Page, action: PastAction, posted: Posted) -> Trial:
    typed, leaves_it_to_the_app = _typed(action, page.asked, posted), posted.about.get("dice") == "app"
    if leaves_it_to_the_app:
        typed = {key: value for key, value in typed.items() if value}
    return action.trial(
        action.changed_args(posted.args),
        typed,
        asks_for_dice=not leaves_it_to_the_app and (action.real_dice or page.context.real_dice),
        asks_for_draws=not leaves_it_to_the_app,
    )


def _results_so_far(page: Page, action: PastAction, posted: Posted) -> list[Result]:
    """Return the dice and draws to show. Where the rules refuse what was typed, it is shown all the same."""
    typed = _typed(action, page.asked, posted)
    results = action.results
    for form in (page.asked, posted):
        with suppress(Refused):
            results = _trial(page, action, form).results
    return [each._replace(value=typed.get(each.key, each.value)) for each in results]


def _results_to_show_first(results: list[Result], rolls: list[Roll], about: str) -> list[Result]:
    """Return the dice and draws of the result that was tapped and any that are blank, or else all of them."""
    labels = {roll["label"] for roll in rolls} if len(rolls) <= MOST_DICE_OF_ONE_RESULT else set()
    tapped = [each for each in results if each.what.label in labels or mentions(each.what.label, about)]
    if not about or not tapped:
        return results
    return [each for each in results if each in tapped or not each.value]

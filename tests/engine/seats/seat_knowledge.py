"""Collects all that a seat can find out about a game, to compare two games that differ in a secret."""

from random import Random

from companion.engine import agreement
from companion.engine.errors import Refused
from companion.engine.history import log, recording
from companion.engine.history.rows import Request
from companion.pages import forms
from companion.pages.page import PLAY, Page
from tests.engine.seats.seated_players import CONTEXT, page, page_names


def _outcome(attempt, *args):
    try:
        return attempt(*args)
    except Refused as refusal:
        return type(refusal).__name__, refusal.message, refusal.field


def guesses(twins):
    """Return arguments to try for each action, above all the options that only one of the games has."""
    found = {}
    for name in (*twins[0].scenario.rules.actions, *agreement.HISTORY_ACTIONS):
        offers = [table.view("referee").offer(name) for table in twins]
        picks = [
            {
                (field.name, field.kind, option.value, option.label, option.barred or "")
                for field in (offer.fields if offer else ())
                for option in getattr(field, "options", ())
            }
            for offer in offers
        ]
        telling, common = sorted(picks[0] ^ picks[1]), sorted(picks[0] & picks[1])
        chosen = dict.fromkeys(each[:3] for each in (*telling[:2], *telling[-2:], *common[-1:]))
        found[name] = [{}, *({key: [id] if kind == "several" else id} for key, kind, id in chosen)]
    return found


def _tried(table, seat, name, args):
    """Return what the seat would read if it took the action."""
    request = Request(seat, name, table.head.rev, args=args)
    _, row = recording.play(
        table.scenario, table.head, request, rows=table.rows_between, chance=Random(0), now=""
    )
    # A reveal is not a leak, so long as it cannot be undone without the other side's knowing.
    return "revealed" if row["guarded"] and not row["dice"] else log.lines(table.scenario, seat, [row])


def _preview(table, seat, name, args):
    before, table.seat = table.seat, seat
    shown = Page(table.view(), CONTEXT, PLAY, "", PLAY).preview(name, args)
    table.seat = before
    return shown


def findings(table, seat, guessed):
    """Yield (where, what) pairs one at a time, so that a search for any difference can stop early."""
    view = table.view(seat)
    yield "JSON", view.as_json()
    yield "log", table.lines(seat=seat)
    for name in page_names(table.scenario):
        yield f"/{name}", page(table, seat, name)
    for name in table.scenario.rules.sheets:
        yield f"sheet {name}", _outcome(view.sheet, name)
    yield "export", _outcome(view.require_may_export)
    for name, tries in guessed.items():
        offer = view.offer(name)
        for args in tries:
            yield f"{name} {args}", _outcome(_tried, table, seat, name, args)
            # Pages ask the same gate, so a refused action's form is only a redirect.
            asking = [] if not offer else ["form"] * (not args) + ["dice"] * offer.rolls
            yield (
                f"the pages of {name} {args}",
                offer
                and (
                    _outcome(lambda name, args: view.describe(view.require_offer(name, args)), name, args),
                    [page(table, seat, forms.address(kind, name, "", args)) for kind in asking],
                    offer.previews and _preview(table, seat, name, args),
                ),
            )


def first_difference(twins, seat, guessed):
    """Return where a seat can tell the two games apart and what it finds there, or None if it cannot."""
    for (where, one), (_, other) in zip(*(findings(table, seat, guessed) for table in twins), strict=True):
        if one != other:
            one, other = repr(one), repr(other)
            at = max(0, next(at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b) - 80)
            return where, one[at : at + 200], other[at : at + 200]
    return None

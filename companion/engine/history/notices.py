"""Notices that an action did not count. Its player and the referee each see one until they dismiss it."""

from collections.abc import Iterable, Sequence

from ..errors import require
from ..game import Entry, Game
from ..scenario import REFEREE, Scenario
from .replay import MOVES, Change
from .rows import DISMISS, UNDO, Head, Notice, Played, Row

MOST_KEPT = 20  # The log has any older ones.
LONGEST_TEXT = 3000  # A step's secret plans fit, since the referee enters them from the notice.


def of_changes(scenario: Scenario, changes: Iterable[Change], why: str) -> list[Notice]:
    """Return a notice for each player's action that a replay has set aside."""
    return [
        notice(
            each.before["seat"],
            what_it_was(scenario, each.before["seat"], each.before["entries"], each.before["label"]),
            why,
        )
        for each in changes
        if each.after is None and each.before["seat"] != REFEREE and each.before["action"] not in MOVES
    ]


def of_an_overruling(scenario: Scenario, mender: str, was: Played, now: Played) -> list[Notice]:
    """Return a notice for the player, if the referee has struck or changed their action."""
    is_changed = now.get("struck") or now["entries"] != was["entries"]
    if mender != REFEREE or was["seat"] == REFEREE or was.get("struck") or not is_changed:
        return []
    what = what_it_was(scenario, was["seat"], was["entries"], was["label"])
    why = "The referee struck it." if now.get("struck") else "The referee changed it: see the log."
    return [{**notice(was["seat"], what, why), "unread": [was["seat"]]}]


def notice(seat: str, what: str, why: str) -> Notice:
    return Notice(id="", seat=seat, text=f"{what[:LONGEST_TEXT]} {why}", unread=sorted({seat, REFEREE}))


def what_it_was(scenario: Scenario, seat: str, entries: Sequence[Entry], label: str) -> str:
    """Return an action in the words of the log, as far as its own seat may read them."""
    seen = (each for each in entries if scenario.may_see(seat, each["audience"]))
    said = [each["text"] for each in seen if each["kind"] != "step"]
    return f"“{' '.join(said)}”" if said else f"“{label[:1].upper()}{label[1:]}.”"


def entries_for(game: Game, notices: Iterable[Notice]) -> list[Entry]:
    return [
        Entry(
            turn=game.turn,
            text=f"Not counted ({game.name_of(each['seat'])}): {each['text']}",
            rolls=[],
            audience=[each["seat"]],
            kind="event",
        )
        for each in notices
    ]


def unread(head: Head, seat: str) -> list[Notice]:
    return [each for each in head.notices if seat in each["unread"]]


def require_unread(head: Head, seat: str, id: object) -> None:
    require(
        any(each["id"] == id for each in unread(head, seat)), "That notice is dismissed already.", "notice"
    )


def after(head: Head, row: Row) -> list[Notice]:
    """Return the notices that still wait to be read once a row is added."""
    kept = head.notices
    if row["action"] == UNDO and head.undo:
        # What an undone mend had set aside counts again.
        kept = [each for each in kept if not each["id"].startswith(f"{head.undo['rev']}.")]
    if row["action"] == DISMISS:
        kept = [
            {**each, "unread": [seat for seat in each["unread"] if seat != row["seat"]]}
            if each["id"] == row["args"].get("notice")
            else each
            for each in kept
        ]
    added: list[Notice] = [
        {**each, "id": f"{row['rev']}.{number}"} for number, each in enumerate(row.get("notices", ()))
    ]
    return [each for each in (*kept, *added) if each["unread"]][-MOST_KEPT:]

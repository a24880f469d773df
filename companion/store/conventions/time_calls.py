"""Records the desk's calls of the last turn and of time, and carries them out in the tables' games.

A call is kept beside its table. It enters the game's history only as an action of the referee's seat, once
the server has all that the referee's phone has played.
"""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime

from sqlalchemy import bindparam, select, update

from companion.engine.errors import Refused
from companion.engine.history import notices, timeline
from companion.engine.history.rows import STRIKE, UNDO, Request, Row
from companion.engine.scenario import REFEREE
from companion.engine.sequence import CALL_TIME

from ..games import OpenGame, utc_now
from ..models import db
from .batches import all_or_nothing
from .models import TableRow

LAST_TURN, TIME = "last_turn", "time"
_COLUMNS = {LAST_TURN: "last_turn_called_at", TIME: "time_called_at"}
_ACTIONS = {LAST_TURN: "set_last_turn", TIME: CALL_TIME}
_WAITING = select(TableRow.last_turn_called_at, TableRow.time_called_at).where(
    TableRow.game_id == bindparam("id"), TableRow.time_calls_wait
)
_CANNOT_BE_TAKEN_BACK = "You have done things since that rest on it. Tap Undo until play goes on."


def record(ids: Sequence[str], call: str, *, taken_back: bool = False) -> None:
    """Make a call at these tables, or take it back. It then waits to be carried out."""
    now = utc_now()
    values = {_COLUMNS[call]: None if taken_back else now, "time_calls_at": now, "time_calls_wait": True}
    if call == LAST_TURN and not taken_back:
        values[_COLUMNS[TIME]] = None  # A table that played on after time is now to finish its turn.
    with all_or_nothing():
        db.session.execute(update(TableRow).where(TableRow.game_id.in_(ids)).values(values))


def in_words(last_turn_at: datetime | None, time_at: datetime | None, changed_at: datetime) -> str:
    """Return what a table is told of the latest change to its calls."""
    if time_at:
        return "Time is called. The game is scored as it stands."
    if last_turn_at == changed_at:
        return "Last turn. Finish this turn, and then score the game."
    if last_turn_at:
        return "The call of time is taken back. Finish this turn, which is the last."
    return "The call is taken back. Play on."


def carry_out(game: OpenGame) -> bool:
    """Bring a game, opened as its referee, into line with its calls. Return whether any was waiting."""
    waiting = db.session.execute(_WAITING, {"id": game.id}).first()
    if waiting is None:
        return False
    called = dict(zip((LAST_TURN, TIME), waiting, strict=True))
    for call in (TIME, LAST_TURN):
        if not called[call]:
            _take_back(game, call)
    for call, args in ((LAST_TURN, {"turn": max(game.head.state["turn"], 1)}), (TIME, {})):
        # The key makes each call count once, so that one which the referee has undone stays undone.
        # The rules refuse it only where the game has come so far by itself.
        with suppress(Refused):
            if at := called[call]:
                game.play(Request(REFEREE, _ACTIONS[call], game.head.rev, f"desk {call} {at}", args))
    with all_or_nothing():
        db.session.execute(update(TableRow).where(TableRow.game_id == game.id).values(time_calls_wait=False))
    return True


def _take_back(game: OpenGame, call: str) -> None:
    """Undo or strike what a call did. If that would upset later play, leave the referee a notice."""
    for row in reversed(_still_standing(game, call)):
        if game.head.undo and game.head.undo["rev"] == row["rev"]:
            game.play(Request(REFEREE, UNDO, game.head.rev))
            continue
        strike = Request(REFEREE, STRIKE, game.head.rev, args={"of": row["rev"], "accept": True})
        with suppress(Refused):
            _, mend = game.try_out(strike)
            if not (game.head.state["result"] or any(each.get("struck") for each in mend["revised"][1:])):
                game.play(strike)
                continue
        game.add_notice(notices.notice(REFEREE, "The desk took its call back.", _CANNOT_BE_TAKEN_BACK))


def _still_standing(game: OpenGame, call: str) -> list[Row]:
    """Return the rows of a call that have been neither undone nor struck."""
    rows = game.rows(0, game.head.rev)
    made = [row for row in rows if (row["key"] or "").startswith(f"desk {call} ")]
    # A merge may have repeated a row, with its time but without its key.
    marks = {(row["action"], row["at"], key) for row in made for key in (row["key"], None)}
    standing = (rows[each["rev"]] for each in timeline.actions(rows) if not each.get("struck"))
    return [row for row in standing if (row["action"], row["at"], row["key"]) in marks]

"""Carries news from an event's desk to its tables' pages, and calls from those pages to the desk."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime

from sqlalchemy.exc import OperationalError

from companion.engine.convention_table import ConventionTable
from companion.engine.errors import Refused
from companion.engine.scenario import REFEREE
from companion.pages import convention_table
from companion.pages.rendering import RequestContext
from companion.store import games
from companion.store.conventions import changes, table_details, time_calls
from companion.store.conventions.batches import let_others_run

from .. import referee_contact, streams


def add_table(context: RequestContext, game_id: str) -> None:
    """Bring a page's context up to date with the time, and with the game's table if it is at an event."""

    def call_desk(text: str | None) -> ConventionTable | None:
        changes.set_call(game_id, text)
        table = table_details.of_game(game_id)
        streams.announce_table_details(game_id, convention_table.checksum(table))
        return table

    context.now = datetime.now(UTC)
    context.convention_table = table_details.of_game(game_id)
    context.call_desk = call_desk


def tell_all(event_id: str) -> None:
    """Tell the open pages of each of an event's tables whose details have changed."""
    for game_id, table in table_details.of_event(event_id).items():
        streams.announce_table_details(game_id, convention_table.checksum(table))


def call_time(game_ids: Sequence[str], call: str, *, taken_back: bool) -> None:
    """Call the last turn or time at these tables, or take that back.

    A game whose referee's phone could be ahead of the server follows when that phone is next heard from.
    """
    time_calls.record(game_ids, call, taken_back=taken_back)
    for id in game_ids:
        if not referee_contact.current().may_play_alone(id):
            follow_the_desk(games.as_referee(id))
            let_others_run()


def follow_the_desk(game: games.OpenGame) -> None:
    """Carry out any call that waits for a game, if it is open as its referee."""
    # On a full disk or in a damaged game the call goes on waiting, and the game can still be read.
    with suppress(OperationalError, Refused):
        if game.seat == REFEREE and time_calls.carry_out(game):
            streams.announce(game.id, game.head.rev)
            streams.announce_to_event(game.id)

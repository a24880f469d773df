"""Carries news from an event's desk to its tables' pages, and calls from those pages to the desk."""

from datetime import UTC, datetime

from companion.engine.convention_table import ConventionTable
from companion.pages import convention_table
from companion.pages.rendering import RequestContext
from companion.store.conventions import changes, table_details

from .. import streams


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

"""Between an event's desk and its tables' pages."""

from datetime import UTC, datetime

from companion.engine.convention_table import ConventionTable
from companion.pages import convention_table
from companion.pages.rendering import RequestContext
from companion.store.conventions import changes, table_details

from .. import streams


def brief(visit: RequestContext, id: str) -> RequestContext:
    """Gives a game's page the time and, if it is an event's table, the desk."""

    def desk(call: str | None) -> ConventionTable | None:
        changes.set_call(id, call)
        now = table_details.of_game(id)
        streams.tell(id, convention_table.mark(now))
        return now

    visit.now, visit.hall, visit.desk = datetime.now(UTC), table_details.of_game(id), desk
    return visit


def tell_all(event_id: str) -> None:
    """Only pages for which something has changed hear of it."""
    for id, now in table_details.of_event(event_id).items():
        streams.tell(id, convention_table.mark(now))

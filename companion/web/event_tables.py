"""Between an event's desk and its tables' pages."""

from datetime import UTC, datetime

from companion.pages import hall
from companion.pages.hall import Hall
from companion.pages.rendering import Visit
from companion.store import event_changes, event_halls

from . import live


def brief(visit: Visit, id: str) -> Visit:
    """Gives a game's page the time and, if it is an event's table, the desk."""

    def desk(call: str | None) -> Hall | None:
        event_changes.set_call(id, call)
        now = event_halls.of_game(id)
        live.tell(id, hall.mark(now))
        return now

    visit.now, visit.hall, visit.desk = datetime.now(UTC), event_halls.of_game(id), desk
    return visit


def tell_all(event_id: str) -> None:
    """Only pages for which something has changed hear of it."""
    for id, now in event_halls.of_event(event_id).items():
        live.tell(id, hall.mark(now))

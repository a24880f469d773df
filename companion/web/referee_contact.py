"""Tracks when the server last heard from each game's referee, so that players can be told of a silence.

An open stream proves nothing, because a phone that leaves the network closes none. So the referee's page
checks in every few seconds. A referee who plays through the API or without JavaScript never checks in,
and their silence is not reported.
"""

from time import time
from typing import NamedTuple

from flask import Flask, current_app

from companion.engine.scenario import REFEREE
from companion.store import seats

# A page checks in every 4 seconds, so a change of page or a drop of up to 8 seconds goes unreported.
LONGEST_SILENCE_SECONDS = 12
_MOST_GAMES = 20_000  # Beyond this many, the game that was heard from longest ago is forgotten.


class _Contact(NamedTuple):
    at: float
    checks_in: bool


class RefereeContacts:
    """The last contact with each game's referee. It is kept in memory only, since it changes so often."""

    def __init__(self) -> None:
        self._started = time()
        self._games: dict[str, _Contact] = {}

    def heard(self, id: str, *, checks_in: bool | None) -> None:
        """Note a request from a game's referee. `checks_in` is None if the request does not tell."""
        before = self._games.pop(id, None)
        if checks_in is None:
            checks_in = before is not None and before.checks_in
        self._keep(id, _Contact(time(), checks_in))

    def watch(self, id: str) -> None:
        """Start to track a game, if its referee has not been heard from since the server started."""
        if id not in self._games:
            self._keep(id, _Contact(self._started, seats.is_held(id, REFEREE)))

    def may_play_alone(self, id: str) -> bool:
        """Return whether the referee uses a page with a script, and so may have played what is not here."""
        self.watch(id)
        return self._games[id].checks_in

    def silent_for(self, id: str) -> int | None:
        """Return the seconds since the referee was heard from, or None unless they are out of touch."""
        contact = self._games.get(id)
        seconds = time() - contact.at if contact and contact.checks_in else 0
        return round(seconds) if seconds > LONGEST_SILENCE_SECONDS else None

    def _keep(self, id: str, contact: _Contact) -> None:
        self._games[id] = contact
        if len(self._games) > _MOST_GAMES:
            del self._games[next(iter(self._games))]


def attach(app: Flask) -> None:
    app.extensions["referee_contacts"] = RefereeContacts()


def current() -> RefereeContacts:
    contacts: RefereeContacts = current_app.extensions["referee_contacts"]
    return contacts

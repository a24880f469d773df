"""Lists the games on this phone, and starts, imports, renames and deletes them."""

import secrets
import traceback
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, timedelta

from companion import scenario_files
from companion.editor.draft_checks import Runner, at_once
from companion.engine import gate, permissions
from companion.engine.errors import require
from companion.engine.game_summary import KEPT_AFTER_DELETING, GameSummary, name_for
from companion.engine.history import recording, row_pictures, saved
from companion.engine.history.rows import Head, Row
from companion.engine.permissions import ONE_PHONE
from companion.engine.scenario import REFEREE, Scenario
from companion.engine.state import State
from companion.engine.view import View
from companion.pages import home

from . import draft_folder, games, picture_files
from .games import CHANCE, PhoneGame, Record
from .storage import Storage


class PhoneGameList:
    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self.scenarios = draft_folder.on_this_phone(storage)
        self.run: Runner = at_once

    def held(self) -> list[GameSummary]:
        summaries = []
        for game in games.every(self._storage):
            record = game.record
            if record.deleted_at and _since(record.deleted_at) > KEPT_AFTER_DELETING:
                game.erase()
            else:
                deleted, idle = bool(record.deleted_at), _since(record.played_at)
                view = None if deleted else _view(game)
                summaries.append(
                    GameSummary(game.id, record.name, game.seat, deleted, idle, view, owned=True)
                )
        return sorted(summaries, key=lambda each: each.idle)

    def events(self) -> Sequence[object]:
        return ()

    def create(self, scenario: Scenario, earlier: State | None, starter: str) -> PhoneGame:
        require(
            starter in (REFEREE, ONE_PHONE), "A second phone needs the server. Share this one, or referee."
        )
        head, row = recording.start(
            scenario, options={}, seed=None, chance=CHANCE, now=games.now(), earlier=earlier, starter=starter
        )
        on_briefings = row_pictures.named_in([row])  # They come from the earlier game.
        files = {id: file for id in on_briefings if (file := picture_files.read(self._storage, id))}
        return self.keep(name_for(scenario, datetime.now()), scenario, head, [row], files)

    def import_file(self, content: bytes) -> PhoneGame:
        game = saved.read(content, scenario_files.from_data, CHANCE)
        return self.keep(game.name, game.scenario, game.head, game.rows, game.pictures)

    def keep(
        self, name: str, scenario: Scenario, head: Head, rows: Sequence[Row], files: Mapping[str, bytes]
    ) -> PhoneGame:
        game = PhoneGame.begin(
            self._storage,
            secrets.token_hex(6),
            Record(name, permissions.seats_that_see_everything(scenario, head.state)),
            dict(scenario.data),
        )
        game.keep_pictures(files)
        game.keep(head, rows)
        return game

    def owned(self, id: str) -> tuple[Scenario, State, str] | None:
        game = games.find(self._storage, id)
        return (game.scenario, game.head.state, home.starter_of(game.view())) if game else None

    def rename(self, id: str, name: str) -> bool:
        if game := games.find_unopened(self._storage, id):
            game.record.name = game.record.changed["name"] = name
            game.save()
        return bool(game)

    def set_deleted(self, id: str, deleted: bool) -> bool:
        if game := games.find_unopened(self._storage, id):
            game.record.deleted_at = games.now() if deleted else None
            game.record.changed["deleted"] = deleted
            game.save()
        return bool(game)

    def just_left(self, id: str) -> str | None:
        return None  # The phone owns all of its games, so it has no seat to leave.


def _since(moment: str) -> timedelta:
    return max(datetime.now(UTC) - datetime.fromisoformat(moment), timedelta())


def _view(game: PhoneGame) -> View | None:
    try:
        game.migrate()
        gate.check_state(game.scenario, game.head.state)
        return game.view()
    except Exception:
        # One damaged game must not take the list of the others with it.
        traceback.print_exc()
        return None

"""Opens a game in the phone's storage as one seat, to read it and append to its history."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import cached_property, lru_cache, partial
from random import SystemRandom
from typing import Any

from companion import scenario_files
from companion.engine.convention_table import ConventionTable
from companion.engine.errors import Refused
from companion.engine.game import Game
from companion.engine.history import forks, log, migrations, recording, row_pictures, saved, sizes
from companion.engine.history.rows import Head, LogLine, Request, Row, stamp
from companion.engine.scenario import Scenario
from companion.engine.view import View

from . import picture_files
from .storage import Storage

CHANCE = SystemRandom()
GAMES = "games"


@dataclass
class Record:
    """What the phone knows of a game besides its history."""

    name: str
    seats: list[str]  # the seats that this phone may open it as; it syncs as the first
    version: int = migrations.FIRST_VERSION  # of its head, its rows and its scenario's copy
    played_at: str = ""
    deleted_at: str | None = None
    length: int = 0  # the number of rows in its history
    sent: int = 0  # how many of those rows the server has
    position: str = "0"  # `sent` and the fingerprint of the last such row, as the server is told
    changed: dict[str, Any] = field(default_factory=dict)  # settings that the server has yet to hear of
    theirs: list[Row] = field(default_factory=list)  # the server's rows from `sent` on, if they differ
    to_redo: list[Row] = field(default_factory=list)  # the actions of a history that was not chosen
    hall: ConventionTable | None = None  # its place in an event, as the server last told it
    pictures: list[str] = field(default_factory=list)  # the ids of those whose files the phone has
    lacks: list[str] = field(default_factory=list)  # the ids of those that it has yet to ask the server for

    @property
    def is_ahead(self) -> bool:
        return self.length > self.sent or bool(self.changed)


class PhoneGame:
    def __init__(self, storage: Storage, id: str, record: Record, seat: str | None = None) -> None:
        self.storage = storage
        self.id = id
        self.record = record
        self.seat = seat or record.seats[0]

    @classmethod
    def begin(cls, storage: Storage, id: str, record: Record, scenario: dict[str, Any]) -> "PhoneGame":
        """Store a game that has no history yet."""
        record.version = migrations.current_version()
        storage.load(f"rows/{id}", {})
        storage.load(f"game/{id}", {})
        storage.write(f"game/{id}", "scenario", dump(scenario))
        return cls(storage, id, record)

    @cached_property
    def scenario(self) -> Scenario:
        return _scenario(self.storage.read(f"game/{self.id}")["scenario"], self.record.version)

    @cached_property
    def head(self) -> Head:
        return Head(**json.loads(self.storage.read(f"game/{self.id}")["head"]))

    @property
    def start(self) -> Head:
        """The head before row 0."""
        return Head(self.head.seed, self.head.salt)

    def migrate(self) -> None:
        """Bring the stored game up to today's shape, if an earlier Companion stored it."""
        record, scenario = self.record, self.scenario
        if not migrations.is_outdated(scenario, record.version, self.head.state):
            return
        migrate_rows = partial(migrations.migrate_rows, scenario, record.version)
        rows = self.rows()
        theirs = migrate_rows(rows[: record.sent] + record.theirs)[record.sent :] if record.theirs else []
        state = migrations.migrate_state(scenario, record.version, self.head.state)
        rows = migrate_rows(rows)
        self.keep(replace(self.head, state=state, size=sizes.of_rows(rows)), rows)
        self.storage.write(f"game/{self.id}", "scenario", dump(scenario.data))
        record.version = migrations.current_version()
        self.agree_on(record.sent, theirs)

    def view(self) -> View:
        return View(
            self.scenario,
            self.head,
            self.seat,
            id=self.id,
            name=self.record.name,
            rows=self.rows,
            picture_file=self.picture_file,
            pictures_to_come=len({*self.record.lacks} - {*self.record.pictures}),
        )

    def may_see_picture(self, id: str) -> bool:
        naming = (json.loads(text) for text in self._texts.values() if id in text)
        return row_pictures.may_see(Game(self.scenario, self.head.state, self.seat), id, naming, self.lines)

    def picture_file(self, id: str) -> bytes | None:
        return picture_files.read(self.storage, id) if id in self.record.pictures else None

    def picture_files(self, ids: Iterable[str]) -> dict[str, bytes]:
        """Return the files of those of these pictures that the phone has."""
        return {id: file for id in ids if (file := self.picture_file(id))}

    def keep_pictures(self, files: Mapping[str, bytes]) -> None:
        record = self.record
        for id, file in files.items():
            picture_files.write(self.storage, id, file)
        record.pictures += [id for id in files if id not in record.pictures]
        record.lacks = [id for id in record.lacks if id not in files]
        self.save()

    def seats(self) -> list[str]:
        return self.record.seats

    def try_out(self, request: Request) -> tuple[Head, Row]:
        return recording.play(self.scenario, self.head, request, rows=self.rows, chance=CHANCE, now=now())

    def play(self, request: Request) -> Row | None:
        """Run an action, store it and return its row. Return None if its key has been used before."""
        if request.key and self._has_key(request.key):
            return None
        head, row = self.try_out(request)
        if request.picture:
            held = {*self.record.pictures, *self.record.lacks}
            self.keep_pictures(row_pictures.file_to_keep(head, row, request.picture, held))
        self.keep(head, [row])
        return row

    def give_notice(self, request: Request, refusal: Refused) -> bool:
        """Store a notice of a tap that was refused only because it came late, and return whether it was."""
        done = recording.refused_late(self.scenario, self.head, request, refusal, rows=self.rows, now=now())
        if done:
            self.keep(done[0], [done[1]])
        return done is not None

    def lines(self, first: int, last: int) -> list[LogLine]:
        return log.whole(self.scenario, self.seat, self.rows(first), last)

    def export(self) -> bytes:
        files = self.picture_files(self.record.pictures)
        return saved.write(saved.Saved(self.record.name, self.scenario, self.head, self.rows(), files))

    def row_at(self, rev: int) -> Row:
        row: Row = json.loads(self._texts[str(rev)])
        return row

    def rows(self, first: int = 0, last: int | None = None) -> list[Row]:
        end = self.record.length if last is None else min(last + 1, self.record.length)
        return [self.row_at(rev) for rev in range(max(first, 0), end)]

    def keep(self, head: Head, rows: Sequence[Row]) -> None:
        """Store `head` as the game's end, with `rows` in the place of any at their revisions."""
        for row in rows:
            self.storage.write(f"rows/{self.id}", str(row["rev"]), dump(row))
        for rev in range(head.rev + 1, self.record.length):
            self.storage.write(f"rows/{self.id}", str(rev), None)
        self.storage.write(f"game/{self.id}", "head", dump(vars(head)))
        known = {*self.record.pictures, *self.record.lacks}
        self.record.lacks += [id for id in row_pictures.named_in(rows) if id not in known]
        if head.rev + 1 != self.record.length:
            self.record.played_at = now()
        self.head, self.record.length = head, head.rev + 1
        self.save()

    def agree_on(self, sent: int, theirs: Sequence[Row] = ()) -> None:
        """Record that the server has our first `sent` rows, and then `theirs`."""
        self.record.sent, self.record.theirs = sent, list(theirs)
        self.record.position = f"{sent} {forks.fingerprint(self.row_at(sent - 1))}" if sent else "0"
        self.save()

    def save(self) -> None:
        self.storage.write(GAMES, self.id, dump(vars(self.record)))

    def erase(self) -> None:
        for folder in (f"rows/{self.id}", f"game/{self.id}"):
            for name in list(self.storage.read(folder)):
                self.storage.write(folder, name, None)
        self.storage.write(GAMES, self.id, None)
        shared = {id for other in every(self.storage) for id in other.record.pictures}
        for id in set(self.record.pictures) - shared:
            picture_files.write(self.storage, id, None)

    @property
    def _texts(self) -> dict[str, str]:
        return self.storage.read(f"rows/{self.id}")

    def _has_key(self, key: str) -> bool:
        # A row's own key comes before its arguments, near the start of its text.
        wanted = f'"key":{dump(key)},'
        found = (text for text in self._texts.values() if text.find(wanted, 0, 250) >= 0)
        return any(json.loads(text)["key"] == key for text in found)


def every(storage: Storage) -> list[PhoneGame]:
    return [PhoneGame(storage, id, Record(**json.loads(text))) for id, text in storage.read(GAMES).items()]


def find(storage: Storage, id: str, seat: str | None = None) -> PhoneGame | None:
    """Return a game that is ready to play, or None if the phone has none for that seat."""
    if game := find_unopened(storage, id, seat):
        game.migrate()
    return game


def find_unopened(storage: Storage, id: str, seat: str | None = None) -> PhoneGame | None:
    """Return a game without reading its state, so that even a damaged one can be renamed or deleted."""
    text = storage.read(GAMES).get(id)
    record = Record(**json.loads(text)) if text else None
    return PhoneGame(storage, id, record, seat) if record and seat in (None, *record.seats) else None


def real_dice(storage: Storage) -> bool:
    return "real_dice" in storage.read("habits")


def remember_dice(storage: Storage, real: bool) -> None:
    storage.write("habits", "real_dice", "yes" if real else None)


def now() -> str:
    return stamp(datetime.now(UTC))


def dump(data: object) -> str:
    return json.dumps(data, separators=(",", ":"), check_circular=False)


@lru_cache(maxsize=16)
def _scenario(data: str, version: int) -> Scenario:
    return scenario_files.from_data(migrations.migrate_scenario(version, json.loads(data)))

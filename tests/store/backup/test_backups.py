"""`companion backup`, `companion restore`, and the automatic backups."""

import os
import shutil
import sqlite3
import stat
import threading
from contextlib import closing
from zipfile import ZipFile

import pytest

from companion import cli
from companion.store import StoreError, connections, data_folder, schema
from companion.store.backup import schedule
from tests.cli.conftest import start
from tests.editor.sharing import Device
from tests.editor.writing import RAID
from tests.support.pictures import plain, send
from tests.web.clients import Server, error, ok
from tests.web.conventions.event_client import new_event
from tests.web.conventions.organiser import Organiser
from tests.web.forms import Browser

__all__ = ["start"]


@pytest.fixture
def run(monkeypatch, capsys):
    """Run a command on a server's data, and return its output."""

    def run(server, *arguments, status=0):
        monkeypatch.setenv("DATABASE_URL", server.settings.database_url or "")
        assert cli.main([*map(str, arguments), "--data", str(server.data)]) == status, capsys.readouterr()
        said = capsys.readouterr()
        return said.err if status else said.out

    return run


@pytest.fixture
def backup(server, referee, run, tmp_path):
    referee.do("quick_start")
    run(server, "backup", tmp_path / "club.zip")
    return tmp_path / "club.zip"


@pytest.fixture
def restore(run):
    def restore(server, file, **how):
        server.stop()
        if server.settings.database_url:  # PostgreSQL takes a moment to see that a client has gone
            gone = "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE application_name = ?"
            server.sql(gone, connections.SERVER_NAME)
        said = run(server, "restore", file, **how)
        server.start()
        return said

    return restore


def kept(server, kind):
    return sorted((server.data / "backups").glob(f"*-{kind}.zip"))


def url_of(server):
    return connections.locate(server.data, server.settings.database_url)


@pytest.mark.both_databases
def test_a_backup_brings_back_a_picture(server, referee, run, restore, tmp_path):
    ok(send(referee, "note", plain(), text="The table"))
    address = f"/pictures/{referee.log[-1]['picture']['id']}.jpg"
    file = ok(referee.get(address)).data
    run(server, "backup", tmp_path / "club.zip")
    server.sql("UPDATE pictures SET file = ?", b"damaged")
    error(referee.get(address), 404)
    restore(server, tmp_path / "club.zip")
    assert referee.get(address).data == file


@pytest.mark.both_databases
def test_a_backup_brings_back_a_waiting_list(server, run, restore, tmp_path):
    desk = Organiser(server, tables=1)
    desk.submit("walk-in", **{"walk-in": "Zoë"})
    run(server, "backup", tmp_path / "club.zip")
    desk.tap("table-1", "Free US")
    restore(server, tmp_path / "club.zip")
    assert Organiser(server, desk.event).listed() == ["Zoë Walk-in"]


def test_restoring_goes_back_and_keeps_what_it_replaces(server, referee, backup, restore):
    then = server.everything()
    referee.do("disperse")
    later, now = server.new_game(), server.everything()

    said = restore(server, backup)
    assert server.everything() == then
    error(later.referee.get(), 404)
    (replaced,) = kept(server, "before-restore")
    assert str(replaced) in said

    restore(server, replaced)
    assert server.everything() == now
    assert len(kept(server, "before-restore")) == 2


def test_a_club_moves_to_sqlite_and_back_with_every_phone_still_seated(
    server, referee, run, restore, tmp_path
):
    phone, view = Browser(server, f"/join/{referee.token}"), referee.do("note", {"text": "Åsa’s «дом» 🎲"})
    before, elsewhere = server.everything(), Server(tmp_path / "elsewhere")
    run(server, "backup")
    restore(elsewhere, *kept(server, "manual"))
    phone.client.application = elsewhere.app
    ok(phone.open("./"))
    assert elsewhere.client.get(referee.address, headers=referee.headers).json == view

    run(elsewhere, "backup", tmp_path)
    elsewhere.stop()
    server.new_game()
    restore(server, *tmp_path.glob("*.zip"))
    assert server.everything() == before
    assert referee.do("next")["rev"] == 2


def test_restoring_is_refused_while_a_server_runs(server, referee, backup, run, start):
    referee.do("disperse")
    before = server.everything()
    server.stop()
    serve = ("serve", "--host", "127.0.0.1", "--port", "0")
    running = start(
        "-m",
        "companion",
        *serve,
        "--data",
        server.data,
        env={"DATABASE_URL": server.settings.database_url or ""},
    )
    assert "Stop it first" in run(server, "restore", backup, status=1)
    assert server.everything() == before
    run(server, "backup")
    assert running.request("GET", referee.address, headers=referee.headers).status == 200


def test_restoring_is_refused_while_a_server_elsewhere_uses_postgresql(cluster, run, tmp_path):
    server = Server(tmp_path / "data", database_url=cluster.emptied())
    server.new_game()
    run(server, "backup", tmp_path / "club.zip")
    assert "Stop it first" in run(server, "restore", tmp_path / "club.zip", status=1)
    server.stop()


def test_only_one_program_can_lock_a_folder(tmp_path):
    with data_folder.locked(tmp_path), pytest.raises(StoreError, match="Another Companion"):
        data_folder.locked(tmp_path).__enter__()
    with data_folder.locked(tmp_path):
        pass


@pytest.mark.sqlite_only
def test_a_damaged_database_is_restored_over_and_kept(server, referee, backup, restore):
    server.stop()
    server.file.write_bytes(b"rubbish " * 100)
    restore(server, backup)
    assert referee.view["rev"] == 1
    with ZipFile(*kept(server, "before-restore")) as archive:
        assert archive.read(server.file.name) == b"rubbish " * 100


@pytest.mark.sqlite_only
def test_what_a_killed_server_left_in_its_log_is_kept_too(server, referee, backup, restore, tmp_path):
    referee.do("disperse")
    shutil.copytree(server.data, tmp_path / "as it ran")
    server.stop()
    server.data = tmp_path / "as it ran"
    restore(server, backup)
    assert referee.view["rev"] == 1
    restore(server, *kept(server, "before-restore"))
    assert referee.view["rev"] == 2


def rezipped(backup, change):
    folder = backup.with_name("unzipped")
    shutil.unpack_archive(backup, folder)
    change(folder / connections.FILE_NAME)
    return shutil.make_archive(backup.with_name("changed"), "zip", folder)


def test_a_backup_from_a_newer_version_is_refused(server, backup, restore):
    def from_the_future(file):
        with closing(sqlite3.connect(file)) as connection, connection:
            connection.execute("UPDATE alembic_version SET version_num = '9999'")

    before = server.everything()
    assert "newer Companion" in restore(server, rezipped(backup, from_the_future), status=1)
    assert server.everything() == before
    assert list((server.data / "backups").iterdir()) == []


def test_a_database_from_a_newer_version_is_neither_served_nor_backed_up(server, game, run):
    server.stop()
    server.sql("UPDATE alembic_version SET version_num = '9999'")
    before = server.everything()
    assert "newer Companion" in run(server, "backup", status=1)
    with pytest.raises(StoreError, match="newer Companion"):
        server.start()
    assert server.everything() == before


@pytest.mark.sqlite_only
def test_what_is_not_a_sound_backup_changes_nothing(server, backup, restore, tmp_path):
    before, whole, bad = server.everything(), backup.read_bytes(), tmp_path / "bad.zip"
    for content in (b"", b"hello", whole[:-200], whole[:500] + bytes(50) + whole[550:]):
        bad.write_bytes(content)
        assert "not a backup" in restore(server, bad, status=1)
    for change in (
        lambda file: file.unlink(),
        lambda file: file.write_bytes(b""),
        lambda file: file.write_bytes(file.read_bytes()[:-8192] + b"x" * 8192),
    ):
        assert "not a backup" in restore(server, rezipped(backup, change), status=1)
    assert "No such file" in restore(server, tmp_path / "missing.zip", status=1)
    assert server.everything() == before


@pytest.mark.sqlite_only
def test_a_backup_overwrites_nothing_and_is_private(server, backup, run):
    before = backup.read_bytes()
    assert "there already" in run(server, "backup", backup, status=1)
    assert backup.read_bytes() == before
    assert os.name != "posix" or stat.S_IMODE(backup.stat().st_mode) == 0o600
    assert "Cannot write" in run(server, "backup", backup.parent / "no" / "folder.zip", status=1)


def test_backing_up_the_wrong_folder_says_so(server, run):
    server.data = server.data.with_name("mistyped")
    assert "nothing to back up" in run(server, "backup", status=1)
    assert not server.data.exists()


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    """Give Companion one more migration."""

    def update():
        folder = shutil.copytree(schema._MIGRATIONS, tmp_path / "migrations")
        (folder / "versions" / "9000_shout.py").write_text(
            f"from alembic import op\nrevision, down_revision = '9000', '{schema.known()[-1]}'\n"
            "def upgrade(): op.execute(\"UPDATE games SET name = 'MIGRATED'\")\n"
        )
        monkeypatch.setattr(schema, "_MIGRATIONS", folder)

    return update


def test_a_migration_is_preceded_by_a_backup(server, referee, next_release, tmp_path):
    name = referee.view["name"]
    server.restart()
    assert kept(server, "before-update") == []
    next_release()
    server.restart()
    assert referee.view["name"] == "MIGRATED"
    shutil.unpack_archive(*kept(server, "before-update"), tmp_path / "old")
    with closing(sqlite3.connect(tmp_path / "old" / connections.FILE_NAME)) as old:
        assert old.execute("SELECT name FROM games").fetchall() == [(name,)]


def test_without_that_backup_there_is_no_migration(server, game, next_release):
    (server.data / "backups").write_text("in the way")
    before = server.everything()
    next_release()
    with pytest.raises(StoreError, match="Cannot write the backup"):
        server.restart()
    assert server.everything() == before


def test_an_older_backup_is_brought_up_to_date(server, referee, backup, next_release, restore):
    next_release()
    restore(server, backup)
    assert (referee.view["name"], referee.view["rev"]) == ("MIGRATED", 1)


def test_automatic_backups_are_taken_only_after_a_change(server, referee, monkeypatch, restore):
    back_up, taken = schedule.back_up, threading.Semaphore(0)
    monkeypatch.setattr(schedule, "back_up", lambda *where: (back_up(*where), taken.release()))
    monkeypatch.setattr(schedule, "EVERY_SECONDS", 0.01)
    with schedule.running(url_of(server), server.data):
        assert taken.acquire(timeout=60)
        assert not taken.acquire(timeout=0.1)
        referee.do("next")
        assert taken.acquire(timeout=60)
    restore(server, max(kept(server, "automatic"), key=lambda file: file.stat().st_mtime_ns))
    assert referee.view["rev"] == 1


@pytest.mark.sqlite_only
def test_the_last_6_are_kept_and_one_for_each_of_14_days_of_play(server, game):
    folder = server.data / "backups"
    folder.mkdir()
    old = [f"2020-01-{day:02}T{hour}0000Z-automatic.zip" for day in range(1, 21) for hour in (10, 15, 20)]
    others = ["2019-01-01T100000Z-before-update.zip", "2019-01-01T100000Z-manual.zip", "mine.txt"]
    for name in (*old, *others, ".abandoned.tmp"):
        (folder / name).touch()
        os.utime(folder / name, (0, 0))
    schedule.back_up(url_of(server), server.data)
    evenings = [f"2020-01-{day:02}T200000Z-automatic.zip" for day in range(8, 21)]
    today = kept(server, "automatic")[-1].name
    assert {file.name for file in folder.iterdir()} == {today, *old[-5:], *evenings, *others}


@pytest.mark.sqlite_only
def test_an_automatic_backup_does_not_take_the_last_of_the_disk(server, game, monkeypatch):
    usage = shutil.disk_usage(server.data)._replace(free=50 * 2**20)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    with pytest.raises(StoreError, match="nearly full"):
        schedule.back_up(url_of(server), server.data)
    assert kept(server, "automatic") == []


@pytest.mark.sqlite_only
def test_a_backup_elsewhere_needs_no_room_in_the_data_folder(server, game, run, tmp_path):
    (server.data / "backups").write_text("in the way")
    run(server, "backup", tmp_path / "club.zip")
    assert connections.FILE_NAME in ZipFile(tmp_path / "club.zip").namelist()


def test_a_backup_without_the_key_says_so(server, game, capsys, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", server.settings.database_url or "")
    (server.data / data_folder.KEY_FILE).unlink()
    assert cli.main(["backup", "--data", str(server.data)]) == 0
    assert "every phone would have to join again" in capsys.readouterr().err


@pytest.mark.sqlite_only
def test_a_database_that_has_gone_is_remarked_on_and_not_backed_up(server, game, caplog):
    schedule.back_up(url_of(server), server.data)
    [last] = kept(server, "automatic")
    server.stop()
    (server.data / connections.FILE_NAME).unlink()
    server.start()
    schedule.back_up(url_of(server), server.data)
    assert str(last) in caplog.text
    assert kept(server, "automatic") == [last]


def test_a_scenarios_links_and_editors_are_in_the_backup(server, run, restore, tmp_path):
    author, other = Device(server), Device(server)
    key = author.add(RAID)
    link, theirs = author.link(key), other.take(author.link(key, "edit"), "edit")
    run(server, "backup", tmp_path / "club.zip")
    for kind in ("play", "edit"):
        author.post(f"/editor/{key}/share?link={kind}", do="withdraw")
    restore(server, tmp_path / "club.zip")
    author.client.application = other.client.application = server.app
    other.change(theirs, "Dawn", "Dusk")
    assert "Dusk raid" in ok(server.client.get(link)).text
    assert author.texts() == [RAID.replace("Dawn", "Dusk")]


def test_an_events_board_keeps_its_address(server, run, restore, tmp_path):
    event = new_event(server, tables=[{"players": {"us": "Zoë"}}])
    run(server, "backup", tmp_path / "day.zip")
    desk = Browser(server, f"/organise/{event.token}")
    desk.open("more")
    desk.submit("delete")
    restore(server, tmp_path / "day.zip")
    assert "Zoë" in Browser(server, f"/events/{event.id}/board").page.text

"""What only PostgreSQL does."""

import importlib.util

import pytest

from companion.store import StoreError
from tests.support.postgresql import PASSWORD
from tests.web.clients import Server, error


@pytest.fixture
def server(tmp_path, cluster):
    server = Server(tmp_path / "data", database_url=cluster.emptied())
    yield server
    server.stop()


def refusal(folder, url):
    with pytest.raises(StoreError) as refused:
        Server(folder, database_url=url)
    return str(refused.value)


def test_no_games_are_kept_in_the_data_folder(server, game):
    assert server.sql("SELECT id FROM games") == [(game.id,)]
    assert not server.file.exists()


def test_a_dropped_connection_goes_unnoticed(server, referee):
    dropped = "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE application_name = ?"
    assert server.sql(dropped, "companion serve") == [(True,)]
    assert referee.do("next", rev=0)["rev"] == 1


def test_play_resumes_when_postgresql_is_back(server, referee, cluster, caplog):
    cluster.stop()
    try:
        message = error(referee.send("next", rev=0, key="k"), 503)["message"]
    finally:
        cluster.start()
    assert str(cluster.folder) not in message
    assert PASSWORD not in message + caplog.text
    assert referee.do("next", rev=0, key="k")["rev"] == 1


def test_a_wrong_password_is_not_repeated(tmp_path, cluster):
    message = refusal(tmp_path, cluster.url.replace(PASSWORD, "hunter2"))
    assert "password authentication failed" in message
    assert "hunter2" not in message


@pytest.mark.parametrize(
    "url",
    ["hunter2", "mysql://me:hunter2@/club", "postgres://me:a@hunter2@/club", "postgres://me:hunter2/club"],
)
def test_what_is_no_address_of_postgresql_is_refused_unquoted(tmp_path, url):
    message = refusal(tmp_path, url)
    assert "postgresql://user:password@host/name" in message
    assert "hunter2" not in message


def test_a_missing_driver_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    assert "[postgresql]" in refusal(tmp_path, f"postgresql:///club?host={tmp_path}")

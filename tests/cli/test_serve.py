"""`companion serve`, with the real app."""

import os
import signal
import socket
import sys

import pytest

from companion import cli
from companion.store.data_folder import KEY_FILE

LOCAL = ("serve", "--host", "127.0.0.1", "--port", "0")

posix = pytest.mark.skipif(os.name != "posix", reason="uses POSIX signals or limits")


def refusal(done):
    """Check that the run failed cleanly, and return its message."""
    assert (done.returncode, done.stdout) == (1, "")
    assert "Traceback" not in done.stderr
    return done.stderr


def test_by_default_phones_can_reach_it_on_a_fixed_port():
    options = cli.parser().parse_args(["serve"])
    assert (options.host, options.port) == ("0.0.0.0", 8044)


def test_help_loads_neither_the_app_nor_the_engine(python):
    done = python("-X", "importtime", "-m", "companion", "--help")
    loaded = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "serve" in done.stdout
    assert "companion.cli" in loaded
    assert not loaded & {"flask", "gevent", "marshmallow", "companion.engine"}


@posix
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_it_prints_its_real_port_serves_and_stops_quietly(start, tmp_path, stop):
    running = start("-m", "companion", *LOCAL, "--data", "games")
    assert running.request("GET", "/").status == 200
    code, out, errors = running.stop(stop)
    assert (code, errors) == (0, "")
    assert "Phones cannot reach it" in out
    assert f"Games are kept in {tmp_path / 'games'}" in out


@pytest.mark.skipif(sys.platform != "linux", reason="moves the user's data folder the Linux way")
def test_games_are_kept_in_the_users_data_folder(start, tmp_path):
    start("-m", "companion", *LOCAL, env={"XDG_DATA_HOME": str(tmp_path)})
    assert (tmp_path / "companion" / KEY_FILE).is_file()


def test_a_folder_name_outside_the_code_page_does_not_stop_it(start):
    running = start("-m", "companion", *LOCAL, "--data", "Игры", env={"PYTHONIOENCODING": "cp1252"})
    assert running.request("GET", "/").status == 200


def test_a_busy_port_is_refused_before_any_data_is_touched(companion, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        message = refusal(companion(*LOCAL, "--port", port, "--data", "games"))
    assert f"Port {port} is already in use" in message
    assert "--port" in message
    assert not (tmp_path / "games").exists()


def test_a_bad_host_is_refused(companion):
    # A host name with an empty label is refused before any name server is asked.
    message = refusal(companion(*LOCAL, "--host", "127.0..1", "--data", "games"))
    assert '"127.0..1" is not an address' in message
    assert "--host" in message


@pytest.mark.parametrize("port", ["65536", "-1", "http", "²", ""])
def test_what_is_not_a_port_is_refused(capsys, port):
    with pytest.raises(SystemExit):
        cli.parser().parse_args(["serve", f"--port={port}"])
    assert "give a number from 0 to 65535" in capsys.readouterr().err


def test_a_file_in_place_of_the_data_folder_is_refused(companion, tmp_path):
    (tmp_path / "games").touch()
    assert "a file is in its way" in refusal(companion(*LOCAL, "--data", "games"))


@posix
def test_an_unwritable_data_folder_is_refused(companion, tmp_path):
    import resource

    # Permissions do not stop root. A limit on the size of files does.
    def no_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))

    done = companion(*LOCAL, "--data", "games", preexec_fn=no_room, env={"PYTHONDONTWRITEBYTECODE": "1"})
    assert f"Cannot write to the data folder {tmp_path / 'games'}" in refusal(done)
    assert "--data" in done.stderr


def test_a_damaged_database_is_refused_and_left_alone(start, companion, tmp_path):
    first = start("-m", "companion", *LOCAL, "--data", "games").process
    first.kill()
    first.wait()
    damage = b"not a database " * 100
    files = [file for file in (tmp_path / "games").iterdir() if file.is_file() and file.name != KEY_FILE]
    database = next(file for file in files if file.read_bytes().startswith(b"SQLite"))
    for file in files:
        file.unlink()
    database.write_bytes(damage)
    assert database.name in refusal(companion(*LOCAL, "--data", "games"))
    assert database.read_bytes() == damage

import errno
import json
import os
import signal
import socket
from pathlib import Path

import pytest

from companion.web import server

posix = pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals")


@pytest.fixture
def toy(start):
    return start(Path(__file__).with_name("toy_server.py"))


def test_accepted_sockets_have_no_delay_and_nothing_is_monkey_patched(toy):
    assert json.load(toy.request("GET", "/facts")) == {"no_delay": [True], "patched": False}


@posix
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_stops_it_quietly_with_streams_and_idle_connections_open(toy, stop):
    streams = [toy.request("GET", "/stream") for _ in range(20)]
    assert {stream.readline() for stream in streams} == {b"data: open\n"}
    assert toy.request("GET", "/facts").status == 200
    assert toy.stop(stop) == (0, "", "")


@posix
def test_no_url_is_logged_even_for_a_malformed_request(toy):
    assert toy.request("GET", "/join/a-token").status == 404
    connection = toy.connect()
    connection.send(b"GET /join/a-token and more HTTP/1.1\r\n\r\n")
    assert connection.sock.recv(100).startswith(b"HTTP/1.1 400")
    assert toy.stop(signal.SIGTERM) == (0, "", "")


@posix
def test_what_the_app_never_sees_is_refused_with_a_reason(toy):
    long = toy.request("GET", "/" + "a" * 8200)
    assert (long.status, "8 KB" in json.load(long)["error"]["message"]) == (414, True)
    crowded = toy.request("GET", "/", headers={f"X-{n}": "a" for n in range(101)})
    assert (crowded.status, "could not be read" in json.load(crowded)["error"]["message"]) == (400, True)
    assert toy.stop(signal.SIGTERM)[2] == ""


@posix
def test_a_stream_that_was_given_up_in_the_queue_is_not_served(toy):
    toy.process.send_signal(signal.SIGSTOP)
    os.waitpid(toy.process.pid, os.WUNTRACED)
    gone, waiting = toy.connect(), toy.connect()
    for each in (gone, waiting):
        each.request("GET", "/stream", headers={"Accept": "text/event-stream"})
    gone.sock.shutdown(socket.SHUT_WR)
    toy.process.send_signal(signal.SIGCONT)
    assert gone.sock.recv(100) == b""
    assert waiting.getresponse().readline() == b"data: open\n"


@posix
def test_a_fault_in_the_app_is_still_reported(toy):
    assert toy.request("GET", "/fault").status == 500
    assert "a fault in the app" in toy.stop(signal.SIGTERM)[2]


@posix
def test_the_port_is_free_again_straight_after_a_stop(toy):
    assert toy.request("GET", "/stream").status == 200
    toy.stop(signal.SIGTERM)
    with server.listen("127.0.0.1", toy.port) as listener:
        assert listener.getsockname() == ("127.0.0.1", toy.port)


def test_it_holds_more_streams_than_its_first_limit_on_open_files(toy):
    assert {toy.request("GET", "/stream").status for _ in range(100)} == {200}


def test_a_silent_connection_is_closed(start):
    toy = start(Path(__file__).with_name("toy_server.py"), env={"SILENCE": "0.05"})
    for said in (b"", b"GET /facts HTTP/1.1\r\nHo"):
        with (
            socket.create_connection(("127.0.0.1", toy.port), timeout=60) as line,
            line.makefile("rb") as reply,
        ):
            line.sendall(said)
            assert b"200" not in reply.read()


def test_localhost_means_ipv4():
    with server.listen("localhost", 0) as listener:
        assert listener.getsockname()[0] == "127.0.0.1"


# Root may take any port, so the system's refusals are simulated.
@pytest.mark.parametrize(
    ("code", "port", "message"),
    [
        (errno.EACCES, 80, "Port 80 is not allowed: ports below 1024 need an administrator.*--port"),
        (errno.EACCES, 50000, "Port 50000 is not allowed: the system has reserved it.*--port"),
        (errno.EADDRNOTAVAIL, 8044, "127.0.0.1 is not an address of this computer.*--host"),
        (errno.EAFNOSUPPORT, 8044, r"Cannot serve on 127.0.0.1, port 8044 \(refused\).*--host"),
    ],
)
def test_a_refusal_by_the_system_is_explained_with_its_fix(monkeypatch, code, port, message):
    def refuse(*_, **__):
        raise OSError(code, "refused")

    monkeypatch.setattr(socket, "create_server", refuse)
    with pytest.raises(server.ListenError, match=message):
        server.listen("127.0.0.1", port)


def test_an_unknown_host_name_is_explained_with_its_fix(monkeypatch):
    def unknown(*_, **__):
        raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")

    monkeypatch.setattr(socket, "getaddrinfo", unknown)
    with pytest.raises(server.ListenError, match=r'"labtop" is not an address or a known host name.*--host'):
        server.listen("labtop", 0)

"""HTTPS, --public-url and --host-key, on a real process."""

import json
import shutil
import signal
import ssl
import subprocess
from contextlib import closing
from http.client import HTTPSConnection

import pytest

from companion import cli

SERVE = ["serve", "--host", "127.0.0.1", "--port", "0"]


def make_certificate(folder):
    if not shutil.which("openssl"):
        pytest.skip("openssl makes the certificate")
    folder.mkdir()
    cert, key = folder / "cert.pem", folder / "key.pem"
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=companion"
    names = ["-addext", "subjectAltName=IP:127.0.0.1", "-out", cert, "-keyout", key]
    subprocess.run([*command.split(), *names], check=True, capture_output=True)
    return cert, key


def test_https_with_a_host_key_serves_a_seat_and_prints_no_secret(start, tmp_path):
    cert, key = make_certificate(tmp_path / "tls")
    flags = ["--data", tmp_path / "data", "--cert", cert, "--key", key]
    running = start("-m", "companion", *SERVE, *flags, env={"COMPANION_HOST_KEY": "open sesame"})
    assert "https://127.0.0.1:" in running.first_line

    def ask(method, path, body=None, trusting=cert, **headers):
        context = ssl.create_default_context(cafile=trusting)
        with closing(HTTPSConnection("127.0.0.1", running.port, context=context)) as connection:
            connection.request(method, path, body, headers)
            reply = connection.getresponse()
            return reply, reply.read()

    with pytest.raises(ssl.SSLCertVerificationError):
        ask("GET", "/", trusting=None)
    with pytest.raises(ConnectionError):
        running.request("GET", "/join/typed-without-the-s")
    new = '{"scenario": "causeway"}'
    assert ask("POST", "/api/v1/games", new)[0].status == 401
    token = json.loads(ask("POST", "/api/v1/games", new, Authorization="Bearer open sesame")[1])["seats"][
        "us"
    ]
    joined, _ = ask("GET", f"/join/{token}")
    cookie = joined.headers["Set-Cookie"]
    assert {"Secure", "HttpOnly", "SameSite=Lax"} <= {*cookie.split("; ")}
    assert b"Briefings" in ask("GET", joined.headers["Location"], Cookie=cookie.partition(";")[0])[1]

    code, printed, errors = running.stop(signal.SIGTERM)
    assert (code, errors) == (0, "")
    assert token not in printed
    assert "open sesame" not in printed


def test_a_public_server_says_where_it_is_and_that_it_is_open_to_all(start, tmp_path):
    running = start("-m", "companion", *SERVE, "--data", tmp_path, "--public-url", "https://games.test")
    assert running.first_line == "Companion is running at https://games.test/\n"
    _, printed, _ = running.stop(signal.SIGTERM)
    assert "Point the proxy at http://127.0.0.1:" in printed
    assert "--host-key limits that" in printed


@pytest.mark.parametrize(
    ("flag", "value", "words"),
    [
        ("--public-url", "games.test", "such as https://"),
        ("--public-url", "https://games.test/club", "with no path"),
        ("--public-url", "https://games.test:port", "such as https://"),
        ("--public-url", "https://:8044", "such as https://"),
        ("--host-key", "short", "at least 8 characters"),
    ],
)
def test_a_bad_flag_is_explained(capsys, flag, value, words):
    with pytest.raises(SystemExit, match="2"):
        cli.parser().parse_args([*SERVE, flag, value])
    assert words in capsys.readouterr().err


def test_a_bad_certificate_is_explained_before_anything_is_made(capsys, tmp_path):
    (cert, key), (_, other) = (make_certificate(tmp_path / name) for name in "ab")
    for flags, words in [
        (["--cert", cert], "both --cert and --key"),
        (["--key", key], "both --cert and --key"),
        (["--cert", cert, "--key", tmp_path / "missing"], "Cannot read"),
        (["--cert", key, "--key", cert], "not a PEM certificate"),
        (["--cert", cert, "--key", other], "its own unencrypted key"),
    ]:
        assert cli.main([*SERVE, "--data", str(tmp_path / "data"), *map(str, flags)]) == 1
        assert words in capsys.readouterr().err
    assert not (tmp_path / "data").exists()

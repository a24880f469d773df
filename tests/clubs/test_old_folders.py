"""A club's copies of release 0.1.0's scenario folders pass `companion check`, and play."""

import json
from pathlib import Path

import pytest

from tests.clubs.archive import IDS, unpack_as_a_club

REPOSITORY = Path(__file__).parents[2]
CLUB_IDS = [f"club_{id}" for id in IDS]


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    folder = tmp_path_factory.mktemp("club")
    unpack_as_a_club(folder)
    return folder


@pytest.mark.parametrize("id", CLUB_IDS)
def test_it_passes_the_check(companion, club, id):
    done = companion("check", club / id)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize("id", CLUB_IDS)
def test_a_random_game_reaches_its_verdict(python, club, id):
    done = python("-m", "tests.clubs.random_game", club, id, env={"PYTHONPATH": str(REPOSITORY)})
    assert (done.stderr, done.stdout) == ("", "verdict\n")


def test_a_rehearsal_says_that_a_drop_in_python_is_not_counted(companion, club):
    done = companion("rehearse", club / "club_causeway", "--games", "2")
    assert "none that its Python adds" in " ".join(done.stdout.split())


def call(server, path, body=None, token=""):
    """Return the API's reply to a GET, or to a POST of `body`."""
    headers = {"Content-Type": "application/json", "Authorization": f"Bearer {token}"}
    method, content = ("GET", None) if body is None else ("POST", json.dumps(body))
    reply = server.request(method, f"/api/v1{path}", body=content, headers=headers)
    assert reply.status in (200, 201), reply.read()
    return json.load(reply)


def test_a_server_plays_the_first_turn_of_each(start, club, tmp_path):
    where = ["--host", "127.0.0.1", "--port", 0, "--data", tmp_path / "data"]
    server = start("-m", "companion", "serve", *where, "--scenarios", club)
    for id in CLUB_IDS:
        game = call(server, "/games", {"scenario": id, "seed": 1})
        token = game["seats"]["referee"]
        view = call(server, f"/games/{game['id']}", token=token)
        while view["turn"] < 2:
            (primary,) = (action["name"] for action in view["actions"] if action["primary"])
            request = {"action": primary, "rev": view["rev"], "key": f"key-{view['rev']}"}
            view = call(server, f"/games/{game['id']}/actions", request, token)
        assert view["scenario"] == id
        cookie = server.request("GET", f"/join/{token}").headers["Set-Cookie"].split(";")[0]
        page = server.request("GET", f"/games/{game['id']}/referee/", headers={"Cookie": cookie})
        assert f'data-rev="{view["rev"]}"' in page.read().decode()

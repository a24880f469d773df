"""`--scenarios DIR`: a club's own folder."""

import json

import pytest

from tests.scenario_files.writing import text

PYTHON = """
from companion.engine.rules import Rules
rules = Rules()
rules.fact("tide")(lambda game: game.data["own"]["tide"])
rules.panel("tide")(lambda game: "High water")
"""


@pytest.fixture
def club(tmp_path):
    folder = tmp_path / "club" / "Our ford"
    (folder / "panels").mkdir(parents=True)
    own = text("[own]\ntide = 3").replace('title = "Move"', 'title = "Marée"\npanels = "tide"')
    (folder / "scenario.toml").write_text(own, encoding="utf-16")
    (folder / "__init__.py").write_text(PYTHON)
    (folder / "panels" / "tide.html").write_text("<p>{{ it }}</p>")
    (folder.parent / "A flood.toml").write_text(
        'id = "flood"\ntitle = "Flood"\nextends = "ford"\nown.tide = 9'
    )
    return folder.parent


def test_its_scenarios_are_served_with_their_python_and_sent_to_phones(start, club, tmp_path):
    where = ["--host", "127.0.0.1", "--port", 0, "--data", tmp_path / "data"]
    server = start("-m", "companion", "serve", *where, "--scenarios", club)
    listed = json.load(server.request("GET", "/api/v1/scenarios"))["scenarios"]
    assert {"causeway", "ford", "flood"} <= {each["id"] for each in listed}
    headers = {"Content-Type": "application/json"}
    made = json.load(server.request("POST", "/api/v1/games", body='{"scenario": "flood"}', headers=headers))
    seat = {"Authorization": f"Bearer {made['seats']['referee']}"}
    view = json.load(server.request("GET", f"/api/v1/games/{made['id']}", headers=seat))
    assert (view["facts"]["tide"], view["step"]["title"]) == (9, "Marée")
    cookie = server.request("GET", f"/join/{made['seats']['referee']}").headers["Set-Cookie"].split(";")[0]
    page = server.request("GET", f"/games/{made['id']}/referee/", headers={"Cookie": cookie})
    assert b"<p>High water</p>" in page.read()
    assert json.load(server.request("GET", "/scenario.schema.json"))["title"] == "A Companion scenario"


def test_phones_get_the_folder(python, club):
    code = (
        "import sys, pathlib; from companion import scenario_files; from companion.offline import release;"
        "scenario_files.install(pathlib.Path(sys.argv[1]));"
        "print(*sorted(name for name in release.sources() if '/ford/' in name or '/flood/' in name))"
    )
    assert [
        name.removeprefix("companion/scenarios/") for name in python("-c", code, club).stdout.split()
    ] == [
        "flood/scenario.toml",
        "ford/__init__.py",
        "ford/panels/tide.html",
        "ford/scenario.toml",
    ]


@pytest.mark.parametrize(
    ("name", "content", "told"),
    [
        ("b.toml", text().replace('"ford"', '"causeway"'), "“causeway” is the id of"),
        ("b.toml", text("titel = 1").replace('"ford"', '"b"'), "b.toml: line"),
        ("Our ford/__init__.py", "import nothing_of_the_kind", "ModuleNotFoundError"),
    ],
)
def test_a_fault_stops_the_server_and_names_the_file(companion, club, tmp_path, name, content, told):
    (club / name).write_text(content)
    done = companion(
        "serve", "--host", "127.0.0.1", "--port", 0, "--data", tmp_path / "data", "--scenarios", club
    )
    assert done.returncode == 1
    assert told in done.stderr
    assert "Traceback" not in done.stderr

"""Installed from a wheel, away from the repository, Companion runs the same."""

import json
import shutil
import zipfile
from pathlib import Path

REPOSITORY = Path(__file__).parents[2]


def test_the_wheel_is_complete_and_runs_on_its_own(python, start, tmp_path):
    source, target = tmp_path / "source", tmp_path / "target"
    shutil.copytree(REPOSITORY, source, ignore=shutil.ignore_patterns(".*", "node_modules", "__pycache__"))
    # A clone holds these once it has been run.
    assert python("-m", "compileall", "-q", source / "companion", source / "scenarios").returncode == 0
    pip = ("-m", "pip", "--disable-pip-version-check")
    built = python(*pip, "wheel", "--no-index", "--no-deps", "--no-build-isolation", source)
    assert built.returncode == 0, built.stderr
    [wheel] = tmp_path.glob("*.whl")

    wanted = {
        (
            Path("companion") / file.relative_to(source / "companion" if top == "companion" else source)
        ).as_posix()
        for top in ("companion", "docs", "examples", "scenarios", "static", "templates")
        for file in (source / top).rglob("*")
        if file.is_file() and "__pycache__" not in file.parts
    }
    with zipfile.ZipFile(wheel) as archive:
        held = {name for name in archive.namelist() if not name.split("/")[0].endswith(".dist-info")}
    assert held == wanted
    assert {"companion/scenarios/causeway/scenario.toml", "companion/static/icons/icon.svg"} <= held
    assert any(name.startswith("companion/templates/") for name in held)
    assert any("/migrations/versions/" in name for name in held)

    installed = python(*pip, "install", "--no-index", "--no-deps", "--target", target, wheel)
    assert installed.returncode == 0, installed.stderr
    shutil.rmtree(source)

    # The editable install would otherwise supply whatever the wheel lacks.
    command = f"""
import runpy, sys
from pathlib import Path
sys.path[:] = [{str(target)!r}, *(entry for entry in sys.path if Path(entry) != Path({str(REPOSITORY)!r}))]
from companion import files
assert files.TEMPLATES.is_relative_to({str(target)!r}), files.TEMPLATES
runpy.run_module("companion", run_name="__main__")
"""
    running = start("-c", command, "serve", "--host", "127.0.0.1", "--port", "0", "--data", "games")
    assert running.request("GET", "/").status == 200
    assert running.request("GET", "/manual/examples/drop_zone").status == 200
    assert running.request("GET", "/static/any/icons/icon.svg").status == 200
    body = json.dumps({"scenario": "causeway"})
    reply = running.request("POST", "/api/v1/games", body=body, headers={"Content-Type": "application/json"})
    assert reply.status == 201
    assert "referee" in json.load(reply)["seats"]

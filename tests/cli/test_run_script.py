"""scripts/run, in a small clone, with a stand-in for Python that records how it is called."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(os.name != "posix", reason="runs shell scripts")

SCRIPTS = Path(__file__).parents[2] / "scripts"
TOOLS = ("bash", "cat", "cksum", "cp", "dirname", "mkdir", "tee", "touch")
DECIDE_THE_INSTALL = ("pyproject.toml", "companion/offline/runtime.py", "companion/offline/precompile.mjs")

PYTHON = """#!/bin/sh
case "$1 $2" in
  "-m venv") echo venv; mkdir -p "$4/bin"; cp "$0" "$4/bin/python"; touch "$4/bin/pip" ;;
  "-m pip") echo pip; echo "$@"; [ -z "$OFFLINE" ] ;;
  "-P -m") shift 2; printf '%s|' "$PWD" "$@" ;;
esac
"""
OLD_PYTHON = "#!/bin/sh\nexit 1\n"


@pytest.fixture
def clone(tmp_path):
    clone = tmp_path / "my clone"
    shutil.copytree(SCRIPTS, clone / "scripts")
    (clone / "companion" / "offline").mkdir(parents=True)
    for name in DECIDE_THE_INSTALL:
        shutil.copy(SCRIPTS.parent / name, clone / name)
    return clone


@pytest.fixture
def run(clone, tmp_path):
    path = tmp_path / "bin"
    path.mkdir()
    for tool in TOOLS:
        (path / tool).symlink_to(shutil.which(tool))

    def run(*arguments, pythons=(("python3", PYTHON),), **env):
        for name, script in pythons:
            (path / name).write_text(script)
            (path / name).chmod(0o755)
        command = [clone / "scripts" / "run", *arguments]
        return subprocess.run(
            command, cwd=tmp_path, env={"PATH": path, **env}, capture_output=True, text=True
        )

    return run


def steps(done):
    return [line for line in done.stderr.splitlines() if line in ("venv", "pip")]


def test_it_sets_up_and_serves_from_the_callers_folder(run, tmp_path):
    done = run("--data", "my games")
    assert steps(done) == ["venv", "pip"]
    assert done.stdout == f"{tmp_path}|companion|serve|--data|my games|"


def test_it_prefers_wheels(run):
    assert " --prefer-binary " in run().stderr


@pytest.mark.parametrize("name", DECIDE_THE_INSTALL)
def test_it_installs_again_only_when_the_project_or_the_phones_python_changes(run, clone, name):
    run()
    assert run().stderr == ""
    (clone / name).write_text("second")
    assert steps(run()) == ["pip"]


def test_a_failed_install_is_explained_and_tried_again(run):
    failed = run(OFFLINE="yes")
    assert (failed.returncode, failed.stdout) == (1, "")
    assert "The install failed" in failed.stderr
    assert steps(run()) == ["pip"]


def test_an_environment_whose_python_has_gone_is_made_again(run, clone):
    run()
    (clone / ".venv" / "bin" / "python").unlink()
    assert steps(run())[0] == "venv"


def test_an_old_python_is_passed_over_for_a_newer_one(run):
    assert "serve" in run(pythons=[("python3", OLD_PYTHON), ("python3.12", PYTHON)]).stdout


def test_with_only_an_old_python_it_says_what_to_install(run):
    done = run(pythons=[("python3", OLD_PYTHON)])
    assert done.returncode == 1
    assert "needs Python 3.11 or newer" in done.stderr

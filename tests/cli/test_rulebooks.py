"""A club's rulebook is checked, served and sent to phones as its scenarios are."""

import json

import pytest

from tests.support.rulebooks import CLUB, OURS


@pytest.fixture
def file(tmp_path):
    (tmp_path / "club").mkdir()
    file = tmp_path / "club" / "Our rules.toml"
    file.write_text(CLUB, encoding="utf-8")
    return file


def test_the_check_says_which_scenarios_it_fits(companion, file):
    done = companion("check", file)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.splitlines()[:2] == ["Tuesday club rules (club) is ready to use.", "It fits Causeway."]
    assert "It does not fit Commando raid. It has no step for" in done.stdout


def test_a_fault_fails_the_check_and_stops_a_command_that_installs_it(companion, file):
    file.write_text(CLUB.replace('amount = "quality"', 'amount = "qualty"'), encoding="utf-8")
    for more in ([], ["--scenarios", file.parent]):
        done = companion("check", file, *more)
        assert done.returncode == 1
        assert "Did you mean “quality”?" in done.stderr


def test_it_is_served(start, file, tmp_path):
    where = ["--host", "127.0.0.1", "--port", 0, "--data", tmp_path / "data"]
    server = start("-m", "companion", "serve", *where, "--scenarios", file.parent)
    listed = json.load(server.request("GET", "/api/v1/rulebooks"))["rulebooks"]
    assert [each["id"] for each in listed] == [OURS, "club"]


def test_phones_get_it(python, file):
    code = (
        "import sys, pathlib; from companion import scenario_files; from companion.offline import release;"
        "scenario_files.install(pathlib.Path(sys.argv[1]));"
        "print(release.sources()['companion/scenarios/club.toml'], end='')"
    )
    assert python("-c", code, file.parent).stdout == CLUB

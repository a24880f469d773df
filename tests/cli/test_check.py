"""`companion check`."""

import re
import tomllib

import pytest

from companion import scenario_files
from companion.files import SCENARIOS


@pytest.mark.parametrize("file", sorted(SCENARIOS.glob("*/scenario.toml")), ids=lambda file: file.parent.name)
def test_a_sound_scenario_gets_a_summary_by_its_file_or_its_folder(companion, file):
    declared = tomllib.loads(file.read_text(encoding="utf-8"))
    by_file, by_folder = companion("check", file), companion("check", file.parent)
    assert (by_file.returncode, by_file.stderr) == (by_folder.returncode, by_folder.stderr) == (0, "")
    assert by_file.stdout == by_folder.stdout
    assert by_file.stdout.startswith(f"{declared['title']} ({declared['id']})")


def test_the_summary_counts_steps_turns_and_phases(companion):
    summary = companion("check", SCENARIOS / "causeway").stdout
    assert re.search(r"\d+ set-up steps, then 12 turns of \d+ phases\.$", summary)


@pytest.mark.parametrize(
    "content",
    [None, b"title = ", b'id = "raid"', b"\xff\xfe"],
    ids=["missing", "syntax", "incomplete", "binary"],
)
def test_every_problem_is_listed(companion, tmp_path, content):
    file = tmp_path / "scenario.toml"
    if content is not None:
        file.write_bytes(content)
    with pytest.raises(scenario_files.BadScenario) as expected:
        scenario_files.read(file)
    done = companion("check", file)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith(f"{file} has {len(expected.value.problems)} problem")
    assert all(str(problem) in done.stderr for problem in expected.value.problems)

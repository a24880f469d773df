"""`companion site`, and doing without npm."""

import io
import subprocess

import pytest

from companion import cli
from companion.offline import runtime
from companion.web import banner
from companion.web.settings import Settings


@pytest.fixture
def no_npm(monkeypatch, tmp_path):
    monkeypatch.setattr(runtime, "FOLDER", tmp_path / "none")
    monkeypatch.setenv("PATH", str(tmp_path))


def test_a_site_can_be_written_again(tmp_path):
    assert [cli.main(["site", str(tmp_path)]) for _ in range(2)] == [0, 0]
    assert {"index.html", "service-worker.js", "runtime", "static"} < {
        file.name for file in tmp_path.iterdir()
    }


def test_a_folder_with_other_files_is_left_alone(tmp_path, capsys):
    (tmp_path / "index.html").write_text("mine")
    assert cli.main(["site", str(tmp_path)]) == 1
    assert "holds other files" in capsys.readouterr().err
    assert [file.read_text() for file in tmp_path.iterdir()] == ["mine"]


def test_without_npm_the_site_and_the_start_up_message_say_what_to_do(no_npm, tmp_path, capsys):
    assert cli.main(["site", str(tmp_path / "site")]) == 1
    assert "needs npm" in capsys.readouterr().err
    assert not (tmp_path / "site").exists()
    out = io.StringIO()
    banner.announce(Settings("127.0.0.1", 8044), tmp_path, out)
    assert "cannot play offline" in out.getvalue()
    # As after scripts/run, neither Python nor `companion` is on the PATH.
    [command] = [line for line in out.getvalue().splitlines() if line.endswith("companion runtime")]
    helped = subprocess.run(f"{command} --help", shell=True, capture_output=True, text=True)
    assert helped.stdout.startswith("usage: companion runtime")

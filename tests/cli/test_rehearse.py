"""`companion rehearse`."""

import json
import signal
import subprocess
import sys

import pytest

from tests.mechanics.tiny import BARE

COIN = f"""{BARE}
counters = [{{ id = "heads", label = "Heads" }}]
events = [{{ id = "toss", label = "Toss", step = "move", then = {{ counter = "heads", by = "D2 - 1" }} }}]
"""


@pytest.fixture
def coin(tmp_path):
    (tmp_path / "coin.toml").write_text(COIN)
    return tmp_path / "coin.toml"


def test_json_has_the_drops_figures_and_the_seed_decides_them(companion):
    first, again, other = (
        companion("rehearse", "causeway", "--games", 30, "--seed", seed, "--json") for seed in (5, 5, 6)
    )
    assert first.returncode == 0
    assert first.stdout == again.stdout != other.stdout
    found = json.loads(first.stdout)
    assert (found.keys(), found["games"]) == ({"games", "figures"}, 30)
    assert all(each.keys() == {"mean", "low", "high"} for each in found["figures"].values())
    killed, groups = found["figures"]["killed_in_drop"], found["figures"]["groups_landed"]
    assert 0 <= killed["low"] < 4.5 < killed["high"] <= 24
    assert 1 <= groups["low"] < groups["mean"] < groups["high"] <= 12


def test_a_file_is_played_1000_times_and_told_in_words(companion, coin):
    told = companion("rehearse", coin).stdout
    assert told.startswith("Tiny: 1,000 games of its chance alone.\nIt cannot tell who wins")
    assert "Nine games in ten have 1 to 5; the extremes are 0 and 6." in told  # These are six tosses.
    assert "What we assumed" in told


@pytest.mark.skipif(sys.platform == "win32", reason="A process cannot be sent Ctrl+C there.")
def test_a_long_run_shows_progress_and_ctrl_c_keeps_the_games_so_far(companion, coin):
    command = [sys.executable, "-m", "companion", "rehearse", coin, "--games", "100000000", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        progress = process.stderr.readline()
        process.send_signal(signal.SIGINT)
        out, errors = process.communicate()
    games = json.loads(out)["games"]
    assert " of 100,000,000 games" in progress
    assert process.returncode == 130
    assert errors.endswith(f"Stopped after {games:,} of 100,000,000 games.\n")
    assert out == companion("rehearse", coin, "--games", games, "--json").stdout


def test_what_cannot_be_rehearsed_gets_a_reason(companion, coin):
    coin.write_text(COIN.replace('step = "move"', 'step = "mvoe"'))
    for arguments, status, reason in (
        (["nowhere"], 1, "no such file or scenario. The scenarios are airborne"),
        ([coin], 1, "mvoe"),
        (["causeway", "--games", "0"], 2, "1 or more"),
    ):
        done = companion("rehearse", *arguments)
        assert (done.returncode, done.stdout) == (status, "")
        assert reason in done.stderr

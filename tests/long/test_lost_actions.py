"""The long mode's kills find an answered action that is lost, and one that is doubled."""

import os

import pytest

from . import batches, kills

pytestmark = pytest.mark.skipif(os.name != "posix", reason="forks")

FIRST_NOTE = "(SELECT min(rowid) FROM history WHERE action = 'note')"
LOSE = f"DELETE FROM history WHERE rowid = {FIRST_NOTE}"
# The note is put in the game's first row too, so that the log has it twice.
DOUBLE = f"""
    UPDATE history SET body = json_set(body, '$.entries', json_extract(note, '$.entries'))
    FROM (SELECT body AS note, game_id AS game FROM history WHERE rowid = {FIRST_NOTE})
    WHERE game_id = game AND rev = 0
"""


@pytest.mark.parametrize("fault", [LOSE, DOUBLE], ids=["lost", "doubled"])
def test_a_fault_is_found(monkeypatch, fault):
    check = kills.check_what_is_left

    def check_after_the_fault(server, *more):
        server.sql(fault)
        return check(server, *more)

    monkeypatch.setattr(kills, "check_what_is_left", check_after_the_fault)
    _, (found,) = batches.kills(range(2))
    assert "AssertionError: An action is lost or doubled" in found

"""SIGKILL under load: every answered action is there afterwards, and none twice."""

import os

import pytest

from tests.long.kills import kill_repeatedly


@pytest.mark.skipif(os.name != "posix", reason="forks")
def test_kills_lose_no_answered_action_and_double_none(server, database_url):
    # PostgreSQL is not the process that dies, so there is less to learn from it.
    kill_repeatedly(server, 5 if database_url else 50, seed=1)

"""Any two histories can be joined into one that an import accepts."""

from random import Random

import pytest

from companion.engine.history import forks, saved
from companion.engine.history.rows import Head
from tests.support.table import Table


def wander(table, chance, steps):
    for _ in range(steps):
        back = [name for name in ("undo", "undo", "redo") if table.view().offer(name)]
        name = chance.choice([*back, None, None])
        table.do(name) if name else table.press()


@pytest.mark.parametrize("seed", range(12))
def test_a_graft_keeps_their_rows_and_ends_in_our_state(seed):
    chance, ours, theirs = Random(seed), Table("causeway", seed=1), Table("causeway", seed=2)
    for _ in range(3):
        ours.press()
    wander(ours, chance, 5)
    theirs.head, theirs.rows, fork = ours.head, list(ours.rows), len(ours.rows)
    wander(ours, chance, 6)
    wander(theirs, chance, 6)

    start = Head(None, "salt")
    rows = forks.join(start, theirs.rows, ours.rows, fork, "")
    assert rows[: len(theirs.rows)] == theirs.rows
    checked = saved.check_later_rows(
        ours.scenario, theirs.head, rows[len(theirs.rows) :], rows.__getitem__, chance
    )
    assert checked.state == forks.follow(start, rows).state == ours.state
    assert [row["delta"] for row in forks.not_undone(rows)] == [
        row["delta"] for row in forks.not_undone(ours.rows)
    ]

"""A game that release 0.1.0 stored in the middle of its calls goes on."""

import json

from companion import scenario_files
from companion.engine.history import delta, migrations
from tests.formats.releases import RELEASES, unzipped
from tests.scenarios.causeway.positions import elements, screen
from tests.support.table import Table


def test_a_call_stays_made_and_the_element_still_enters():
    file, state = json.loads(unzipped(RELEASES[0] / "causeway.json.gz")), {}
    for row in file["history"]:
        delta.change(state, row["delta"])
    state |= {"turn": 7, "step": "german_start", "on_the_road": {"motorized": 8}}
    state["calls"] = {"german": {"turn": 7, "face": 2, "text": "They are on the road."}}
    table = Table(scenario_files.from_data(file["scenario"]))
    table.state.update(migrations.migrate_state(table.scenario, 1, state))
    assert "one call a turn" in table.refusal("call_german")
    assert "They are on the road." in screen(table)
    table.go_to(8, "german_offensive_fire")
    assert "352nd motorized group" not in elements(table)
    table.do("next")
    assert "352nd motorized group" in elements(table)

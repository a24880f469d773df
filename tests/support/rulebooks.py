"""The manual's example of a club's rulebook, and ways to play with one."""

import re
from pathlib import Path

from companion import scenario_files
from companion.engine.game import Game
from companion.mechanics.forces.roster import Roster

OURS = "companion_rules"
_MANUAL = (Path(__file__).parents[2] / "docs" / "rulebooks.md").read_text(encoding="utf-8")
(CLUB,) = re.findall(r"```toml\n(.*?)```", _MANUAL, re.DOTALL)


def rulebook(written):
    return scenario_files.rulebook_in(scenario_files.Source(written))


def with_rulebook(scenario, written=None):
    """Return a scenario, or the installed one of that id, with the rulebook in a text or else with ours."""
    book = rulebook(written) if written else scenario_files.installed_rulebooks()[OURS]
    base = scenario_files.installed()[scenario] if isinstance(scenario, str) else scenario
    return scenario_files.played_with(base, book.id, {book.id: book})


def element(table, id):
    return Roster(Game(table.scenario, table.state))[id]

"""Writes the text that a new scenario or rulebook starts with in the editor."""

import re
from pathlib import Path

from companion.engine.scenario import Scenario
from companion.scenario_files import folders
from companion.scenario_files.library import installed, installed_rulebooks

from .toml_values import to_toml
from .top_keys import with_top_key

TEMPLATE = Path(__file__).with_name("template.toml")

_VARIANT = """\
# A variant says only what differs from {title}. Everything else stays as it is.
id = "{id}"
title = {new_title}
extends = "{base}"

# To change something below, select its lines, tap # to take their # off, and edit it.
# An item with the same id changes the one in {title}, and needs only the keys that differ.
# One with a new id is added, and `remove = true` takes one away.

# turns = {turns}
"""
_OFTEN_CHANGED = ("[[tables", "[[roster.elements", "[[score", "[[endings", "[ledger", "[[ledger", "[[cups")


def starting_text(id: str | None, *, whole: bool = False) -> str:
    """Return the template or, given an installed scenario's id, a variant of it or a `whole` copy."""
    if id is None:
        return TEMPLATE.read_text(encoding="utf-8")
    scenario, text = installed()[id], folders.text_of(folders.files()[id])
    if not whole:
        return house_rules(scenario, text)
    if scenario.data["rules"]:
        text = with_top_key(text, "rules", scenario.data["rules"])
    new_id, new_title = _new_names(scenario)
    return with_top_key(with_top_key(text, "id", new_id), "title", new_title)


def copy_of_rulebook(id: str) -> str:
    """Return an installed rulebook's text, under a name that no one will take for the original's."""
    text = with_top_key(folders.text_of(folders.rulebook_files()[id]), "id", "my_rulebook")
    credit = f"Adapted from {installed_rulebooks()[id].title}."
    return with_top_key(with_top_key(text, "title", "My rulebook"), "credit", credit)


def house_rules(scenario: Scenario, text: str) -> str:
    """Return a variant that changes nothing yet, with the parts most often changed as comments."""
    new_id, new_title = _new_names(scenario)
    top = _VARIANT.format(
        id=new_id,
        title=" ".join(scenario.title.split()),
        new_title=to_toml(new_title),
        base=scenario.id,
        turns=10 if scenario.open_ended else scenario.turns,
    )
    blocks = [
        block.split("\n") for block in re.split(r"(?m)^(?=\[)", text) if block.startswith(_OFTEN_CHANGED)
    ]
    for lines in blocks:
        # The comments at the end of a block are about the next block.
        while lines[-1].strip()[:1] in ("", "#"):
            lines.pop()
    return top + "".join("\n" + "".join(f"# {line}\n" for line in lines) for lines in blocks)


def _new_names(scenario: Scenario) -> tuple[str, str]:
    return f"my_{scenario.id}"[:40], f"{scenario.title[:46]}, house rules"

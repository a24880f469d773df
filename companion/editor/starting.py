"""What the editor starts a new scenario from."""

import re
from pathlib import Path

from companion.engine.scenario import Scenario
from companion.scenario_files import folders
from companion.scenario_files.library import installed

from .rewriting import with_top_key, written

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
_TO_CHANGE = ("[[tables", "[[roster.elements", "[[score", "[[endings", "[ledger", "[[ledger", "[[cups")


def starting_text(id: str | None, *, whole: bool = False) -> str:
    """The template or, for an installed scenario, a variant of it or a whole copy."""
    if id is None:
        return TEMPLATE.read_text(encoding="utf-8")
    scenario, text = installed()[id], folders.text_of(folders.files()[id])
    if not whole:
        return house_rules(scenario, text)
    if scenario.data["rules"]:
        text = with_top_key(text, "rules", scenario.data["rules"])
    new_id, new_title = _new_names(scenario)
    return with_top_key(with_top_key(text, "id", new_id), "title", new_title)


def house_rules(scenario: Scenario, text: str) -> str:
    """A variant that changes nothing yet, with what is most often changed as remarks."""
    new_id, new_title = _new_names(scenario)
    top = _VARIANT.format(
        id=new_id,
        title=" ".join(scenario.title.split()),
        new_title=written(new_title),
        base=scenario.id,
        turns=10 if scenario.open_ended else scenario.turns,
    )
    blocks = [block.split("\n") for block in re.split(r"(?m)^(?=\[)", text) if block.startswith(_TO_CHANGE)]
    for lines in blocks:
        while lines[-1].strip()[:1] in ("", "#"):  # they are about what comes next
            lines.pop()
    return top + "".join("\n" + "".join(f"# {line}\n" for line in lines) for lines in blocks)


def _new_names(scenario: Scenario) -> tuple[str, str]:
    return f"my_{scenario.id}"[:40], f"{scenario.title[:46]}, house rules"

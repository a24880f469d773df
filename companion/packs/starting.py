"""What the editor starts a new scenario from."""

import json
import re
from pathlib import Path

from . import folders
from .library import installed

TEMPLATE = Path(__file__).with_name("template.toml")

_VARIANT = """\
# A variant says only what differs from {title}. Everything else stays as it is.
id = "{id}"
title = "{new_title}"
extends = "{base}"

# To change something below, take the # off its lines, and edit it.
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
    new_id, title = f"my_{id}"[:40], re.sub(r'["\\\s]+', " ", scenario.title).strip()
    new_title = f"{title[:46]}, house rules"
    if whole:
        text = re.sub(r"(?m)^rules\s*=.*\n", "", text, count=1)
        rules = f"\nrules = {json.dumps(scenario.data['rules'])}" * bool(scenario.data["rules"])
        text = re.sub(r"(?m)^id\s*=.*", f'id = "{new_id}"{rules}', text, count=1)
        return re.sub(r"(?m)^title\s*=.*", f'title = "{new_title}"', text, count=1)
    blocks = [block.strip() for block in re.split(r"(?m)^(?=\[)", text) if block.startswith(_TO_CHANGE)]
    turns = 10 if scenario.open_ended else scenario.turns
    top = _VARIANT.format(id=new_id, title=title, new_title=new_title, base=id, turns=turns)
    return top + "".join("\n" + re.sub(r"(?m)^", "# ", block) + "\n" for block in blocks)

"""Writes the text that a new scenario or rulebook starts with."""

from pathlib import Path
from typing import NamedTuple

from companion.engine.errors import require
from companion.engine.scenario import Scenario
from companion.scenario_files import Rulebook, folders
from companion.scenario_files.library import installed, installed_rulebooks

from .document import Document
from .toml_values import to_toml
from .top_keys import new_id, with_top_key


class Starter(NamedTuple):
    """A small game of one kind, which plays as it is."""

    title: str
    about: str


# Each has its text in `starters`, under its id.
STARTERS = {
    "meeting": Starter("A meeting", "Two sides come on, and fight for the ground between them."),
    "attack": Starter("Attack and defence", "One side holds a place until help arrives."),
    "landing": Starter("An air landing", "One side jumps, scatters and has to regroup."),
    "solo": Starter("Solo", "You play one side, and tables run the other."),
}
USUAL_KIND = "attack"

_VARIANT = """\
# A variant says only what differs from {title}. Everything else stays as it is.
# An item with the same id changes the one in {title}, and needs only the keys that differ.
# One with a new id is added, and `remove = true` takes one away.
id = "{id}"
title = {new_title}
extends = "{base}"
"""


def starter(kind: str) -> str:
    """Return the text of one of STARTERS. Raises Refused."""
    require(kind in STARTERS, "Pick a kind of game.")
    return (Path(__file__).with_name("starters") / f"{kind}.toml").read_text(encoding="utf-8")


def starting_text(id: str | None, *, whole: bool = False) -> str:
    """Return the usual starter or, given an installed scenario's id, a variant of it or a `whole` copy."""
    if id is None:
        return starter(USUAL_KIND)
    scenario, text = installed()[id], folders.text_of(folders.files()[id])
    if not whole:
        return house_rules(scenario)
    if scenario.data["rules"]:
        text = with_top_key(text, "rules", scenario.data["rules"])
    new_id, new_title = _new_names(scenario)
    return with_top_key(with_top_key(text, "id", new_id), "title", new_title)


def played_with(book: Rulebook) -> str:
    """Return a meeting that takes its phases and charts from a rulebook."""
    document = Document(starter("meeting"), {})
    data = document.data | {"rulebook": book.id}
    for key in ("phases", "tables", "rulings"):
        del data[key]
    return document.with_data(data)


def copy_of_rulebook(id: str) -> str:
    """Return an installed rulebook's text, under a name that no one will take for the original's."""
    text = with_top_key(folders.text_of(folders.rulebook_files()[id]), "id", "my_rulebook")
    credit = f"Adapted from {installed_rulebooks()[id].title}."
    return with_top_key(with_top_key(text, "title", "My rulebook"), "credit", credit)


def house_rules(scenario: Scenario) -> str:
    """Return a variant that changes nothing yet."""
    id, title = _new_names(scenario)
    return _VARIANT.format(
        id=id, title=" ".join(scenario.title.split()), new_title=to_toml(title), base=scenario.id
    )


def titled(text: str, title: str) -> str:
    """Return a starting text with the title that was typed, if one was, and an id to match."""
    if not (title := " ".join(title.split())):
        return text
    return with_top_key(with_top_key(text, "id", new_id(title, (), "scenario")), "title", title)


def _new_names(scenario: Scenario) -> tuple[str, str]:
    return f"my_{scenario.id}"[:40], f"{scenario.title[:46]}, house rules"

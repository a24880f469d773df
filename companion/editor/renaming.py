"""Gives drafts other ids, and keeps a variant pointing at its base and its rulebook."""

from collections.abc import Mapping, Sequence

from companion.scenario_files import Source

from . import rewriting, top_keys
from .drafts import Drafts, ScenarioDraft


def with_ids(text: str, new_ids: Mapping[str, str]) -> str:
    """Return the text with each scenario's or rulebook's id that it holds replaced, if `new_ids` has it."""
    for key in ("id", "extends", "rulebook"):
        if (old := top_keys.top_key(text, key)) in new_ids:
            text = top_keys.with_top_key(text, key, new_ids[old])
    data = top_keys.parse_or_empty(text)
    sections = data.get("scenarios")  # These are a rulebook's changes to particular scenarios.
    if isinstance(sections, dict) and sections.keys() & new_ids.keys():
        renamed = {new_ids.get(id, id): changes for id, changes in sections.items()}
        return rewriting.rewritten(Source(text), data | {"scenarios": renamed})
    return text


def copy_into(mine: Drafts, original: ScenarioDraft, bases: Sequence[ScenarioDraft]) -> ScenarioDraft:
    """Add a copy of a draft and of its bases, under free ids, and return the draft's. Raises Refused.

    The bases are left out if the referee has all of them already, word for word.
    """
    kept, taken = mine.kept(), mine.taken_ids()
    texts, titles = {each.text for each in kept}, {each.title for each in kept}
    needs_other_bases = original.id in taken and any(_names(base, original.id) for base in bases)
    has_the_bases = not needs_other_bases and all(base.text in texts for base in bases)
    coming = [original] if has_the_bases else [*bases, original]
    mine.require_room(len(coming))
    new_ids: dict[str, str] = {}
    for id in (each.id for each in coming if each.id and each.id in taken):
        reserved = {*taken, *new_ids.values(), *(each.id for each in coming)}
        new_ids[id] = top_keys.new_id(id, reserved, "scenario")
    for each in coming:
        text = with_ids(each.text, new_ids)
        if each.title in titles:
            text = top_keys.with_top_key(text, "title", f"{each.title[:53]} (copy)")
        copy = mine.add(text)
    return copy


def _names(draft: ScenarioDraft, id: str) -> bool:
    return with_ids(draft.text, {id: f"{id}_2"}) != draft.text

"""Renders the editor's reference of every key that a scenario file can have."""

from functools import cache

from markupsafe import Markup

from companion import scenario_files
from companion.scenario_files.reference import Entry

from .rendering import render

# For each part's id, the keys whose value is such a part, each with the id of the part that it is in.
_Holders = dict[str | None, list[tuple[str, Entry]]]


@cache
def html() -> Markup:
    parts, holders = scenario_files.key_reference(), _Holders()
    for part in parts:
        for key in part.keys:
            holders.setdefault(key.part, []).append((part.id, key))
    reference = {part.id: (_heading(part.id, holders), part) for part in parts}
    return Markup(render("editor/keys.html", reference=reference))


def _heading(id: str, holders: _Holders) -> str:
    """Return how a part is written in a file: as a [heading], or in braces where it is nested deeper."""
    spellings, in_braces = [], set()
    for holder, key in holders.get(id, []):
        above = "{" if len(holders.get(holder, [])) > 1 else _heading(holder, holders)
        is_list = "list" in key.takes
        if above.startswith("[[") or "{" in above:
            spellings.append(f"{key.name} = [{{ … }}]" if is_list else f"{key.name} = {{ … }}")
            in_braces.add(key.name)
        elif key.name not in in_braces:
            path = f"{above.strip('[]')}.{key.name}".lstrip(".")
            spellings.append(f"[[{path}]]" if is_list else f"[{path}]")
    return ", ".join(dict.fromkeys(spellings))

"""The editor's list of every key."""

from functools import cache

from markupsafe import Markup

from companion import scenario_files
from companion.scenario_files.reference import Entry

from .rendering import render

_Holders = dict[str | None, list[tuple[str, Entry]]]  # by a part's id: the parts and keys that hold it


@cache
def html() -> Markup:
    parts, holders = scenario_files.key_reference(), _Holders()
    for part in parts:
        for key in part.keys:
            holders.setdefault(key.part, []).append((part.id, key))
    reference = {part.id: (_heading(part.id, holders), part) for part in parts}
    return Markup(render("editor/keys.html", reference=reference))


def _heading(id: str, holders: _Holders) -> str:
    """How a part is written in the file: under a heading near the top, and otherwise between braces."""
    forms, in_braces = [], set()
    for holder, key in holders.get(id, []):
        above = "{" if len(holders.get(holder, [])) > 1 else _heading(holder, holders)
        is_list = "list" in key.takes
        if above.startswith("[[") or "{" in above:
            forms.append(f"{key.name} = [{{ … }}]" if is_list else f"{key.name} = {{ … }}")
            in_braces.add(key.name)
        elif key.name not in in_braces:
            path = f"{above.strip('[]')}.{key.name}".lstrip(".")
            forms.append(f"[[{path}]]" if is_list else f"[{path}]")
    return ", ".join(dict.fromkeys(forms))

"""Writes docs/scenario-keys.md and docs/scenario.schema.json from the definitions of the keys."""

import json
import re
from pathlib import Path

from companion import scenario_files

DOCS = Path(__file__).resolve().parents[1] / "docs"
TOP = """\
# Every key of a scenario file

[Writing scenarios](writing-scenarios.md) explains how the parts work together. Where a key takes a list,
a single item can be written without the list's brackets.
`scripts/reference` writes this page and the
[JSON Schema](scenario.schema.json).
"""


def _default_cell(default: str) -> str:
    if default == "needed":
        return "**needed**"
    return f"`{default}`" if default else ""


def pages() -> dict[Path, str]:
    """Return the text of each file to write, by its path."""
    parts = scenario_files.key_reference()
    links = {part.id: f"[{part.title.lower()}](#{part.id})" for part in parts}
    lines = [TOP]
    for part in parts:
        lines += [
            f"## {part.title}",
            "",
            part.about,
            "",
            "| Key | Takes | Default | Says |",
            "|---|---|---|---|",
        ]
        for key in part.keys:
            takes = key.takes.replace("{}", links[key.part]) if key.part else key.takes
            default = _default_cell(key.default)
            lines.append(f"| `{key.name}` | {takes} | {default} | {key.about} |")
        lines.append("")
    # The schema gets one line for each part, which keeps the file short and its changes readable.
    schema = json.dumps(scenario_files.json_schema(), ensure_ascii=False, separators=(",", ":"))
    schema = re.sub(r'("\w+":\{"type":"object","description")', r"\n\1", schema)
    return {DOCS / "scenario-keys.md": "\n".join(lines), DOCS / "scenario.schema.json": schema + "\n"}


if __name__ == "__main__":
    for file, text in pages().items():
        file.write_text(text, encoding="utf-8", newline="\n")

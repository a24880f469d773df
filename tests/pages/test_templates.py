"""The templates' source keeps to the line length, which djLint aims for but does not enforce."""

import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_no_line_is_too_long():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["tool"]["djlint"]
    templates = [*ROOT.glob("templates/**/*.html"), *ROOT.glob("scenarios/*/panels/*.html")]
    assert templates
    too_long = [
        f"{template.relative_to(ROOT)}:{number}"
        for template in templates
        for number, line in enumerate(template.read_text(encoding="utf-8").splitlines(), start=1)
        if len(line) > settings["max_line_length"]
    ]
    assert too_long == []

"""What djLint does not enforce in the templates' source."""

import re
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[2]
TEMPLATES = [*ROOT.glob("templates/**/*.html"), *ROOT.glob("scenarios/*/panels/*.html")]


def test_no_line_is_too_long():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["tool"]["djlint"]
    assert TEMPLATES
    too_long = [
        f"{template.relative_to(ROOT)}:{number}"
        for template in TEMPLATES
        for number, line in enumerate(template.read_text(encoding="utf-8").splitlines(), start=1)
        if len(line) > settings["max_line_length"]
    ]
    assert too_long == []


def test_no_bare_attribute_runs_into_the_next():
    """Jinja drops the space between two lines of blocks, which would give `checkedaria-label`."""
    joined = re.compile(r"%\}(checked|selected|disabled|hidden|open|required)\{% endif %\}\n *\{%")
    assert [each.name for each in TEMPLATES if joined.search(each.read_text(encoding="utf-8"))] == []

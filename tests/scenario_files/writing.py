"""Writes a small scenario's text, for a test to break or add to."""

import pytest

from companion import scenario_files

TOP = """\
id = "ford"
title = "The ford"
turns = 4
sides = [{ id = "red", name = "Red" }, { id = "blue", name = "Blue" }]
"""
PHASES = """
[[phases]]
id = "move"
title = "Move"

[[phases]]
id = "fire"
title = "Fire"
"""


def text(more="", top=""):
    return f"{TOP}{top}\n{PHASES}\n{more}"


def scenario(more="", top=""):
    return scenario_files.parse(text(more, top))


def problems(written, others={}):  # noqa: B006
    with pytest.raises(scenario_files.BadScenario) as bad:
        scenario_files.parse(written, others)
    return bad.value.problems


def the_problem(written, marked="# here"):
    """Return the message of the only problem, which must be placed on the marked line."""
    (problem,) = problems(written)
    (line,) = [number for number, each in enumerate(written.split("\n"), 1) if marked in each]
    assert problem.line == line, problem
    return problem.message


def table(rows, dice="D6", id="morale", more=""):
    """Return a table's TOML. A row is a range or (range, more keys). A final ! marks the row's line."""
    lines = []
    for row in rows:
        span, keys = (row, "") if isinstance(row, str) else row
        mark = " # here" * span.endswith("!")
        keys = f'text = "Row {len(lines) + 1}"{keys and ", " + keys}'
        lines.append(f'  {{ range = "{span.rstrip("!")}", {keys} }},{mark}')
    body = "\n".join(lines)
    return f'[[tables]]\nid = "{id}"\ntitle = "{id.title()}"\ndice = "{dice}"\n{more}\nrows = [\n{body}\n]\n'

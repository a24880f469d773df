"""Writes a report as Markdown. Whatever a user typed stays text."""

import html
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from companion.engine.paper import Beside, Block, Boxes, Cell, Chart, Grid, Lines, Strong
from companion.engine.pictures import in_words
from companion.engine.words import figure
from companion.mechanics.scoring.report.parts import Report, StoryLine

# These are the signs that mark text up, the start of a list or of a rule, and what a forum would make a link,
# a mention or a formula of.
_MARKUP = re.compile(r"[\\`*_\[\]{}#|]|^[-+]|(?<=www)\.", re.IGNORECASE)
_LIST_NUMBER = re.compile(r"^(\d+)([.)])")
_SIGNS_WITHOUT_AN_ESCAPE = re.compile(r"[~$@^]|:(?=\S)|^=")


def as_markdown(report: Report, addresses: Mapping[str, str]) -> str:
    """Return the report's text. `addresses` has each picture's, by id, and one without is only described."""
    parts = [f"# {_text(f'{report.title}: {report.headline}')}", f"*{_text(report.occasion)}*"]
    parts += map(_text, report.lead)
    parts += _story(report.opening, addresses)
    if report.turning_points:
        points = (f"- **{_text(when)}**: {_text(text)}" for when, text in report.turning_points)
        parts += ["## The turning points", "\n".join(points)]
    for title, lines in report.chapters:
        parts += [f"## {_text(title)}", *_story(lines, addresses)]
    parts += _figures(report.figures)
    if report.credit:
        parts += ["---", _text(report.credit)]
    return "\n\n".join(filter(None, parts)) + "\n"


def _text(words: str) -> str:
    """Return words on one line, escaped so that Markdown shows them as they are."""
    line = html.escape(" ".join(words.split()), quote=False)
    line = _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", line))
    # Older dialects know no backslash before these, but every one reads a character's number.
    return _SIGNS_WITHOUT_AN_ESCAPE.sub(lambda found: f"&#{ord(found[0])};", line)


def _story(lines: Iterable[StoryLine], addresses: Mapping[str, str]) -> Iterator[str]:
    for line in lines:
        if line.picture and line.picture["id"] in addresses:
            yield f"![{_text(line.picture['words'])}]({addresses[line.picture['id']]})"
        elif line.picture:
            yield f"*{_text(in_words(line.picture))}*"
        label = f"**{_text(line.label)}**: " if line.label else ""
        for paragraph in filter(None, map(_text, line.text.splitlines())):
            if line.kind == "turning point":
                yield f"**{paragraph}**"
            else:
                yield f"{'> ' if line.kind == 'note' else ''}{label}{paragraph}"
            label = ""
        yield "\n".join(f"- {_text(each)}" for each in line.details)


def _figures(blocks: Iterable[Block]) -> Iterator[str]:
    for block in blocks:
        if isinstance(block, Beside):
            yield from _figures([*block.left, *block.right])
            continue
        if isinstance(block, Lines | Grid | Chart) and block.title:
            yield f"## {_text(block.title)}"
        if isinstance(block, Lines):
            yield from map(_text, block.lines)
        elif isinstance(block, Grid):
            yield _table([each.title for each in block.columns], block.rows)
        elif isinstance(block, Chart):
            rows = [[each.name, *map(figure, each.values)] for each in block.series]
            yield _table(["Turn", *block.labels], rows)


def _table(headings: Sequence[str], rows: Iterable[Sequence[Cell]]) -> str:
    filled = [[*map(_cell, row), *[""] * (len(headings) - len(row))] for row in (headings, *rows)]
    filled.insert(1, ["---"] * len(headings))
    return "\n".join(f"| {' | '.join(row)} |" for row in filled)


def _cell(cell: Cell) -> str:
    if isinstance(cell, str):
        return _text("; ".join(cell.splitlines()))
    if isinstance(cell, Strong):
        return f"**{_text(cell.text)}**" if cell.text else ""
    marks = cell.marks if isinstance(cell, Boxes) else [f"{mark} {name}" for mark, name in cell.boxes]
    return _text(" ".join(mark or "–" for mark in marks))

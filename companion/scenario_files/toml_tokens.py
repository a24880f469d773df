"""Splits TOML into tokens, to find the positions that `tomllib` does not report."""

import re
from collections.abc import Iterator

from .problems import KeyPath

# A string that is never closed runs to the end of its line, or of the text, so a broken draft has tokens too.
_TOKEN = re.compile(
    r"""
    (?P<string> "{3}(?:\\.|[^\\])*?(?:"{3,5}|\Z) | '{3}.*?(?:'{3,5}|\Z) | "(?:\\.|[^"\\\n])*"? | '[^'\n]*'? )
    | \#[^\n]*
    | (?P<sign> [\[\]{}=,.\n] )
    | (?P<word> [^\s\[\]{}=,.\#"']+ )
    | \Z
    """,
    re.DOTALL | re.VERBOSE,
)


def tokens(text: str) -> Iterator[re.Match[str]]:
    """Yield each `string`, `sign`, `word` and comment, and then an empty token at the end of the text."""
    return _TOKEN.finditer(text)


def key_lines(text: str) -> Iterator[tuple[KeyPath, int]]:
    """Yield the path and the line number of each heading, key and list item. The text must be valid TOML."""
    line = 1
    table: KeyPath = ()
    last_index: dict[KeyPath, int] = {}  # This counts the items of each list that [[headings]] add to.
    # Each open bracket has its path and, if it opens a list, the index of the item that is being read.
    inside: list[tuple[KeyPath, int | None]] = []
    key: list[str] = []
    value: KeyPath | None = None  # This is the path whose value is being read, or None while a key is.
    heading_brackets = 0
    for token in tokens(text):
        sign, word = token["sign"], token["string"] or token["word"]
        if value is None and word:
            key.append(word.strip("\"'"))
        elif value is None and sign == "[":
            heading_brackets += 1
        elif heading_brackets and sign == "\n":
            table = ()
            for at, part in enumerate(key, 1):
                table += (part,)
                yield table, line
                if heading_brackets == 2 and at == len(key):
                    last_index[table] = last_index.get(table, -1) + 1
                table += (last_index[table],) if table in last_index else ()
            yield table, line
            heading_brackets, key = 0, []
        elif sign == "=":
            value, key = (*(inside[-1][0] if inside else table), *key), []
            yield value, line
        elif value is not None and (word or sign in ("[", "{")):
            yield value, line
            if sign:
                inside.append((value, 0 if sign == "[" else None))
                value = (*value, 0) if sign == "[" else None
        elif inside and sign == ",":
            parent, index = inside.pop()
            inside.append((parent, None if index is None else index + 1))
            value = None if index is None else (*parent, index + 1)
        elif inside and sign in ("]", "}"):
            value = inside.pop()[0]
        elif sign == "\n" and not inside:
            value = None
        line += token[0].count("\n")

"""Reads the bytes of a scenario file as text and the text as TOML, and explains mistakes in the TOML."""

import re
import tomllib
import unicodedata
from typing import Any, NoReturn

from companion.engine.fields import UNPRINTABLE

from .problems import BadScenario, KeyPath, Problem, quoted
from .toml_tokens import key_lines, tokens

LARGEST_SCENARIO = 256 * 1024
DEEPEST = 16

# Without "ascii" in this list, charset_normalizer lets Windows-1252 compete with text that is good UTF-8.
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
_NOT_PLAIN_TEXT = {
    b"PK\x03\x04": "a Word, spreadsheet or ZIP file",
    b"{\\rtf": "rich text",
    b"%PDF": "a PDF",
    b"\xd0\xcf\x11\xe0": "an Office document",
}
# Word processors and web pages leave these invisible characters behind.
_INVISIBLE = str.maketrans("\xa0\u202f\u2007\u2009\r", "    \n", "\ufeff\u200b\u2060\x1a")


def decode(content: bytes) -> str:
    """Return the text of a file that a user saved, with plain line ends. Raises BadScenario."""
    # The import is here so that the phone loads the library only when a file is uploaded.
    from charset_normalizer import from_bytes

    if len(content) > 2 * LARGEST_SCENARIO:
        _refuse_as_too_big()
    for start, kind in _NOT_PLAIN_TEXT.items():
        if content.startswith(start):
            _refuse(f"That is {kind}. Save the scenario as plain text, with a name that ends in .toml.")
    # The library judges the whole file, because a sample that is dense with signs can make UTF-8 look wrong.
    match = from_bytes(
        content, cp_isolation=_ENCODINGS, threshold=1.0, chunk_size=len(content), preemptive_behaviour=False
    ).best()
    if match is None or "\x00" in str(match):
        _refuse("That is not a text file. Save the scenario as plain text, in UTF-8.")
    return str(match).replace("\r\n", "\n").replace("\r", "\n")


class Source:
    """A scenario's text and the unchecked `data` in it. Raises BadScenario unless the text is TOML."""

    def __init__(self, text: str) -> None:
        if len(text) > LARGEST_SCENARIO:
            _refuse_as_too_big()
        self.text = unicodedata.normalize("NFC", text.replace("\r\n", "\n").translate(_INVISIBLE))
        # Text that was copied from a web page or a chat may still be inside a Markdown code fence.
        self.text = re.sub(r"\A(\s*)```\w*|```\s*\Z", r"\1", self.text)
        self._lines: dict[KeyPath, int] = {}
        if not self.text.strip():
            _refuse("The file is empty.")
        if unprintable := UNPRINTABLE.search(self.text):
            _refuse(
                "It holds a character that cannot be shown. Type the line again.",
                self._line_at(unprintable.start()),
            )
        self._check_depth()
        try:
            self.data: dict[str, Any] = tomllib.loads(self.text)
        except ValueError as error:
            self._refuse_syntax(str(error))

    def line_of(self, path: KeyPath) -> int | None:
        """Return the line of a key or, if the text leaves it out, of the nearest key that encloses it."""
        self._lines = self._lines or dict(reversed(list(key_lines(self.text))))
        return next((self._lines[path[:n]] for n in range(len(path), 0, -1) if path[:n] in self._lines), None)

    def _line_at(self, offset: int) -> int:
        return self.text.count("\n", 0, offset) + 1

    def _check_depth(self) -> None:
        """Refuse deep nesting, which would make `tomllib` overflow the stack."""
        depth = dots = 0
        for token in tokens(self.text):
            if sign := token["sign"]:
                depth = max(0, depth + (sign in "[{") - (sign in "]}"))
                dots = dots + 1 if sign == "." else 0
                if max(depth, dots) > DEEPEST:
                    _refuse(
                        f"Brackets or keys are nested more than {DEEPEST} deep.", self._line_at(token.start())
                    )

    def _refuse_syntax(self, error: str) -> NoReturn:
        """Turn an error message from `tomllib` into a BadScenario with a line number and advice."""
        lines = self.text.split("\n")
        found = re.search(r"\(at line (\d+), column (\d+)\)", error)
        number = int(found[1]) if found else len(self.text.rstrip().split("\n"))
        line = lines[number - 1]
        # If a list's first heading has single brackets, tomllib fails only at its second heading.
        if heading := re.match(r"\s*\[\[([\w.]+)\]", line):
            name, before = heading[1], [each.partition("#")[0].strip() for each in lines[: number - 1]]
            if f"[{name}]" in before:
                _refuse(
                    f"Each heading of a list has two brackets: [[{name}]].", before.index(f"[{name}]") + 1
                )
        column = int(found[2]) - 1 if found else len(line)
        _refuse(_syntax_advice(re.sub(r" \(at [^()]*\)$", "", error), line[:column], line[column:]), number)


def _syntax_advice(error: str, before: str, after: str) -> str:
    """Explain a syntax error to someone who has never seen TOML.

    `before` and `after` are the parts of the line on either side of the place where `tomllib` stopped.
    """
    value = re.split(r"[=,\[{]", before)[-1].lstrip() + re.split(r"[,\]}#]", after)[0].rstrip()
    outside_quotes = re.sub(r'"[^"]*"', "", before + after)
    if re.search("[“”„‘’«»″]", outside_quotes) or (
        "Illegal character" in error and re.search("[“”]", before)
    ):
        return (
            'It has curly quotes, which word processors and phones put in. Type straight ones: "like this".'
        )
    if "Illegal character" in error or "Unterminated" in error or 'Expected "\'"' in error:
        return 'A quote is not closed. Text of several lines goes between three quotes: """like this""".'
    if "Cannot overwrite" in error or "Duplicate" in error:
        return "This key is given twice. If it starts a new item, put a heading such as [[phases]] above it."
    if "Cannot declare" in error or "Cannot mutate" in error or "Cannot redefine" in error:
        return "This heading, or a key of its name, is used already. A list's headings have [[two brackets]]."
    if "Unescaped" in error or "hex value" in error:
        return "In text, write a backslash twice."
    if "Expected '='" in error or "Invalid statement" in error:
        return 'A line is key = "value", with no space in the key, or a [heading]. Start a remark with #.'
    if "Expected ']" in error:
        return "A heading is one word in brackets, such as [[phases]] or [roster]."
    if value.lower() in ("true", "false", "yes", "no"):
        return f"Write true or false, in small letters, not {quoted(value)}."
    if re.fullmatch(r"[−–][0-9]+", value):
        return f"Write the minus in {quoted(value)} as a plain hyphen: -{value[1:]}."
    if value and value[0] not in "\"'{[" and "=" not in value and "key part" not in error:
        return f'Put quotes around it: "{value[:60]}".'
    if "inline table" in error or "key part" in error:
        return "Between { and }, put a comma between the keys but not after the last, and stay on one line."
    if "Unclosed array" in error:
        return "A comma is missing before this, or a list's closing ] is."
    if "Expected newline" in error:
        return 'Something follows the value. Give each key a line, and write a quote in text as \\".'
    if "Invalid value" in error:
        return (
            'A value is missing: a number, true, false, or "text in quotes". Or a list lacks its closing ].'
        )
    return f"It cannot be read as TOML: {error[:200]}."


def _refuse_as_too_big() -> NoReturn:
    _refuse(f"A scenario has at most {LARGEST_SCENARIO // 1024} KB of text, and this has more.")


def _refuse(message: str, line: int | None = None) -> NoReturn:
    raise BadScenario([Problem("", message, line)]) from None

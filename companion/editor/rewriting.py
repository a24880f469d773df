"""Rewrites a TOML text so that it holds other data, and keeps its comments, order and layout."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from companion.scenario_files.problems import KeyPath
from companion.scenario_files.text import Source
from companion.scenario_files.toml_tokens import tokens

from .comparing import origins, same, unmoved
from .toml_values import changed_value, key_parts, key_text, to_toml

# This matches the blank line and the comments directly above a heading, which belong to that heading.
_ATTACHED = re.compile(r"(?m)(?:^[ \t]*\n)?(?:^[ \t]*#.*\n)*\Z")


@dataclass(eq=False)
class _Statement:
    """A key and its value. The four texts, joined, are its lines."""

    key: tuple[str, ...]
    above: str  # These are the comments and blank lines above it.
    before: str  # This runs from the start of its line to its value.
    value: str
    after: str


@dataclass(eq=False)
class _Block:
    """A heading with the statements under it. With no path, it holds only comments that stand apart."""

    path: KeyPath | None
    heading: str
    statements: list[_Statement] = field(default_factory=list)

    def __str__(self) -> str:
        return self.heading + "".join(f"{e.above}{e.before}{e.value}{e.after}" for e in self.statements)


def rewritten(source: Source, data: dict[str, Any]) -> str:
    """Return the text of `source`, changed only as much as it takes to hold `data`."""
    text = _Text(source.text)
    text.update((), source.data, data)
    return str(text)


class _Text:
    """A text as a list of blocks. A block keeps the path that it had before any change."""

    def __init__(self, text: str) -> None:
        self._blocks = list(_blocks(text if text.endswith("\n") else f"{text}\n"))

    def __str__(self) -> str:
        return "".join(map(str, self._blocks))

    def update(self, path: KeyPath, old: dict[str, Any], new: dict[str, Any]) -> None:
        """Change the table at this path, which has headings of its own or under it."""
        for key in {**old, **new}:
            if key not in new:
                self._remove(path, key)
            elif key not in old:
                self._add(path, key, new[key])
            elif not same(old[key], new[key]):
                self._change(path, key, old[key], new[key])
        if not self._under(path):
            self._block(path)  # An empty table still needs its heading.

    def _change(self, path: KeyPath, key: str, old: Any, new: Any) -> None:
        statements = [each for block in self._at(path) for each in block.statements if each.key[0] == key]
        if statements and statements[0].key == (key,):
            statements[0].value = changed_value(statements[0].value, old, new)
        elif not statements and isinstance(old, dict) and isinstance(new, dict):
            self.update((*path, key), old, new)
        elif not statements and isinstance(old, list) and _is_list_of_tables(new):
            self._update_list((*path, key), old, new)
        else:
            self._remove(path, key)
            self._add(path, key, new)

    def _update_list(self, path: KeyPath, old: list[Any], new: list[Any]) -> None:
        order = origins(old, new)
        staying = unmoved(order)
        previous = self._blocks[self._blocks.index(self._under(path)[0]) - 1]
        for removed in set(range(len(old))) - set(order):
            self._discard(self._under((*path, removed)))
        for item, was in zip(new, order, strict=True):
            if was is None:
                blocks = [_new_block((*path, -1), item)]
            else:
                self.update((*path, was), old[was], item)
                blocks = self._under((*path, was))
            if was not in staying:
                self._discard(blocks)
                self._insert_after(previous, blocks)
            previous = blocks[-1]

    def _remove(self, path: KeyPath, key: str) -> None:
        for block in self._at(path):
            # The comments above a key are often about its whole table, so they stay.
            for each in (each for each in block.statements if each.key[0] == key):
                each.key, each.before, each.value, each.after = ("",), "", "", ""
        self._discard(self._under((*path, key)))

    def _add(self, path: KeyPath, key: str, value: Any) -> None:
        """Add a key. Sections and their lists get headings, and all that is inside an item stays inline."""
        is_in_an_item = any(isinstance(part, int) for part in path)
        if not path and isinstance(value, dict):
            self.update((key,), {}, value)
        elif _is_list_of_tables(value) and not is_in_an_item:
            blocks = [_new_block((*path, key, -1), each) for each in value]
            self._insert_after(((path and self._under(path)) or self._blocks)[-1], blocks)
        else:
            self._block(path).statements.append(_new_statement(key, value))

    def _block(self, path: KeyPath) -> _Block:
        """Return the block of a table, and add its heading if the text only implies it."""
        if not self._at(path):
            inner = self._under(path)
            at = self._blocks.index(inner[0]) if inner else len(self._blocks)
            self._blocks.insert(at, _new_block(path, {}))
        return self._at(path)[0]

    def _at(self, path: KeyPath) -> list[_Block]:
        return [each for each in self._blocks if each.path == path]

    def _under(self, path: KeyPath) -> list[_Block]:
        return [each for each in self._blocks if each.path is not None and each.path[: len(path)] == path]

    def _discard(self, blocks: list[_Block]) -> None:
        self._blocks = [each for each in self._blocks if each not in blocks]

    def _insert_after(self, previous: _Block, blocks: list[_Block]) -> None:
        at = self._blocks.index(previous) + 1
        self._blocks[at:at] = blocks


def _is_list_of_tables(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(each, dict) for each in value)


def _new_statement(key: str, value: Any) -> _Statement:
    return _Statement((key,), "", f"{key_text(key)} = ", to_toml(value), "\n")


def _new_block(path: KeyPath, table: dict[str, Any]) -> _Block:
    name = ".".join(key_text(part) for part in path if isinstance(part, str))
    heading = f"[[{name}]]" if isinstance(path[-1], int) else f"[{name}]"
    return _Block(path, f"\n{heading}\n", [_new_statement(key, value) for key, value in table.items()])


def _blocks(text: str) -> Iterator[_Block]:
    """Yield the blocks of valid TOML, starting with that of the keys above the first heading."""
    block, above = _Block((), ""), ""
    last_index: dict[KeyPath, int] = {}
    for line, words in _lines(text):
        if not words:
            above += line
            continue
        if words[0][0] == "[":
            attached = next(_ATTACHED.finditer(above)).start()
            yield from (block, _Block(None, above[:attached]))
            name = text[words[0].start() : words[-1].end()]
            block = _Block(_heading_path(name, last_index), above[attached:] + line)
        else:
            at = next(at for at, word in enumerate(words) if word[0] == "=")
            first = text.rfind("\n", 0, words[0].start()) + 1
            start, end = words[at + 1].start() - first, words[-1].end() - first
            key = key_parts(text[first : words[at].start()])
            block.statements.append(_Statement(key, above, line[:start], line[start:end], line[end:]))
        above = ""
    yield from (block, _Block(None, above))


def _heading_path(heading: str, last_index: dict[KeyPath, int]) -> KeyPath:
    """Return a heading's path, with the index of each list on the way. `last_index` counts their items."""
    path: KeyPath = ()
    parts = key_parts(heading.strip("[]"))
    for at, part in enumerate(parts, 1):
        path += (part,)
        if heading.startswith("[[") and at == len(parts):
            last_index[path] = last_index.get(path, -1) + 1
        path += (last_index[path],) if path in last_index else ()
    return path


def _lines(text: str) -> Iterator[tuple[str, list[re.Match[str]]]]:
    """Yield each line with its tokens, apart from comments. A value of several lines counts as one line."""
    start, depth, words = 0, 0, list[re.Match[str]]()
    for token in tokens(text):
        depth += (token[0] in ("[", "{")) - (token[0] in ("]", "}"))
        if token[0] == "\n" and not depth:
            yield text[start : token.end()], words
            start, words = token.end(), []
        elif token[0] != "\n" and not token[0].startswith("#"):
            words.append(token)

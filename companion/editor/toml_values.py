"""Writes a value as TOML, and changes a written value while keeping its comments and layout."""

import json
import re
import tomllib
from typing import Any, NamedTuple

from companion.scenario_files.toml_tokens import tokens

from .comparing import origins, same


class _Item(NamedTuple):
    """An item of a list or of an inline table, as it is written."""

    above: str  # These are the comment lines above it.
    start: int
    end: int
    beside: str  # This is the comment after it on its line.


def to_toml(value: Any, *, inside: bool = False) -> str:
    """Return a value as TOML. A list of dicts gets a line for each, unless it is `inside` another value."""
    if isinstance(value, dict):
        return _inline_table([f"{key_text(key)} = {to_toml(e, inside=True)}" for key, e in value.items()])
    if isinstance(value, list):
        items = [to_toml(each, inside=True) for each in value]
        if value and isinstance(value[0], dict) and not inside:
            return "[\n" + "".join(f"  {item},\n" for item in items) + "]"
        return f"[{', '.join(items)}]"
    return json.dumps(value, ensure_ascii=False, default=str)


def key_text(key: str) -> str:
    return key if re.fullmatch("[A-Za-z0-9_]+", key) else to_toml(key)


def key_parts(written: str) -> tuple[str, ...]:
    """Return the parts of a key that may be quoted or dotted."""
    parts, nested = list[str](), tomllib.loads(f"{written} = 0")
    while isinstance(nested, dict):
        ((part, nested),) = nested.items()
        parts.append(part)
    return tuple(parts)


def changed_value(written: str, old: Any, new: Any, *, inside: bool = False) -> str:
    """Return the TOML of `new`, with as much as possible of `written`, which is the TOML of `old`."""
    if same(old, new):
        return written
    if old and isinstance(old, list) and isinstance(new, list):
        return _changed_list(written, old, new)
    if isinstance(old, dict) and isinstance(new, dict):
        return _changed_table(written, old, new)
    return to_toml(new, inside=inside)


def _changed_list(written: str, old: list[Any], new: list[Any]) -> str:
    (items, last_comments), order = _items(written), origins(old, new)
    texts = [
        to_toml(value, inside=True)
        if was is None
        else changed_value(written[items[was].start : items[was].end], old[was], value, inside=True)
        for value, was in zip(new, order, strict=True)
    ]
    if order == list(range(len(old))):
        for item, text in reversed(list(zip(items, texts, strict=True))):
            written = written[: item.start] + text + written[item.end :]
        return written
    if "\n" not in written or not (new or last_comments):
        return f"[{', '.join(texts)}]"
    lines = (
        f"  {text},\n" if was is None else f"{items[was].above}  {text},{items[was].beside}\n"
        for text, was in zip(texts, order, strict=True)
    )
    return f"[\n{''.join(lines)}{last_comments}]"


def _changed_table(written: str, old: dict[str, Any], new: dict[str, Any]) -> str:
    pairs = {}
    for item in _items(written)[0]:
        text = written[item.start : item.end]
        equals = next(token for token in tokens(text) if token["sign"] == "=")
        key, *inner = key_parts(text[: equals.start()])
        if key in new and not inner:
            value = changed_value(text[equals.end() :].lstrip(), old[key], new[key], inside=True)
            pairs[key] = f"{text[: equals.end()]} {value}"
    added = [f"{key_text(key)} = {to_toml(new[key], inside=True)}" for key in new if key not in pairs]
    return _inline_table([*pairs.values(), *added])


def _inline_table(pairs: list[str]) -> str:
    return f"{{ {', '.join(pairs)} }}" if pairs else "{}"


def _items(written: str) -> tuple[list[_Item], str]:
    """Return the items between a value's outer brackets, and the comment lines below the last."""
    items: list[_Item] = []
    above, depth, is_open = "", 0, False
    for token in tokens(written):
        text = token[0]
        depth -= text in ("]", "}")
        if depth == 1 and text.startswith("#"):
            if items and "\n" not in written[items[-1].end : token.start()]:
                items[-1] = items[-1]._replace(beside=f" {text}")
            else:
                above += f"  {text}\n"
        elif depth == 1 and text == ",":
            is_open = False
        elif depth and text != "\n":
            if not is_open:
                items.append(_Item(above, token.start(), token.end(), ""))
                above, is_open = "", True
            items[-1] = items[-1]._replace(end=token.end())
        depth += text in ("[", "{")
    return items, above

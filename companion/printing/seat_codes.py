"""Puts a seat's QR code and short code on a sheet. Only a server knows them."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from companion.engine.paper import Block, Code, Lines, Sheet

NO_CODE = "This card has no QR code, because it was printed without the game's server."


class JoinKeys(NamedTuple):
    """The link and the short code with which someone joins a seat."""

    link: str
    code: str


def code_block(keys: JoinKeys, title: str, *lines: str) -> Code:
    home_page = keys.link.rpartition("join/")[0]
    return Code(title, *keys, [*lines, f"Or type this at {home_page}"])


def with_codes(sheet: Sheet, keys: Mapping[str, JoinKeys]) -> Sheet:
    """Return the sheet and those that follow it, each headed by its seat's codes or by why it has none."""

    def top(seat: str | None) -> Block:
        if seat is None or seat not in keys:
            return Lines("", [NO_CODE])
        return code_block(keys[seat], "Your seat", "Scan this with your phone. Keep it from the other side.")

    first, *others = (replace(each, blocks=[top(each.seat), *each.blocks]) for each in sheet.one_by_one())
    return replace(first, followed_by=others)

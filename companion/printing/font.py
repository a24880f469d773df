"""The PDF's fonts: Inter for Latin, Greek and Cyrillic, and the system's for Japanese, Chinese and Korean."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import is_dataclass
from functools import cache, lru_cache
from importlib.resources import files
from io import BytesIO
from itertools import groupby

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFError, TTFont

from companion.engine.paper import Code

from . import INTER

MISSING = "□"

# ReportLab finds these in the system's font folders. It reads only TrueType outlines, so not Noto Sans CJK.
SYSTEM_FONTS = (
    *("YuGothR.ttc", "msgothic.ttc", "msyh.ttc", "msjh.ttc", "malgun.ttf"),  # Windows
    "Arial Unicode.ttf",  # macOS
    *("ipaexg.ttf", "ipag.ttf", "wqy-microhei.ttc", "wqy-zenhei.ttc"),  # Linux
    *("DroidSansFallbackFull.ttf", "NanumGothic.ttf"),
)

# Those fonts have other scripts too, such as Arabic, which ReportLab would set unjoined and backwards.
_EAST_ASIAN = re.compile(
    "([\u2e80-\u9fff\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe4f\uff00-\uffef\U00020000-\U0003ffff]+)"
)
_LOOKALIKES = str.maketrans({"✕": "✗", "✖": "✗", "✔": "✓", "☐": "□"})
# A screen shows nothing for these: soft hyphens, joiners, marks of direction and variation selectors.
# They come along when a name is pasted from a phone's contacts or a web page.
_INVISIBLE = re.compile(
    "[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff\U000e0020-\U000e01ef]"
)
_MOST_NAMED = 12


@cache
def font() -> TTFont:
    """Return Inter. It is read and registered on first use, so that importing this module is quick."""
    package, file = INTER
    inter = TTFont("Inter", BytesIO((files(package) / file).read_bytes()))
    pdfmetrics.registerFont(inter)
    return inter


@lru_cache(maxsize=4096)
def runs(text: str) -> Sequence[tuple[TTFont, str]]:
    """Return the text in pieces, each with its font. A character that no font has becomes a box."""
    return [
        (used or font(), "".join(character if used else MISSING for character, _ in run))
        for used, run in groupby(_with_fonts(text), key=lambda each: each[1])
    ]


@lru_cache(maxsize=4096)
def measure(text: str) -> float:
    """Return the text's width in ems."""
    return sum(used.stringWidth(run, 1) for used, run in runs(text))


def missing(printed: object) -> str:
    """Return the characters that print as boxes, each once. It takes a text, a sheet, or any list of them."""
    words = dict.fromkeys(word for text in _texts(printed) for word in re.split("[ \t\r\f\n]", text))
    return "".join(dict.fromkeys(each for word in words for each, used in _with_fonts(word) if not used))


def warning(printed: object) -> str:
    """Return a sentence that names the `missing` characters, or an empty text if there are none."""
    # The screen may lack the font too, so each character is also given by its number.
    named = [
        f"{each} (U+{ord(each):04X})" if each.isprintable() else f"U+{ord(each):04X}"
        for each in missing(printed)
    ]
    if not named:
        return ""
    more = f" and {len(named) - _MOST_NAMED} more" if len(named) > _MOST_NAMED else ""
    return f"The PDF has no font for {', '.join(named[:_MOST_NAMED])}{more}, and shows {MISSING} instead."


def _with_fonts(text: str) -> Iterator[tuple[str, TTFont | None]]:
    """Yield each character with its font, or with None if no font has it."""
    # Accents are composed with their letters, because ReportLab does not position combining ones.
    plain = _INVISIBLE.sub("", unicodedata.normalize("NFC", text).translate(_LOOKALIKES))
    for index, piece in enumerate(_EAST_ASIAN.split(plain)):
        is_east_asian, inter = index % 2 == 1, font()
        # One font for a whole name keeps its characters in one style.
        for_all = _system_font_for(piece) if is_east_asian else None
        for each in piece:
            used = (for_all or _system_font_for(each)) if is_east_asian else None
            yield each, used or (inter if _has(inter, each) else None)


def _has(candidate: TTFont, character: str) -> bool:
    return character >= " " and bool(candidate.face.charToGlyph.get(ord(character)))


def _system_font_for(characters: str) -> TTFont | None:
    for candidate in filter(None, map(_system_font, SYSTEM_FONTS)):
        if all(_has(candidate, each) for each in characters):
            return candidate
    return None


@cache
def _system_font(file: str) -> TTFont | None:
    """Return the font, registered, or None if the system lacks it or its licence forbids embedding it."""
    try:
        found = TTFont(file, file, asciiReadable=False)
    except TTFError:
        return None
    pdfmetrics.registerFont(found)
    return found


def _texts(printed: object) -> Iterator[str]:
    if isinstance(printed, str):
        yield printed
    elif isinstance(printed, Code):
        yield from (printed.title, printed.short, *printed.lines)  # Its link is drawn as a QR code.
    elif isinstance(printed, Iterable) or is_dataclass(printed):
        for each in printed if isinstance(printed, Iterable) else vars(printed).values():
            yield from _texts(each)

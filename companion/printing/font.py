"""The PDF's font: Inter, which covers Latin, Greek and Cyrillic."""

import unicodedata
from functools import cache, lru_cache
from importlib.resources import files
from io import BytesIO

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

MISSING = "□"
_LOOKALIKES = str.maketrans({"✕": "✗", "✖": "✗", "✔": "✓", "☐": "□"})


@cache
def font() -> TTFont:
    """Return the font. It is read and registered on first use, so that importing this module is quick."""
    data = (files("fontpkg_inter") / "files" / "Inter[opsz,wght].ttf").read_bytes()
    inter = TTFont("Inter", BytesIO(data))
    pdfmetrics.registerFont(inter)
    return inter


def printable(text: str) -> str:
    """Return the text with a visible substitute for each character that the font lacks."""
    glyphs = font().face.charToGlyph
    # Accents are composed with their letters, because ReportLab does not position combining ones.
    composed = unicodedata.normalize("NFC", text).translate(_LOOKALIKES)
    return "".join(c if c >= " " and glyphs.get(ord(c)) else MISSING for c in composed)


@lru_cache(maxsize=4096)
def measure(text: str) -> float:
    """Return the text's width in ems."""
    return font().stringWidth(printable(text), 1)

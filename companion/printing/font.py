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
    """Read and registered on first use, so that importing stays cheap."""
    data = (files("fontpkg_inter") / "files" / "Inter[opsz,wght].ttf").read_bytes()
    inter = TTFont("Inter", BytesIO(data))
    pdfmetrics.registerFont(inter)
    return inter


def printable(text: str) -> str:
    """The text with a visible stand-in for each character that the font lacks."""
    glyphs = font().face.charToGlyph
    # Composed, because ReportLab does not position combining accents.
    composed = unicodedata.normalize("NFC", text).translate(_LOOKALIKES)
    return "".join(c if c >= " " and glyphs.get(ord(c)) else MISSING for c in composed)


@lru_cache(maxsize=4096)
def measure(text: str) -> float:
    return font().stringWidth(printable(text), 1)

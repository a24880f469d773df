"""Lays out a printable sheet, for the browser's print page (`print_page`) or as a PDF (`pdf`).

Only the server can import `pdf`, `font` and `qr`. The rest also runs on the phone, which has neither
ReportLab nor qrcode.
"""

from collections.abc import Sequence
from typing import NamedTuple

from companion.engine.paper import Sheet

PAPERS = {"a4": (595.276, 841.89), "letter": (612.0, 792.0)}  # in points


class Part(NamedTuple):
    """Sheets that belong together in a PDF. A part that has a name gets a bookmark."""

    name: str
    sheets: Sequence[Sheet]

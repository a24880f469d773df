"""A printable sheet, described once, laid out for a print page (`page`) or as a PDF (`pdf`).

`pdf` is not imported here: the rest also runs on the phone, which has no ReportLab.
"""

from collections.abc import Sequence
from typing import NamedTuple

from companion.engine.paper import Sheet

PAPERS = {"a4": (595.276, 841.89), "letter": (612.0, 792.0)}  # in points


class Part(NamedTuple):
    """Sheets that belong together in a PDF. One with a name gets a bookmark."""

    name: str
    sheets: Sequence[Sheet]

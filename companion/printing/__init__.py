"""Lays out a printable sheet, for the browser's print page (`print_page`) or as a PDF (`pdf`).

`pdf`, and the modules for its fonts and QR codes, need libraries that are slow to import and that a phone
keeps apart. So they are imported only when a PDF is wanted.
"""

from collections.abc import Sequence
from typing import NamedTuple

from companion.engine.paper import Sheet

PAPERS = {"a4": (595.276, 841.89), "letter": (612.0, 792.0)}  # in points
INTER = ("fontpkg_inter", "files/Inter[opsz,wght].ttf")  # the package and the file of the PDF's main font


class Part(NamedTuple):
    """Sheets that belong together in a PDF. A part that has a name gets a bookmark."""

    name: str
    sheets: Sequence[Sheet]

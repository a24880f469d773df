"""Packs the libraries that a phone needs only for PDFs and workbooks, and gathers all of their licences."""

import glob
import gzip
import hashlib
import json
import re
import tarfile
from functools import cache
from importlib import metadata
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path

from companion.printing import INTER

from . import runtime

LICENCES = "licences.txt"

# These are in the app's own bundle. Each has the same name as a package and as a distribution.
FOR_PLAY = ("charset_normalizer", "jinja2", "markupsafe", "marshmallow", "mistune")

# These are the extras' files, by package.
# ReportLab's own fonts are left out: none is used, and one is under the GPL.
_EXTRAS = {
    "qrcode": ("*.py", "compat/*.py", "image/*.py", "image/styles/**/*.py"),
    "reportlab": ("*.py", "lib/*.py", "pdfbase/*.py", "pdfgen/*.py"),
    INTER[0]: (glob.escape(INTER[1]),),
    "openpyxl": ("**/*.py",),
    "et_xmlfile": ("*.py",),
    "defusedxml": ("*.py",),
}
# ReportLab imports Pillow, which is not pure Python, but needs none of it for a JPEG file on disk.
_STAND_INS = ("PIL/__init__.py", "PIL/Image.py")

_PYODIDE_NOTICE = f"""Pyodide {runtime.PYODIDE}

Pyodide is under the Mozilla Public License 2.0: https://mozilla.org/MPL/2.0/
Its source is at https://github.com/pyodide/pyodide/tree/{runtime.PYODIDE}
It holds Python, whose licences are at https://docs.python.org/3/license.html
Here its standard library is compiled without docstrings, and some unused modules are left out.
"""


def folder_of(package: str) -> Path:
    spec = find_spec(package)
    assert spec and spec.origin
    return Path(spec.origin).parent


@cache
def extras_address() -> str:
    """Return where `extras()` is served. It outlasts an update of the app, unless a library changes."""
    recipe = [_EXTRAS, _STAND_INS, [metadata.version(name) for name in _EXTRAS]]
    return f"runtime/{hashlib.sha256(json.dumps(recipe).encode()).hexdigest()[:10]}/extras.bin"


@cache
def extras() -> bytes:
    """Return a gzipped tar file of the libraries for PDFs and workbooks, the PDFs’ font and the licences."""
    files = dict.fromkeys(_STAND_INS, b"") | {LICENCES: licences()}
    for package, patterns in _EXTRAS.items():
        folder = folder_of(package)
        for file in sorted(file for pattern in patterns for file in folder.glob(pattern)):
            files[file.relative_to(folder.parent).as_posix()] = file.read_bytes()
    packed = BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, BytesIO(content))
    return gzip.compress(packed.getvalue(), 6, mtime=0)


@cache
def licences() -> bytes:
    """Return the licences of other people's work that a phone downloads, as text."""
    notices = [_PYODIDE_NOTICE]
    for name in (*FOR_PLAY, *_EXTRAS):
        installed = metadata.distribution(name)
        files = [file for file in installed.files or () if re.search(r"dist-info/.*LICEN[CS]E", str(file))]
        texts = [file.read_text(encoding="utf-8") for file in files]
        notices.append("\n\n".join([f"{installed.name} {installed.version}", *texts]))
    return f"\n\n{'=' * 80}\n\n".join(notices).encode()

"""Installs Python for the phone: Pyodide from npm, with its standard library compiled.

The wheel's build runs this file by itself, so it imports only the standard library.
"""

import gzip
import hashlib
import json
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import TypedDict

# 314.0.8 lacks the guard against a crash of the tab on iOS 18.3. A test checks that the pin has it.
PYODIDE = "314.0.7"
FOLDER = Path(__file__).with_name("pyodide")
NEEDS = "Node.js, with npm, from https://nodejs.org/"

_COMPILER = Path(__file__).with_name("precompile.mjs")
_INDEX = "runtime.json"


class Runtime(TypedDict):
    recipe: str  # Pyodide's version and a hash of the script that compiled it
    digest: str  # a hash of its files, used in its address so that a phone keeps it when the app is updated
    sizes: dict[str, int]  # in bytes, by file name


class NoRuntime(Exception):
    """The runtime cannot be installed. The message tells the user why, and what to do."""


def installed() -> Runtime | None:
    """Return the installed runtime, or None if it is missing, incomplete or out of date."""
    try:
        found: Runtime = json.loads((FOLDER / _INDEX).read_bytes())
    except (OSError, ValueError):
        return None
    usable = found["recipe"] == _recipe() and all((FOLDER / name).is_file() for name in found["sizes"])
    return found if usable else None


def install() -> Runtime:
    """Return the runtime, after downloading and building it if need be. Raises NoRuntime."""
    if found := installed():
        return found
    try:
        with tempfile.TemporaryDirectory() as work:
            files = _build(Path(work))
        made = Runtime(
            recipe=_recipe(),
            digest=hashlib.sha256(b"".join(files.values())).hexdigest()[:10],
            sizes={name: len(content) for name, content in files.items()},
        )
        FOLDER.mkdir(exist_ok=True)
        for name, content in (*files.items(), (_INDEX, json.dumps(made).encode())):
            (FOLDER / name).write_bytes(content)
    except OSError as error:
        raise NoRuntime(f"Python for phones could not be written: {error}") from error
    return made


def _recipe() -> str:
    return f"{PYODIDE} {hashlib.sha256(_COMPILER.read_bytes()).hexdigest()[:10]}"


def _build(work: Path) -> dict[str, bytes]:
    """Download and compile Pyodide in the folder `work`, and return its files by name."""
    _run(work, "npm", "pack", f"pyodide@{PYODIDE}", "--loglevel=error", "--fetch-retries=1")
    shutil.unpack_archive(next(work.glob("*.tgz")), work)
    package = work / "package"
    shutil.copy(_COMPILER, package)
    _run(package, "node", _COMPILER.name)
    # Static hosts differ in what they compress and in the file types that they know. So the files are
    # gzipped here, and get common extensions.
    return {
        "loader.js": (package / "pyodide.mjs").read_bytes(),
        "python.js": (package / "pyodide.asm.mjs").read_bytes(),
        "python.bin": gzip.compress((package / "pyodide.asm.wasm").read_bytes(), 6, mtime=0),
        "library.bin": gzip.compress((package / "library.zip").read_bytes(), 6, mtime=0),
        "lock.json": (package / "lock.json").read_bytes(),
    }


def _run(folder: Path, program: str, *arguments: str) -> None:
    path = shutil.which(program)
    if not path:
        raise NoRuntime(
            f"Python for phones needs {program}, which was not found. Install {NEEDS} and run this again."
        )
    try:
        subprocess.run([path, *arguments], cwd=folder, check=True, capture_output=True, timeout=300)
    except (subprocess.CalledProcessError, subprocess.TimeoutExpired) as error:
        output = (error.stderr or b"").decode(errors="replace").strip()[-600:]
        raise NoRuntime(
            f"Python for phones could not be fetched: {program} failed.\n{output}\n"
            "Check the connection and run this again."
        ) from error

"""Collects the files of one version of the app, which the server and the static site both serve."""

import gzip
import hashlib
import json
from functools import cache
from pathlib import Path

from companion import scenario_files
from companion.files import DOCS, STATIC, TEMPLATES
from companion.pages.manual import contents

from . import libraries, runtime

# `mimetypes` is not used: the Windows registry can list scripts as plain text, which browsers refuse to run.
TYPES = {
    ".bin": "application/octet-stream",
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}
SERVICE_WORKER = "js/service-worker.js"
PYTHON_WORKER = "js/phone/worker.js"
APP = "app.bin"  # `sources()` as JSON. It is gzipped here, because a static host may not compress it.

_PACKAGE = Path(__file__).parents[1]
_PHONE_PACKAGES = (
    "engine",
    "mechanics",
    "scenario_files",
    "editor",
    "printing",
    "rehearsal",
    "pages",
    "phone",
)


@cache
def files() -> dict[str, bytes]:
    """Return the content of each file that is served under `static/<version>/`, by its path there."""
    found = sorted(file for file in STATIC.rglob("*") if file.suffix in TYPES)
    described = (installed := python()) and {**installed, "extras": libraries.extras_address()}
    return {
        **{file.relative_to(STATIC).as_posix(): file.read_bytes() for file in found},
        **{f"{contents.PICTURES}/{file.name}": file.read_bytes() for file in contents.pictures()},
        APP: gzip.compress(json.dumps(sources(), separators=(",", ":")).encode(), 6, mtime=0),
        "runtime.json": json.dumps(described).encode(),
    }


@cache
def python() -> runtime.Runtime | None:
    """Return the Pyodide runtime, as it was installed when this was first asked."""
    return runtime.installed()


@cache
def version() -> str:
    """Return a hash of every file that an open page may have loaded, and of nothing else."""
    return hashlib.sha256(b"".join(files().values())).hexdigest()[:10]


def service_worker(*, alone: bool) -> bytes:
    """Return the service worker's script, headed by the list of files that it caches.

    `alone` is for the static site. It has no server, so the offline shell answers every address.
    """
    folder = f"static/{version()}/"
    cached = [name for name in files() if not name.endswith(".png") and name not in (SERVICE_WORKER, APP)]
    release = {
        "version": version(),
        "files": [folder + name for name in cached],
        "app": folder + APP,
        "shell": "./" if alone else "away",
        "alone": alone,
    }
    return f"self.release = {json.dumps(release)};\n".encode() + files()[SERVICE_WORKER]


def manifest() -> bytes:
    """Return the web app manifest, which lets a phone install the app."""

    def icon(name: str, size: int, purpose: str) -> dict[str, str]:
        source = f"static/{version()}/icons/{name}-{size}.png"
        return {"src": source, "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}

    described = {
        "name": "Companion",
        "description": "A referee's assistant for tabletop wargames",
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": "#f2f0e4",
        "theme_color": "#28331f",
        "icons": [icon("icon", 192, "any"), icon("icon", 512, "any"), icon("maskable", 512, "maskable")],
    }
    return json.dumps(described).encode()


def sources() -> dict[str, str]:
    """Return the text of each file that the phone runs, by path: this process's own, with its libraries."""
    folders = {f"companion/{name}": _PACKAGE / name for name in _PHONE_PACKAGES}
    folders |= {"companion/templates": TEMPLATES}
    scenarios = {f"companion/scenarios/{id}": file for id, file in scenario_files.folders.files().items()}
    folders |= {
        path: folder
        for path, file in scenarios.items()
        if (folder := scenario_files.folders.python_beside(file))
    }
    folders |= {name: libraries.folder_of(name) for name in libraries.FOR_PLAY}
    found = {f"companion/{name}": _PACKAGE / name for name in ("__init__.py", "files.py")}
    for path, folder in folders.items():
        for file in sorted(folder.rglob("*")):
            if file.suffix in (".py", ".html", ".toml"):
                found[f"{path}/{file.relative_to(folder).as_posix()}"] = file
    for file in contents.files().values():
        found[f"companion/{file.relative_to(DOCS.parent).as_posix()}"] = file
    # Python and Jinja read UTF-8, so a file of a club's that is anything else is one that they do not use.
    texts = {name: file.read_text(encoding="utf-8", errors="replace") for name, file in found.items()}
    for path, file in scenarios.items():
        texts[f"{path}/{scenario_files.folders.FILE_NAME}"] = scenario_files.folders.text_of(file)
    for id, file in scenario_files.folders.rulebook_files().items():
        texts[f"companion/scenarios/{id}.toml"] = scenario_files.folders.text_of(file)
    return texts | {libraries.LICENCES: libraries.licences().decode()}

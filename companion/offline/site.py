"""Writes the app as static files. Every address in them is relative, so they work under any path."""

from pathlib import Path

from companion.pages.rendering import RequestContext, render

from . import libraries, release, runtime


class SiteError(Exception):
    """The site cannot be written. The message tells the user why."""


def write(folder: Path) -> int:
    """Write the site into the folder, and return its size in bytes. Raises SiteError or NoRuntime."""
    try:
        if folder.exists() and any(folder.iterdir()) and not _holds_a_site(folder):
            raise SiteError(f"{folder} holds other files. Choose a new or an empty folder.")
        files = _files(runtime.install())
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
    except OSError as error:
        raise SiteError(f"Cannot write the site to {folder}: {error.strerror}.") from error
    return sum(map(len, files.values()))


def _holds_a_site(folder: Path) -> bool:
    worker = folder / "service-worker.js"
    return worker.is_file() and worker.read_bytes().startswith(b"self.release = ")


def _files(python: runtime.Runtime) -> dict[str, bytes]:
    static = f"static/{release.version()}/"
    context = RequestContext(
        "./", f"./{static}", release.version(), csrf="", nonce="", real_dice=False, alone=True
    )
    return {
        "service-worker.js": release.service_worker(alone=True),
        **{static + name: content for name, content in release.files().items()},
        **{
            f"runtime/{python['digest']}/{name}": (runtime.FOLDER / name).read_bytes()
            for name in python["sizes"]
        },
        libraries.extras_address(): libraries.extras(),
        libraries.LICENCES: libraries.licences(),
        "manifest.webmanifest": release.manifest(),
        "index.html": render("away.html", context=context).encode(),
    }

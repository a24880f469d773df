"""Styles, scripts and icons, the manifest and the service worker."""

import gzip
import hashlib
import json
from functools import cache
from pathlib import Path

from flask import Blueprint, Response, abort, request

from companion.files import SCENARIOS, STATIC, TEMPLATES

routes = Blueprint("assets", __name__)

# Not from `mimetypes`: on Windows the registry can call a script plain text, which browsers refuse.
TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}
WORKER = "js/service-worker.js"


@cache
def _files() -> dict[str, bytes]:
    found = sorted(file for file in STATIC.rglob("*") if file.suffix in TYPES)
    return {file.relative_to(STATIC).as_posix(): file.read_bytes() for file in found}


@cache
def version() -> str:
    """Changes with anything that an open page may have loaded, and with nothing else."""
    digest = hashlib.sha256(b"".join(_files().values()))
    for template in sorted({*TEMPLATES.rglob("*.html"), *SCENARIOS.rglob("*.html")}):
        digest.update(template.read_bytes())
    return digest.hexdigest()[:10]


@cache
def _compressed(name: str) -> bytes:
    return gzip.compress(_files()[name], mtime=0)


@routes.get("/static/<asked_version>/<path:name>")
def static(asked_version: str, name: str) -> Response:
    if name not in _files():
        abort(404)
    response = Response(_files()[name], mimetype=TYPES[Path(name).suffix])
    if not name.endswith(".png") and "gzip" in request.headers.get("Accept-Encoding", ""):
        response.set_data(_compressed(name))
        response.headers["Content-Encoding"] = "gzip"
    response.vary.add("Accept-Encoding")
    if asked_version == version():
        response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
    return response


@routes.get("/service-worker.js")
def service_worker() -> Response:
    """At the root, since a worker controls only the pages below it."""
    files = [name for name in _files() if name.endswith((".css", ".js", ".svg")) and name != WORKER]
    release = {"version": version(), "files": [f"static/{version()}/{name}" for name in files]}
    return Response(
        f"self.release = {json.dumps(release)};\n".encode() + _files()[WORKER], mimetype=TYPES[".js"]
    )


@routes.get("/manifest.webmanifest")
def manifest() -> Response:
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
    return Response(json.dumps(described), mimetype=TYPES[".webmanifest"])

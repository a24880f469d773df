"""Serves the static files, the manifest, the service worker, and the Python runtime for phones."""

import gzip
from functools import cache
from pathlib import Path

from flask import Blueprint, Response, abort, jsonify, request

from companion import scenario_files
from companion.offline import libraries, release, runtime
from companion.offline.release import TYPES
from companion.store import worker_thread

routes = Blueprint("assets", __name__)


@cache
def _compressed(content: bytes) -> bytes:
    return gzip.compress(content, 6, mtime=0)


def _file(name: str, content: bytes, *, immutable: bool) -> Response:
    response = Response(content, mimetype=TYPES[Path(name).suffix])
    if not name.endswith((".png", ".bin")) and "gzip" in request.headers.get("Accept-Encoding", ""):
        response.set_data(_compressed(content))
        response.headers["Content-Encoding"] = "gzip"
    response.vary.add("Accept-Encoding")
    if immutable:
        response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
    return response


@routes.get("/static/<version>/<path:name>")
def static(version: str, name: str) -> Response:
    if name not in release.files():
        abort(404)
    return _file(name, release.files()[name], immutable=version == release.version())


@routes.get("/runtime/<digest>/<name>")
def python(digest: str, name: str) -> Response:
    found = release.python()
    if not found or digest != found["digest"] or name not in found["sizes"]:
        abort(404)
    return _file(name, (runtime.FOLDER / name).read_bytes(), immutable=True)


@routes.get("/runtime/<digest>/extras.bin")
def extra_libraries(digest: str) -> Response:
    if request.path != f"/{libraries.extras_address()}":
        abort(404)
    return _file("extras.bin", worker_thread.run(libraries.extras), immutable=True)


@routes.get(f"/{libraries.LICENCES}")
def licences() -> Response:
    return Response(libraries.licences(), mimetype="text/plain")


@routes.get("/service-worker.js")
def service_worker() -> Response:
    """Serve the service worker. It is at the root, since a worker controls only the pages below it."""
    return Response(release.service_worker(alone=False), mimetype=TYPES[".js"])


@routes.get("/scenario.schema.json")
def scenario_schema() -> Response:
    return jsonify(scenario_files.json_schema())


@routes.get("/manifest.webmanifest")
def manifest() -> Response:
    return Response(release.manifest(), mimetype=TYPES[".webmanifest"])

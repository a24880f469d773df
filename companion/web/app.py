"""The app factory."""

import gzip
import hashlib
from datetime import timedelta
from pathlib import Path

from flask import Flask, Response, request
from flask_wtf.csrf import CSRFProtect
from werkzeug.middleware.proxy_fix import ProxyFix

from companion import packs, store
from companion.engine.saved import LARGEST_FILE
from companion.offline import release
from companion.store import data_folder

from . import api, assets, errors, event_api, guesses, home, host, joining, live, openapi, play, sync
from .settings import Settings

LARGEST_REQUEST = 256 * 1024

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
# Only the worker may compile WebAssembly.
WORKER_POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'"
_COMPRESSIBLE = {"text/html", "application/json"}


def create_app(data: Path, settings: Settings | None = None) -> Flask:
    """Raises StoreError, whose message is meant for the user."""
    data_folder.prepare(data)
    key = data_folder.secret_key(data)
    app = Flask(__name__, static_folder=None, template_folder=None)
    settings = app.extensions["settings"] = settings or Settings()
    if settings.public_url:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=1, x_proto=1)  # type: ignore[method-assign]
    app.config.update(
        SESSION_COOKIE_SECURE=settings.https or (settings.public_url or "").startswith("https:"),
        WTF_CSRF_SSL_STRICT=False,  # the token is enough, and a proxy may rewrite the host that it compares
        SECRET_KEY=key,
        MAX_CONTENT_LENGTH=LARGEST_REQUEST,
        # Cookies ignore the port, so two servers on one laptop need a name each.
        SESSION_COOKIE_NAME=f"companion_{hashlib.sha256(key.encode()).hexdigest()[:8]}",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=timedelta(days=400),  # the longest that browsers allow
        WTF_CSRF_TIME_LIMIT=None,  # a page may stay open through a whole game
    )
    store.attach(app, data, settings.database_url)
    packs.built_in()

    app.before_request(_allow_a_saved_game)  # before the CSRF check reads the form
    csrf = CSRFProtect(app)
    csrf.exempt(api.routes)
    csrf.exempt(event_api.routes)
    csrf.exempt(sync.routes)
    app.after_request(_finish)
    guesses.limiter.init_app(app)
    live.attach(app)
    errors.attach(app)
    for routes in (
        api.routes,
        event_api.routes,
        openapi.routes,
        assets.routes,
        home.routes,
        host.routes,
        joining.routes,
        play.routes,
        sync.routes,
    ):
        app.register_blueprint(routes)
    return app


def _allow_a_saved_game() -> None:
    if request.endpoint in ("api.import_game", "home.import_game", "sync.exchange"):
        request.max_content_length = LARGEST_FILE


def _finish(response: Response) -> Response:
    headers = response.headers
    headers.extend(HEADERS)
    if request.endpoint == "assets.static" and request.path.endswith(release.PYTHON_WORKER):
        headers["Content-Security-Policy"] = WORKER_POLICY
    headers.setdefault("Cache-Control", "no-store")
    worth_it = response.mimetype in _COMPRESSIBLE and (response.content_length or 0) > 1000
    if (
        worth_it
        and "Content-Encoding" not in headers
        and "gzip" in request.headers.get("Accept-Encoding", "")
    ):
        response.set_data(gzip.compress(response.get_data(), 1, mtime=0))
        headers["Content-Encoding"] = "gzip"
        response.vary.add("Accept-Encoding")
    return response

"""Builds the Flask app, and adds security headers and compression to every response."""

import hashlib
import logging
import zlib
from datetime import timedelta
from io import BytesIO
from pathlib import Path

from flask import Flask, Request, Response, request
from flask_wtf.csrf import CSRFProtect
from werkzeug.formparser import FormDataParser
from werkzeug.middleware.proxy_fix import ProxyFix

from companion import scenario_files, store
from companion.offline import release
from companion.store import data_folder

from . import (
    assets,
    editor,
    errors,
    home,
    host,
    joining,
    limits,
    page_routes,
    play,
    published_reports,
    reached_addresses,
    referee_contact,
    streams,
    sync,
)
from .api import event_routes, game_routes, openapi, reading_routes, scenario_routes
from .conventions import creation, desk, players, printing, settings_pages, sign_up
from .settings import Settings
from .sharing import links_page, shared_page

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' blob:; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
# Only the phone's Python worker may compile WebAssembly.
WORKER_POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'"
_COMPRESSIBLE = {"text/html", "application/json"}

_log = logging.getLogger(__name__)


class _Request(Request):
    """Holds uploads in memory, where they are read whole anyway. A temporary file fails on a full disk."""

    def make_form_data_parser(self) -> FormDataParser:
        parser = super().make_form_data_parser()
        parser.stream_factory = lambda *_, **__: BytesIO()
        return parser


def create_app(data: Path, settings: Settings | None = None) -> Flask:
    """Return the app for a data folder. Raises StoreError, whose message is meant for the user."""
    if not data_folder.prepare(data):
        _log.warning("The disk that holds %s is full. Games can be read, printed and exported.", data)
    key = data_folder.secret_key(data)
    app = Flask(__name__, static_folder=None, template_folder=None)
    app.request_class = _Request
    settings = app.extensions["settings"] = settings or Settings()
    if settings.public_url:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=1, x_proto=1)  # type: ignore[method-assign]
    app.config.update(
        SESSION_COOKIE_SECURE=settings.https or (settings.public_url or "").startswith("https:"),
        # The token is enough, and a proxy may rewrite the host that the strict check compares.
        WTF_CSRF_SSL_STRICT=False,
        SECRET_KEY=key,
        # Cookies ignore the port, so two servers on one laptop need a name each.
        SESSION_COOKIE_NAME=f"companion_{hashlib.sha256(key.encode()).hexdigest()[:8]}",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=timedelta(days=400),  # the longest that browsers allow
        WTF_CSRF_TIME_LIMIT=None,  # A page may stay open through a whole game.
    )
    store.attach(app, data, settings.database_url)
    scenario_files.installed()  # Loading them here spares the first request the wait.

    limits.attach(app)
    csrf = CSRFProtect(app)
    # Programs send a bearer token and phones send JSON, neither of which another site's form can do.
    csrf.exempt(game_routes.routes)
    csrf.exempt(event_routes.routes)
    csrf.exempt(scenario_routes.routes)
    csrf.exempt(reading_routes.routes)
    csrf.exempt(sync.routes)
    csrf.exempt(editor.exchange)
    app.after_request(_add_headers_and_compress)
    streams.attach(app)
    referee_contact.attach(app)
    reached_addresses.attach(app, data)
    errors.attach(app)
    page_routes.attach(app)
    for routes in (
        game_routes.routes,
        event_routes.routes,
        scenario_routes.routes,
        reading_routes.routes,
        desk.routes,
        creation.routes,
        players.routes,
        sign_up.routes,
        settings_pages.routes,
        printing.routes,
        openapi.routes,
        assets.routes,
        home.routes,
        editor.routes,
        links_page.routes,
        shared_page.routes,
        host.routes,
        joining.routes,
        play.routes,
        published_reports.routes,
        sync.routes,
    ):
        app.register_blueprint(routes)
    return app


def _add_headers_and_compress(response: Response) -> Response:
    headers, kind = response.headers, response.mimetype
    if "Cache-Control" not in headers:
        headers.add("Cache-Control", "no-store")
    headers.extend(HEADERS)
    if kind == release.TYPES[".js"] and request.path.endswith(release.PYTHON_WORKER):
        headers["Content-Security-Policy"] = WORKER_POLICY
    if request.blueprint == published_reports.routes.name and response.status_code == 200:
        headers["Content-Security-Policy"] = published_reports.POLICY
        headers["X-Robots-Tag"] = "noindex"
    if (
        kind in _COMPRESSIBLE
        and "gzip" in request.headers.get("Accept-Encoding", "")
        and "Content-Encoding" not in headers
        and len(content := response.get_data()) > 1000
    ):
        response.set_data(zlib.compress(content, 1, wbits=31))  # 31 selects the gzip format.
        headers.extend([("Content-Encoding", "gzip"), ("Vary", "Accept-Encoding")])
    return response

"""Limits the size and rate of requests, and the number of open streams. docs/limits.md lists them all.

Every phone at a convention may share one IP address, so each limit is far above what 200 tables need.
"""

import time
from math import ceil
from typing import NamedTuple
from weakref import WeakSet

from flask import Flask, Response, current_app, g, request
from gevent.lock import BoundedSemaphore
from limits import RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from werkzeug.exceptions import TooManyRequests

from companion.editor.pasting import uploads
from companion.engine.history.sizes import LARGEST_FILE, MB
from companion.scenario_files import LARGEST_SCENARIO

LARGEST_REQUEST = 256 * 1024
# The editor's form holds the scenario's text. In a form, a line break takes 6 bytes.
LARGEST_EDIT = 12 * LARGEST_SCENARIO
# A paste's form holds its file, or else its text and every cell of its grid.
LARGEST_PASTE = 2 * uploads.LARGEST_FILE
# Any body may be this big if it holds scenarios or games. Only a few at once may be bigger.
LARGE_UPLOAD, MOST_LARGE_UPLOADS = 16 * MB, 4
MOST_STREAMS = 5000


class Rate(NamedTuple):
    per_minute: int
    counted: str  # what is counted, such as "new games"
    advice: str = "Wait a minute."


NEW_GAMES = Rate(3000, "new games")
IMPORTS = Rate(1000, "imports")
PDFS = Rate(1000, "PDFs")
REPORT_FILES = Rate(1000, "reports saved as files")
NEW_EVENTS = Rate(100, "new events")
SCENARIOS = Rate(1200, "saves of scenarios")
REHEARSALS = Rate(600, "parts of rehearsals")
PASTES = Rate(600, "pastes")

# These name Flask's endpoints.
_EDITS = {"overview.answer", "editor_text.answer", "editing.record", "editing.forces"}
_TAKES_AN_EVENT = {"event_api.import_event", "event_creation.import_event"}
_TAKES_A_PASTE = {
    "pasting.paste",
    "event_sign_up.paste",
    *(f"reading_api.{kind}" for kind in ("table", "roster", "sign_up")),
}
_RATES = {
    "files.save": REPORT_FILES,
    **dict.fromkeys(_TAKES_A_PASTE, PASTES),
    "api.import_game": IMPORTS,
    "home.import_game": IMPORTS,
    "rehearsal.show": REHEARSALS,
    **dict.fromkeys(("event_api.create", *_TAKES_AN_EVENT), NEW_EVENTS),
    **dict.fromkeys(("editor.begin", "editor.upload", *_EDITS), SCENARIOS),
    **dict.fromkeys(("links_page.change", "shared_page.copy", "shared_page.edit"), SCENARIOS),
    **dict.fromkeys(("scenario_api.create", "scenario_api.replace", "scenario_api.delete"), SCENARIOS),
}
_TAKES_A_GAME = {"api.import_game", "home.import_game", "sync.exchange"}
_TAKES_A_PICTURE = {"api.act", "game.respond"}
_TAKES_SCENARIOS = {"editor.upload", "editor.exchange"}


def attach(app: Flask) -> None:
    """Apply the limits to every request. Call this before adding the CSRF check, which reads the form."""
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_REQUEST
    app.extensions["rates"] = FixedWindowRateLimiter(MemoryStorage())
    app.extensions["streams"] = WeakSet()
    app.extensions["large_uploads"] = BoundedSemaphore(MOST_LARGE_UPLOADS)
    app.before_request(_apply)
    app.teardown_request(_end_large_upload)


def require_within(rate: Rate, who: str) -> None:
    """Answer 429 if `who` has reached the limit. The request is not counted."""
    counts: FixedWindowRateLimiter = current_app.extensions["rates"]
    item = RateLimitItemPerMinute(rate.per_minute)
    if not counts.test(item, rate.counted, who):
        wait = counts.get_window_stats(item, rate.counted, who).reset_time - time.time()
        message = f"Too many {rate.counted}: the limit is {rate.per_minute:,} a minute. {rate.advice}"
        raise TooManyRequests(message, retry_after=max(1, ceil(wait)))


def count(rate: Rate, who: str) -> None:
    current_app.extensions["rates"].hit(RateLimitItemPerMinute(rate.per_minute), rate.counted, who)


def spend(rate: Rate) -> None:
    """Count one use against the caller's IP address, or answer 429 if it has reached the limit."""
    require_within(rate, caller_address())
    count(rate, caller_address())


def caller_address() -> str:
    return request.remote_addr or ""


def admit_stream(response: Response) -> Response:
    """Count the stream until it closes, or answer 429 if too many are open."""
    streams: WeakSet[Response] = current_app.extensions["streams"]
    if len(streams) >= MOST_STREAMS:
        message = f"Too many live streams are open: the limit is {MOST_STREAMS:,}. Try again shortly."
        raise TooManyRequests(message, retry_after=5)
    streams.add(response)
    response.call_on_close(lambda: streams.discard(response))
    return response


def _begin_large_upload() -> None:
    if not current_app.extensions["large_uploads"].acquire(blocking=False):
        raise TooManyRequests("The server is busy with other big files. Try again shortly.", retry_after=10)
    g.is_a_large_upload = True


def _end_large_upload(error: BaseException | None) -> None:
    if g.pop("is_a_large_upload", False):
        current_app.extensions["large_uploads"].release()


def _apply() -> None:
    endpoint = request.endpoint or ""
    # A picture that is too big is still read, so that its form can come back with what was typed.
    has_a_file = endpoint in _TAKES_A_PICTURE and request.mimetype == "multipart/form-data"
    if has_a_file or endpoint in _TAKES_A_GAME or endpoint in _TAKES_AN_EVENT:
        request.max_content_length = LARGEST_FILE
        if request.content_length is None or LARGE_UPLOAD < request.content_length <= LARGEST_FILE:
            _begin_large_upload()
    elif endpoint in _TAKES_SCENARIOS:
        request.max_content_length = LARGE_UPLOAD
    elif endpoint in _TAKES_A_PASTE:
        request.max_content_length = request.max_form_memory_size = LARGEST_PASTE
    elif endpoint in _EDITS:
        request.max_content_length = request.max_form_memory_size = LARGEST_EDIT
    if rate := PDFS if request.path.endswith(".pdf") else _RATES.get(endpoint):
        spend(rate)

"""A request for a page and the reply to it, in terms that the server and the phone share."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple
from urllib.parse import parse_qsl

from companion.engine.errors import NotYourSeat, Refused, Stale

from .forms import Unreadable
from .protocols import GameList
from .rendering import RequestContext


@dataclass
class PageRequest:
    context: RequestContext
    game_list: GameList
    query: str = ""
    form: list[tuple[str, str]] | None = None  # None for a GET
    file: bytes | None = None  # the uploaded file's content
    picture: bytes | Refused | None = None  # the picture sent with a game's form, or why it cannot be kept
    from_script: bool = False  # a page's script sent it, so the next page can stand in for a redirect

    @cached_property
    def fields(self) -> dict[str, str]:
        """The form's values by name. Where a name is repeated, its first value wins."""
        return dict(reversed(self.form or []))

    @cached_property
    def parameters(self) -> dict[str, str]:
        """The query's values by name."""
        return dict(parse_qsl(self.query, keep_blank_values=True))


class Download(NamedTuple):
    name: str
    mimetype: str
    content: bytes
    warning: str = ""  # of a PDF: it names the characters that are shown as boxes


@dataclass
class Reply:
    """A page, a redirect or a download. Its addresses start with "/", which stands for the home page."""

    status: int
    html: str = ""
    redirect_to: str = ""
    download: Download | None = None
    shown_at: str = ""  # the page's own address, where a form was posted to another
    real_dice: bool | None = None  # a new choice of dice, for the browser to remember


def redirect(address: str) -> Reply:
    return Reply(303, redirect_to=address)


class NoSuchPage(Exception):
    def __init__(self, message: str = "There is nothing at this address.") -> None:
        super().__init__(message)
        self.message = message


def status_of(refusal: Refused) -> int:
    statuses = ((Unreadable, 400), (NotYourSeat, 403), (Stale, 409))
    return next((status for kind, status in statuses if isinstance(refusal, kind)), 422)

"""What the pages need from the server or the phone, each of which has its own classes for these."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from companion.editor.draft_checks import Runner
from companion.editor.drafts import Drafts
from companion.engine.errors import Refused
from companion.engine.game_summary import GameSummary
from companion.engine.history.rows import LogLine, Request, Row
from companion.engine.scenario import Scenario
from companion.engine.state import State
from companion.engine.view import View


class OpenGame(Protocol):
    """A stored game, opened as one seat."""

    def view(self) -> View: ...

    def seats(self) -> list[str]:
        """Return every seat that this browser holds in the game."""

    def play(self, request: Request) -> Row | None:
        """Do an action and store its row. Return None if a request with the same key was done before."""

    def try_out(self, request: Request) -> object:
        """Run an action without storing it, to see what it raises."""

    def give_notice(self, request: Request, refusal: Refused) -> bool:
        """Store a notice of a tap that was refused only because it came late, and return whether it was."""

    def lines(self, first: int, last: int) -> list[LogLine]:
        """Return the seat's log from one revision to another."""

    def may_see_picture(self, id: str) -> bool:
        """Return whether a picture is on a note or a briefing that this seat may read."""

    def export(self) -> bytes: ...


class GameList(Protocol):
    """One browser's games, scenarios and events. A new game is opened as the first seat that it takes."""

    scenarios: Drafts
    run: Runner

    def held(self) -> list[GameSummary]:
        """Return the games in which this browser has a seat."""

    def events(self) -> Sequence[object]:
        """Return the events that this browser organises."""

    def create(self, scenario: Scenario, earlier: State | None, starter: str) -> OpenGame: ...

    def import_file(self, content: bytes) -> OpenGame: ...

    def owned(self, id: str) -> tuple[Scenario, State, str] | None:
        """Return the arguments of `create` that play a game again, if this browser owns the game."""

    def rename(self, id: str, name: str) -> bool:
        """Rename a game if this browser owns it, and return whether it does."""

    def set_deleted(self, id: str, deleted: bool) -> bool:
        """Delete or restore a game if this browser owns it, and return whether it does."""

    def just_left(self, id: str) -> str | None:
        """Return a game's name if the seat that this browser left last is in it, and can be taken back."""


class Invitation(NamedTuple):
    seat: str
    link: str
    code: str
    browsers: int  # how many have taken the seat


class ServerAddress(NamedTuple):
    url: str
    network: str  # such as "Wi-Fi"
    is_reached: bool  # whether another device has come in by it


class SeatInvites(Protocol):
    """The links and codes by which other phones join a game. Only the server has them."""

    def addresses(self) -> list[ServerAddress]:
        """Return the addresses at which other phones can reach the server, likeliest first."""

    def invitations(self, id: str, address: str | None) -> list[Invitation]: ...

    def qr_code(self, text: str) -> tuple[int, str]:
        """Return a QR code's width in modules, and its SVG path."""

    def reissue(self, id: str, seat: str) -> None:
        """Give a seat a new link and code, which shuts out whoever joined by the old ones."""


class Published(NamedTuple):
    link: str
    is_paused: bool  # It shows nothing until the report is published again.


class ReportLinks(Protocol):
    """The read-only link to one game's report. Only the server has it."""

    def find(self) -> Published | None: ...

    def publish(self) -> None:
        """Make the link, or bring a paused one back."""

    def withdraw(self) -> None: ...

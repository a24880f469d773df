"""Renders the templates, and defines the context that every page is given."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import BytecodeCache, Environment, FileSystemLoader, StrictUndefined

from companion.engine import dice, words
from companion.engine.convention_table import ConventionTable
from companion.engine.paper import Sheet
from companion.engine.scenario import Scenario
from companion.files import TEMPLATES

from . import clock, forms
from .protocols import ReportLinks, SeatInvites

_bytecode_cache: BytecodeCache | None = None


@dataclass
class RequestContext:
    """What a page needs to know about the server or phone that serves it, and about the browser."""

    root: str  # the home page's address, ending in "/"
    static: str  # the static files' address, ending in "/"
    version: str
    csrf: str
    nonce: str  # new for each page, so that a form sent twice counts once
    real_dice: bool
    on_phone: bool = False  # the phone itself serves the page
    alone: bool = False  # the app is a static site, with no server at all
    is_preview: bool = False  # the builder shows the page in a frame, where nothing can be tapped
    may_create: bool = True  # the browser may start games and save scenarios
    curtain: str = ""  # who has a shared phone, which a request may change: see `curtain.py`
    referee_silent_for: int | None = None  # in seconds, if the referee is out of touch
    now: datetime = field(default_factory=lambda: datetime.now(UTC))
    invites: SeatInvites | None = None
    report_links: ReportLinks | None = None
    convention_table: ConventionTable | None = None  # set if the game is one of an event's tables
    # Names the characters that a sheet's PDF would lack. A phone finds that out only as it writes the PDF.
    pdf_warning: Callable[[Sheet], str] = lambda sheet: ""
    licences: Callable[[], str] = lambda: ""  # of the libraries that a phone downloads
    # Calls the event's desk with a text, or cancels the call with None. Only the server can.
    call_desk: Callable[[str | None], ConventionTable | None] | None = None


class _KeysFirstEnvironment(Environment):
    """Reads `it.items` as a dict's key "items" where it has one. Jinja would give the dict's method.

    Clubs' panels may rely on this.
    """

    def getattr(self, obj: Any, attribute: str) -> Any:
        if type(obj) is dict and attribute in obj:
            return obj[attribute]
        return super().getattr(obj, attribute)


def render(template: str, scenario: Scenario | None = None, /, **variables: Any) -> str:
    """Render a template. The scenario's own folders are searched before the general one."""
    return _environment(scenario.folders if scenario else ()).get_template(template).render(variables)


def use_bytecode_cache(bytecode_cache: BytecodeCache) -> None:
    """Keep compiled templates in a cache. Call this before anything is rendered."""
    global _bytecode_cache
    _bytecode_cache = bytecode_cache


def compile_all(scenario: Scenario) -> None:
    environment = _environment(scenario.folders)
    for name in environment.list_templates(extensions=["html"]):
        environment.get_template(name)


@cache
def _environment(scenario_folders: tuple[Path, ...]) -> Environment:
    environment = _KeysFirstEnvironment(
        loader=FileSystemLoader([*scenario_folders, TEMPLATES]),
        autoescape=True,
        undefined=StrictUndefined,
        auto_reload=False,
        bytecode_cache=_bytecode_cache,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "captions": dice.captions,
        "counted": words.count,
        "signed": words.signed,
        "figure": words.figure,
        "listed": words.listed,
        "length_of_time": clock.length,
    }
    environment.globals["do"] = forms.do
    environment.globals["ui"] = environment.get_template("controls.html").module
    return environment

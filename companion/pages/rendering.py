"""The templates, and what every one of them is given."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from jinja2 import BytecodeCache, Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from companion.engine import words
from companion.engine.clock import Reading
from companion.engine.convention_table import ConventionTable
from companion.engine.errors import Refused, Unfinished
from companion.engine.fields import Choice, Field
from companion.engine.scenario import Scenario
from companion.engine.view import View
from companion.files import TEMPLATES

from . import convention_table, forms
from .clock import Outlook, length, outlook
from .convention_table import Desk
from .seating import SeatInvites

_compiled: BytecodeCache | None = None


@dataclass
class RequestContext:
    """What a page needs from whatever serves it."""

    root: str  # the home page's address, ending in "/"
    static: str
    version: str
    csrf: str
    nonce: str  # new for each page, so that a form sent twice counts once
    real_dice: bool
    on_phone: bool = False  # the phone itself is serving
    door: SeatInvites | None = None
    may_create: bool = True
    alone: bool = False  # a static site: there is no server at all
    now: datetime = field(default_factory=lambda: datetime.now(UTC))
    hall: ConventionTable | None = None  # if the game is one of an event's tables
    desk: Desk | None = None
    events: Sequence[object] = ()  # that this browser organises, for the home page


@dataclass
class Page:
    """One page of a game, as it is being rendered."""

    view: View
    visit: RequestContext
    name: str  # "" is Play
    address: str  # relative to the game, with any query
    back: str  # the page that a form leads to when it is done
    said: str = ""  # what the last action came to
    said_quietly: bool = False  # for screen readers only: the page itself shows it
    error: str = ""
    refused: forms.Posted = field(default_factory=forms.Posted)
    bad_field: str | None = None
    _choices: dict[str, dict[str, set[str]]] = field(default_factory=dict)

    @property
    def task_form(self) -> str:
        """The id of the big button's form. What is typed in one step stays out of the next."""
        return f"task-{self.view.turn}-{self.view.step.id}"

    @cached_property
    def clock(self) -> Reading:
        return self.view.clock(self.visit.now, self.visit.hall["ends"] if self.visit.hall else None)

    @property
    def outlook(self) -> Outlook:
        return outlook(self.clock)

    def panels(self, names: Iterable[str]) -> Markup:
        sections = []
        for name in names:
            if (shown := self.view.panel(name)) is not None:
                html = render(
                    f"panels/{name.partition(':')[0]}.html",
                    self.view.scenario,
                    page=self,
                    view=self.view,
                    it=shown,
                )
                sections.append(f'<section id="panel-{name}" class="panel">{html}</section>')
        return Markup("".join(sections))

    def preview(self, action: str, args: dict[str, Any]) -> Markup:
        try:
            outcome = self.view.preview(action, args)
        except Refused as refusal:
            # A form that is only not filled in yet has done nothing wrong.
            tone = "hint" if isinstance(refusal, Unfinished) else "refused"
            return Markup('<span class="{}">{}</span>').format(tone, refusal.message)
        if isinstance(outcome, str):
            return escape(outcome)
        return Markup(render(f"panels/{action}_preview.html", self.view.scenario, it=outcome))

    def value(self, action: str, field: Field) -> Any:
        """What a control starts with. After a refusal, that is what was typed."""
        return (
            self.refused.args.get(field.name, field.default)
            if action == self.refused.action
            else field.default
        )

    def may(self, action: str, /, **args: Any) -> bool:
        """Whether this seat can do that to these very things: a player only to their own side's."""
        if not self.view.can(action) or self.view.is_referee:
            return self.view.can(action)
        if action not in self._choices:
            self._choices[action] = {
                each.name: {option.value for option in each.options}
                for each in self.view.insist_on(action, {}).fields
                if isinstance(each, Choice) and each.narrowed
            }
        return all(args[name] in own for name, own in self._choices[action].items() if name in args)

    def form_for(self, action: str, /, **args: Any) -> str:
        return forms.address("form", action, self.back, args)


class _KeysFirstEnvironment(Environment):
    """Reads `it.items` as a dict's key "items" where it has one. Jinja would give the dict's method.

    Clubs' panels may rely on this.
    """

    def getattr(self, obj: Any, attribute: str) -> Any:
        if type(obj) is dict and attribute in obj:
            return obj[attribute]
        return super().getattr(obj, attribute)


def render(template: str, scenario: Scenario | None = None, /, **context: Any) -> str:
    own = scenario.folders if scenario else ()
    return _environment(own).get_template(template).render(context)


def keep_compiled_in(place: BytecodeCache) -> None:
    """Before anything is rendered."""
    global _compiled
    _compiled = place


def compile_all(scenario: Scenario) -> None:
    environment = _environment(scenario.folders)
    for name in environment.list_templates(extensions=["html"]):
        environment.get_template(name)


@cache
def _environment(own: tuple[Path, ...]) -> Environment:
    """A scenario's own panels are found before the general ones."""
    environment = _KeysFirstEnvironment(
        loader=FileSystemLoader([*own, TEMPLATES]),
        autoescape=True,
        undefined=StrictUndefined,
        auto_reload=False,
        bytecode_cache=_compiled,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals["do"] = forms.do
    environment.filters |= {
        "counted": words.count,
        "signed": words.signed,
        "figure": words.figure,
        "listed": words.listed,
        "length_of_time": length,
        "hall_mark": convention_table.mark,
    }
    environment.globals["ui"] = environment.get_template("controls.html").module
    return environment

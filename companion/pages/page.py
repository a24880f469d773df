"""The `page` that a game's templates and a scenario's panels are given."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple
from urllib.parse import urlencode

from markupsafe import Markup, escape

from companion.engine.clock import Reading
from companion.engine.errors import Refused, Unfinished
from companion.engine.fields import Choice, Field
from companion.engine.history.rows import LogLine
from companion.engine.rules import Reminder
from companion.engine.view import LaterView, View
from companion.mechanics.scoring.report.outcome import players_of

from . import convention_table, forms, past_names
from .clock import Outlook, outlook
from .rendering import RequestContext, render

PLAY = ""  # the Play page's name
MOST_DICE_OF_ONE_RESULT = 6  # A log entry with more holds several results, such as a whole drop.
# These lists are ticked off afresh in each phase, so they are left out where phases share a screen.
_TICK_LISTS = ("acting", "reacting")


class LaterPhase(NamedTuple):
    """What a later phase adds to the Play page, when a side's turn is on one screen."""

    title: str
    reminders: list[Reminder]
    panels: Markup


@dataclass
class Page:
    """One page of a game, as it is being rendered."""

    view: View
    context: RequestContext
    name: str
    address: str  # relative to the game, with any query
    back: str  # the name of the page that a form leads to when it is done, with a query for an older log
    asked: forms.Posted = field(default_factory=forms.Posted)  # the address's query, read as a form
    said: str = ""  # the result of the last action
    said_quietly: bool = False  # only screen readers get `said`, since the page itself shows the result
    error: str = ""
    refused: forms.Posted = field(default_factory=forms.Posted)  # the form to fill in again
    bad_field: str | None = None
    past: int | None = None  # a revision in the earlier step that `view` shows, if it shows one
    said_link: str = ""  # the address at which to change what `said` tells of
    _choices: dict[str, dict[str, set[str]]] = field(default_factory=dict)

    @property
    def task_form(self) -> str:
        """The id of the big button's form. Each step has its own, so typing stays out of the next step."""
        return f"task-{self.view.turn}-{self.view.step.id}"

    @property
    def frame(self) -> str:
        """The template to extend, for a page that can also show an earlier step."""
        return "game/frame.html" if self.past is None else "game/past_frame.html"

    @property
    def convention_checksum(self) -> str:
        return convention_table.checksum(self.context.convention_table)

    @property
    def seated_players(self) -> list[convention_table.Player]:
        return convention_table.players(self.view, self.context.convention_table)

    def dealing(self, side: str) -> dict[str, Any]:
        """Return the arguments of Deal evenly. At an event, the players in a side's own seats get a share."""
        own = self.view.scenario.seats_of(side)
        seated = [each.id for each in self.seated_players if each.id in own]
        return {"side": side, "also": seated} if seated else {"side": side}

    @property
    def winners(self) -> str:
        """The names of the winning side's players, if the game is over and they are known."""
        view, table = self.view, self.context.convention_table
        if not view.result:
            return ""
        names = (table["players"] if table else {}) | view.panel("players")
        return players_of(view.scenario, view.result["winner"], names)

    @cached_property
    def clock(self) -> Reading:
        table = self.context.convention_table
        return self.view.clock(self.context.now, table["ends"] if table else None)

    @property
    def outlook(self) -> Outlook:
        return outlook(self.clock)

    def render(self, template: str, /, **variables: Any) -> str:
        """Render the whole page from a template in `templates/game`."""
        variables |= {"page": self, "view": self.view, "context": self.context}
        html = render(f"game/{template}.html", self.view.scenario, **variables)
        return html if self.past is None else past_names.keep_links(html, self.past)

    def panels(self, names: Iterable[str]) -> Markup:
        """Render those of the named panels that have something to show."""
        sections = []
        phase = f"{self.view.step.id}-" if isinstance(self.view, LaterView) else ""
        for name in names:
            if (shown := self.view.panel(name)) is not None:
                template = f"panels/{name.partition(':')[0]}.html"
                html = render(template, self.view.scenario, page=self, view=self.view, it=shown)
                sections.append(f'<section id="{phase}panel-{name}" class="panel">{html}</section>')
        return Markup("".join(sections))

    def later_phases(self) -> list[LaterPhase]:
        """Render the later phases that share the Play page, less whatever stands higher up on it."""
        if not (views := self.view.later_phases()):
            return []
        shown: list[object] = [(name, self.view.panel(name)) for name in self.view.step.panels]
        shown += self.view.reminders()
        phases = []
        for view in views:
            names = [name for name in view.step.panels if name not in ("task", *_TICK_LISTS)]
            panels = [each for name in names if (each := (name, view.panel(name))) not in shown]
            reminders = [each for each in view.reminders() if each not in shown]
            shown += [*panels, *reminders]
            html = replace(self, view=view).panels(name for name, _ in panels)
            if html.striptags() or reminders:
                phases.append(LaterPhase(view.step.title, reminders, html))
        return phases

    def preview(self, action: str, args: dict[str, Any]) -> Markup:
        """Render what an action would do with these arguments, or why it would be refused."""
        try:
            outcome = self.view.preview(action, args)
        except Refused as refusal:
            # An unfinished form is no mistake, so it gets a hint and not an error.
            tone = "hint" if isinstance(refusal, Unfinished) else "refused"
            return Markup('<span class="{}">{}</span>').format(tone, refusal.message)
        if isinstance(outcome, str):
            return escape(outcome)
        return Markup(render(f"panels/{action}_preview.html", self.view.scenario, it=outcome))

    def value(self, action: str, field: Field) -> Any:
        """Return the value that a control starts with: its default, or after a refusal what was typed."""
        if action == self.refused.action:
            return self.refused.args.get(field.name, field.default)
        return field.default

    def may(self, action: str, /, **args: Any) -> bool:
        """Return whether this seat may do an action with these arguments, such as to this very stand."""
        if not self.view.can(action) or self.view.is_referee:
            return self.view.can(action)
        if action not in self._choices:
            self._choices[action] = {
                each.name: {option.value for option in each.options}
                for each in self.view.require_offer(action, {}).fields
                if isinstance(each, Choice) and each.narrowed
            }
        return all(args[name] in allowed for name, allowed in self._choices[action].items() if name in args)

    def form_for(self, action: str, /, **args: Any) -> str:
        """Return the address of the page that asks for an action's other arguments."""
        return forms.address("form", action, self.back, args)

    def mend(self, *actions: str, about: str = "") -> str:
        """Return the address of the page that changes or strikes an action, or "" if this seat has none.

        It is the latest action that has one of these names, if any are given, and whose log entries or dice
        mention `about`. Such dice are shown first. The action is looked for once the link is followed.
        """
        return self._mend_address(_latest=",".join(actions), _about=about)

    def mend_line(self, line: LogLine) -> str:
        """Return the same for the action that a line of the log tells of."""
        if line["of"] is None or not self.view.may_mend(doer=line["seat"]):
            return ""
        is_one_result = 0 < len(line["rolls"]) <= MOST_DICE_OF_ONE_RESULT
        return self._mend_address(
            _of=str(line["of"]), _about=line["rolls"][0]["label"] if is_one_result else ""
        )

    def _mend_address(self, **query: str) -> str:
        if self.past is not None or not self.view.may_mend():
            return ""
        query["_back"] = self.address if self.name == "log" else self.back
        return f"mend?{urlencode({name: value for name, value in query.items() if value})}"

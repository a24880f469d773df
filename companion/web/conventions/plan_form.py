"""The form that plans an event's slots and tables. It adds rows by posting itself, without JavaScript."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date, datetime, time, timedelta
from functools import cache
from typing import Any, NamedTuple
from zoneinfo import available_timezones

from companion import scenario_files
from companion.engine.errors import Refused
from companion.engine.fields import Field, Whole, declared
from companion.engine.scenario import REFEREE, Scenario
from companion.engine.state import State
from companion.pages.forms import Posted
from companion.store import game_list, games
from companion.store.conventions import plans
from companion.store.conventions.plans import MOST_SLOTS, MOST_TABLES, SlotPlan, TablePlan

from .. import browser, editor

MOST_GROUPS = 40
_REGIONS = (
    "Africa",
    "America",
    "Antarctica",
    "Asia",
    "Atlantic",
    "Australia",
    "Europe",
    "Indian",
    "Pacific",
    "UTC",
)


class Source(NamedTuple):
    """What tables can be made from: a scenario, or one of this browser's games."""

    label: str
    scenario: Scenario
    earlier: State | None = None


@cache
def zones() -> list[str]:
    return sorted(zone for zone in available_timezones() if zone.partition("/")[0] in _REGIONS)


def sources() -> dict[str, Source]:
    """Return the scenarios and games that this browser may make tables from, by their key in the form.

    A game is offered only to its referee, because a copy shows every side's forces.
    """
    found, books = {}, editor.rulebooks()
    for id, scenario in editor.offered().items():
        found[f"new.{id}"] = Source(scenario.title, scenario)
        for book in scenario_files.offered_for(scenario, books):
            with suppress(Refused):  # The check of the rulebook says why it does not fit.
                merged = scenario_files.played_with(scenario, book.id, books)
                found[f"new.{id}.{book.id}"] = Source(f"{scenario.title}, with {book.title}", merged)
    browser_id = browser.identity()
    for each in game_list.held_by(browser_id):
        if each.seat == REFEREE and each.view and (game := games.by_browser(each.id, REFEREE, browser_id)):
            found[f"like.{game.id}"] = Source(game.name, game.scenario, game.head.state)
    return found


def slot_plan(typed: Callable[[str], str], number: int) -> SlotPlan:
    """Return a slot's name, day and times as they were typed, with no tables. It may run past midnight."""
    prefix = f"s{number}-"
    day, *times = (typed(prefix + name).strip() for name in ("day", "from", "until"))
    if not (day or any(times)):
        return SlotPlan(typed(f"{prefix}name"))
    try:
        parsed_day = date.fromisoformat(day)
    except ValueError:
        reason = "Give the day like this:" if day else "A slot with times needs its day, such as"
        raise Refused(f"{reason} 2030-05-18.", f"{prefix}day") from None
    try:
        starts, ends = (
            datetime.combine(parsed_day, time.fromisoformat(each), None) if each else None for each in times
        )
        ends = ends + timedelta(days=1) if starts and ends and ends < starts else ends
        return SlotPlan(typed(f"{prefix}name"), starts, ends, day=parsed_day)
    except (ValueError, OverflowError):
        raise Refused("Give a slot's times on the 24-hour clock, such as 09:30.", f"{prefix}until") from None


@dataclass
class PlanForm:
    """The form as it has been filled in so far.

    A group is a number of identical tables. Each slot and group keeps its number, which is in the names of
    its controls: `s1-day`, `g2-count`.
    """

    typed: dict[str, Any]
    sources: Mapping[str, Source]
    layout: dict[int, list[int]] = field(default_factory=dict)  # the groups of each slot
    # The macros that draw the controls expect these two, and `value`, as a game's page has them.
    bad_field: str | None = None
    refused: Posted = field(default_factory=Posted)

    @classmethod
    def read(cls, typed: dict[str, Any]) -> "PlanForm":
        form = cls(typed, sources())
        for pair in form.text("layout").split()[:MOST_GROUPS]:
            slot, _, group = pair.partition(".")
            if pair.isascii() and slot.isdigit() and group.isdigit() and len(pair) < 10:
                form.layout.setdefault(int(slot), []).append(int(group))
        form.layout = form.layout or {1: [1]}
        return form

    def text(self, name: str) -> str:
        typed = self.typed.get(name, "")
        return typed if isinstance(typed, str) else ""

    def value(self, action: str, field: Field) -> Any:
        return self.typed.get(field.name, field.default)

    @property
    def packed_layout(self) -> str:
        """Return the layout as the form's hidden field carries it, such as "1.1 1.2 2.3" (slot.group)."""
        return " ".join(f"{slot}.{group}" for slot, groups in self.layout.items() for group in groups)

    @property
    def has_room(self) -> bool:
        return sum(map(len, self.layout.values())) < MOST_GROUPS

    def change(self, what: str) -> None:
        """Add or remove the slot or group that a button names. A new slot starts as a copy of the last."""
        verb, _, which = what.partition(" ")
        number = max(group for groups in self.layout.values() for group in groups) + 1
        for slot, groups in list(self.layout.items()):
            if (verb, which) == ("add-tables", str(slot)) and self.has_room:
                groups.append(number)
            elif (verb, which) == ("remove-slot", str(slot)) and len(self.layout) > 1:
                del self.layout[slot]
            elif verb == "remove-tables":
                groups[:] = [group for group in groups if str(group) != which] or groups
        if verb == "add-slot" and len(self.layout) < MOST_SLOTS and self.has_room:
            last = max(self.layout)
            copies = dict(enumerate(self.layout[last], number))
            self.layout[last + 1] = list(copies)
            self.typed[f"s{last + 1}-day"] = self.text(f"s{last}-day")
            for new, old in copies.items():
                old_values = {
                    name: value for name, value in self.typed.items() if name.startswith(f"g{old}-")
                }
                self.typed |= {
                    name.replace(f"g{old}-", f"g{new}-", 1): value for name, value in old_values.items()
                }

    def source(self, group: int) -> str:
        chosen = self.text(f"g{group}-source")
        return chosen if chosen in self.sources else next(iter(self.sources))

    def count(self, group: int) -> Whole:
        return Whole(f"g{group}-count", "Tables", 1, 1, MOST_TABLES)

    def options(self, group: int) -> dict[str, Field]:
        """Return the fields for a group's options, by option id.

        Their names include the source, so that a value typed for one scenario is never used for another.
        """
        key = self.source(group)
        _, scenario, earlier = self.sources[key]
        return {
            each["id"]: replace(
                declared(each, earlier["values"][each["id"]] if earlier else each["default"]),
                name=f"g{group}-{key}-{each['id']}",
            )
            for each in scenario.data["options"]
            if not (earlier and each["at_start"])
        }

    def plans(self) -> list[SlotPlan]:
        """Return the plan of each slot. Raises Refused, naming the control that is at fault."""
        slots = []
        for slot, groups in self.layout.items():
            tables = [table for group in groups for table in self._tables(group)]
            slots.append(replace(slot_plan(self.text, slot), tables=tables))
        plans.check_size(len(slots), sum(len(plan.tables) for plan in slots))
        return slots

    def _tables(self, group: int) -> list[TablePlan]:
        def read(field: Field) -> Any:
            return field.read(self.value("", field))

        if self.text(f"g{group}-source") not in self.sources:
            raise Refused("That scenario or game is no longer here. Choose another.", f"g{group}-source")
        _, scenario, earlier = self.sources[self.source(group)]
        if not earlier:
            editor.require_playable(scenario.id)
        options = {id: read(field) for id, field in self.options(group).items()}
        number: int = read(self.count(group))
        return [TablePlan(scenario, options, earlier)] * number

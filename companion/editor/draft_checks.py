"""Which of a referee's own scenarios can be played, and what is wrong with the others."""

import traceback
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from companion import scenario_files
from companion.engine.scenario import Scenario
from companion.scenario_files import Problem

from . import rewriting
from .drafts import ScenarioDraft
from .outline import Outline, outline_of

# Runs slow work. A server has games to answer meanwhile.
Runner = Callable[[Callable[[], Any]], Any]

_BEYOND_US = "Companion could not make sense of this scenario. Take back your last change, and check again."

# What random play found, for as long as the parsed scenario is remembered.
_played: WeakKeyDictionary[Scenario, Sequence[Problem]] = WeakKeyDictionary()


class Checked(NamedTuple):
    own: ScenarioDraft
    scenario: Scenario | None  # None: a draft
    problems: Sequence[Problem]
    played: bool = False


def at_once(work: Callable[[], Any]) -> Any:
    return work()


class Checker:
    def __init__(self, kept: Sequence[ScenarioDraft], run: Runner) -> None:
        """Of several with one id, the first has it."""
        self._kept, self._run = kept, run
        self._by_id = {own.id: own for own in reversed(kept) if own.id not in scenario_files.installed()}

    def every(self) -> list[Checked]:
        return [self.check(own) for own in self._kept]

    def offered(self) -> dict[str, Scenario]:
        """Own scenarios come first."""
        ready = {each.scenario.id: each.scenario for each in self.every() if each.scenario}
        return ready | scenario_files.installed()

    def find(self, id: str) -> Scenario | None:
        return (
            self.check(self._by_id[id]).scenario if id in self._by_id else scenario_files.installed().get(id)
        )

    def unplayable(self, id: str) -> ScenarioDraft | None:
        """Asked before a game begins, since a game cannot be mended by editing its scenario."""
        own = self._by_id.get(id)
        return own if own and not self.check(own, play=True).scenario else None

    def check(self, own: ScenarioDraft, *, play: bool = False) -> Checked:
        """With `play`, it is also played at random, which is too slow for a list of them."""
        scenario, problems = _parsed(
            own.text, tuple((each.id, each.text) for each in self._bases(own)), self._run
        )
        if clash := self._clash(own, scenario):
            line = rewriting.line_of(own.text, "id")
            return Checked(
                own, None, [Problem("id", clash, line), *(each for each in problems if each.place != "id")]
            )
        if scenario and play and scenario not in _played:
            _played[scenario] = self._run(lambda: scenario_files.playtest(scenario))
        if scenario and scenario in _played:
            return Checked(own, None if _played[scenario] else scenario, _played[scenario], played=True)
        return Checked(own, scenario, problems)

    def outline(self, own: ScenarioDraft) -> Outline:
        return _outline(tuple(each.text for each in (own, *self._bases(own))), self._run)

    def _bases(self, own: ScenarioDraft) -> list[ScenarioDraft]:
        """The referee's other scenarios that this one extends, nearest first."""
        chain = [own]
        while (id := rewriting.top_key(chain[-1].text, "extends")) in self._by_id and id:
            if self._by_id[id] in chain[1:]:
                break
            chain.append(self._by_id[id])
        return chain[1:]

    def _clash(self, own: ScenarioDraft, scenario: Scenario | None) -> str:
        id = scenario.id if scenario else own.id
        holder = scenario_files.installed().get(id) or self._by_id.get(id)
        if scenario and id != own.id:
            return 'Give it an id of its own, near the top, in this form: id = "my_scenario".'
        if not id or not holder or (isinstance(holder, ScenarioDraft) and holder.key == own.key):
            return ""
        free = rewriting.new_id(id, {*scenario_files.installed(), *self._by_id}, "scenario")
        return f'“{holder.title}” has this id already. Give this scenario another, such as id = "{free}".'


@lru_cache(maxsize=128)
def _parsed(
    text: str, others: tuple[tuple[str, str], ...], run: Runner
) -> tuple[Scenario | None, Sequence[Problem]]:
    def parse() -> tuple[Scenario | None, Sequence[Problem]]:
        try:
            return scenario_files.parse(text, dict(others)), ()
        except scenario_files.BadScenario as bad:
            return None, bad.problems
        except Exception:
            # One text must not take the home page with it.
            traceback.print_exc()
            return None, [Problem("", _BEYOND_US, None)]

    parsed: tuple[Scenario | None, Sequence[Problem]] = run(parse)
    return parsed


@lru_cache(maxsize=16)
def _outline(texts: tuple[str, ...], run: Runner) -> Outline:
    outline: Outline = run(lambda: outline_of(texts))
    return outline

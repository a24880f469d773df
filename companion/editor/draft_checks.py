"""Finds which of a referee's own scenarios and rulebooks can be used, and what is wrong with the others."""

import traceback
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from companion import scenario_files
from companion.engine.scenario import Scenario
from companion.scenario_files import Problem, Rulebook, rulebook_checks
from companion.scenario_files.loader import sample_for

from . import top_keys
from .document import Document
from .drafts import ScenarioDraft

# A runner does slow work and returns its result. The server's uses a thread, to keep answering games.
Runner = Callable[[Callable[[], Any]], Any]
_Parsed = tuple[Scenario | Rulebook | None, Sequence[Problem]]
_Fitted = tuple[Sequence[rulebook_checks.Fit], Sequence[Problem]]

_UNEXPECTED_ERROR = (
    "Companion could not make sense of this scenario. Take back your last change, and check again."
)

# This keeps what random play found, for as long as the parsed scenario stays cached.
_playtest_results: WeakKeyDictionary[Scenario, Sequence[Problem]] = WeakKeyDictionary()


class Checked(NamedTuple):
    draft: ScenarioDraft
    scenario: Scenario | None  # This is None if the draft has problems, or is a rulebook.
    problems: Sequence[Problem]
    played: bool = False
    rulebook: Rulebook | None = None
    fits: Sequence[rulebook_checks.Fit] = ()  # A rulebook has these once it has been played.

    @property
    def summary(self) -> str:
        """What to say of a draft that has no problems."""
        if self.rulebook:
            return rulebook_checks.in_words(self.rulebook, self.fits)
        return scenario_files.summary(self.scenario) if self.scenario else ""

    def to_try(self) -> Scenario | None:
        """Return the draft's scenario or, for a rulebook, one that is played with it."""
        if self.rulebook:
            return next((e.merged for e in self.fits if e.merged), None) or sample_for(self.rulebook)
        return self.scenario


def at_once(work: Callable[[], Any]) -> Any:
    return work()


class Checker:
    """Checks one referee's drafts. Where two share an id, the id belongs to the first."""

    def __init__(self, kept: Sequence[ScenarioDraft], run: Runner) -> None:
        self._kept, self._run = kept, run
        self._installed: dict[str, Scenario | Rulebook] = {
            **scenario_files.installed(),
            **scenario_files.installed_rulebooks(),
        }
        self._by_id = {draft.id: draft for draft in reversed(kept) if draft.id not in self._installed}

    def check_all(self) -> list[Checked]:
        return [self.check(draft) for draft in self._kept]

    def offered(self) -> dict[str, Scenario]:
        """Return the scenarios that can be played, by id, with the referee's own first."""
        ready = {each.scenario.id: each.scenario for each in self.check_all() if each.scenario}
        return ready | scenario_files.installed()

    def rulebooks(self) -> dict[str, Rulebook]:
        """Return the rulebooks that can be chosen, by id, with the referee's own first."""
        ready = {each.rulebook.id: each.rulebook for each in self.check_all() if each.rulebook}
        return ready | scenario_files.installed_rulebooks()

    def find(self, id: str) -> Scenario | None:
        return (
            self.check(self._by_id[id]).scenario if id in self._by_id else scenario_files.installed().get(id)
        )

    def unplayable(self, id: str) -> ScenarioDraft | None:
        """Return the draft with this id if it fails the checks or random play.

        This is called before a game begins, because editing a scenario does not change its games.
        """
        draft = self._by_id.get(id)
        return draft if draft and not self.check(draft, play=True).scenario else None

    def check(self, draft: ScenarioDraft, *, play: bool = False) -> Checked:
        """Check a draft. With `play`, also play it at random, which is too slow to do for a whole list."""
        scenario, problems = _parse(draft.text, self._others(draft), self._run)
        if id_problem := self._id_problem(draft, scenario):
            line = top_keys.line_of(draft.text, "id")
            return Checked(
                draft,
                None,
                [Problem("id", id_problem, line), *(each for each in problems if each.place != "id")],
            )
        if isinstance(scenario, Rulebook):
            if not play:
                return Checked(draft, None, (), rulebook=scenario)
            fits, problems = _fits(scenario, tuple(self.offered().values()), self._run)
            return Checked(draft, None, problems, not problems, None if problems else scenario, fits)
        if scenario and play and scenario not in _playtest_results:
            _playtest_results[scenario] = self._run(lambda: scenario_files.playtest(scenario))
        if scenario and scenario in _playtest_results:
            return Checked(
                draft,
                None if _playtest_results[scenario] else scenario,
                _playtest_results[scenario],
                played=True,
            )
        return Checked(draft, scenario, problems)

    def document(self, draft: ScenarioDraft) -> Document:
        """Return a draft's data, to read or change. Raises Refused if its text or its base cannot be read."""
        return _document(draft.text, self._others(draft), self._run)

    def rests_on(self, draft: ScenarioDraft) -> list[ScenarioDraft]:
        """Return the referee's own bases and rulebooks that a draft needs."""
        bases = self._bases(draft)
        books = (self._by_id.get(top_keys.top_key(each.text, "rulebook")) for each in (draft, *bases))
        return list(dict.fromkeys(each for each in (*bases, *books) if each and each.id))

    def _others(self, draft: ScenarioDraft) -> tuple[tuple[str, str], ...]:
        return tuple((each.id, each.text) for each in self.rests_on(draft))

    def _bases(self, draft: ScenarioDraft) -> list[ScenarioDraft]:
        """Return the referee's other scenarios that this one extends, nearest first."""
        chain = [draft]
        while (id := top_keys.top_key(chain[-1].text, "extends")) in self._by_id and id:
            if self._by_id[id] in chain[1:]:
                break
            chain.append(self._by_id[id])
        return chain[1:]

    def _id_problem(self, draft: ScenarioDraft, scenario: Scenario | Rulebook | None) -> str:
        """Return why the draft cannot have its id, or "" if it can."""
        id = scenario.id if scenario else draft.id
        holder = self._installed.get(id) or self._by_id.get(id)
        if scenario and id != draft.id:
            return 'Give it an id of its own, near the top, in this form: id = "my_scenario".'
        if not id or not holder or (isinstance(holder, ScenarioDraft) and holder.key == draft.key):
            return ""
        free = top_keys.new_id(id, {*self._installed, *self._by_id}, "scenario")
        return f'“{holder.title}” has this id already. Give this scenario another, such as id = "{free}".'


@lru_cache(maxsize=128)
def _parse(text: str, others: tuple[tuple[str, str], ...], run: Runner) -> _Parsed:
    def parse() -> _Parsed:
        try:
            if scenario_files.is_rulebook((source := scenario_files.Source(text)).data):
                return scenario_files.rulebook_in(source), ()
            return scenario_files.parse(text, dict(others)), ()
        except scenario_files.BadScenario as bad:
            return None, bad.problems
        except Exception:
            # The home page checks every draft, and one bad text must not break it.
            traceback.print_exc()
            return None, [Problem("", _UNEXPECTED_ERROR, None)]

    parsed: _Parsed = run(parse)
    return parsed


@lru_cache(maxsize=8)
def _fits(book: Rulebook, scenarios: tuple[Scenario, ...], run: Runner) -> _Fitted:
    def fit() -> _Fitted:
        try:
            return rulebook_checks.fits(book, scenarios, play=True), ()
        except scenario_files.BadScenario as bad:
            return (), bad.problems

    fitted: _Fitted = run(fit)
    return fitted


@lru_cache(maxsize=16)
def _document(text: str, others: tuple[tuple[str, str], ...], run: Runner) -> Document:
    document: Document = run(lambda: Document(text, dict(others)))
    return document

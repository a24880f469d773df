"""A draft's text as data that can be changed. The builder and pasting change a draft only through this."""

from collections.abc import Mapping
from copy import deepcopy
from functools import cached_property
from typing import Any

from marshmallow import Schema

from companion.engine.errors import Refused, require
from companion.scenario_files import BadScenario, Source, is_rulebook, loader
from companion.scenario_files.problems import FaultyData
from companion.scenario_files.raw_data import RawData
from companion.scenario_files.schema import ScenarioFile
from companion.scenario_files.schema.rulebooks import RulebookFile

from . import variant_changes
from .comparing import same
from .rewriting import rewritten
from .written_forms import as_written, spelt_out


class Document:
    """A scenario or rulebook, whatever its faults. Raises Refused unless its text and its base can be read.

    `others` has the texts, by id, of the referee's own bases and rulebooks.
    """

    def __init__(self, text: str, others: Mapping[str, str]) -> None:
        try:
            self._source, self._others = Source(text), others
            self.is_rulebook = is_rulebook(self._source.data)
            self.base = None if self.is_rulebook else loader.base_data(self._source.data, others)
        except BadScenario as bad:
            raise Refused(f"The scenario’s text cannot be read. {bad.problems[0]}") from None
        except FaultyData as error:
            raise Refused(f"What it is based on cannot be read. {error.faults[0].message}") from None
        self.schema: type[Schema] = RulebookFile if self.is_rulebook else ScenarioFile
        self._own = spelt_out(self._source.data, self.schema)
        # Every reader of this document gets the same dict, so none may change it.
        self.shared_data = self._own if self.base is None else variant_changes.merged(self.base, self._own)

    @property
    def data(self) -> RawData:
        """A new copy of the unchecked data, with no defaults. A variant's includes what it inherits.

        Short forms are spelt out, as `written_forms.spelt_out` describes.
        """
        return deepcopy(self.shared_data)

    @cached_property
    def with_rulebook(self) -> RawData:
        """The data with what its rulebook brings, if it names one that fits. It must not be changed."""
        if "rulebook" in self.shared_data and "rulebook" not in (self.base or {}):
            try:
                return spelt_out(loader.with_its_rulebook(self.data, self._others), self.schema)
            except FaultyData:
                pass  # The check reports why it does not fit.
        return self.shared_data

    def with_data(self, data: dict[str, Any]) -> str:
        """Return the text, rewritten to say this. Raises Refused."""
        own = data if self.base is None else variant_changes.variant_for(self.base, self._own, data)
        written = as_written(self._source.data, self._own, own)
        text = rewritten(self._source, written)
        try:
            result = Source(text)
        except BadScenario as bad:
            raise Refused(bad.problems[0].message) from None
        # Reading a text tidies its characters, so the wanted data is compared as it would be read.
        require(
            same(result.data, Source(rewritten(Source("#"), written)).data),
            "This change cannot be written into the scenario’s text. Make it under Text.",
        )
        return text

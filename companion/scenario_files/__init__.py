"""Reads and checks scenarios and rulebooks, and keeps the lists of those that are installed."""

from . import folders, rulebook_checks
from .library import install, installed, installed_rulebooks
from .loader import from_data, parse, read
from .playtest import playtest, summary
from .problems import BadScenario, Problem
from .reference import json_schema, key_reference
from .rulebook_choice import offered_for, played_with
from .rulebooks import Rulebook, is_rulebook, rulebook_in
from .text import LARGEST_SCENARIO, Source, decode

__all__ = [
    "LARGEST_SCENARIO",
    "BadScenario",
    "Problem",
    "Rulebook",
    "Source",
    "decode",
    "folders",
    "from_data",
    "install",
    "installed",
    "installed_rulebooks",
    "is_rulebook",
    "json_schema",
    "key_reference",
    "offered_for",
    "parse",
    "played_with",
    "playtest",
    "read",
    "rulebook_checks",
    "rulebook_in",
    "summary",
]

"""Reads and checks scenario files, and keeps the list of installed scenarios."""

from . import folders
from .library import install, installed
from .loader import from_data, parse, read
from .playtest import playtest, summary
from .problems import BadScenario, Problem
from .reference import json_schema, key_reference
from .text import LARGEST_SCENARIO, decode

__all__ = [
    "LARGEST_SCENARIO",
    "BadScenario",
    "Problem",
    "decode",
    "folders",
    "from_data",
    "install",
    "installed",
    "json_schema",
    "key_reference",
    "parse",
    "playtest",
    "read",
    "summary",
]

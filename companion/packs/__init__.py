"""Reads and checks scenario folders."""

from .checks import BadScenario
from .loader import built_in, from_data, read, templates_of

__all__ = ["BadScenario", "built_in", "from_data", "read", "templates_of"]

"""Cups of counters that are drawn blind. The names here are those that a scenario's Python uses."""

from .contents import *

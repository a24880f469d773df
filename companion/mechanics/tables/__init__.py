"""Tables that are read by dice or by the turn. The names here are those that a scenario's Python uses."""

from .lookup import *

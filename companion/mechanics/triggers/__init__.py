"""Triggers: the `[[events]]` that fall due in a step, for the game or for each unit that owes a roll."""

from .game_events import Happened, happened
from .owed import awaits_first_roll, forget, is_owed, owe

__all__ = ["Happened", "awaits_first_roll", "forget", "happened", "is_owed", "owe"]

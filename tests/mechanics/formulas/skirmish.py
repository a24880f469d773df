"""A skirmish whose units carry numbers and traits, for the tests of units, effects, cups and texts."""

from tests.mechanics.tiny import tiny
from tests.support.table import Table

ROSTER = """
[roster]
statuses = [{ id = "good", label = "Good" }, { id = "shaken", label = "Shaken" }]
marks = [{ id = "hero", label = "Hero" }]
traits = [{ id = "foot", label = "Foot" }, { id = "down", label = "Down", asked = true }]
numbers = [
  { id = "quality", label = "Quality", default = 3, asked = false },
  { id = "pins", label = "Pins", most = 5 },
  { id = "ammo", label = "Ammo", hidden = true },
  { id = "wounds", label = "Wounds", per_stand = true },
]
elements = [
  { id = "able", name = "Able", side = "red", stands = 3, traits = "foot", numbers = { quality = 5 } },
  { id = "baker", name = "Baker", side = "red", stands = 2, traits = "foot" },
  { id = "tiger", name = "Tiger", side = "blue", numbers = { ammo = 7, wounds = 2 } },
  { id = "late", name = "Late", side = "blue", traits = "foot", reinforcement = true },
]
"""


def skirmish(declared="", roster=ROSTER, **details):
    """Return a game in the first step of turn 1."""
    table = Table(tiny(declared + roster), **details)
    table.go_to(1, "move")
    return table


def with_event(then, declared="", **details):
    """Return a game whose big button applies these effects."""
    event = f'events = [{{ id = "it", label = "It", step = "move", then = {then} }}]\n'
    return skirmish(event + declared, **details)


def numbers(table, id, seat=None):
    """Return one number of each element that has it, as a seat sees them."""
    units = table.view(seat).facts()["units"]
    return {each["id"]: each["numbers"][id] for each in units if id in each["numbers"]}


def told(table, seat=None, rev=-1):
    """Return what one action told a seat."""
    entries = table.rows[rev]["entries"]
    return [
        each["text"] for each in entries if not seat or each["audience"] is None or seat in each["audience"]
    ]

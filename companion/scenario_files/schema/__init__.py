"""Defines the keys of `scenario.toml`. The docstrings and descriptions here become the key reference.

Loading fills in every default. Loading the result again must change nothing, because games store it.
"""

from typing import Any, get_args

from marshmallow import Schema, pre_load

from companion.engine.scenario import MOST_TURNS
from companion.engine.scenario_data import Drawing

from ..keys import Key, a_name, any_text, anything, id_of, many, one_of, pairs, panel, part, whole
from .arrivals import Arrival
from .assets import Asset
from .chance import Cup, Event, Lever, RecurringRoll
from .dice import OwnDie, with_own_dice_written_out
from .drops import Drop
from .forces import Roster
from .groups import Casualties, Command, Groups
from .sequence import Briefing, MarkedTurns, Page, Reminder, Ruling, Seat, Section, Side, Step, Verdict
from .tables import Table
from .values import Counter, Flag, Option, Secret
from .victory import Ending, Ledger, Score
from .weather import Weather, Wind

MOST_SIDES = 8
DRAWINGS = get_args(Drawing)


class ScenarioFile(Schema):
    """The top of the file. Keys with no heading of their own must come before the first heading."""

    id = Key("A short name that no other scenario has.", id_of())
    title = Key("What the home page calls it.", a_name())
    summary = Key("A line or two for the home page.", any_text(5000), "")
    credit = Key("Who designed it.", any_text(5000), "")
    drawing = Key("Its drawing on the home page. If left out, the app picks one.", one_of(*DRAWINGS), None)
    extends = Key("The id of the scenario that this is a variant of.", id_of(), None)
    rulebook = Key(
        "The id of a rulebook that it is always played with. `phases` can then be left out.", id_of(), None
    )
    turns = Key("How many turns the game has. If left out, there is no limit.", whole(1, MOST_TURNS), None)
    turn_names = Key("Names for the first turns, such as hours or months.", many(a_name(20)), list)
    marked_turns = Key("Special turns, such as night turns.", many(MarkedTurns, most=20), list)
    sides = Key(
        "The opposing sides. The first is shown in blue, and the second in red.",
        many(Side, least=1, most=MOST_SIDES),
    )
    seats = Key("The players' seats. If left out, each side has one.", many(Seat, most=24), None)
    briefings = Key("What each side is told.", many(Briefing), list)
    setup = Key("The steps before turn 1.", many(Step), list)
    phases = Key("The steps of every turn, in order.", many(Step, least=1))
    verdict = Key("The step after the last turn.", part(Verdict), lambda: Verdict().load({}))
    reminders = Key("Notes that are shown in certain steps.", many(Reminder), list)
    options = Key("Choices that the referee makes in set-up.", many(Option), list)
    flags = Key("Things that are ticked or chosen during play.", many(Flag), list)
    counters = Key("Numbers that are tracked during play.", many(Counter), list)
    secrets = Key("Choices that are hidden from the other side.", many(Secret), list)
    dice = Key("Dice with their own faces.", many(OwnDie, most=12), list)
    tables = Key("Tables to roll on, or to read by the turn.", many(Table), list)
    cups = Key("Cups, bags and decks to draw from.", many(Cup, most=20), list)
    events = Key("Things that happen in a certain step or turn.", many(Event), list)
    wind = Key("The wind.", part(Wind), None)
    weather = Key("Other states that drift by tables, such as the tide.", many(Weather, most=6), list)
    roster = Key("The forces.", part(Roster), None)
    arrivals = Key("Units that come on during the game.", many(Arrival), list)
    reinforcements = Key("Another heading for `arrivals`.", many(Arrival), list)
    drops = Key("Air landings, one for each wave.", many(Drop, most=20), list)
    groups = Key("Who may combine and split, and when.", many(Groups, most=12), list)
    command = Key("Commanders, and taking command.", part(Command), None)
    casualties = Key("Casualty bands.", part(Casualties), None)
    assets = Key("Things with a number of uses, and effects that expire.", many(Asset, most=40), list)
    levers = Key("Help that the referee can give the weaker side.", many(Lever), list)
    score = Key("Victory points.", part(Score), None)
    ledger = Key("The score turn by turn, with places and counts that score in each.", part(Ledger), None)
    endings = Key("Results of the game that a condition decides.", many(Ending), list)
    reference = Key("Rules to look up.", many(Section), list)
    rulings = Key("Rulings, assumptions and house rules that are not the designer's.", many(Ruling), list)
    pages = Key("Extra pages under More.", many(Page), list)
    top_panels = Key("Panels that are always in view, beside the turn track.", many(panel()), list)
    reference_panels = Key("Panels for the Tables page.", many(panel()), list)
    quick_start = Key(
        "A set-up step that one tap can jump to, taking the defaults for the steps before it.",
        id_of("set-up step"),
        None,
    )
    order = Key("Its position in the home page's list. Lower numbers come first.", whole(1, 999), 999)
    rules = Key("Installed scenarios whose Python rules it uses.", many(id_of(), most=8), list)
    recurring = Key(
        "For Python rules: a short way to write `events` with an `until`.", many(RecurringRoll), list
    )
    own = Key(
        "For Python rules: any other figures that they read.", pairs(a_name(), anything(), "any keys"), dict
    )

    @pre_load
    def _write_out_own_dice(self, file: Any, **_: Any) -> Any:
        return with_own_dice_written_out(file)

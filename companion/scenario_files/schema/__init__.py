"""The keys of `scenario.toml`. Loading fills in every default, and loading its own output changes nothing."""

from marshmallow import Schema

from companion.engine.scenario import MOST_TURNS

from ..keys import Key, a_name, anything, id_of, many, pairs, panel, part, whole
from .chance import Cup, Event, Lever, RecurringRoll, Table
from .common import prose
from .forces import Arrival, Reinforcement, Roster
from .sequence import Briefing, MarkedTurns, Page, Reminder, Ruling, Seat, Section, Side, Step, Verdict
from .values import Counter, Flag, Option, Secret
from .victory import Ending, Ledger, Score

MOST_SIDES = 8


class ScenarioFile(Schema):
    """The top of the file. Its plain keys stand before the first heading."""

    id = Key("A short name that no other scenario has.", id_of())
    title = Key("What the home page calls it.", a_name())
    summary = prose("A line or two for the home page.")
    credit = prose("Who designed it.")
    extends = Key("The scenario that this is a variant of.", id_of(), None)
    turns = Key("How many turns. Left out, the game is open-ended.", whole(1, MOST_TURNS), None)
    turn_names = Key("Names for the first turns, such as hours or months.", many(a_name(20)), list)
    marked_turns = Key("Turns that differ.", many(MarkedTurns, most=20), list)
    sides = Key(
        "Who is at war. The first is shown in blue, and the second in red.",
        many(Side, least=1, most=MOST_SIDES),
    )
    seats = Key("The players. Left out, one for each side.", many(Seat, most=24), None)
    briefings = Key("What each side is told.", many(Briefing), list)
    setup = Key("The steps before turn 1.", many(Step), list)
    phases = Key("The steps of every turn, in order.", many(Step, least=1))
    verdict = Key("The step after the last turn.", part(Verdict), lambda: Verdict().load({}))
    reminders = Key("Notes for certain steps.", many(Reminder), list)
    options = Key("What the referee chooses.", many(Option), list)
    flags = Key("What is ticked in play.", many(Flag), list)
    counters = Key("What is counted in play.", many(Counter), list)
    secrets = Key("What is written down and hidden.", many(Secret), list)
    tables = Key("What is rolled on.", many(Table), list)
    cups = Key("What is drawn from.", many(Cup, most=20), list)
    events = Key("What happens in its turn.", many(Event), list)
    roster = Key("The forces.", part(Roster), None)
    reinforcements = Key("Elements that come later.", many(Reinforcement), list)
    arrivals = Key("Stands that come one at a time.", many(Arrival), list)
    levers = Key("Help for the weaker side.", many(Lever), list)
    score = Key("Victory points.", part(Score), None)
    ledger = Key("Victory points, turn by turn.", part(Ledger), None)
    endings = Key("Results by a condition.", many(Ending), list)
    reference = Key("Rules to look up.", many(Section), list)
    rulings = Key("What is not the designer's word.", many(Ruling), list)
    pages = Key("Pages of its own.", many(Page), list)
    top_panels = Key("Panels that are always in view, beside the track.", many(panel()), list)
    reference_panels = Key("Panels for the Tables page.", many(panel()), list)
    quick_start = Key("A set-up step that one tap can go to, by the defaults.", id_of("set-up step"), None)
    order = Key("Its place on the home page.", whole(1, 999), 999)
    rules = Key("Installed scenarios whose Python rules it uses.", many(id_of(), most=8), list)
    recurring = Key("For Python rules: rolls that a stand can owe.", many(RecurringRoll), list)
    own = Key("For Python rules: figures of their own.", pairs(a_name(), anything(), "any keys"), dict)

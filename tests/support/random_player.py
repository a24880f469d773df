"""Plays any scenario knowing only what the view offers."""

from companion.engine import random_player
from companion.engine.agreement import HISTORY_ACTIONS
from companion.engine.dice import NeedDice
from companion.engine.errors import NotYourSeat, Refused
from companion.engine.game import Game
from companion.engine.history import mending
from companion.engine.history.rows import Request

AWKWARD_TEXTS = ["Åsa", "<b>bold</b> & <script>", 'a "quoted" {{ name }}', "Юрий Ελένη", "W" * 60, "=1+1"]

# These would end or rewind most games before they got anywhere.
RARE = {
    "set_flag": 0.02,
    "add_commander": 0.2,
    "assign": 0.2,
    "end_game": 0.002,
    "call_time": 0.002,
    "set_last_turn": 0.002,
    "correct": 0.3,
    "remove_element": 0.1,
    "skip": 0.5,
    "undo": 0.5,
    "amend": 0.1,
    "strike": 0.1,
}


def arguments_for(view, name, chance):
    return random_player.arguments_for(
        lambda args: view.require_offer(name, args).fields, chance, AWKWARD_TEXTS
    )


def take_a_turn(table, chance, seat="referee", rare=RARE):
    """Take a random action for a seat. Return its row, or None if the rules refused the arguments."""
    view = table.view(seat)
    if chance.random() < 0.4 and view.primary:
        # The big button always works, with its defaults.
        return _play(table, seat, view.primary.name, {}, chance)
    names = [offer.name for offer in view.offers() if offer.name != "enter_late"]
    # An open-ended game has to be called off.
    weights = rare | {"end_game": 3} if view.scenario.open_ended and view.turn > 8 else rare
    (name,) = chance.choices(names, [weights.get(name, 1) for name in names])
    return take(table, view, name, chance)


def take(table, view, name, chance):
    """Take an action that a view offers, with random arguments. Return its row, or None if it is refused."""
    seat, args = view.seat, arguments_for(view, name, chance)
    if name == "correct" and args["what"] == "position" and chance.random() < 0.5:
        return None
    try:
        return _play(table, seat, name, args, chance)
    except Refused as refusal:
        # A commander may pick a fellow's groups to combine, but only along with one of their own.
        is_forbidden = isinstance(refusal, NotYourSeat) and name != "combine"
        # Other mends can leave a struck action in the other side's step, where it cannot be done again.
        if is_forbidden and name == "amend":
            mended = mending.find(Game(table.scenario, table.state, seat), table.rows, args["of"])
            is_forbidden = not mended.played.get("struck")
        assert not is_forbidden, f"{name} is offered to {seat}, yet {refusal.message}"
        # Only a replay shows whether later play rests on the action to take back.
        may_fail = name == "take_back" or view.require_offer(name, args).fields
        assert may_fail, f"{name} is offered, yet refused: {refusal.message}"
        return None


def _play(table, seat, name, args, chance):
    faces = [] if chance.random() < 0.5 and name not in HISTORY_ACTIONS else None
    faces = faces if table.view(seat).may_type_dice else None
    while True:
        try:
            return table.play(Request(seat, name, table.head.rev, args=args, dice=faces))
        except NeedDice as asked:
            faces += [die.numbers[chance.randint(1, die.sides) - 1] for die in asked.need]

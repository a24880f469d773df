"""The roster, and how more of it comes on."""

from typing import Any

from marshmallow import Schema, post_load, pre_load

from ..keys import Key, Kind, a_name, a_throw, any_text, by_turn, either, id_of, many, part, whole, yes_or_no
from .common import an_id, prose, when


class Sign(Schema):
    """A state that a stand can be in, or a mark that it can bear."""

    id = an_id()
    label = Key("What the screen calls it.", a_name())
    sign = Key("A letter or symbol for it.", any_text(2), "")


class Trait(Sign):
    """A kind of element, or a pool in which stands wait."""

    side = Key("The only side that can have it.", id_of("side"), None)


class Stands(Schema):
    """Stands of one name: the smallest things that can be lost."""

    name = Key("What one is called.", a_name())
    count = Key("How many. Several are numbered.", whole(1, 100), 1)
    marks = Key("What they bear.", many(id_of("mark")), list)
    numbered = Key("Even a single one is numbered.", yes_or_no(), False)


def _stands_or_their_number() -> Kind:
    listed = many(Stands)
    json = {"anyOf": [{"type": "integer"}, listed.json]}
    return Kind(listed.read, f"a number, or {listed.takes}", json, part=Stands, is_list=True)


class Element(Schema):
    """A body of troops, made of stands."""

    id = an_id()
    name = Key("What the players call it.", a_name())
    side = Key("Whose it is.", id_of("side"))
    stands = Key("What it is made of. Left out, one stand of its own name.", _stands_or_their_number(), list)
    note = Key("A few words beside it, such as its quality.", any_text(60), "")
    traits = Key("Its kinds.", many(id_of("trait")), list)
    reinforcement = Key("It starts off the table. So do all that `reinforcements` name.", yes_or_no(), False)
    pool = Key("Where its stands wait, for `arrivals`.", id_of("pool"), None)
    size = Key("An option: its last stand is repeated up to that many in all.", id_of("option"), None)
    least = Key("The fewest stands that it can be cut to.", whole(0, 100), 0)
    placeholder = Key("It is shown as a guess, for the referee to replace.", yes_or_no(), False)

    @pre_load
    def _stands_by_number(self, element: dict[str, Any], **_: Any) -> dict[str, Any]:
        if type(number := element.get("stands", 1)) is int:
            called = element.get("name")
            called = called[:60] if isinstance(called, str) and called.strip() else "Stand"
            return element | {"stands": [{"name": called, "count": number}]}
        return element


class Roster(Schema):
    """The forces. A tap on a stand marks it lost."""

    elements = Key("The troops of all sides.", many(Element, most=80), list)
    stand = Key("The players' word for a stand.", a_name(20), "stand")
    plural = Key("Their word for several. Left out, it adds an s.", a_name(21), None)
    statuses = Key("States besides lost. The first is how a stand starts.", many(Sign, most=12), list)
    marks = Key("What a stand can bear, such as armour.", many(Sign), list)
    traits = Key("Kinds of element.", many(Trait), list)
    pools = Key("Places where stands wait to arrive one by one.", many(Trait), list)
    hidden_in_setup = Key("A side sees only its own forces until turn 1.", yes_or_no(), False)
    editable = Key("The referee can change the roster in the app.", yes_or_no(), True)
    stand_actions = Key("Actions of Python rules that a tap on a stand can stand for.", many(Sign), list)

    @post_load
    def _fill_in(self, roster: dict[str, Any], **_: Any) -> dict[str, Any]:
        roster["plural"] = roster["plural"] or f"{roster['stand']}s"
        return roster | {"statuses": roster["statuses"] or [{"id": "good", "label": "In play", "sign": ""}]}


class Reinforcement(Schema):
    """Whole elements that come on, by schedule or by a roll in each turn until they do."""

    id = an_id()
    label = Key("What they are called together.", a_name())
    text = prose("Where and how they come on.")
    elements = Key("Who comes.", many(id_of("element"), least=1, most=80))
    step = Key("Where it happens.", id_of("step"))
    when = when('From when they may come, such as { turns = "3+" }.')
    needs = Key("The least roll that brings them. Left out, they come with no roll.", by_turn(), None)
    dice = Key("What is rolled.", a_throw(), "D6")
    each = Key("Each element rolls for itself. Otherwise one roll brings them all.", yes_or_no(), False)


class ArrivalRoll(Schema):
    """Dice of which each success lets one stand come on."""

    succeeds_from = Key("The least face that succeeds.", either(whole(1, 100), id_of("option")))
    sides = Key("The sides of each die.", whole(2, 100), 6)
    dice = Key("How many, in the first turn that it applies.", whole(1, 30), 1)
    more_each_turn = Key("How many more in each later turn.", whole(0, 9), 0)


class Arrival(Schema):
    """Stands that come on from a pool one at a time, the player choosing which."""

    id = an_id()
    label = Key("What they are called together.", a_name())
    text = prose("Where and how they come on.")
    pool = Key("Where they wait.", id_of("pool"))
    step = Key("Where it happens.", id_of("step"))
    when = when("They may come only while this holds.")
    each_turn = Key("How many may come in a turn. With neither this nor a roll, all.", whole(1, 99), None)
    roll = Key("Dice that say how many may come.", part(ArrivalRoll), None)
    entries = Key("Ways in. None takes a second in a turn until all have had one.", many(a_name()), list)

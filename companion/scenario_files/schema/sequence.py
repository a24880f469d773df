"""Defines the keys of sides, seats and steps, and of the texts that players read."""

from typing import Any

from marshmallow import Schema, ValidationError, post_load

from ..formula_keys import with_braces
from ..keys import Key, a_name, any_text, id_of, many, one_of, panel, part, yes_or_no
from .common import an_id, audience, prose, when


class Side(Schema):
    """One of the opposing sides."""

    id = an_id()
    name = Key("What the players call it.", a_name())


class Seat(Side):
    """A player's place, with its own QR code. A side may have several."""

    side = Key("The side that it plays on.", id_of("side"))


class MarkedTurns(Schema):
    """Special turns, such as night or mud. The turn track shows them."""

    id = an_id()
    label = Key("What such a turn is called.", a_name(20))
    otherwise = Key("What the other turns are called.", any_text(20), "")
    turns = Key('The turns that are marked, such as "1-4, 9-12".', any_text(200), "")
    option = Key('An option of the kind "turns", in place of `turns`.', id_of("option"), None)


class ChecklistItem(Schema):
    """Something to tick off. Ticks never hold up play."""

    id = Key("The name by which the API refers to it.", id_of(), None)
    text = Key("What is to be done.", with_braces(a_name(500)))
    when = when("It is listed only while this holds.")


class Step(Schema):
    """One screen of the guided game: a step of the set-up, a phase of the turn, or the verdict."""

    id = an_id()
    title = Key("Its heading.", a_name())
    text = prose("What happens in it.")
    side = Key("The side whose step it is. If left out, it is everyone's.", id_of("side"), None)
    checklist = Key(
        "Things to tick off.", many(part(ChecklistItem, a_name(500), lambda said: {"text": said})), list
    )
    when = when("The step is skipped unless this holds.")
    optional = Key("The referee may go on while a roll or a draw is still due.", yes_or_no(), False)
    button = Key(
        "What the big button says on the way to this step. If left out, it says the title.", a_name(), None
    )
    panels = Key("Panels to show, besides those that the rest of the file calls for.", many(panel()), list)
    tasks = Key(
        "For Python rules: actions that take over the big button while they are due.",
        many(id_of("action")),
        list,
    )

    @post_load
    def _number_the_checklist(self, step: dict[str, Any], **_: Any) -> dict[str, Any]:
        for number, item in enumerate(step["checklist"], 1):
            item["id"] = item["id"] or f"item_{number}"
        return step


class Verdict(Step):
    """The last screen. It has the keys of a step, all of them optional."""

    id = Key("The short name by which the rest of the file refers to it.", id_of(), "verdict")
    title = Key("Its heading.", a_name(), "The verdict")
    when = when("It has no effect here: the verdict is never skipped.")


class Reminder(Schema):
    """A note that shows in the steps where it matters."""

    title = Key("Its first words, in bold.", with_braces(any_text(60)), "")
    text = Key("What to remember.", with_braces(a_name(1000)))
    steps = Key("The steps in which it shows.", many(id_of("step"), least=1))
    when = when("It shows only while this holds.")
    audience = audience("Who reads it")


class Page(Schema):
    """A page under More."""

    id = an_id()
    title = Key("Its heading.", a_name())
    text = prose("The text at its top.")
    panels = Key("The panels that it shows.", many(panel()), list)


class Section(Schema):
    """A heading and a few points."""

    title = Key("Its heading.", any_text(200))
    lines = Key("Its points.", many(with_braces(a_name(2000)), least=1))
    on_sheet = Key(
        "Under `reference`, the section is also on the printed quick reference.", yes_or_no(), True
    )


class Briefing(Schema):
    """What a side is told before the game."""

    title = Key("Its heading.", a_name(200))
    audience = audience("Who reads it")
    text = Key("What it says. Each line is a point.", with_braces(any_text(2000)), "")
    sections = Key("More points, under headings.", many(Section), list)

    @post_load
    def _text_as_a_section(self, briefing: dict[str, Any], **_: Any) -> dict[str, Any]:
        if lines := [line.strip() for line in briefing["text"].splitlines() if line.strip()]:
            briefing["sections"].insert(0, Section().load({"title": "", "lines": lines}))
        if not briefing["sections"]:
            raise ValidationError("A briefing needs `text` or `sections`.")
        return briefing | {"text": ""}


class Ruling(Schema):
    """An entry on the Rulings page: something that the scenario's designer did not write."""

    kind = Key(
        "Whether it settles what was left open, fills in what was missing, or changes a rule.",
        one_of("ruling", "assumed", "house rule"),
        "ruling",
    )
    title = Key("What it is about.", a_name(200))
    text = Key("What was decided.", a_name(2000))
    options = Key("Options that let the referee decide it differently.", many(id_of("option")), list)

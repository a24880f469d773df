"""No text, and no choice of roles for its columns and lines, makes a paste's preview crash."""

import random
import re

import pytest

from companion.editor.document import Document
from companion.editor.draft_checks import at_once
from companion.pages import paste_preview, pasting
from companion.store.conventions import events
from companion.web.conventions.sign_up import IntoSeats
from tests.editor.writing import RAID
from tests.web.conventions.event_client import new_event

WORDS = re.split(
    "[;\n]",
    """D6;2D6;D66;D0;D999;d6!;Roll;Turn;Result;Notes;From;To;#;Modifiers;Total;1;2;3;0;00;1-3;4-6;6+;-1;+1
9999;3-1;01-Mar;46025;²;٣;Rain;and mud.;DR;DR = Retreat;Unit;Side;Stand;Count;Red;6x Rifle;x;• 2x Gun
. Gun: Pike;Tank (9 pts);(9 pts);+ HQ +;A Coy:;Name;Surname;Table;GM;Players;Status;Slot;Morning;Table 1
Cancelled;yes;Al;Al, Bo;a@b;";**;:;-;\\;;;""",
)


def a_text(chance):
    gap, width = chance.choice(["\t", ",", " ", "   ", " | "]), chance.randint(1, 4)
    lines = (
        " " * chance.choice([0, 0, 0, 2])
        + gap.join(chance.choices(WORDS, k=chance.choice([1, width, width])))
        for _ in range(chance.randint(1, 6))
    )
    return "\n".join(lines)


def with_random_roles(preview, chance):
    form = {"text": preview.text, "shown": " ".join(preview.grid.columns), "do": "accept", "side": "red"}
    for at in range(len(preview.grid.columns)):
        if chance.random() < 0.4:
            form[f"column-{at}"] = chance.choice(list(preview.destination.column_roles))
    for key, *_ in preview.lines():
        if chance.random() < 0.3:
            form[f"line-{key}"] = chance.choice(list(preview.destination.line_roles))
            form[f"cell-{key}-0"] = chance.choice(WORDS)
    return form


@pytest.mark.parametrize("kind", ["table", "roster", "sign-up"])
def test_every_line_is_shown_with_a_role_whatever_is_pasted(server, times, kind):
    chance, document, id = random.Random(times), Document(RAID, {}), new_event(server).id
    with server.app.app_context():
        event = events.find(id)
        into = IntoSeats(event, event.slots[0]) if kind == "sign-up" else pasting.KINDS[kind](document, {})
        for _ in range(300 * times):
            preview = paste_preview.prepare(into, {"text": a_text(chance)}, None, at_once)
            if preview.grid:
                preview = paste_preview.prepare(into, with_random_roles(preview, chance), None, at_once)
                assert preview.grid, preview.text
                assert {line.role for line in preview.grid.lines} <= set(into.line_roles), preview.text
                assert len(preview.column_widths()) == len(preview.grid.columns)

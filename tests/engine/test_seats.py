"""Notes, audiences, and what a seat may do."""

import pytest

from companion.engine.errors import NotYourSeat
from tests.engine.skirmish import in_play, texts

SEATS = ["referee", "red", "blue", "table"]


@pytest.mark.parametrize(
    ("author", "audience", "readers"),
    [
        ("referee", [], ["referee"]),
        ("referee", ["blue"], ["referee", "blue"]),
        ("referee", ["table"], ["referee", "table"]),
        ("red", [], ["referee", "red"]),
        ("red", ["blue"], ["referee", "red", "blue"]),
    ],
)
def test_a_note_is_seen_by_its_audience_its_author_and_the_referee(author, audience, readers):
    table = in_play()
    table.do("note", by=author, text="Psst", audience=audience)
    table.do("undo")
    assert [seat for seat in SEATS if texts(table, seat)] == readers


def test_a_note_keeps_its_text_and_names_a_player_who_wrote_it():
    table = in_play()
    table.do("note", by="red", text="<b>Ω</b> {{ 1 }}\nand more")
    assert texts(table) == ["Note from Red player: <b>Ω</b> {{ 1 }}\nand more"]


@pytest.mark.parametrize(
    ("args", "reason"),
    [
        ({"text": " "}, "cannot be empty"),
        ({"text": "x" * 2001}, "the limit is 2000"),
        ({"text": "Psst", "audience": ["green"]}, "not one of the choices"),
    ],
)
def test_a_bad_note_is_refused(args, reason):
    assert reason in in_play().refusal("note", **args)


@pytest.mark.parametrize("seat", SEATS[1:])
def test_without_the_referees_leave_a_seat_can_only_write_notes(seat):
    table = in_play()
    table.do("allow_players", allowed=False)
    assert table.offered(seat) == (set() if seat == "table" else {"note"})
    for action in table.scenario.rules.actions.keys() - table.offered(seat):
        with pytest.raises(NotYourSeat):
            table.do(action, by=seat)


def test_a_view_has_the_keys_that_outside_programs_rely_on():
    shown = in_play().view("red").as_json()
    assert shown.items() >= {"scenario": "skirmish", "seat": "red", "rev": 2, "turn": 1}.items()
    assert shown["step"] == {"id": "red_move", "title": "Move", "side": "red"}
    assert (shown["over"], shown["result"], shown["facts"]["score"]) == (False, None, {"red": 0, "blue": 0})
    assert shown["actions"][0].keys() == {"name", "label", "primary", "fields"}

"""A game as one file, whole and damaged."""

import hashlib
import json
from random import Random

import pytest

from companion.engine.errors import Damaged
from companion.engine.history import saved
from tests.engine.skirmish import in_play, stand, with_rules


@pytest.fixture
def table():
    table = in_play()
    table.do("lose_stand", stand=stand(table, "Guard"))
    table.do("note", by="red", text="Ωй <b>")
    table.do("shoot")
    table.do("undo")
    return table


@pytest.fixture
def content(table):
    return saved.write(saved.Saved("Club night", table.scenario, table.head, table.rows))


def read(content):
    return saved.read(content, with_rules, Random(5))


def refusal(content):
    with pytest.raises(Damaged) as refused:
        read(content)
    return refused.value.message


def edited(content, path, value):
    file = holder = json.loads(content)
    *parents, last = path
    for key in parents:
        holder = holder[key]
    holder[last] = value(holder[last]) if callable(value) else value
    return file


def sealed(file):
    """With the checksum made to match, as someone editing it by hand could."""
    del file["checksum"]
    text = json.dumps(file, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    return json.dumps(file | {"checksum": hashlib.sha256(text.encode()).hexdigest()}).encode()


def test_a_game_comes_back_with_its_log_and_can_still_be_undone_and_redone(table, content):
    game, copy = read(content), in_play()
    copy.scenario, copy.head, copy.rows = game.scenario, game.head, list(game.rows)
    assert game.name == "Club night"
    for action in ("redo", "undo", "undo", "undo", "next"):
        assert (copy.state, copy.lines(), copy.lines(seat="blue")) == (
            table.state,
            table.lines(),
            table.lines(seat="blue"),
        )
        for each in (table, copy):
            each.do(action)


def test_the_file_does_not_foretell_blind_draws(table, content):
    assert table.head.salt.encode() not in content
    assert read(content).head.salt != table.head.salt


def test_a_game_keeps_its_seed_and_its_own_copy_of_the_scenario(content):
    game = read(sealed(edited(content, ["scenario", "turns"], 1) | {"seed": "7"}))
    assert (game.scenario.turns, game.head.seed) == (1, "7")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_spacing_key_order_and_encoding_may_change_on_the_way(table, content, encoding):
    text = json.dumps(json.loads(content), indent=2, sort_keys=True, ensure_ascii=False)
    assert read(text.encode(encoding)).head.state == table.state


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b" \n", "empty"),
        (b"\x89PNG\r\n\x1a\n\x00", "not a saved game"),
        (b"[" * 100_000, "not a saved game"),
        (b"[]", "not a game saved by Companion"),
        (b'{"format": "other"}', "not a game saved by Companion"),
        (b'{"format": "companion-game", "version": 99}', "newer Companion"),
        (b'{"format": "companion-game", "version": 1}', "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_another_kind_of_file_is_refused(content, reason):
    assert reason in refusal(content)


def test_a_file_cut_short_is_refused(content):
    assert all("cut short" in refusal(content[:end]) for end in (1, len(content) // 2, -1))


@pytest.mark.parametrize(
    ("path", "value"),
    [
        (["name"], "Other"),
        (["checksum"], None),
        (["scenario", "turns"], 1),
        (["history"], lambda rows: rows[:-1]),
        (["history", 4, "entries", 0, "audience"], None),
    ],
)
def test_any_change_breaks_the_checksum(content, path, value):
    assert "changed or damaged" in refusal(json.dumps(edited(content, path, value)).encode())


@pytest.mark.parametrize("value", [float("nan"), "\ud800"], ids=ascii)
def test_what_json_should_not_hold_is_refused(content, value):
    assert "no saved game does" in refusal(json.dumps(edited(content, ["scenario", "title"], value)).encode())


@pytest.mark.parametrize(
    ("path", "value", "reason"),
    [
        (["name"], "", "cannot be empty"),
        (["seed"], 7, "damaged"),
        (["scenario", "turns"], 0, "fault. turns"),
        (["history"], [], "history is empty"),
        (["history"], lambda rows: rows[1:], "does not fit together"),
        (["history"], lambda rows: rows[:3] + rows[4:], "out of order"),
        (["history"], lambda rows: [row | {"key": "same"} for row in rows], "an action twice"),
        (["history", 0, "delta"], [], "missing"),
        (["history", 0, "action"], "undo", "nothing to undo"),
        (["history", 3, "rev"], 2**70, "damaged"),
        (["history", 3, "below", "rev"], 99, "out of order"),
        (["history", 3, "entries", 0, "text"], None, "damaged"),
        (["history", 3, "entries", 0, "kind"], "shout", "damaged"),
        (["history", 6, "delta"], [], "out of order"),
        (["history", 6, "about"], 3, "out of order"),
    ],
)
def test_a_matching_checksum_does_not_excuse_a_broken_history(content, path, value, reason):
    assert reason in refusal(sealed(edited(content, path, value)))


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ([["turn"], [2], [1]], "does not fit together"),
        ([["turn"], [1], []], "missing"),
        ([["turn"], [1], ["one"]], "record of “turn”"),
        ([["turn"], [1], [3]], "contradicts itself"),
        ([["step"], ["red_move"], ["lunch"]], "contradicts itself"),
        ([["result"], [None], [{"winner": "green", "text": ""}]], "contradicts itself"),
        ([["values", "range"], [12], [99]], "contradicts itself"),
        ([["answers", "hill"], [], ["green"]], "contradicts itself"),
        ([["stands", 0, "element"], ["rifles"], ["guards"]], "contradicts itself"),
        ([["stands", 0, "status"], ["good"], ["asleep"]], "contradicts itself"),
    ],
)
def test_an_impossible_state_is_refused_even_if_only_redo_would_reach_it(content, change, reason):
    path, old, new = change
    file = edited(content, ["history", 5, "delta"], [change])
    file["history"][6]["delta"] = [[path, new, old]]
    assert reason in refusal(sealed(file))

"""Export and import."""

import codecs
import json

import pytest

from tests.web.clients import Server, error, stands
from tests.web.files import add_row, signed, with_state, with_value


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """Return the export of a game in turn 1."""
    server = Server(tmp_path_factory.mktemp("elsewhere"))
    referee = server.new_game(name="Åsa's game").referee
    referee.go_to_turn(1)
    yield referee.export()
    server.stop()


def refusal(server, content, status=422):
    before = server.everything()
    message = error(server.upload(content), status)["message"]
    assert server.everything() == before
    return message


def shown(view):
    return {key: value for key, value in view.items() if key != "id"}


def test_an_import_is_a_new_game_with_the_same_past_and_future(server, game, referee):
    view = referee.go_to_turn(1)
    game.us.do("note", {"text": "for our eyes"}, key="noted")
    referee.do("lose_stand", {"stand": stands(view)[0]})
    referee.do("undo")
    copy = server.imported(referee.export())

    assert copy.id != game.id
    assert copy.tokens.keys() == game.tokens.keys()
    assert not set(copy.tokens.values()) & set(game.tokens.values())
    for seat in ("referee", "us", "german"):
        assert shown(getattr(copy, seat).view) == shown(getattr(game, seat).view)
        assert getattr(copy, seat).log == getattr(game, seat).log
    assert copy.referee.do("end_game", key="noted")["over"] is False
    for action in ("redo", *["undo"] * (view["rev"] + 2), "redo", "roll_dice"):
        assert shown(copy.referee.do(action)) == shown(referee.do(action))
    # The two games took the same actions a moment apart, so their times differ.
    assert [line | {"at": ""} for line in copy.referee.log] == [line | {"at": ""} for line in referee.log]


def test_a_finished_game_comes_back_finished(server, referee):
    result = referee.do("end_game")["result"]
    assert server.imported(referee.export()).referee.view["result"] == result


def test_an_export_is_a_download_that_holds_no_token(game, referee):
    reply = referee.get("/export")
    assert reply.headers["Content-Disposition"].startswith("attachment")
    assert not any(token in reply.text for token in game.tokens.values())


def test_a_file_saved_again_by_an_editor_still_opens(server, saved):
    text = json.dumps(json.loads(saved), indent=2, sort_keys=True, ensure_ascii=False).replace("\n", "\r\n")
    for content in (codecs.BOM_UTF8 + text.encode(), text.encode("utf-16")):
        assert server.imported(content).referee.view["name"] == "Åsa's game"


def test_a_damaged_file_is_told_what_is_wrong(server, saved):
    assert "empty" in refusal(server, b"", 400)
    assert "cut short" in refusal(server, saved[: len(saved) // 2], 400)
    assert "not a game" in refusal(server, b'{"name": "shopping list"}', 400)
    assert "changed or damaged" in refusal(server, saved.replace(b"Dog 1", b"Dog 9"))
    assert "newer" in refusal(server, with_value(saved, ["version"], 99))


def test_a_file_made_by_hand_opens_if_it_makes_sense(server, saved):
    """Without this check, the tests below could pass merely because their checksums were wrong."""
    assert server.imported(with_state(saved, ["turn"], 4)).referee.view["turn"] == 4


@pytest.mark.parametrize("put_right", [False, True], ids=["now", "behind an undo"])
def test_nonsense_in_the_state(server, saved, put_right):
    for path, value in [
        (["turn"], 13),
        (["turn"], "1"),
        (["step"], "teatime"),
        (["result"], {"winner": "martians", "text": "x"}),
        (["stranger"], 1),
        (["values", "first_band"], 10**400),
        (["values", "first_band"], json.loads("[" * 200 + "]" * 200)),
        (["stands", 0, "element"], "nowhere"),
        (["stands", 0, "status"], "asleep"),
        (["stands", 0, "id"], "s2"),
        (["elements"], []),
        (["drops", "drop", "sticks", 0, "stands", 0, "status"], "asleep"),
        (["answers", "what"], "that"),
    ]:
        assert "cannot be opened" in refusal(server, with_state(saved, path, value, put_right=put_right))


def test_nonsense_in_the_rows(server, saved):
    for path, value in [
        ([1], None),
        ([1, "rev"], 7),
        ([1, "rev"], 2**64),
        ([1, "action"], "begin"),
        ([1, "action"], "undo"),
        ([1, "about"], 0),
        ([2, "below", "rev"], 99),
        ([2, "key"], json.loads(saved)["history"][1]["key"]),
        ([1, "label"], "\ud800"),
        ([1, "args"], {"x": float("nan")}),
        ([1, "entries", 0, "rolls"], [{"face": 1}]),
        ([1, "entries", 0, "turn"], -1),
        ([0, "delta"], []),
        ([1, "delta"], [[]]),
        ([1, "delta"], [[[], [], []]]),
        ([1, "delta"], [[["turn"], 0, 1]]),
        ([1, "delta"], [[["turn"], [9], [1]]]),
        ([1, "delta"], [[["stands", 10**30, "name"], [], []]]),
    ]:
        assert refusal(server, with_value(saved, ["history", *path], value))
    assert "empty" in refusal(server, with_value(saved, ["history"], []))


def test_a_row_whose_undo_would_give_nonsense(server, saved):
    file = json.loads(saved)
    add_row(file, [[["turn"], [1.0], [2]]])
    assert "does not fit together" in refusal(server, signed(file))


def test_an_undo_must_bring_back_exactly_what_was_there(server, referee):
    referee.go_to_turn(1)
    referee.do("undo")
    file = json.loads(referee.export())
    next(change for change in file["history"][-1]["delta"] if change[0] == ["turn"])[2] = [False]
    assert "out of order" in refusal(server, signed(file))


def test_nonsense_in_the_name(server, saved):
    for name in ("", "a\x00b", "\ud800", "x" * 61, 7):
        assert refusal(server, with_value(saved, ["name"], name))


def test_nonsense_in_the_scenario_copy(server, saved):
    for path, value in [
        (["id"], "../causeway"),
        (["rules"], ["waterloo"]),
        (["turns"], 10**9),
        (["phases"], []),
        (["phases", 0, "panels"], ["../base"]),
        (["roster"], None),
        (["tables"], []),
        (["options"], []),
    ]:
        assert "cannot be opened" in refusal(server, with_value(saved, ["scenario", *path], value))


@pytest.mark.parametrize(
    ("table", "row", "gives"),
    [
        ("dispersal", 0, {}),
        ("dispersal", -1, {"first": [], "rest": "asleep"}),
        ("reinforcements", 2, {"succeeds_up_to": "four"}),
        ("artillery", -1, {}),
    ],
)
def test_nonsense_in_a_table_row_that_play_has_not_reached(server, referee, table, row, gives):
    file = json.loads(referee.export())
    next(each for each in file["scenario"]["tables"] if each["id"] == table)["rows"][row]["gives"] = gives
    assert "cannot be opened" in refusal(server, signed(file))

"""What is answered is on disk, and stays as it was."""

import copy

import pytest
from flask import request_finished

from companion import scenario_files
from companion.engine.errors import Stale
from companion.engine.history.rows import Request
from companion.store import games
from companion.store.scenario_copies import scenario_copy
from tests.web.clients import Server, error, ok
from tests.web.forms import Browser


def test_an_action_is_committed_before_it_is_answered(server, referee):
    seen = []

    def look(sender, **details):
        seen.append(server.sql("SELECT max(games.rev), max(history.rev) FROM games, history"))

    with request_finished.connected_to(look, server.app):
        referee.do("next", rev=0)
    assert seen == [[(1, 1)]]


@pytest.mark.sqlite_only
def test_an_action_that_cannot_be_written_is_not_half_done(server, referee):
    # The head is written first, so this fails between the two writes.
    server.sql("CREATE TRIGGER broken BEFORE INSERT ON history BEGIN SELECT abs(-9223372036854775808); END")
    before = server.everything()
    assert "Nothing was changed" in error(referee.send("next", key="k"), 503)["message"]
    assert server.everything() == before
    server.sql("DROP TRIGGER broken")
    assert referee.do("next", key="k")["rev"] == 1


def test_of_two_actions_on_one_state_only_the_first_is_done(server, game, referee):
    with server.app.app_context():
        first, second = (games.by_token(game.id, referee.token) for _ in range(2))
        first.play(Request("referee", "next", 0, "first"))
        with pytest.raises(Stale):
            second.play(Request("referee", "end_game", 0, "second"))
    assert (referee.view["rev"], referee.view["over"]) == (1, False)


def test_history_is_only_appended_to(server, referee):
    for action in ("next", "undo", "redo", "undo", "roll_dice"):
        before = server.sql("SELECT * FROM history ORDER BY rev")
        referee.do(action)
        assert server.sql("SELECT * FROM history ORDER BY rev")[:-1] == before


def test_a_restart_loses_nothing(server, referee):
    phone = Browser(server, f"/join/{referee.token}")
    played = referee.go_to_turn(1)
    view, log = referee.do("undo", key="k"), referee.log
    phone.open("./")
    server.restart()
    scenario_copy.cache_clear()

    assert (referee.view, referee.log) == (view, log)
    assert referee.do("undo", key="k") == view
    phone.client.application = server.app
    ok(phone.submit("act", _do="redo"))
    assert referee.view["facts"] == played["facts"]
    assert referee.view["turn"] == 1


def test_a_game_keeps_the_scenario_data_that_it_began_with(server, referee, monkeypatch, tmp_path):
    data = copy.deepcopy(scenario_files.installed()["causeway"].data)
    next(table for table in data["tables"] if table["id"] == "artillery")["rows"][0]["gives"]["modifier"] = -9
    monkeypatch.setitem(scenario_files.installed(), "causeway", scenario_files.from_data(data))
    server.restart()
    scenario_copy.cache_clear()

    assert server.new_game().referee.go_to_turn(1)["facts"]["artillery_modifier"] == -9
    assert referee.go_to_turn(1)["facts"]["artillery_modifier"] == -3
    elsewhere = Server(tmp_path / "elsewhere")
    assert elsewhere.imported(referee.export()).referee.view["facts"]["artillery_modifier"] == -3
    elsewhere.stop()


def test_games_of_the_same_data_share_one_copy(server, referee):
    server.new_game()
    server.imported(referee.export())
    assert server.sql("SELECT count(*) FROM scenario_copies") == [(1,)]

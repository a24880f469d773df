"""A phone and a server that have been apart."""

import html
import json
import re
from random import Random

import pytest

from companion.engine import preroll
from tests.phone.fake_phone import FakePhone
from tests.support.rulebooks import OURS


@pytest.fixture
def game(server):
    return server.new_game(seed=None)


@pytest.fixture
def phone(server, game):
    phone = FakePhone(server.app.test_client())
    phone.client.get(f"/join/{game.tokens['referee']}")
    phone.sync(game.id)
    phone.do(game.id, "quick_start")
    phone.sync(game.id)
    return phone


def elsewhere(phone, id, request, key="e"):
    page = phone.client.get(f"/games/{id}/referee/").text
    token, rev = (re.search(f'name="{name}" value="([^"]+)"', page)[1] for name in ("csrf_token", "_rev"))
    form = {"csrf_token": token, "_rev": rev, "_key": key, "_do": request}
    assert phone.client.post(f"/games/{id}/referee/", data=form).status_code == 303


def tap(phone, id, label):
    page = phone.page(f"games/{id}/referee/histories")["text"]
    return phone.do(
        id, html.unescape(re.search(f'value="([^"]+)">{label}', html.unescape(page))[1]), "histories"
    )


def actions(file):
    return [row["action"] for row in file["history"]]


def test_rows_go_up_once_though_a_reply_is_lost_and_play_goes_on(phone, game):
    phone.do(game.id, "disperse")
    assert phone.send(game.id).status_code == 200
    phone.restart()
    phone.do(game.id, "undo")
    phone.do(game.id, "redo")
    seen = phone.file(game.id)
    phone.sync(game.id)
    assert phone.games[game.id]["waiting"] == 2
    phone.sync(game.id)
    assert phone.servers_file(game.id) == phone.file(game.id) == seen
    assert not phone.games[game.id]["ahead"]


def test_a_tap_that_reached_both_keeps_the_dice_that_the_table_saw(phone, game):
    elsewhere(phone, game.id, "disperse", key="tap")
    phone.do(game.id, "disperse", key="tap")
    seen = phone.file(game.id)["history"][-1]
    phone.sync(game.id)
    phone.sync(game.id)
    file = phone.servers_file(game.id)
    assert actions(file)[2:] == ["disperse", "undo", "disperse"]
    assert (file["history"][-1]["dice"], file["history"][-1]["delta"]) == (seen["dice"], seen["delta"])
    assert file == phone.file(game.id)
    assert phone.games[game.id]["toRedo"] == 0


def test_a_tap_with_one_result_on_both_is_one_row(phone, game):
    elsewhere(phone, game.id, "note?text=Hi", key="tap")
    phone.do(game.id, "note?text=Hi", key="tap")
    phone.sync(game.id)
    assert actions(phone.file(game.id)) == ["begin", "quick_start", "note"]
    assert phone.servers_file(game.id) == phone.file(game.id)


def test_the_same_form_twice_counts_once(phone, game):
    for _ in range(2):
        phone.do(game.id, "note?text=Hi", key="tap")
    assert phone.games[game.id]["waiting"] == 1


def test_actions_that_do_not_clash_are_merged_with_no_question(phone, game):
    phone.do(game.id, "disperse")
    ours = phone.file(game.id)["history"]
    elsewhere(phone, game.id, "note?text=Elsewhere")
    phone.sync(game.id)
    assert not phone.games[game.id]["parted"]
    phone.sync(game.id)
    file = phone.servers_file(game.id)
    assert actions(file)[2:] == ["note", "disperse"]
    assert (file["history"][-1]["dice"], file["history"][-1]["draws"]) == (
        ours[-1]["dice"],
        ours[-1]["draws"],
    )
    assert file == phone.file(game.id)


def test_giving_way_in_a_clash_keeps_the_phones_history_as_a_game_and_the_rest_of_its_actions(phone, game):
    phone.do(game.id, "disperse")
    phone.do(game.id, "note?text=Mine")
    ours = phone.file(game.id)["history"]
    elsewhere(phone, game.id, "disperse")
    phone.sync(game.id)
    assert phone.games[game.id]["parted"]
    page = phone.page(f"games/{game.id}/referee/histories")["text"]
    assert page.count("Dog 1 lands") == 2 and "Mine" not in page
    tap(phone, game.id, "Keep the others'")
    [aside] = set(phone.games) - {game.id}
    for id in (aside, game.id):
        phone.sync(id)
    assert phone.servers_file(aside)["history"] == ours
    assert actions(phone.servers_file(game.id))[2:] == ["disperse", "note"]


def test_what_was_set_aside_is_done_again_with_its_dice_once_the_rules_allow(phone, game):
    phone.do(game.id, "disperse")
    elsewhere(phone, game.id, "disperse")
    theirs = phone.servers_file(game.id)["history"][-1]
    phone.sync(game.id)
    tap(phone, game.id, "Keep this phone's")
    assert tap(phone, game.id, "Do it again")["status"] == 422
    assert phone.games[game.id]["toRedo"] == 1
    phone.do(game.id, "undo")
    tap(phone, game.id, "Do it again")
    assert phone.file(game.id)["history"][-1]["dice"] == theirs["dice"]


def test_a_move_that_both_made_counts_once(phone, game):
    phone.do(game.id, "disperse")
    phone.sync(game.id)
    phone.do(game.id, "next")
    elsewhere(phone, game.id, "next")
    phone.sync(game.id)
    assert actions(phone.file(game.id))[2:] == ["disperse", "next"]
    assert not (phone.games[game.id]["parted"] or phone.games[game.id]["ahead"])


def test_a_game_begun_renamed_and_deleted_on_the_phone_follows_on_the_server(phone):
    id = phone.page("games", scenario="causeway", quick="1")["address"].split("/")[1]
    assert phone.send(id).status_code == 200
    phone.page(f"shelf/{id}/rename", name="Sunday")
    phone.sync(id)
    assert phone.servers_file(id) == phone.file(id)
    assert phone.file(id)["name"] == "Sunday"
    phone.page(f"shelf/{id}/delete", csrf_token="")
    phone.sync(id)
    assert phone.client.get(f"/games/{id}/referee/").status_code == 404
    assert not phone.games[id]["ahead"]


def test_a_server_that_lost_the_game_is_sent_all_of_it(phone, game, server):
    phone.do(game.id, "disperse")
    for table, column in (("history", "game_id"), ("seats", "game_id"), ("games", "id")):
        server.sql(f"DELETE FROM {table} WHERE {column} = ?", game.id)
    phone.sync(game.id)
    phone.sync(game.id)
    assert phone.servers_file(game.id) == phone.file(game.id)


def test_a_server_put_back_to_a_backup_is_sent_what_it_lacks(phone, game, server):
    [(head,)] = server.sql("SELECT head FROM games")
    for request in ("disperse", "next"):
        phone.do(game.id, request)
        phone.sync(game.id)
    server.sql("DELETE FROM history WHERE rev > 1")
    server.sql("UPDATE games SET rev = 1, head = ?", head)
    phone.sync(game.id)
    assert phone.games[game.id]["waiting"] == 2
    phone.sync(game.id)
    assert phone.servers_file(game.id) == phone.file(game.id)


def test_files_pass_between_phone_and_server(phone, game):
    file = phone.client.get(f"/games/{game.id}/referee/export").data
    id = phone.page("import", file=file)["address"].split("/")[1]
    original, copy = json.loads(file), phone.file(id)
    assert copy == original | {"name": f"{original['name']} (imported)", "checksum": copy["checksum"]}
    assert "cut short" in phone.page("import", file=file[:99])["text"]


@pytest.mark.parametrize(
    "damage",
    [{"rev": 9}, {"below": None}, {"delta": [[["turn"], [0], ["x"]]]}, {"entries": 1}, {"key": "twice"}],
)
def test_damaged_rows_are_refused_whole(phone, game, server, damage):
    phone.do(game.id, "disperse")
    phone.do(game.id, "note?text=Hi")
    message, before = json.loads(phone.call("outgoing", id=game.id)), server.everything()["history"]
    message["rows"][0]["key"] = "twice"
    message["rows"][1] |= damage
    reply = phone.send(game.id, message)
    assert (reply.status_code, "cannot be added" in reply.text) == (422, True)
    assert server.everything()["history"] == before


@pytest.mark.parametrize("message", [[1], {"has": 3}, {"has": "0", "rows": {}}, {"has": "0", "other": 1}])
def test_unreadable_messages_get_400(phone, game, message):
    assert phone.send(game.id, message).status_code == 400


def test_only_the_referees_browser_gets_the_rows(phone, game, server):
    player = server.app.test_client()
    player.get(f"/join/{game.tokens['us']}")
    for seat in ("us", "referee"):
        assert player.post(f"/games/{game.id}/{seat}/sync", json={"has": "0"}).status_code == 403
    page = player.get(f"/games/{game.id}/us/", headers={"X-Phone-Has": "0"})
    assert page.text.startswith("<!DOCTYPE") and "data-may-hold" not in page.text
    as_a_form = phone.client.post(f"/games/{game.id}/referee/sync", data='{"has": "0"}')
    assert as_a_form.status_code == 400


def test_a_phone_alone_has_the_same_pre_rolled_drop_and_its_own_report(phone, game):
    elsewhere(phone, game.id, f"use_record?code={preroll.new(Random(1))}")
    phone.sync(game.id)
    phone.do(game.id, "disperse")
    elsewhere(phone, game.id, "disperse", key="f")
    ours, theirs = (each["history"][-1] for each in (phone.file(game.id), phone.servers_file(game.id)))
    assert ours["action"] == "disperse" and ours["delta"] == theirs["delta"]
    for page in ("report", "print/report"):
        assert phone.page(f"games/{game.id}/referee/{page}")["text"].count("lands at point") == 12


def test_news_from_a_newer_server_is_refused_and_nothing_is_stored(phone, game):
    game.referee.do("disperse")
    later = phone.send(game.id).json | {"version": 99}
    news = {"call": "news", "id": game.id, "seat": "referee", "text": json.dumps(later)}
    reply = json.loads(phone._phone.call(json.dumps(news)))
    assert list(reply) == ["error"]
    assert "newer Companion" in reply["error"]


def test_a_units_roll_with_no_signal_and_a_players_meanwhile_both_count(server):
    game = server.new_game(rulebook=OURS)
    game.referee.do("quick_start")
    game.referee.go_to_turn(1)
    view = game.referee.do("allow_rolls", {"who": "players"})
    first, second, *_ = (each["id"] for each in view["facts"]["elements"] if each["side"] == "us")
    phone = FakePhone(server.app.test_client())
    phone.client.get(f"/join/{game.tokens['referee']}")
    phone.sync(game.id)
    phone.do(game.id, f"roll_table?table=fire&elements[]={first}&against=wolfgang&other=20")
    game.us.do("roll_table", {"table": "fire", "elements": [second], "against": "schultz", "other": 20})
    phone.sync(game.id)
    phone.sync(game.id)
    losses = {each["id"]: each["losses"] for each in game.referee.view["facts"]["elements"]}
    assert (losses["wolfgang"], losses["schultz"]) == (2, 2)
    assert phone.servers_file(game.id) == phone.file(game.id)

"""Secrets and permissions hold for requests to the server, as they do in the engine."""

import re

import pytest

from tests.web.clients import Seat, Server, error, ok, stands


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("data"))
    yield server
    server.stop()


def seated(server, created):
    assert created.status_code == 201, created.text
    return {seat: Seat(server, created.json["id"], token) for seat, token in created.json["seats"].items()}


def after_the_hawk_roll(server, face, referee):
    seats = seated(server, server.create(scenario="airborne", name="Twin", referee=referee))
    seats["referee" if referee else "koni"].do("next")
    seats["koni"].do("roll_hawks", dice=[face])
    return seats


def heard(seat):
    stream = seat.get("/stream")
    replies = [seat.get(path) for path in ("", "/log", "/export", "/actions/undo", "/actions/roll_hawks")]
    said = [next(stream.response).decode(), *(f"{each.status_code} {each.text}" for each in replies)]
    stream.close()
    game = seat.address.rpartition("/")[2]
    return [re.sub(rf'{game}|"at":"[^"]*"', "", text) for text in said]


@pytest.mark.parametrize("referee", [True, False])
def test_the_api_and_the_stream_keep_the_hawk_roll(server, referee):
    one, other = (after_the_hawk_roll(server, face, referee) for face in (1, 6))
    assert [seat for seat in ("us", "koni", "table") if heard(one[seat]) != heard(other[seat])] == ["koni"]


def test_a_game_with_no_referee_gives_out_no_referees_token_even_when_imported(server):
    seats = after_the_hawk_roll(server, 1, referee=False)
    assert list(seats) == ["us", "koni", "table"]
    error(seats["us"].get("/export"), 403)
    seats["us"].do("ask_to_export")
    error(seats["us"].send("agree"), 403)
    seats["koni"].do("agree")
    copy = seated(server, server.upload(seats["us"].export()))
    assert list(copy) == list(seats)
    assert [copy[seat].view["facts"]["hawk_2_works"] for seat in copy] == [None, False, None]


def test_a_solo_scenario_needs_its_referee(server):
    assert (
        "without a referee" in error(server.create(scenario="commando_raid", referee=False), 422)["message"]
    )


def test_a_players_loss_is_for_their_own_side_and_does_not_block_next(server):
    game = server.new_game()
    seen = game.referee.go_to_turn(1)
    german = next(each for each in seen["facts"]["elements"] if each["side"] == "german")["stands"][0]["id"]
    error(game.us.send("lose_stand", {"stand": german}), 403)
    game.german.do("lose_stand", {"stand": german})
    now = ok(game.referee.send("next", rev=seen["rev"])).json
    assert now["step"] != seen["step"] and german not in stands(now)

"""Commanders' seats and tokens through the API."""

from tests.web.clients import Seat, error


def add(server, seat, **body):
    return server.client.post(f"{seat.address}/seats", headers=seat.headers, json=body)


def commander(server, referee, side, name):
    reply = add(server, referee, side=side, name=name)
    assert reply.status_code == 201 and reply.json.keys() == {"seat", "token"}
    return Seat(server, referee.view["id"], reply.json["token"])


def test_the_referee_adds_a_commander_who_acts_with_their_own_token(server, referee):
    ann = commander(server, referee, "us", "Ann")
    seat, unit = (
        ann.view["seat"],
        next(e for e in referee.go_to_turn(1)["facts"]["elements"] if e["side"] == "us"),
    )
    view = referee.do("assign", {"seat": seat, "elements": [unit["id"]]})
    assert [each["id"] for each in view["facts"]["elements"] if each["seat"] == seat] == [unit["id"]]
    assert view["waiting_for"] == [seat]
    assert ann.do("done")["waiting_for"] == []
    assert ann.do("take_back")["waiting_for"] == [seat]
    error(add(server, ann, side="us", name="Bob"), 403)


def test_a_bad_side_or_name_is_refused(server, referee):
    assert error(add(server, referee, side="navy", name="Ann"), 422)["field"] == "side"
    assert error(add(server, referee, side="us", name=" "), 422)["field"] == "name"
    assert referee.view["rev"] == 0


def test_a_token_ends_with_its_commander_and_never_opens_the_next_ones_seat(server, referee):
    ann = commander(server, referee, "us", "Ann")
    referee.do("undo")
    bob = commander(server, referee, "us", "Bob")
    error(ann.get(), 401)
    referee.do("remove_commander", {"seat": bob.view["seat"]})
    error(bob.get(), 401)


def test_an_imported_game_has_a_seat_for_each_commander(server, referee):
    ann = commander(server, referee, "german", "Ann")
    seat = ann.view["seat"]
    ann.do("note", {"text": "Mine"})
    copy = server.upload(referee.export()).json
    assert Seat(server, copy["id"], copy["seats"][seat]).log[-1]["text"] == "Note from Ann: Mine"


def test_no_mend_lets_one_commanders_token_open_anothers_seat(server, referee):
    ann, bob = (commander(server, referee, "us", name) for name in ("Ann", "Bob"))
    referee.do("amend", {"of": 1, "args": {"name": "Anne"}})
    assert ann.view["seat"] != bob.view["seat"]
    referee.do("strike", {"of": 1, "accept": True})
    error(ann.get(), 401)

"""The seats' codes on force cards, and commanders in the host's list, an event's pack and its file."""

from companion.web import host
from tests.support.paper import scanned, words
from tests.web.clients import API, Seat, Server, error, ok
from tests.web.conventions.event_client import new_event
from tests.web.conventions.test_printing import seat_of, short_codes
from tests.web.forms import Browser

ANN, DEE = "side1-1", "side2-2"


def add_commanders(referee):
    """Add Ann with Easy Company and Dee with the sentries, and return each seat's token."""
    for seat, side, name, unit in ((ANN, "us", "Ann", "easy"), (DEE, "german", "Dee", "exit_sentry")):
        referee.do("add_commander", {"side": side, "name": name})
        referee.do("assign", {"seat": seat, "elements": [unit]})
    id = referee.view["id"]
    return dict(referee.server.sql("SELECT seat, token FROM seats WHERE game_id = ?", id))


def tokens_in(pdf):
    return [link.rpartition("/join/")[2] for page in scanned(pdf, 120) for link in page]


def test_each_card_has_its_own_seats_codes(server, game):
    tokens = add_commanders(game.referee)
    everyone = ok(game.referee.get("/sheets/forces.pdf")).data
    assert tokens_in(everyone) == [tokens[seat] for seat in (ANN, "us", DEE, "german")]

    ann = Seat(server, game.id, tokens[ANN])
    own = ok(ann.get("/sheets/forces.pdf?paper=letter")).data
    (code,) = short_codes(" ".join(words(own)))
    assert tokens_in(own) == [tokens[ANN]] and seat_of(server, code) == (game.id, ANN)
    (labels,) = words(ok(ann.get("/sheets/labels.pdf")).data)
    assert "Easy para 7" in labels and "Dog para" not in labels and "Sentry" not in labels
    error(Seat(server, game.id, tokens["table"]).get("/sheets/forces.pdf"), 403)

    phone = Browser(server, f"/join/{tokens[ANN]}")
    phone.open("more")
    assert "Force cards" in phone.page.text and "Labels for the bases" in phone.page.text
    phone.open("print/forces")
    assert short_codes(phone.page.text) == [code] and len(phone.page.all(tag="svg")) == 1


def test_a_scenarios_cards_need_no_game(server):
    assert "no QR code" in words(ok(server.client.get("/scenarios/bridgehead/forces.pdf")).data)[0]
    assert "no QR code" in ok(server.client.get("/scenarios/bridgehead/forces")).text


def test_the_host_can_take_a_commanders_seat(server, game):
    add_commanders(game.referee)
    laptop = Browser(server, f"/host/{host.own_key(server.app.config['SECRET_KEY'])}")
    seats = {each["value"]: each["text"].strip() for each in laptop.page.all(tag="button", name="seat")}
    assert seats[ANN] == "Ann" and seats[DEE] == "Dee"


def test_an_events_pack_codes_and_desk_have_its_commanders(server):
    event = new_event(server, tables=1)
    tokens = add_commanders(event.seat(1))
    pack = ok(event.get("/pack.pdf")).data
    assert set(tokens_in(pack)) == set(tokens.values())
    (card,) = [page for page in words(pack) if page.startswith("Causeway · Ann")]
    assert "Easy para 7" in card and "Dog para" not in card and "Table 1" in card
    (codes,) = words(ok(event.get("/codes.pdf")).data)
    assert "Ann" in codes and len(short_codes(codes)) == len(tokens) == 7

    desk = Browser(server, f"/organise/{event.token}")
    desk.open(f"tables/{event.tables[0]['id']}?seat={ANN}")
    assert desk.page.all(**{"aria-label": "The QR code for Ann"}) and "Dee" in desk.page.text


def test_an_event_is_restored_elsewhere_with_its_commanders_whole(server, tmp_path):
    event = new_event(server, tables=1)
    referee = event.seat(1)
    tokens = add_commanders(referee)
    referee.do("edit_commander", {"seat": ANN, "name": "Ann", "briefing": "Find the cider.", "phone": "own"})
    referee.do("remove_commander", {"seat": DEE})
    elsewhere = Server(tmp_path / "elsewhere")
    restored = elsewhere.client.post(f"{API}/events/import", data=ok(event.get("/export")).data)
    assert restored.status_code == 201, restored.text
    id = event.tables[0]["id"]
    here, there = (Seat(each, id, tokens[ANN]) for each in (server, elsewhere))
    assert there.view == here.view and there.view["seat"] == ANN
    card, copy = (words(ok(each.get("/sheets/forces.pdf")).data) for each in (here, there))
    assert copy == card and "Find the cider." in card[0] and short_codes(card[0])
    assert Seat(elsewhere, id, tokens["referee"]).log == referee.log
    error(Seat(elsewhere, id, tokens[DEE]).get(), 401)
    elsewhere.stop()

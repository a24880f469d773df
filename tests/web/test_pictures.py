"""Pictures on notes and briefings: what is kept of them, who sees them, and where they travel."""

import base64
import json
import re
from io import BytesIO
from random import Random
from urllib.parse import urljoin
from zipfile import ZipFile

import pytest
from PIL import Image
from pypdf import PdfReader

from companion.engine import pictures
from companion.engine.history import saved
from tests.phone.fake_phone import FakePhone
from tests.support.pictures import as_file, assert_is_the_shrunk_photo, photo, plain, send, sizes_by_page
from tests.web.clients import API, Game, Seat, Server, error, ok
from tests.web.conventions.event_client import Event, new_event
from tests.web.forms import Browser

US_BRIEFING = "1"


def note(seat, file, text="The bridge", **args):
    """Add a note with a picture, and return the picture's id."""
    ok(send(seat, "note", file, text=text, **args))
    return seat.log[-1]["picture"]["id"]


def fetch(seat, id):
    return seat.get(f"/pictures/{id}.jpg")


def shown(browser):
    return [(each["alt"], ok(browser.client.get(each["src"])).data) for each in browser.page.all(tag="img")]


def on_briefing(server, seat):
    browser = Browser(server, f"/join/{seat.token}")
    browser.open("briefings")
    return [(words, Image.open(BytesIO(file)).size) for words, file in shown(browser)]


def test_a_plain_form_has_its_photo_shrunk_turned_upright_and_stripped(phone):
    phone.open("log")
    phone.submit("note", text="", words="The ford", _picture=(BytesIO(photo()), "IMG_1.jpg"))
    ((words, file),) = shown(phone)
    assert words == "The ford"
    assert_is_the_shrunk_photo(file)


def test_what_is_clear_becomes_white_and_noise_is_brought_within_the_limit(referee):
    clear = fetch(referee, note(referee, as_file(Image.new("LA", (9, 9)), "PNG"))).data
    assert Image.open(BytesIO(clear)).getpixel((4, 4)) == (255, 255, 255)
    noise = Image.frombytes("RGB", (1600, 1600), Random(1).randbytes(3 * 1600**2))
    assert len(fetch(referee, note(referee, as_file(noise, quality=95))).data) <= 500 * 1024


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: b"<svg onload='alert(1)'/>", "not a picture"),
        (lambda: photo()[:3000], "not a picture"),
        (lambda: as_file(Image.new("1", (8000, 8000)), "PNG"), "unpacks too large"),
        (lambda: as_file(Image.new("1", (14000, 14000)), "PNG"), "unpacks too large"),
        (lambda: plain() + bytes(30 * 2**20), "the limit is 30 MB"),
    ],
)
def test_a_bad_file_is_refused_and_the_note_comes_back(phone, referee, make, reason):
    phone.open("log")
    typed = {"text": "Keep me", "words": "A map", "audience[]": ["us"]}
    assert phone.submit("note", **typed, _picture=(BytesIO(make()), "a.jpg")).status_code == 422
    assert reason in phone.error
    again = phone.filled("note")[1]
    assert (again["text"], again["words"], again.getlist("audience[]")) == ("Keep me", "A map", ["", "us"])
    assert referee.view["rev"] == 0


def test_only_a_note_or_a_briefing_takes_a_picture(server, referee):
    assert error(send(referee, "next", plain()), 422)["field"] == "picture"
    assert "not a picture" in error(send(referee, "note", b"", text="x"), 422)["message"]
    assert (
        "Choose a picture" in error(referee.send("add_briefing_picture", {"briefing": "1"}), 422)["message"]
    )
    error(referee.post(data={"picture": (BytesIO(plain()), "a.jpg")}), 400)
    assert server.sql("SELECT id FROM pictures") == []


@pytest.mark.both_databases
def test_a_picture_has_the_audience_of_its_note_as_it_now_stands(server, game, referee):
    id = note(referee, plain(), audience=["us"])
    german = Browser(server, f"/join/{game.german.token}")

    def readers():
        return [name for name in ("us", "german") if fetch(getattr(game, name), id).status_code == 200]

    assert readers() == ["us"]
    assert error(fetch(game.german, id), 404) == error(fetch(game.german, "0" * 32), 404)
    assert id not in game.german.get("/log").text + game.german.get().text + german.open("log").text
    assert german.open(f"pictures/{id}.jpg").status_code == 404
    assert german.open(f"/games/{game.id}/us/pictures/{id}.jpg").status_code == 403
    assert fetch(server.new_game().referee, id).status_code == 404
    error(game.german.send("note", {"text": "Mine now", "picture": id}), 422)

    referee.do("undo")
    assert readers() == []
    referee.do("redo")
    assert readers() == ["us"]
    referee.do("amend", {"of": 1, "args": {"audience": ["german"]}, "accept": True})
    assert readers() == ["german"]
    referee.do("strike", {"of": 1, "accept": True})
    assert readers() == []


def test_mending_a_note_on_its_page_keeps_the_picture(phone, referee):
    file = fetch(referee, note(referee, plain(), words="A ford")).data
    phone.open("mend?_of=1&_back=log")
    phone.press(text="The other bridge")
    assert "The other bridge" in phone.page.text
    assert shown(phone) == [("A ford", file)]


def test_players_stop_before_the_referee(game, monkeypatch):
    monkeypatch.setattr(pictures, "MOST_FOR_PLAYERS", 1)
    monkeypatch.setattr(pictures, "MOST_IN_A_GAME", 2)
    note(game.us, plain(0))
    assert "Only the referee" in error(send(game.us, "note", plain(50), text="x"), 422)["message"]
    note(game.referee, plain(50))
    assert "2 pictures" in error(send(game.referee, "note", plain(100), text="x"), 422)["message"]
    note(game.referee, plain(50))  # The same one takes no more room.


def test_a_briefings_picture_is_shown_and_printed_for_its_side_alone(server, game, phone):
    phone.open("briefings")
    phone.submit(f"picture-{US_BRIEFING}", words="Drop points", _picture=(BytesIO(plain()), "map.jpg"))
    (id,) = re.findall(r"\w{32}", phone.page.all(tag="img")[0]["src"])
    assert on_briefing(server, game.us) == [("Drop points", (60, 40))]
    assert on_briefing(server, game.german) == []
    assert fetch(game.german, id).status_code == 404
    error(send(game.us, "add_briefing_picture", plain(9), briefing=US_BRIEFING), 403)

    assert sizes_by_page(game.us.get("/sheets/briefing.pdf").data) == [[(60, 40)]]
    assert sizes_by_page(game.german.get("/sheets/briefing.pdf").data) == [[]]
    phone.open("print/forces")
    (image,) = phone.page.all(tag="img", alt="Drop points")
    assert phone.client.get(urljoin(phone.address, image["src"])).data == fetch(game.us, id).data

    ok(send(game.referee, "add_briefing_picture", plain(), briefing=US_BRIEFING, words="Drop points"))
    game.referee.do("remove_briefing_picture", {"briefing": US_BRIEFING})
    assert fetch(game.us, id).status_code == 404
    game.referee.do("undo")
    assert on_briefing(server, game.us) == [("Drop points", (60, 40))]


@pytest.mark.both_databases
def test_playing_again_keeps_the_map_after_the_first_game_is_erased(server, game, phone):
    ok(send(game.referee, "add_briefing_picture", plain(), briefing=US_BRIEFING, words="Map"))
    note(game.referee, plain(200))
    phone.open("/")
    phone.submit(f"{game.id}/again")
    again = phone.address
    server.sql("UPDATE games SET deleted_at = '2001-01-01 00:00:00' WHERE id = ?", game.id)
    phone.open("/")
    phone.open(f"{again}briefings")
    assert [words for words, _ in shown(phone)] == ["Map"]
    assert len(server.sql("SELECT id FROM pictures")) == 1


def test_a_saved_game_carries_its_pictures_and_no_others(server, game, tmp_path):
    id = note(game.referee, plain())
    file, content = fetch(game.referee, id).data, game.referee.export()
    spare = Server(tmp_path / "spare")
    assert fetch(spare.imported(content).referee, id).data == file
    spare.stop()

    def with_pictures(texts):
        changed = {key: value for key, value in json.loads(content).items() if key != "checksum"}
        changed["pictures"] = texts
        return server.upload(json.dumps(changed | {"checksum": saved._checksum(changed)}))

    # Naming a picture that another game on the server has does not bring it along.
    assert fetch(Game(server, with_pictures({})).referee, id).status_code == 404
    for text in ("not Base64", base64.b64encode(plain(99)).decode()):
        assert "pictures is damaged" in error(with_pictures({id: text}), 422)["message"]


@pytest.mark.both_databases
def test_an_events_file_and_pack_hold_a_shared_map_once(server, tmp_path):
    event = new_event(server)
    for table in (1, 2):
        ok(send(event.seat(table), "add_briefing_picture", plain(), briefing=US_BRIEFING, words="Map"))
    pack = ok(event.get("/pack.pdf")).data
    assert [page for page in sizes_by_page(pack) if page] == [[(60, 40)]] * 2
    assert pack.count(b"/DCTDecode") == 1

    content, spare = ok(event.get("/export")).data, Server(tmp_path / "spare")
    assert sum(name.endswith(".jpg") for name in ZipFile(BytesIO(content)).namelist()) == 1
    again = Event(spare, spare.client.post(f"{API}/events/import", data=content))
    assert on_briefing(spare, again.seat(2, "us")) == [("Map", (60, 40))]
    spare.stop()


def test_a_prepared_game_brings_its_map_to_every_table(server, game, phone):
    ok(send(game.referee, "add_briefing_picture", plain(), briefing=US_BRIEFING, words="Map"))
    phone.open("/events/new")
    phone.submit("plan", name="Salute", dice="each", **{"g1-source": f"like.{game.id}", "g1-count": "2"})
    tables = server.sql("SELECT game_id, token FROM seats WHERE seat = 'us' AND game_id != ?", game.id)
    assert [on_briefing(server, Seat(server, *each)) for each in tables] == [[("Map", (60, 40))]] * 2


def test_pictures_go_both_ways_when_a_phone_and_the_server_have_been_apart(server, game):
    phone, pages = FakePhone(server.app.test_client()), f"games/{game.id}/referee"
    phone.client.get(f"/join/{game.referee.token}")
    phone.sync(game.id)
    theirs = [note(game.us, plain(shade)) for shade in (0, 80, 160)]
    form = {"_do": "note", "_rev": "0", "text": "Offline"}
    assert phone.page(f"{pages}/log", b"no picture", **form, _key="a")["status"] == 422
    page = phone.page(f"{pages}/log", photo((800, 600)), **form, _key="b")["text"]
    (ours,) = re.findall(r"pictures/(\w+)\.jpg", page)
    phone.restart()
    for _ in range(3):
        phone.sync(game.id)
    assert (phone.games[game.id]["waiting"], phone.games[game.id]["lacksPictures"]) == (0, 0)
    for id in (*theirs, ours):
        file = base64.b64decode(phone.page(f"{pages}/pictures/{id}.jpg")["text"])
        assert file == ok(fetch(game.referee, id)).data
        assert not Image.open(BytesIO(file)).getexif()
    assert phone.file(game.id) == phone.servers_file(game.id)


def test_a_phone_says_so_when_its_files_lack_a_picture_that_it_has_yet_to_copy(server, game):
    phone, pages = FakePhone(server.app.test_client()), f"games/{game.id}/referee"
    phone.client.get(f"/join/{game.referee.token}")
    phone.sync(game.id)
    note(game.us, plain(), audience=["table"])
    phone.sync(game.id)  # This brings the note, and the next its picture.
    for is_lacking in (True, False):
        assert phone.page(f"{pages}/export")["file_name"].endswith("-without-1-picture.json") == is_lacking
        for page in ("more", "report-share"):
            assert ("yet to reach this phone: 1" in phone.page(f"{pages}/{page}")["text"]) == is_lacking
        for page in ("export/report.html", "print/report"):
            assert (
                "missing from this copy: The bridge" in phone.page(f"{pages}/{page}")["text"]
            ) == is_lacking
        phone.sync(game.id)


def test_a_printed_photo_stays_on_the_page_of_its_note(game):
    for number in range(5):
        note(game.referee, plain(40 * number, (40, 60)), f"Photo {number}")
    pages = PdfReader(BytesIO(game.referee.get("/sheets/report.pdf").data)).pages
    assert len(pages) > 1
    assert [page.extract_text().count("Photo ") for page in pages] == [len(page.images) for page in pages]


def test_a_game_played_again_on_a_phone_takes_its_map_to_the_server(server):
    phone = FakePhone(server.app.test_client())
    first = phone.page("games", scenario="causeway")["address"]
    phone.page(f"{first}briefings", plain(), _do="add_briefing_picture?briefing=1", _rev="0", _key="a")
    id = phone.page(f"shelf/{first.split('/')[1]}/again", csrf_token="")["address"].split("/")[1]
    phone.sync(id)
    cards = phone.client.get(f"/games/{id}/referee/print/forces.pdf").data
    assert [page for page in sizes_by_page(cards) if page] == [[(60, 40)]]


def test_a_picture_that_reached_both_the_server_and_the_phone_counts_once(server, game, phone):
    offline = FakePhone(phone.client)
    offline.sync(game.id)
    phone.open("log")
    _, form = phone.filled("note", text="Twice")
    phone.submit("note", text="Twice", _picture=(BytesIO(plain()), "a.jpg"))
    offline.call(
        "page",
        address=f"games/{game.id}/referee/log",
        form=list(form.items(multi=True)),
        file=base64.b64encode(plain()).decode(),
    )
    for _ in range(3):
        offline.sync(game.id)
    phone.open("log")
    assert [words for words, _ in shown(phone)] == ["Twice"]
    assert not offline.games[game.id]["ahead"]

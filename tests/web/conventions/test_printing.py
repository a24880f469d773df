"""The print pack's text, and its QR codes as a camera reads them."""

import re
from datetime import datetime
from io import BytesIO
from urllib.parse import unquote

import gevent
import pytest
from pypdf import PdfReader

from companion.store.models import Game, db
from companion.web import downloads
from companion.web.conventions.printing import warning_about
from tests.support.paper import scanned, words
from tests.web.clients import API, error, ok
from tests.web.conventions.event_client import new_event
from tests.web.forms import Browser

NAMES = {"us": "Éloïse de Châteauneuf-Żółkiewska", "german": "Вячеслав <b>Щербаков</b>", "referee": "Ελένη"}
SEATS = ["us", "german", "german_352"]
SAID = {"KILLED": "killed", "good order": "good"}


def link(event, table, seat):
    return f"http://localhost/join/{event.made['tables'][table - 1]['seats'][seat]}"


def seat_of(server, code):
    """Return the address that typing a short code leads to."""
    browser = server.app.test_client()
    token = re.search(r'name="csrf_token" value="([^"]+)"', browser.get("/join").text)[1]
    return tuple(browser.post("/join", data={"code": code, "csrf_token": token}).location.split("/")[2:4])


def short_codes(text):
    return re.findall(r"(?<![\w-])[2-9A-Z]{4}-[2-9A-Z]{4}(?![\w-])", text)


def test_each_page_has_its_own_seats_codes_and_no_other(server):
    event = new_event(server, tables=[{"players": NAMES}, {}])
    pdf = ok(event.get("/pack.pdf?paper=letter")).data
    pages = words(pdf)
    assert scanned(pdf, 120) == [
        page
        for table in (1, 2)
        for page in (
            [link(event, table, "table")] * 2,  # both faces of the tent
            *(page for seat in SEATS for page in ([link(event, table, seat)], [])),  # two pages to a card
            [link(event, table, "referee")],
            *[[]] * 3,
        )
    ]
    pages = [page for page in pages if "page 2 of 2" not in page]
    for page, seat in zip(pages, ("table", *SEATS, "referee"), strict=False):
        assert seat_of(server, short_codes(page)[0]) == (event.made["tables"][0]["id"], seat)
        assert len(set(short_codes(page))) == (4 if seat == "referee" else 1)
    tent, us, german, _, referee, reference, record, labels = pages[:8]
    assert all(name in tent and name in referee for name in NAMES.values())
    assert "506th Parachute" in us and "84th Corps" not in us and NAMES["us"] in us
    assert "84th Corps" in german and "506th Parachute" not in german
    assert "Easy para 7" in us and "Sentry 1" not in us and "Sentry 1" in german and "Easy para" not in german
    assert "Easy para 7" in labels and "Sentry 1" in labels and "Table 1" in labels
    assert "quick reference" in reference
    assert "dispersal record" in record and "Pre-rolled" not in record and "Table 1" in record
    assert "no phone can reach" in referee
    read = PdfReader(BytesIO(pdf))
    assert {(page.mediabox.width, page.mediabox.height) for page in read.pages} == {(612, 792)}
    assert [each.title for each in read.outline] == ["Table 1", "Table 2"]


def test_a_pre_rolled_record_is_that_tables_real_drop(server):
    event = new_event(server, dice="each")
    records = [page for page in words(ok(event.get("/pack.pdf")).data) if "dispersal record" in page]
    drops = []
    for table, record in enumerate(records, 1):
        rows = re.findall(
            r"\b[AB][1-6] (\d) (\d+) [\d, ]+ ((?:[A-Za-z ]+: ?)+)", record.partition("The groups")[0]
        )
        printed = [
            (int(d8), int(d20), [SAID.get(each, each) for each in re.findall(r"(\w[\w ]*):", fates)])
            for d8, d20, fates in rows
        ]
        referee = event.seat(table)
        referee.do("keep_intact", {"company": "dog"})
        sticks = referee.go_to_turn(1)["facts"]["sticks"]
        assert printed == [(s["d8"], s["d20"], [each["status"] for each in s["stands"]]) for s in sticks]
        drops.append(printed)
    assert len(drops[0]) == 12 and drops[0] != drops[1]


def test_every_scenario_has_a_pack(server):
    scenarios = [each["id"] for each in server.client.get(f"{API}/scenarios").json["scenarios"]]
    event = new_event(server, tables=[{"scenario": id} for id in scenarios], dice="same")
    text = " ".join(words(ok(event.get("/pack.pdf")).data))
    assert text.count("· referee's sheet") == text.count("· quick reference") == len(scenarios)
    assert "Airborne! · the wind" in text and "France 1940 · score sheet" in text
    assert not re.search("(referee's sheet|quick reference|record|labels for the bases) · page 2 of", text)


def test_twelve_tables_codes_fit_one_page_and_all_scan(server):
    event = new_event(server, tables=12)
    pdf = ok(event.get("/codes.pdf?paper=letter")).data
    seats = ("referee", *SEATS, "table")
    assert scanned(pdf, 300) == [sorted(link(event, table, seat) for table in range(1, 13) for seat in seats)]
    assert len(set(short_codes(words(pdf)[0]))) == 60


def test_one_table_or_one_slot_can_be_printed_alone(server):
    event = new_event(server, tables=1, slots=[{"name": "Morning"}, {"name": "Evening"}])
    for only in ("slot-2", event.made["tables"][1]["id"]):
        (page,) = words(ok(event.get(f"/codes.pdf?only={only}")).data)
        assert "Evening" in page and "Morning" not in page


def test_a_deleted_game_is_left_out_and_the_page_says_so(server):
    event, organiser = new_event(server), server.app.test_client()
    with server.app.app_context():
        db.session.get(Game, event.made["tables"][0]["id"]).deleted_at = datetime(2030, 1, 1)
        db.session.commit()
    organiser.get(f"/organise/{event.token}")
    assert "Left out:</b> Table 1." in organiser.get(f"/events/{event.id}/pack").text
    page = organiser.get(f"/events/{event.id}/codes").text
    assert "Table 2" in page and "Table 1" not in page


def test_games_go_on_while_a_pack_is_made(server):
    event = new_event(server, tables=1)
    organiser = server.app.test_client()
    organiser.get(f"/organise/{event.token}")
    making, seen = gevent.spawn(organiser.get, f"/events/{event.id}/pack.pdf"), set()
    while not making.ready():
        event.seat(1).do("roll_dice")
        seen.add(tuple(organiser.get(f"/events/{event.id}/pack/progress").json.values()))
        gevent.sleep(0.05)
    ok(making.get())
    assert (0, 1) in seen


def test_a_full_queue_is_told_to_wait(server, monkeypatch):
    monkeypatch.setattr(downloads, "_packs", gevent.lock.BoundedSemaphore(0))
    monkeypatch.setattr(downloads, "LONG_SHEET", 0)
    monkeypatch.setattr(downloads.pdf_process, "run", lambda *_: (b"%PDF", ""))
    event = new_event(server)
    assert "Try again" in error(event.get("/pack.pdf"), 429)["message"]
    ok(event.seat(1).get("/sheets/report.pdf"))  # reports have a queue of their own


def test_a_long_report_is_whole(server, monkeypatch):
    monkeypatch.setattr(downloads, "LONG_SHEET", 5)
    referee = new_event(server).seat(1)
    referee.go_to_turn(1)
    assert " ".join(words(ok(referee.get("/sheets/report.pdf")).data)).count("lands at point") == 12


@pytest.mark.parametrize("file", ["pack.pdf", "codes.pdf"])
def test_it_is_the_organisers_and_says_what_it_cannot_do(server, file):
    event = new_event(server)
    referee = {"Authorization": f"Bearer {event.made['tables'][0]['seats']['referee']}"}
    error(server.client.get(f"{API}/events/{event.id}/{file}", headers=referee), 401)
    for path in (file, "pack", "pack/progress", "codes"):
        assert server.app.test_client().get(f"/events/{event.id}/{path}").status_code == 403
    for field, value in (("paper", "a3"), ("only", "slot-9"), ("address", "http://example.org/")):
        assert error(event.get(f"/{file}?{field}={value}"), 422)["field"] == field


@pytest.mark.parametrize(
    ("host", "warning"),
    [
        ("192.168.1.20:8000", "may differ at the venue"),
        ("100.64.0.7", "may differ at the venue"),
        ("[fd00::1]:8000", "may differ at the venue"),
        ("laptop.local:8000", "may differ at the venue"),
        ("laptop", "may differ at the venue"),
        ("127.0.0.1:8000", "no phone can reach"),
        ("games.example.org", None),
    ],
)
def test_an_address_that_may_not_hold_at_the_venue_is_warned_of(host, warning):
    said = warning_about(f"http://{host}/")
    assert warning in said if warning else not said


def test_a_tables_report_names_its_players_and_the_desks_copy_holds_no_secret_until_the_end(server):
    name, slots = "Journées d'Histoire de Sainte-Mère-Église et de Carentan", [{"ends": "2100-06-05T18:00"}]
    event = new_event(
        server, name=name, slots=slots, tables=[{"players": {"us": "Zoë <b>", "referee": "Rae"}}]
    )
    referee, desk = event.seat(1), Browser(server, f"/organise/{event.token}")
    referee.do("seal", {"text": "Behind the barn"})
    address = f"/events/{event.id}/tables/{event.tables[0]['id']}/report.pdf"

    def desks_copy():
        return " ".join(words(ok(desk.client.get(address)).data))

    assert "Behind the barn" not in desks_copy()
    assert server.app.test_client().get(address).status_code == 403
    referee.do("end_game")
    desk.open("results")
    assert any(address.endswith(link["href"]) for link in desk.page.all(tag="a") if "pdf" in link["href"])
    phone, seen = Browser(server, f"/join/{referee.token}"), [desks_copy()]
    for page in ("report", "print/report"):
        phone.open(page)
        seen.append(phone.page.text)
    for text in seen:
        assert f"Table 1 · {name} · 5 June 2100" in text
        assert "US: Zoë <b> · Referee: Rae" in text and "Behind the barn" in text


def test_the_print_tab_says_which_names_will_print_as_boxes(server):
    event = new_event(server, tables=[{"players": {"us": "สมชาย", "german": "Юрий Łukasiewicz 山田"}}])
    desk = Browser(server, f"/organise/{event.token}")
    desk.open("pack")
    assert "print as boxes: สมชาย. " in desk.page.text
    reply = desk.client.get(f"/events/{event.id}/pack.pdf")
    assert "no font for ส (U+0E2A), ม (U+0E21), ช" in unquote(reply.headers["X-Warning"])
    assert "Łukasiewicz 山田" in words(reply.data)[0]


def test_a_print_page_and_its_pdf_name_the_characters_that_no_font_has(server):
    event = new_event(server, name="山田 🪂")
    desk = Browser(server, f"/organise/{event.token}")
    desk.open("codes")
    assert "no font for 🪂 (U+1FA82), and" in desk.page.text
    reply = desk.client.get(f"/events/{event.id}/codes.pdf")
    assert "no font for 🪂 (U+1FA82), and" in unquote(reply.headers["X-Warning"])
    assert "山田 □" in words(reply.data)[0]

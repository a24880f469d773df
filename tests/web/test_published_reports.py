"""A report leaves the app: as a read-only link, and as files."""

import gzip
import re
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import mistune
import pytest

from companion.store import connections
from companion.store.backup import backups
from tests.support.pictures import plain, send, sizes_by_page
from tests.web.clients import Seat, ok
from tests.web.forms import Browser, Page

MARKUP = [
    "<script>alert(1)</script> &amp; **bold** _it_ `code` ~~gone~~ \\",
    "[a](javascript:alert(1)) ![b](x) <x@example.org> https://example.org www.example.org",
    "# Heading | cell",
    "1. One",
    "- Two",
    "===",
    "> Three",
]


@pytest.fixture
def finished(referee, game):
    referee.do("seal", {"text": "Behind the barn"})
    referee.do("note", {"text": "For my eyes"})
    game.german.do("note", {"text": "Between us", "audience": ["us"]})
    referee.do("note", {"text": "For the room", "audience": ["table"]})
    referee.do("end_game")


def tap(phone, action):
    phone.open("report-share")
    return phone.submit("act", _do=action)


def publish(phone):
    ok(tap(phone, "publish_report"))
    (link,) = phone.page.having("readonly")
    return re.search("/reports/.*", link["value"])[0]


def edit(phone, words):
    phone.open("report-edit")
    (button,) = (each for each in phone.page.all(tag="button") if words in each.get("aria-label", ""))
    ok(phone.submit("act", _do=button["value"]))


def test_the_link_and_the_files_hold_the_secrets_and_nothing_private(server, game, phone, finished):
    reply = ok(server.app.test_client().get(publish(phone)))
    assert "Set-Cookie" not in reply.headers and "script" not in reply.headers["Content-Security-Policy"]
    keys = [key for seat in server.sql("SELECT token, code FROM seats") for key in seat]
    for text in (
        reply.text,
        *(ok(phone.open(f"/games/{game.id}/referee/export/report.{e}")).text for e in ("md", "html")),
    ):
        assert "Behind the barn" in text and "For the room" in text
        assert not any(each in text for each in ("For my eyes", "Between us", game.id, *keys))


def test_the_link_follows_edits_and_ends_when_it_is_withdrawn(server, phone, finished):
    link = publish(phone)
    assert "barn" in server.client.get(link).text
    edit(phone, "barn")
    assert "barn" not in ok(server.client.get(link)).text
    tap(phone, "withdraw_report")
    assert publish(phone) != link
    assert server.client.get(link).status_code == 404


def test_only_the_referee_publishes_and_only_a_finished_game(server, game, phone):
    assert tap(phone, "publish_report").status_code == 422
    game.referee.do("end_game")
    assert tap(Browser(server, f"/join/{game.us.token}"), "publish_report").status_code == 403
    assert server.sql("SELECT * FROM report_links") == []


def test_reopening_pauses_the_link_until_it_is_published_again(server, referee, phone, finished):
    link = publish(phone)
    for action in ("undo", "end_game"):
        referee.do(action)
        assert server.client.get(link).status_code == 404
    phone.open("report-share")
    assert "The link is paused" in phone.page.text
    assert publish(phone) == link and ok(server.client.get(link))


def test_a_deleted_game_shows_nothing(server, game, phone, finished):
    link = publish(phone)
    (token,) = {each["value"] for each in phone.page.all(name="csrf_token")}
    for change, status in (("delete", 404), ("restore", 200)):
        phone.send(f"/shelf/{game.id}/{change}", {"csrf_token": token})
        assert server.client.get(link).status_code == status


def test_a_backup_does_not_bring_a_withdrawn_link_back(server, phone, finished, tmp_path):
    link, url = publish(phone), connections.locate(server.data, server.settings.database_url)
    backups.write(url, server.data, tmp_path / "backup.zip")
    tap(phone, "withdraw_report")
    server.stop()
    backups.restore(tmp_path / "backup.zip", url, server.data)
    server.start()
    assert server.client.get(link).status_code == 404
    assert server.sql("SELECT rev FROM report_links") == [(None,)]


def test_a_game_from_before_the_results_had_an_aftermath_tells_one(server):
    file = Path(__file__).parents[1] / "formats/0.1.0/france_1940.json.gz"
    made = server.upload(gzip.decompress(file.read_bytes())).json
    referee = Seat(server, made["id"], made["seats"]["referee"])
    referee.do("end_game")
    assert "As Lueke, Lawaetz and Zakrisson" in Browser(server, f"/join/{referee.token}").open("report").text


def test_users_text_stays_text(game, referee, phone):
    referee.do("add_paragraph", {"text": "\n".join(MARKUP)})
    address = f"/games/{game.id}/referee/export/report"
    as_html = mistune.create_markdown(escape=False, plugins=["table", "strikethrough", "url"])
    for html in (as_html(phone.open(f"{address}.md").text), phone.open(f"{address}.html").text):
        page = Page(html)
        assert set(MARKUP) <= {each["text"] for each in page.all(tag="p")}
        assert not {each["tag"] for each in page.tags} & {"script", "a", "img"}
    assert phone.open(f"{address}.exe").status_code == 404


def test_photos_go_wherever_their_notes_do(server, game, referee, phone):
    ok(send(referee, "note", plain(0), text="The bridge", audience=["table"]))
    ok(send(referee, "note", plain(200), text="My own map"))
    referee.do("end_game")
    public, private = (each["picture"]["id"] for each in referee.log if "picture" in each)
    link, pages = publish(phone), f"/games/{game.id}/referee"
    (image,) = Page(server.client.get(link).text).all(tag="img")
    file = ok(server.client.get(f"/reports/{image['src']}")).data
    assert server.client.get(f"{link}/{private}.jpg").status_code == 404

    assert "Left out: 1 private note, with 1 photo" in phone.page.text
    assert phone.page.all(href="export/report.zip")
    with ZipFile(BytesIO(phone.client.get(f"{pages}/export/report.zip").data)) as archive:
        assert archive.namelist() == ["report.md", "picture-1.jpg"] and archive.read("picture-1.jpg") == file
        assert "![The bridge](picture-1.jpg)" in archive.read("report.md").decode()
    assert phone.client.get(f"{pages}/export/report.html").text.count("data:image/jpeg;base64,") == 1
    for seat, photos in ((referee, 2), (game.us, 1)):
        assert sum(map(len, sizes_by_page(seat.get("/sheets/report.pdf").data))) == photos

    edit(phone, "The bridge")
    assert server.client.get(f"{link}/{public}.jpg").status_code == 404

    assert game.us.get(f"/pictures/{private}.jpg").status_code == 404
    edit(phone, "Show to all: My own map")
    assert ok(game.us.get(f"/pictures/{private}.jpg")).data == server.client.get(f"{link}/{private}.jpg").data

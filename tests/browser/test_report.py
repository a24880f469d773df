"""The referee's phone edits and saves the report while the server is away."""

from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import INSECURE
from tests.browser.offline_profile import ready
from tests.browser.test_pictures import choose, expect_shown
from tests.support.pictures import plain


@pytest.fixture
def server(own_server):
    return own_server


def test_with_no_server_the_report_is_edited_and_saved_with_its_photo(new_phone, server, network):
    game = server.new_game()
    game.act("end_game")
    phone = ready(new_phone(through=network, host=INSECURE, offline=True).join(game))
    server.kill()
    phone.tab("Log")
    phone.find("#note textarea").fill("The ford")
    choose(phone.find("#note"), plain(size=(70, 40)))
    expect_shown(phone.find("#note img"), 70)
    phone.act("Add the note")
    phone.tab("More")
    phone.follow("After-action report")
    phone.follow("Edit")
    phone.act(phone.page.get_by_label("Show to all: The ford"))
    phone.follow("Read it")
    expect_shown(phone.find(".story img"), 70)
    phone.follow("Share")
    expect(phone.find("main")).to_contain_text("The link is kept by the server")
    with phone.page.expect_download() as download:
        phone.tap("Save as Markdown with its pictures")
    with ZipFile(download.value.path()) as archive:
        assert "![The ford](picture-1.jpg)" in archive.read("report.md").decode()
        assert archive.read("picture-1.jpg").startswith(b"\xff\xd8")

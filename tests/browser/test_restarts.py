"""A server that crashes, or comes back newer, in the middle of a game."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.server import ROOT


@pytest.fixture
def server(own_server):
    return own_server


@pytest.fixture(scope="module")
def newer_code(tmp_path_factory):
    folder = tmp_path_factory.mktemp("newer")
    for part in ("companion", "scenarios", "static", "templates"):
        shutil.copytree(ROOT / part, folder / part)
    with (folder / "static/css/app.css").open("a") as styles:
        styles.write(":root { --release: newer; }\n")
    return folder


def test_a_crash_and_a_restart_lose_nothing(new_phone, server, network, game, either_origin):
    phone = new_phone(through=network).join(game)
    phone.press()
    shown = phone.find("main").inner_text()
    server.kill()
    expect(phone.find(".out-of-touch")).to_be_visible()
    server.start()
    expect(phone.find(".in-touch")).to_be_visible()
    assert phone.find("main").inner_text() == shown
    expect(phone.find("#notice-update")).to_have_count(0)

    phone.press()  # This page came from the old process.
    phone.page.reload()
    expect(phone.heading).to_have_text("Offensive fire")
    phone.act("↶ Undo")
    assert phone.find("main").inner_text() == shown


def test_an_update_is_offered_and_taken_mid_game(new_phone, server, network, game, newer_code, either_origin):
    phone = new_phone(through=network).join(game)
    phone.tab("Log")
    phone.find("textarea").fill("Half a thought")
    release = "getComputedStyle(document.body).getPropertyValue('--release')"
    server.kill()
    server.start(newer_code)
    expect(phone.find("#notices")).to_contain_text("A new version")
    assert phone.page.evaluate(release) == ""

    with phone.page.expect_event("load"):
        phone.tap("Update")
    assert phone.page.evaluate(release) == "newer"
    expect(phone.find("textarea")).to_have_value("Half a thought")
    phone.act("Add the note")
    expect(phone.find("#notice-update")).to_have_count(0)
    assert game.log()[-1]["text"] == "Note: Half a thought"

"""Choosing a picture on a phone, with and without the server."""

import pytest
from playwright.sync_api import expect

from tests.browser.axe import violations
from tests.browser.conftest import INSECURE
from tests.browser.offline_profile import ready
from tests.support.pictures import assert_is_the_shrunk_photo, photo, plain, sizes_by_page

HAS_ALL_PICTURES = """async () => {
  const { engine } = await import(new URL("phone/engine.js", document.querySelector("[src$='game.js']").src));
  return Object.values(engine.games).every((game) => game.rev === 1 && !game.lacksPictures);
}"""


@pytest.fixture
def server(own_server):
    return own_server


def choose(form, file):
    form.locator("[type=file]").set_input_files({"name": "a.jpg", "mimeType": "image/jpeg", "buffer": file})


def expect_shown(image, width):
    image.scroll_into_view_if_needed()
    expect(image).to_have_js_property("naturalWidth", width)


def test_a_photo_is_shrunk_before_it_is_sent_and_outlasts_a_reload(new_phone, network, game):
    phone = new_phone(through=network, host=INSECURE).join(game, "us")
    phone.visit("log")
    form = phone.find("#note")
    form.locator("textarea").fill("The ford")
    choose(form, b"not a picture")
    expect(phone.error).to_contain_text("That is not a picture")
    choose(form, photo())
    expect_shown(form.locator("img"), 1200)
    expect(phone.error).to_be_empty()
    phone.page.reload()
    expect_shown(form.locator("img"), 1200)
    assert violations(phone) == []

    phone.page.evaluate("""() => {
      const send = fetch;
      window.fetch = (address, options) => {
        window.sent ??= options?.body?.get("_picture");
        return send(address, options);
      };
    }""")
    phone.act("Add the note")
    assert_is_the_shrunk_photo(bytes(phone.page.evaluate("async () => [...await sent.bytes()]")))
    expect_shown(phone.page.get_by_alt_text("The ford"), 1200)
    expect(form.locator("img")).to_have_count(0)


def test_with_no_server_pictures_are_shown_taken_and_printed_and_then_sent(new_phone, server, network):
    game = server.new_game()
    phone = ready(new_phone(through=network, host=INSECURE, offline=True).join(game))
    player = new_phone(through=network).join(game, "us")
    player.visit("log")
    choose(player.find("#note"), plain(size=(70, 40)))
    player.act("Add the note")
    phone.shows(1)
    phone.until(lambda: phone.page.evaluate(HAS_ALL_PICTURES), "the player's picture to be copied")
    server.kill()

    phone.tab("Log")
    expect_shown(phone.find(".log img"), 70)
    phone.tab("More")
    phone.follow("Briefings")
    phone.tap("US: 506th")
    choose(phone.find("#picture-1"), photo())
    phone.act("Put it on this briefing")
    expect_shown(phone.find(".picture"), 1200)
    phone.tab("More")
    phone.follow("Force cards")
    expect_shown(phone.find(".sheet img"), 1200)
    with phone.page.expect_download() as download:
        phone.tap("PDF A4")
    assert [page for page in sizes_by_page(download.value.path().read_bytes()) if page] == [[(1200, 1600)]]

    server.start()
    phone.follow("Back")
    phone.until(lambda: game.rev == 2, "the map to be sent")
    player.visit("briefings")
    file = player.context.request.get(player.find(".picture").get_attribute("src")).body()
    assert_is_the_shrunk_photo(file)

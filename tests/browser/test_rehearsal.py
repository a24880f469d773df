"""A rehearsal plays on by itself, can be stopped, and needs no server."""

import re

from playwright.sync_api import expect

from tests.browser.offline_profile import FIRST_START_MS, Profile, ready


def test_it_plays_on_until_stopped_and_the_phone_alone_finds_the_same(chromium, own_server, tmp_path):
    profile = Profile(chromium, tmp_path / "profile")
    phone = profile.open(f"http://localhost:{own_server.port}")
    ready(phone.join(own_server.new_game("france_1940")))
    phone.page.goto("/rehearse/causeway?games=10000")
    first = phone.find("#progress progress").get_attribute("value")
    phone.tap("Compare with another version")
    expect(phone.find("#progress progress")).not_to_have_attribute("value", first)
    expect(phone.find("#compare")).to_have_attribute("open", "")
    phone.tap("Stop")
    expect(phone.find("#finished")).to_have_text(re.compile(r"From [\d,]+ games\."))
    phone.page.goto("/rehearse/causeway?games=40")
    expect(phone.find("#finished")).to_have_text("From 40 games.", timeout=FIRST_START_MS)
    from_the_server = phone.find("#figure-killed_in_drop").inner_text()

    own_server.kill()
    phone.page.reload()
    expect(phone.find("[data-on-phone] #finished")).to_have_text("From 40 games.", timeout=FIRST_START_MS)
    assert phone.find("#figure-killed_in_drop").inner_text() == from_the_server
    phone.tap("Compare with another version")
    phone.tap("Compare with the lever")
    expect(phone.find("#versions")).to_contain_text("Partisan ambush", timeout=FIRST_START_MS)
    phone.tap("Stop")
    expect(phone.find("#finished")).to_contain_text("of each", timeout=FIRST_START_MS)
    profile.close()
    assert not phone.problems

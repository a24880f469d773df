"""The phone writes PDFs while the server is away, and on the static site."""

import pytest
from playwright.sync_api import expect

from companion.offline import site
from tests.browser.conftest import INSECURE
from tests.browser.layout import faults
from tests.browser.offline_profile import FIRST_START_MS, Profile, ready
from tests.browser.static_host import Host
from tests.browser.test_share import SHARE_SHEET
from tests.support.paper import words


@pytest.fixture
def profile(chromium, tmp_path):
    profile = Profile(chromium, tmp_path / "profile")
    yield profile
    profile.close()
    assert [problem for phone in profile.phones for problem in phone.problems] == []


def downloaded(phone, label):
    with phone.page.expect_download(timeout=FIRST_START_MS) as download:
        phone.tap(label)
    return " ".join(words(download.value.path().read_bytes()))


def test_the_server_goes_while_its_print_page_is_open(profile, server, network):
    game = server.new_game()
    game.act("note", text="Zoë and 山田 hold the bridge")
    phone = ready(profile.open(f"http://{INSECURE}:{network.port}").join(game))
    phone.visit("print/report")
    expect(phone.find(".missing")).to_be_empty()
    network.fault = "502"
    assert "Zoë and □□ hold the bridge" in downloaded(phone, "PDF A4")
    expect(phone.find(".missing")).to_contain_text("no font for 山 (U+5C71), 田 (U+7530)")
    phone.page.set_viewport_size({"width": 320, "height": 568})
    assert faults(phone) == []


def test_the_site_says_when_it_lacks_the_writer_and_keeps_it_once_it_has_come(profile, tmp_path):
    site.write(tmp_path / "site")
    [archive] = (tmp_path / "site").rglob("extras.bin")
    content = archive.read_bytes()
    archive.write_text("Log in to the guest network")
    host = Host(tmp_path / "site")
    origin = f"http://localhost:{host.server_port}"
    try:
        phone = profile.open(origin)
        phone.page.goto("/")
        ready(phone).follow(phone.control("Print a blank dispersal record").first)
        address = phone.page.url
        phone.tap("PDF A4")
        expect(phone.find(".toolbar")).to_contain_text("has yet to download the part that makes PDFs")
        archive.write_bytes(content)
        phone.context.new_cdp_session(phone.page).send("Network.clearBrowserCache")
        assert "Causeway" in downloaded(phone, "PDF A4")
    finally:
        host.stop()

    phone = profile.open(origin)
    phone.page.add_init_script(f"{SHARE_SHEET} navigator.standalone = true;")
    phone.context.new_cdp_session(phone.page).send("Network.clearBrowserCache")
    phone.page.goto(address)
    expect(phone.find(".toolbar")).to_be_visible(timeout=FIRST_START_MS)
    phone.tap("PDF Letter")
    expect(phone.find(".toolbar [role=status]")).to_contain_text("Making the PDF")
    expect(phone.find(".toolbar [role=status]")).to_be_empty(timeout=FIRST_START_MS)
    phone.until(lambda: phone.page.evaluate("shared.length"), "the share sheet")
    [file] = phone.page.evaluate("shared")
    assert (file["type"], file["text"][:5], file["name"][-11:]) == ("application/pdf", "%PDF-", " Letter.pdf")

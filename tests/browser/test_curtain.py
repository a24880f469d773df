"""The curtain of a shared phone against a reload, Back and a second tab."""

import pytest
from playwright.sync_api import expect

from tests.browser.network import FULL_DISK, Network
from tests.browser.offline_profile import ready
from tests.browser.server import Server
from tests.browser.test_table import start_without_referee


def expect_curtain(page):
    expect(page.locator("#page-curtain")).to_be_visible()


@pytest.mark.parametrize("how", ["online", "offline", "without JavaScript"])
def test_a_reload_or_back_leaves_it_down(new_phone, tmp_path, request, how):
    network = Network(Server(tmp_path))
    request.addfinalizer(network.close)
    request.addfinalizer(network.server.kill)
    phone = new_phone(through=network, offline=how == "offline", java_script_enabled="without" not in how)
    start_without_referee(phone, "Both sides")
    if how == "offline":
        ready(phone)
        network.fault = "cut"
    for tab in ("Log", "Forces", "Play"):
        phone.tab(tab)
    phone.press()
    phone.press()
    expect_curtain(phone.page)

    phone.page.reload()
    expect_curtain(phone.page)
    phone.page.go_back()
    expect_curtain(phone.page)
    phone.page.wait_for_url("**/us/curtain")
    phone.visit("log")
    expect_curtain(phone.page)

    phone.follow("I am German player")
    expect(phone.heading).to_have_text("German plans")
    phone.page.reload()
    expect(phone.heading).to_have_text("German plans")
    phone.page.go_back()
    expect(phone.heading).to_have_text("Who has the phone?")


def test_it_comes_down_in_the_sides_other_tabs(phone, plain_http):
    start_without_referee(phone, "Both sides")
    tabs = [phone.context.new_page() for _ in range(2)]
    for tab, address in zip(tabs, ("briefings", "print/reference"), strict=True):
        tab.goto(phone.page.url + address)
        expect(tab.locator("#page-curtain")).to_have_count(0)
    phone.press()
    phone.press()
    for tab in tabs:
        expect_curtain(tab)


def test_it_hides_an_earlier_error_and_shows_its_own(new_phone, network, plain_http):
    phone = new_phone(through=network)
    phone.allow("status of (503|409)")
    start_without_referee(phone, "Both sides")
    phone.press()
    phone.page.route("**/us/", lambda route: route.fulfill(**FULL_DISK), times=1)
    phone.tap(phone.find("#undo"))
    expect(phone.error).to_contain_text("Undo")
    network.fault = "cut"
    phone.tap(phone.big)
    phone.tap(phone.find("#undo"))
    network.fault = None
    expect_curtain(phone.page)
    expect(phone.error.locator("span").filter(visible=True)).to_have_text(
        ["That tap was not counted. Show your side, and try it again."]
    )

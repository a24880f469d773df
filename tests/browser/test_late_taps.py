"""A tap that waited counts if it still makes sense. If not, it is shown until it is dismissed."""

import pytest
from playwright.sync_api import expect

from tests.browser.axe import violations
from tests.browser.layout import faults
from tests.browser.network import FULL_DISK, Network
from tests.browser.offline_profile import Profile, ready

SMALLEST = {"width": 320, "height": 568}
LONG_ENOUGH_TO_READ_MS = 5000


@pytest.fixture
def referee(chromium, tmp_path, own_server):
    """Yield a phone that can play offline, and whose address outlasts a restart of the server."""
    profile, network = Profile(chromium, tmp_path / "profile"), Network(own_server)
    phone = profile.open(f"http://localhost:{network.port}")
    yield phone
    profile.close()
    network.close()
    assert phone.problems == []


def waits(phone):
    expect(phone.find("#notices")).to_contain_text("Your last tap is kept")


def notices(phone):
    return phone.find("#not-counted .note")


def test_a_players_taps_wait_while_the_referee_plays_on_and_reconnects_first(
    own_server, referee, new_phone, network, plain_http
):
    network.server = own_server
    game = own_server.new_game()
    game.act("quick_start")
    ready(referee.join(game.play_to("us_start", turn=2)))
    player = new_phone(through=network).join(game, "us")
    other = new_phone(through=network).join(game, "us")
    player.tab("Forces")
    other.visit("")

    own_server.kill()
    network.fault = "cut"
    player.tap("Easy para 3")
    other.tap("Point 14")
    other.tap("Point 8")
    other.tap("Combine")
    waits(player)
    player.tap("Easy para 2")
    referee.press()
    referee.press()
    step, rev = referee.heading.text_content(), referee.rev
    own_server.start()
    referee.until(lambda: game.rev == rev, "the referee's actions to be sent")
    network.fault = None

    expect(player.find("#element-easy .is-lost")).to_have_count(2)
    for phone in (player, other, referee):
        expect(notices(phone)).to_contain_text("Point 14")
        expect(phone.error).to_be_empty()
        expect(phone.find("#unsent")).to_be_empty()
    assert (game.view()["step"]["title"], game.facts["elements"][0]["losses"]) == (step, 2)

    other.act("Dismiss")
    expect(notices(player)).to_have_count(0)
    own_server.kill()
    referee.tab("Log")
    expect(notices(referee)).to_contain_text("Not counted (US")
    referee.act("Dismiss")
    expect(notices(referee)).to_have_count(0)
    own_server.start()


def test_many_notices_leave_the_page_and_the_big_button_in_sight(new_phone, network, game, plain_http):
    game.play_to("us_offensive_fire")
    player = new_phone(through=network).join(game, "us")
    player.visit("")
    referee = new_phone(viewport=SMALLEST).join(game)
    network.fault = "cut"
    for tick in player.find("[value^=tick_element]").all()[:5]:
        player.tap(tick)
    game.act("next")
    network.fault = None
    expect(notices(referee)).to_have_count(5)
    referee.tap(referee.find("#notices button"))  # The hint about the screen's lock takes room too.
    expect(referee.big).to_be_in_viewport(ratio=1)
    assert referee.find(".dock").bounding_box()["height"] < SMALLEST["height"] * 0.55
    assert faults(referee) + violations(referee) == []

    referee.visit("form?_do=set_options")
    referee.find("[name=first_band]").fill("31")
    referee.act(referee.control("Dismiss").first)
    expect(notices(referee)).to_have_count(4)
    expect(referee.find("[name=first_band]")).to_have_value("31")


def test_a_stale_next_is_explained_until_ok_whatever_follows_it(new_phone, network, game, plain_http):
    phone = new_phone(through=network).join(game)
    phone.allow("status of 409")
    network.fault = "cut"
    phone.tap(phone.big)
    waits(phone)
    phone.tap(phone.find(".dock nav [href=forces]"))
    game.act("next")
    network.fault = None
    expect(phone.heading).to_have_text("Forces")
    phone.shows(game.act("next")["rev"])
    phone.context.clock.fast_forward(LONG_ENOUGH_TO_READ_MS)
    phone.act("Easy para 3")
    expect(phone.error).to_contain_text("“Indirect fire”: The game has moved on")
    phone.tap(phone.error.locator("button"))
    expect(phone.error).to_be_empty()


def test_each_tap_that_the_server_failed_is_named_until_it_is_made_again(phone, game):
    phone.allow("status of 503")
    phone.join(game).tab("Forces")
    phone.page.route("**/forces", lambda route: route.fulfill(**FULL_DISK), times=2)
    phone.tap("Easy para 4")
    phone.tap("Easy para 2")
    expect(phone.error.locator("span")).to_have_count(2)
    phone.context.clock.fast_forward(LONG_ENOUGH_TO_READ_MS)
    phone.act("Easy para 3")
    phone.act("Easy para 4")
    expect(phone.error.locator("span")).to_have_text(["“Easy para 2”: The disk is full."])


def test_a_refusal_outlasts_a_quick_tap_but_not_a_later_one(phone, game):
    phone.allow("status of 409")
    phone.join(game).set_hidden(True)
    phone.stop_clock()
    game.act("next")
    phone.press()
    phone.press()
    expect(phone.error).to_contain_text("moved on")
    phone.context.clock.fast_forward(LONG_ENOUGH_TO_READ_MS)
    phone.press()
    expect(phone.error).to_be_empty()


@pytest.mark.parametrize("closes", [True, False])
def test_a_waiting_tap_counts_once_from_a_new_tab(new_phone, network, game, closes):
    phone = new_phone(through=network).join(game)
    phone.visit("tray")
    before, first = game.rev, phone.page
    phone.page.route("**/tray", lambda route: route.abort())
    phone.tap(phone.page.get_by_role("button", name="D20"))
    waits(phone)
    address, phone.page = first.url, phone.context.new_page()
    if closes:
        first.close()
    phone.page.goto(address)
    phone.shows(before + 1)
    if not closes:
        first.unroute("**/tray")
        expect(first.locator("#notices")).to_be_empty()
    phone.page.reload()
    phone.tab("Log")
    assert game.rev == before + 1

"""A game goes on through a network that fails and a phone that sleeps."""

import pytest
from playwright.sync_api import expect

# Of the 3 s allowed for catching up, this leaves half a second for the network.
NOTICED_WITHIN_MS = 2500


@pytest.fixture
def phone(new_phone, network, game):
    phone = new_phone(through=network).join(game)
    # Once the phone shows a change, its stream is known to be open.
    phone.shows(game.act("note", text="Begin")["rev"])
    return phone


def test_a_silently_dead_stream_is_replaced_within_3_seconds(phone, network, game, either_origin):
    phone.stop_clock()
    phone.shows(game.act("note", text="The last that it hears")["rev"])
    network.fault = "silent"
    phone.until(lambda: not network.streams, "the stream to die")
    network.fault = None
    game.act("next")
    expect(phone.heading).to_have_text("Start of turn")
    phone.context.clock.run_for(NOTICED_WITHIN_MS)
    expect(phone.heading).to_have_text("Indirect fire")
    expect(phone.find(".in-touch")).to_be_visible()


def test_silence_shows_as_out_of_touch(phone, network):
    expect(phone.find(".out-of-touch")).to_be_hidden()
    network.fault = "silent"
    expect(phone.find(".out-of-touch")).to_be_visible()
    network.fault = None
    phone.context.clock.fast_forward(NOTICED_WITHIN_MS)
    expect(phone.find(".out-of-touch")).to_be_hidden()


def test_a_sleeping_phone_gives_up_its_stream_and_catches_up_on_waking(phone, network, game, plain_http):
    phone.stop_clock()  # No timer may do the catching up.
    phone.set_hidden(True)
    phone.until(lambda: not network.streams, "the stream to close")
    game.act("next")
    phone.set_hidden(False)
    expect(phone.heading).to_have_text("Indirect fire")


@pytest.mark.parametrize("fault", ["cut", "502"])
def test_an_outage_brings_no_dialog_and_loses_no_input(phone, network, game, plain_http, fault):
    phone.tab("Log")
    phone.tap(phone.find("textarea"))
    phone.page.keyboard.type("Before, ")
    network.fault = fault
    phone.until(lambda: network.failed_requests, "a retry that fails")
    expect(phone.find(".out-of-touch")).to_be_visible()
    phone.page.keyboard.type("during, ")
    missed = game.act("next")["rev"]
    network.fault = None
    phone.shows(missed)
    phone.page.keyboard.type("after")
    expect(phone.find("textarea")).to_have_value("Before, during, after")
    expect(phone.find(".out-of-touch")).to_be_hidden()
    expect(phone.find("dialog, [role=dialog], [role=alertdialog]")).to_have_count(0)


@pytest.mark.parametrize("fault", ["cut", "503"])
def test_a_tap_in_an_outage_is_kept_and_counts_once(phone, network, game, fault):
    phone.visit("tray")
    before = game.rev
    network.fault = fault
    phone.tap(phone.page.get_by_role("button", name="D20"))
    expect(phone.find("#notices")).to_contain_text("Waiting for the server")
    phone.tap(phone.page.get_by_role("button", name="D20"))
    network.fault = None
    phone.tab("Log")
    assert game.rev == before + 1
    expect(phone.find("#notices")).to_be_empty()


def test_an_action_whose_reply_is_lost_counts_once(phone, network, game, plain_http):
    # The tap is a roll, since the server would take any number of them from the same screen.
    phone.visit("tray")
    before = game.rev
    network.fault = "lost replies"
    phone.tap(phone.page.get_by_role("button", name="D20"))
    expect(phone.find("#notices")).to_contain_text("Waiting for the server")
    assert game.rev == before + 1
    network.fault = None
    phone.tab("Log")
    assert game.rev == before + 1
    expect(phone.error).to_be_empty()


@pytest.mark.parametrize("fault", ["cut", "lost replies"])
def test_a_waiting_tap_outlasts_a_reload_and_counts_once(phone, network, game, fault):
    phone.tab("Log")
    before, address = game.rev, phone.page.url
    phone.find("textarea").fill("Only once")
    network.fault = fault
    phone.tap("Add the note")
    expect(phone.find("#notices")).to_contain_text("Waiting for the server")
    # A blank page comes between, so that the old page cannot get its tap through first.
    phone.page.goto("about:blank")
    network.fault = None
    phone.page.goto(address)
    expect(phone.find("textarea")).to_have_value("")
    expect(phone.find(".log").first).to_contain_text("Only once")
    phone.page.reload()
    phone.tab("Play")
    assert game.rev == before + 1


def test_what_is_typed_while_a_note_waits_is_kept(phone, network, game):
    phone.tab("Log")
    phone.find("textarea").fill("First")
    network.fault = "cut"
    phone.tap("Add the note")
    expect(phone.find("#notices")).to_contain_text("Waiting for the server")
    phone.find("textarea").fill("Second")
    network.fault = None
    expect(phone.find(".log").first).to_contain_text("First")
    expect(phone.find("textarea")).to_have_value("Second")


def test_a_tab_that_is_out_of_reach_says_so_until_the_server_is_back(phone, network):
    network.fault = "cut"
    phone.tap(phone.find(".dock nav [href=forces]"))
    expect(phone.find(".dock")).to_contain_text("out of reach")
    expect(phone.heading).to_have_text("Start of turn")
    network.fault = None
    expect(phone.find(".dock")).not_to_contain_text("out of reach")

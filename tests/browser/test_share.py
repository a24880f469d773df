"""An installed iOS app has no way back from an opened file, so files go to the share sheet."""

import json

import pytest
from playwright.sync_api import expect

# This stands in for the phone's share sheet. `refusals` are the errors that it will give first.
SHARE_SHEET = """
Object.assign(window, { shared: [], refusals: [] });
navigator.canShare = () => true;
navigator.share = async ({ files: [file] }) => {
  if (refusals.length) throw new DOMException("", refusals.shift());
  shared.push({ name: file.name, type: file.type, text: await file.text() });
};
"""
SAVE = "Save the game as a file"


@pytest.fixture
def iphone(new_phone, network, game):
    phone = new_phone(through=network)
    phone.page.add_init_script(f"{SHARE_SHEET} navigator.standalone = true;")
    return phone.join(game)


def shared(phone):
    phone.until(lambda: phone.page.evaluate("shared.length"), "the share sheet")
    [file] = phone.page.evaluate("shared")
    return file


def test_a_pdf_goes_to_the_share_sheet(iphone):
    iphone.visit("print/dispersal")
    iphone.tap("PDF Letter")
    file = shared(iphone)
    assert (file["type"], file["text"][:5]) == ("application/pdf", "%PDF-")
    assert file["name"].endswith(" Letter.pdf")


def test_a_saved_game_goes_to_the_share_sheet(iphone, server, game):
    iphone.tab("More")
    iphone.tap(SAVE)
    file = shared(iphone)
    assert file["name"].startswith("Causeway") and file["name"].endswith(".json")
    copy = server.api("games/import", json.loads(file["text"]))
    assert server.api(f"games/{copy['id']}", token=copy["seats"]["referee"])["facts"] == game.facts
    expect(iphone.find("#notices")).to_be_empty()


@pytest.mark.parametrize("moves_on", [False, True])
def test_a_file_that_came_too_late_for_its_tap_takes_another(iphone, game, moves_on):
    iphone.tab("More")
    iphone.page.evaluate("refusals.push('NotAllowedError')")
    iphone.tap(SAVE)
    expect(iphone.find("#notices")).to_contain_text("again")
    if moves_on:
        iphone.shows(game.act("note", text="In between")["rev"])
    iphone.tap(iphone.find("a[download]"))
    assert ("In between" in shared(iphone)["text"]) == moves_on


def test_a_file_that_cannot_be_fetched_is_explained(iphone, network):
    iphone.tab("More")
    network.fault = "502"
    iphone.tap(SAVE)
    expect(iphone.find("#notices")).to_contain_text("could not be fetched")
    assert iphone.page.evaluate("shared") == []


def test_other_phones_download_the_saved_game(phone, game):
    phone.page.add_init_script(SHARE_SHEET)
    phone.join(game).tab("More")
    with phone.page.expect_download():
        phone.tap(SAVE)
    assert phone.page.evaluate("shared") == []

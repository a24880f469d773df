"""Addresses that the phone answers in a way of its own."""

import pytest

from tests.phone.fake_phone import FakePhone


@pytest.fixture
def phone():
    return FakePhone(client=None)


@pytest.mark.parametrize(
    ("address", "words"),
    [("index.html", "Causeway"), ("away", "Causeway"), ("editor", "Your scenarios"), ("help", "Wi-Fi")],
)
def test_a_page_is_shown_with_no_server(phone, address, words):
    answer = phone.page(address)
    assert (answer["status"], answer["address"]) == (200, address)
    assert words in answer["text"]


@pytest.mark.parametrize("address", ["join/token", "host", "events/", "organise/token"])
def test_a_page_of_the_server_says_that_it_needs_one(phone, address):
    answer = phone.page(address)
    assert answer["status"] == 404
    assert "needs the server" in answer["text"]


@pytest.mark.parametrize(("address", "shown_at"), [("import", ""), ("editor/upload", "editor/")])
def test_a_refused_form_is_shown_at_an_address_that_can_be_reloaded(phone, address, shown_at):
    answer = phone.page(address, csrf_token="")
    assert (answer["status"], answer["address"]) == (422, shown_at)

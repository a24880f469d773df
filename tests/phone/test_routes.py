"""Addresses that the phone answers in a way of its own."""

import base64
import re
from io import BytesIO

import pytest
from pypdf import PdfReader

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


def test_every_sheet_is_a_pdf(phone):
    game = phone.page("games", scenario="causeway")["address"]
    sheets = re.findall(r'href="(print/\w+)"', phone.page(f"{game}more")["text"])
    assert {"print/reference", "print/forces", "print/labels"} <= {*sheets}
    for address in (*(game + each for each in sheets), "scenarios/causeway/dispersal_blank"):
        assert f'{address.rpartition("/")[2]}.pdf?paper=letter"' in phone.page(address)["text"]
        answer = phone.page(f"{address}.pdf?paper=letter")
        first = PdfReader(BytesIO(base64.b64decode(answer["text"]))).pages[0]
        assert (answer["mimetype"], answer["warning"], first.mediabox.width) == ("application/pdf", "", 612)
        assert "Causeway" in first.extract_text()


@pytest.mark.parametrize(("address", "status"), [("nothing.pdf", 404), ("reference.pdf?paper=a9", 422)])
def test_a_pdf_that_cannot_be_made_is_refused(phone, address, status):
    answer = phone.page(f"scenarios/causeway/{address}")
    assert (answer["status"], answer["file_name"]) == (status, "")

"""Finds what each release stored, and opens it as that release's user would."""

import gzip
import json
from pathlib import Path

from tests.editor.writing import Writer
from tests.phone.fake_phone import FakePhone

RELEASES = sorted(file.parent for file in Path(__file__).parent.glob("*/expected.json.gz"))


def unzipped(file):
    return gzip.decompress(file.read_bytes())


def as_the_browser_of_then(server, expected):
    browser = Writer(server)
    with browser.client.session_transaction() as cookie:
        cookie["browser"] = expected["browser"]
    return browser


def updated_phone(server, release, expected):
    """Return a phone that runs today's code on the release's storage."""
    phone = FakePhone(as_the_browser_of_then(server, expected).client)
    phone.disk = json.loads(unzipped(release / "phone.json.gz"))
    return phone

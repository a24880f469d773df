"""A phone that has fetched Python, in a browser that can be closed and opened again."""

from playwright.sync_api import expect

from tests.browser.network import COMPLAINTS
from tests.browser.phone import Phone

# Compiling the app on a busy computer.
FIRST_START_MS = 90_000


class Profile:
    """Stands in for a browser: its contexts keep their storage on disk."""

    def __init__(self, chromium, folder):
        (self._kind, self._how), self._folder = chromium, folder
        self.phones = []

    def new_context(self, **settings):
        return self._kind.launch_persistent_context(self._folder, **self._how, **settings)

    def open(self, origin, **settings):
        """Closes the browser first, if it is open."""
        self.close()
        self.phones.append(Phone(self, origin, offline=True, **settings))
        self.phones[-1].allow(COMPLAINTS)
        return self.phones[-1]

    def close(self):
        if self.phones:
            self.phones[-1].context.close()


def ready(phone):
    expect(phone.find("[data-offline-ready]")).to_be_attached(timeout=FIRST_START_MS)
    return phone


def saved_file(phone):
    if not phone.page.url.endswith("/more"):
        phone.tab("More")
    with phone.page.expect_download() as download:
        phone.tap("Save the game as a file")
    return download.value.path().read_bytes()

"""A phone that has fetched Python, in a browser that can be closed and opened again."""

from playwright.sync_api import expect

from tests.browser.network import NETWORK_ERRORS
from tests.browser.phone import Phone

# The first start compiles the app, which is slow on a busy computer.
FIRST_START_MS = 90_000


class Profile:
    """Takes the place of a Playwright browser, with contexts that keep their storage on disk."""

    def __init__(self, chromium, folder):
        (self._browser_type, self._options), self._folder = chromium, folder
        self.phones = []

    def new_context(self, **settings):
        return self._browser_type.launch_persistent_context(self._folder, **self._options, **settings)

    def open(self, origin, **settings):
        """Return a phone in a newly opened browser, after closing any that is open."""
        self.close()
        self.phones.append(Phone(self, origin, offline=True, **settings))
        self.phones[-1].allow(NETWORK_ERRORS)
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

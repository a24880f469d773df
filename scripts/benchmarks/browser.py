"""Opens Chromium at phone size, with a new profile on disk."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager

from playwright.sync_api import Page, sync_playwright

FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-gpu", "--no-first-run"]
# The first start compiles the app, which takes long on a busy computer.
TIMEOUT_MS = 180_000


@contextmanager
def phone_page() -> Iterator[Page]:
    """Yield the browser's one page. Without a profile on disk, IndexedDB would write only to memory."""
    with tempfile.TemporaryDirectory() as profile, sync_playwright() as playwright:
        context = playwright.chromium.launch_persistent_context(
            profile,
            executable_path=shutil.which(os.environ.get("COMPANION_CHROMIUM", "chromium")),
            args=FLAGS,
            viewport={"width": 390, "height": 844},
            has_touch=True,
            is_mobile=True,
        )
        with closing(context):
            context.set_default_timeout(TIMEOUT_MS)
            yield context.pages[0]


def wait_until_ready_offline(page: Page) -> None:
    page.wait_for_selector("[data-offline-ready]", state="attached")

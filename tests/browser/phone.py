"""Drives a browser with a phone's touch screen, as a referee would."""

import re
import time

from playwright.sync_api import expect

# This only makes a hang fail the test: nothing waits so long when all is well.
TIMEOUT_SECONDS = 60
# This is longer than the page guards against a double tap.
BETWEEN_TAPS_MS = 600

SCREEN = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}

# Starting Python would cost every test seconds, so a phone declines the download unless told otherwise.
DECLINE_OFFLINE = """try { localStorage.setItem("offline /", '"declined"') } catch {}"""

expect.set_options(timeout=TIMEOUT_SECONDS * 1000)


class Phone:
    """One browser context with one page, which collects the errors that the page reports.

    The page's clock jumps ahead before each `tap`, so a long game never waits out the double-tap guard.
    `real_time` leaves the clock alone, for tests of that guard. Other settings go to Playwright's context.
    """

    def __init__(self, browser, origin, *, real_time=False, offline=False, **settings):
        self.origin = origin
        self.context = browser.new_context(base_url=origin, **SCREEN | settings)
        if not offline:
            self.context.add_init_script(DECLINE_OFFLINE)
        self.context.set_default_timeout(TIMEOUT_SECONDS * 1000)
        self.taps = 0
        self._problems, self._allowed = [], []
        # Chromium reports a CSP violation as a console error.
        self.context.on("console", lambda said: said.type == "error" and self._problems.append(said.text))
        self.context.on("weberror", lambda thrown: self._problems.append(f"Uncaught: {thrown.error}"))
        self.context.on("dialog", self._on_dialog)
        self._skips_time = not real_time and settings.get("java_script_enabled", True)
        if self._skips_time:
            self.context.clock.install()
        self.page = self.context.new_page()

    def _on_dialog(self, dialog):
        self._problems.append(f"Dialog: {dialog.message}")
        dialog.dismiss()

    def allow(self, pattern):
        """Ignore console errors that the test brings about, such as "status of 422" for a refusal."""
        self._allowed.append(pattern)

    @property
    def problems(self):
        return [text for text in self._problems if not any(re.search(each, text) for each in self._allowed)]

    def join(self, game, seat="referee"):
        self.page.goto(f"/join/{game.seats[seat]}")
        return self

    def visit(self, name):
        """Load one of the open game's pages by its address."""
        self.page.goto(re.match(r".*/games/[^/]+/[^/]+/", self.page.url)[0] + name)

    def find(self, selector):
        return self.page.locator(selector)

    def control(self, name):
        """Return the button, link, chip or fold with these words on it."""
        controls = self.find("a, button, label, summary")
        return controls.filter(has_text=name, visible=True)

    @property
    def big(self):
        return self.find("[data-primary]")

    @property
    def rev(self):
        return int(self.find("[data-rev]").get_attribute("data-rev"))

    @property
    def heading(self):
        return self.find("h1")

    @property
    def error(self):
        return self.find("[role=alert]")

    def tap(self, target):
        """Tap a locator, or the control with these words on it."""
        if self._skips_time:
            self.context.clock.fast_forward(BETWEEN_TAPS_MS)
        (self.control(target) if isinstance(target, str | re.Pattern) else target).tap()
        self.taps += 1

    def act(self, target):
        """Tap something that changes the game, and wait until the page shows the change."""
        before = self.rev
        self.tap(target)
        self.until(lambda: self.rev > before, f"a change after tapping {target}")

    def press(self):
        self.act(self.big)

    def follow(self, target):
        """Tap something that leads to another page, and wait for that page."""
        before = self.page.url
        self.tap(target)
        self.until(lambda: self.page.url != before, f"another page after tapping {target}")
        self.page.wait_for_load_state()

    def tab(self, name):
        """Open a tab. Requests are sent in order, so every earlier tap has then been answered."""
        link = self.find(".dock nav").get_by_role("link", name=name)
        self.follow(link)
        expect(link).to_have_attribute("aria-current", "page")

    def shows(self, rev):
        self.until(lambda: self.rev == rev, f"revision {rev}")

    def until(self, condition, what="the condition"):
        """Wait for a condition. This polls faster than `expect`, which matters over a whole game."""
        began = time.monotonic()
        while not condition():
            if (waited := time.monotonic() - began) > TIMEOUT_SECONDS:
                said = self.error.all_inner_texts()
                raise AssertionError(f"Waited in vain for {what} at {self.page.url}: {said} {self.problems}")
            # Each look costs the browser or the server time, so a long wait looks less often.
            self.page.wait_for_timeout(min(10 + waited * 100, 200))

    def set_hidden(self, hidden):
        """Tell the page that the screen has locked or woken. A headless page is never really hidden."""
        self.page.evaluate(
            """(hidden) => {
              Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
              document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )

    def stop_clock(self):
        """Stop the page's clock, so that its time passes only when told to, however busy the computer is."""
        self.context.clock.pause_at(self.page.evaluate("Date.now()") / 1000 + TIMEOUT_SECONDS)
        # The page takes that jump for silence, and needs a moment to open another stream.
        self.context.clock.run_for(10)

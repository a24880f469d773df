"""Drives one window of a browser through Selenium, as a referee would."""

import base64
import time
from contextlib import suppress

from selenium.common.exceptions import WebDriverException

from tests.browser.phone import BETWEEN_TAPS_MS

# Python starts more slowly in these browsers than in Chromium, and the computer may be busy.
TIMEOUT_SECONDS = 150
# WebDriver has no console, so each script first makes sure that the page's errors are being collected.
COLLECT_ERRORS = """
if (!window.collectsErrors) {
  window.collectsErrors = true;
  sessionStorage.errors ??= "";
  for (const kind of ["error", "unhandledrejection", "securitypolicyviolation"]) {
    addEventListener(kind, (e) => (sessionStorage.errors += ` ${e.message ?? e.reason ?? e.blockedURI}`));
  }
}"""
# This only says that an observer will be called in the next frame, but browsers report it as an error.
LATE_RESIZE = " ResizeObserver loop completed with undelivered notifications."
# WebKit's browser would open a dialog to ask where a download goes.
CATCH_DOWNLOAD = """
window.downloaded = null;
HTMLAnchorElement.prototype.click = () => {};
URL.createObjectURL = (file) => {
  const reader = Object.assign(new FileReader(), { onload: () => (window.downloaded = reader.result) });
  reader.readAsDataURL(file);
  return "blob:caught";
};"""
# This is when the page's guard against a double tap has ended.
MAY_TAP = "return Date.now() - (JSON.parse(sessionStorage.getItem('last-tap'))?.at ?? 0) > arguments[0]"
FIND = """
const [selector, words] = arguments;
const matches = (each) => each.getClientRects().length && each.textContent.includes(words);
return [...document.querySelectorAll(selector)].find(matches);"""
CONTROLS = "a, button, label, summary"


class Window:
    def __init__(self, driver):
        self.driver, self._handle = driver, driver.current_window_handle
        driver.set_window_size(390, 800)

    def another(self):
        self.driver.switch_to.new_window("window")
        return Window(self.driver)

    def activate(self):
        """Make this the window that the driver's commands go to."""
        self.driver.switch_to.window(self._handle)

    def open(self, address):
        self.driver.get(address)

    def run(self, script, *arguments):
        return self.driver.execute_script(COLLECT_ERRORS + script, *arguments)

    @property
    def errors(self):
        return self.run("return sessionStorage.errors").replace(LATE_RESIZE, "")

    def until(self, condition, what):
        """Return the condition's result once it is true. A page that is being replaced counts as false."""
        began = time.monotonic()
        while (waited := time.monotonic() - began) < TIMEOUT_SECONDS:
            with suppress(WebDriverException):
                if result := condition():
                    return result
            # Each look costs the browser time, so a long wait looks less often.
            time.sleep(min(0.1 + waited / 8, 2))
        shown = self.run("return document.body.innerText")
        raise AssertionError(f"Waited in vain for {what} at {self.address}: {self.errors}\n{shown}")

    def find(self, selector, words=""):
        """Wait for a visible element that holds these words, and return it."""
        return self.until(lambda: self.run(FIND, selector, words), f"{selector} {words}")

    def text(self, selector):
        return self.run("return document.querySelector(arguments[0])?.textContent.trim()", selector)

    @property
    def address(self):
        return self.driver.current_url

    @property
    def rev(self):
        return int(self.run("return document.querySelector('[data-rev]')?.dataset.rev ?? -1"))

    def shows(self, rev):
        self.until(lambda: self.rev == rev, f"revision {rev}")

    def tap(self, words="", selector=CONTROLS):
        self.until(lambda: self.run(MAY_TAP, BETWEEN_TAPS_MS), "the last tap to be over")

        def tapped():
            control = self.run(FIND, f":is({selector}):not([aria-disabled])", words)
            if control:
                # WebDriver itself would scroll it only as far as under the dock.
                self.run("arguments[0].scrollIntoView({ block: 'center' })", control)
                control.click()
            return control

        self.until(tapped, f"a tap on {selector} {words}")

    def act(self, words="", selector=CONTROLS):
        """Tap something that changes the game, and wait until the page shows the change."""
        before = self.rev
        self.tap(words, selector)
        self.until(lambda: self.rev > before, f"a change after tapping {selector} {words}")

    def press(self):
        self.act(selector="[data-primary]")

    def follow(self, words="", selector=CONTROLS):
        """Tap something that leads to another page, and wait for that page."""
        before = self.address
        self.tap(words, selector)
        self.until(lambda: self.address != before, f"another page after tapping {selector} {words}")
        self.until(lambda: self.run("return document.readyState") == "complete", "the page to load")

    def download(self, words):
        """Tap something that has the page make a file, and return the file's bytes."""
        self.run(CATCH_DOWNLOAD)
        self.tap(words)
        content = self.until(lambda: self.run("return window.downloaded"), f"a file after tapping {words}")
        return base64.b64decode(content.partition(",")[2])

    def tab(self, name):
        self.follow(name, ".dock nav a")
        self.find(".dock nav [aria-current]", name)

    def reload(self):
        # WebKit's driver reloads past the service worker, which a user's reload does not.
        self.run("window.isOld = true; location.reload()")
        self.until(lambda: self.run("return !window.isOld && document.readyState === 'complete'"), "a reload")

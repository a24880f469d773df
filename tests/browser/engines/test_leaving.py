"""Leaving a page while Python stores a tap neither freezes later pages nor loses the tap."""

import pytest

READY = "html[data-offline-ready]"
# Python's every call is a transaction or more, so one of these is under way when the page is left.
LEAVE_WHILE_BUSY = """
const address = arguments[0];
import(new URL("phone/engine.js", document.querySelector("script").src)).then(async ({ call }) => {
  await Promise.race(Array.from({ length: 2000 }, () => call({ call: "look" })));
  location.assign(address);
});
window.isOld = true;"""


@pytest.mark.parametrize("window", ["webkit"], indirect=True)
def test_the_next_page_plays_on_and_so_does_this_one_after_back(window, server, network, game):
    window.open(f"http://localhost:{network.port}/join/{game.seats['referee']}")
    window.find(READY)
    window.run(LEAVE_WHILE_BUSY, "forces")
    window.find(".dock nav [aria-current]", "Forces")
    window.find(READY)
    server.kill()
    window.act("Easy para 3")
    rev = window.rev

    window.run("history.back()")
    window.until(lambda: window.run("return window.isOld"), "the page that the browser kept")
    window.shows(rev)
    window.press()
    window.find("#phone-state", "2 actions waiting to be sent")

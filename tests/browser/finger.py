"""Raw touch input. Unlike `Phone.tap` it waits for nothing, and hits whatever lies under it."""

import time


class Finger:
    def __init__(self, phone):
        self.page = phone.page
        self.session = phone.context.new_cdp_session(phone.page)

    def aim(self, target):
        target.evaluate(
            "(element) => element.closest('.dock') || element.scrollIntoView({ block: 'center' })"
        )
        box = target.bounding_box()
        self.x, self.y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        return self

    def tap(self, at=None):
        """Tap, and return the time. The tap is stamped with `at` even if it is delivered late."""
        at = at or time.time()
        self.page.wait_for_timeout(max(0, at - time.time()) * 1000)
        self._touch("touchStart", at, self.y)
        self._touch("touchEnd", at + 0.01)
        return at

    def taps(self, count, apart_ms):
        first = self.tap()
        for number in range(1, count):
            self.tap(first + number * apart_ms / 1000)

    def swipe(self, down):
        self._touch("touchStart", time.time(), self.y)
        for part in range(1, 7):
            self._touch("touchMove", time.time(), self.y + down * part / 6)
        # The late time stamp says that the finger came to rest, so that the page does not coast on.
        self._touch("touchEnd", time.time() + 0.2)

    def _touch(self, type, at, y=None):
        points = [] if y is None else [{"x": self.x, "y": y}]
        self.session.send("Input.dispatchTouchEvent", {"type": type, "touchPoints": points, "timestamp": at})

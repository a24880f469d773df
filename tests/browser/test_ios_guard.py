"""On iOS, Pyodide leaves out its two small modules that use WebAssembly's garbage collection.

They crash the tab on iOS 18.3, and some releases of Pyodide lack the guard against that.
"""

import pytest

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_3 like Mac OS X) AppleWebKit/605.1.15 Safari/604.1"
# An iPad says that it is a Mac. Only its touch screen gives it away, and a worker is not told of that.
MAC = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 Version/18.3 Safari/605.1.15"
RISKY_EXPORTS = {"JsvError_Check", "trampoline_call"}

# This notes the exports of each module that the worker compiles.
WATCH = """(platform) => {
  Object.defineProperty(navigator, "platform", { value: platform });
  self.exported = [];
  const { Module, compile } = WebAssembly;
  const note = (module) => (self.exported.push(...Module.exports(module).map(({ name }) => name)), module);
  WebAssembly.compile = (bytes) => compile(bytes).then(note);
  WebAssembly.Module = new Proxy(Module, { construct: (_, [bytes]) => note(new Module(bytes)) });
}"""


@pytest.mark.parametrize(
    ("agent", "platform", "touch_points", "compiled"),
    [(IPHONE, "iPhone", 5, set()), (MAC, "MacIntel", 5, set()), (MAC, "MacIntel", 0, RISKY_EXPORTS)],
    ids=["iPhone", "iPad", "Mac"],
)
def test_the_guard_fires_on_ios_alone(new_phone, plain_http, game, agent, platform, touch_points, compiled):
    phone, held = new_phone(offline=True, user_agent=agent), []
    phone.context.add_init_script(
        f"Object.defineProperty(navigator, 'maxTouchPoints', {{ value: {touch_points} }})"
    )
    # The first is asked for before Python starts, and the second once it runs.
    for name in ("loader.js", "app.bin"):
        phone.context.route(f"**/{name}", lambda route: held.append(route), times=1)
    phone.join(game)
    phone.until(lambda: len(held) == 1)
    [worker] = phone.page.workers
    worker.evaluate(WATCH, platform)
    held[0].continue_()
    phone.until(lambda: len(held) == 2)
    assert set(worker.evaluate("self.exported")) & RISKY_EXPORTS == compiled

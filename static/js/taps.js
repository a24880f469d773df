// A double tap counts once, whatever has come to lie under the finger by the second one.

const QUIET_MS = 550;
const SAME_SPOT_PX = 24;
const STORED = "last-tap";

// Steppers, keypads and fields are tapped quickly on purpose.
const REPEATS = "[data-step], [data-repeats], [data-face]:not([data-sends]), label, input, select, textarea, summary";

// Kept for the tab, since the second tap can land on the next page.
function lastTap() {
  try {
    return JSON.parse(sessionStorage.getItem(STORED));
  } catch {
    return lastTap.inMemory;
  }
}

function remember(tap) {
  lastTap.inMemory = tap;
  try {
    sessionStorage.setItem(STORED, JSON.stringify(tap));
  } catch {
    // Storage is refused: this page's own taps are still guarded.
  }
}

const holds = new WeakMap();

/** For buttons whose meaning has just changed: a tap already on its way meant the old one. */
export function hold(selector) {
  for (const button of document.querySelectorAll(selector)) {
    button.setAttribute("aria-disabled", "true");
    clearTimeout(holds.get(button));
    holds.set(button, setTimeout(() => button.removeAttribute("aria-disabled"), QUIET_MS));
  }
}

addEventListener(
  "click",
  (event) => {
    // When the finger touched: a phone that is busy with the first tap hears the second one late.
    const at = Date.now() - (performance.now() - event.timeStamp);
    const tap = { at, x: event.clientX, y: event.clientY };
    const last = lastTap();
    const byKeyboard = event.detail === 0;
    const soon = last && Math.abs(tap.at - last.at) < QUIET_MS;
    const again = soon && !byKeyboard && Math.hypot(tap.x - last.x, tap.y - last.y) < SAME_SPOT_PX;
    const control = event.target.closest("a, button");
    if (again || control?.ariaDisabled === "true") {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (control && !event.target.closest(REPEATS) && !control.closest("nav")) {
      if (!byKeyboard) remember(tap);
      if (control.matches("[data-primary]")) hold("[data-primary]");
    }
  },
  { capture: true },
);

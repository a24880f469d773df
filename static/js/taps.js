// A double tap counts once, whatever has come to lie under the finger by the second one.

const QUIET_MS = 550;
const SAME_SPOT_PX = 24;
const STORED = "last-tap";

// Steppers, keypads and fields are tapped quickly on purpose.
const REPEATS = "[data-step], [data-face], label, input, select, textarea, summary";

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

/** For a change that the user did not make: a tap already on its way meant the old button. */
export function holdBigButton() {
  const big = document.querySelector("[data-primary]");
  big?.setAttribute("aria-disabled", "true");
  clearTimeout(holdBigButton.timer);
  holdBigButton.timer = setTimeout(() => big?.removeAttribute("aria-disabled"), QUIET_MS);
}

addEventListener(
  "click",
  (event) => {
    const tap = { at: Date.now(), x: event.clientX, y: event.clientY };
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
      if (control.matches("[data-primary]")) holdBigButton();
    }
  },
  { capture: true },
);

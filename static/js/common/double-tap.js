// Makes a double tap count once, whatever lies under the finger by the second tap.

import { recallForTab, rememberForTab } from "./storage.js";

const DOUBLE_TAP_MS = 550;
const SAME_SPOT_PX = 24;
const STORAGE_KEY = "last-tap";

// Steppers, keypads and fields are tapped quickly on purpose.
const REPEATABLE =
  "[data-step], [data-repeats], [data-face]:not([data-sends]), label, input, select, textarea, summary";

// The last tap is stored for the tab, since the second can land on the next page. This copy serves if that is refused.
let lastOnThisPage = null;

const timers = new WeakMap();

/** Disables buttons whose meaning has just changed, since a tap already on its way meant the old one. */
export function disableBriefly(selector) {
  for (const button of document.querySelectorAll(selector)) {
    button.setAttribute("aria-disabled", "true");
    clearTimeout(timers.get(button));
    timers.set(button, setTimeout(() => button.removeAttribute("aria-disabled"), DOUBLE_TAP_MS));
  }
}

addEventListener(
  "click",
  (event) => {
    // This is when the finger touched. A phone that is busy with the first tap handles the second one late.
    const at = Date.now() - (performance.now() - event.timeStamp);
    const tap = { at, x: event.clientX, y: event.clientY };
    const last = recallForTab(STORAGE_KEY, lastOnThisPage);
    const byKeyboard = event.detail === 0;
    const soon = last && Math.abs(tap.at - last.at) < DOUBLE_TAP_MS;
    const isSecondTap = soon && !byKeyboard && Math.hypot(tap.x - last.x, tap.y - last.y) < SAME_SPOT_PX;
    const control = event.target.closest("a, button");
    if (isSecondTap || control?.ariaDisabled === "true") {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (control && !event.target.closest(REPEATABLE) && !control.closest("nav")) {
      if (!byKeyboard) {
        lastOnThisPage = tap;
        rememberForTab(STORAGE_KEY, tap);
      }
      if (control.matches("[data-primary]")) disableBriefly("[data-primary]");
    }
  },
  { capture: true },
);

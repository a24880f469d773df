// Keeps the screen on during a game. The browser ends a wake lock whenever the page is hidden.

import { showNoticeWithOk } from "../common/notices.js";

const HINT_KEY = "screen-hint";
let lock = null;

async function keepAwake() {
  if (!document.querySelector("#game:not([data-over])")) {
    (await lock)?.release();
  } else if (!document.hidden && !lock) {
    lock = navigator.wakeLock.request("screen").then(
      (taken) => {
        taken.addEventListener("release", () => (lock = null));
        return taken;
      },
      () => (lock = null), // a low battery can refuse the lock; the next tap tries again
    );
  }
}

function hintOnce() {
  try {
    if (localStorage.getItem(HINT_KEY)) return;
    localStorage.setItem(HINT_KEY, "shown");
  } catch {
    return; // without storage, the hint would show every time
  }
  showNoticeWithOk("screen", "The app cannot keep this screen on. Set a longer auto-lock.");
}

// In a Home Screen app before iOS 18.4 the lock exists and does nothing. That release also brought `cookieStore`.
const lockDoesNothing = navigator.standalone && !window.cookieStore;

if (navigator.wakeLock && !lockDoesNothing) {
  document.addEventListener("visibilitychange", keepAwake);
  addEventListener("shown", keepAwake);
} else {
  // The hint waits until after set-up, whose screens have no room to spare.
  addEventListener("shown", () => document.querySelector("#game .track .now") && hintOnce());
}

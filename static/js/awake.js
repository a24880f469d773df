// Keeps the screen on during a game. A lock ends whenever the page is hidden.

import { hideNotice, showNotice } from "./notices.js";

const HINTED = "screen-hint";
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
      () => (lock = null), // refused, as on a low battery: the next tap tries again
    );
  }
}

function hintOnce() {
  try {
    if (localStorage.getItem(HINTED)) return;
    localStorage.setItem(HINTED, "shown");
  } catch {
    return; // it could not be only once
  }
  const text = "The app cannot keep this screen on. Set a longer auto-lock.";
  showNotice("screen", text, "OK", () => hideNotice("screen"));
}

if (navigator.wakeLock) {
  document.addEventListener("visibilitychange", keepAwake);
  addEventListener("shown", keepAwake);
} else {
  // Not during set-up, whose screens have no room to spare.
  addEventListener("shown", () => document.querySelector("#game .track .now") && hintOnce());
}

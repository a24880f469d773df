// Guards the pages outside a game against outdated content, oversized uploads and forms sent twice.

import "./install.js";
import "./double-tap.js";
import { gameElement } from "./dom.js";

// Back can restore this page from the browser's cache, with an outdated list of games.
addEventListener("pageshow", (event) => event.persisted && !gameElement() && location.reload());

// A file's size is checked before the upload, since a browser shows its own error page when the server cuts one short.
addEventListener("change", ({ target }) => {
  if (!target.dataset.largest) return;
  const largest = Number(target.dataset.largest);
  const tooBig = target.files[0]?.size > largest;
  const limit = target.dataset.limit ?? `a saved game: the limit is ${largest / 2 ** 20} MB`;
  target.setCustomValidity(tooBig ? `That is too big for ${limit}.` : "");
  target.reportValidity();
});

// On a slow network a second tap would start a second game.
const DOUBLE_SUBMIT_MS = 5000;
let sentAt = -Infinity;
document.addEventListener("submit", (event) => {
  if (gameElement()) return;
  if (event.timeStamp - sentAt < DOUBLE_SUBMIT_MS) event.preventDefault();
  else sentAt = event.timeStamp;
});
addEventListener("replaced", () => (sentAt = -Infinity));

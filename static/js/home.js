// The home page, and any other page that is not a game's.

import "./install.js";
import "./offline.js";
import "./taps.js";

// Back can bring this page up as it was, with games at the turn that they have since left.
addEventListener("pageshow", (event) => event.persisted && !document.getElementById("game") && location.reload());

// Said before the upload, since a browser shows its own error page when the server cuts one short.
addEventListener("change", ({ target }) => {
  if (!target.dataset.largest) return;
  const largest = Number(target.dataset.largest);
  const tooBig = target.files[0]?.size > largest;
  const limit = target.dataset.limit ?? `a saved game: the limit is ${largest / 2 ** 20} MB`;
  target.setCustomValidity(tooBig ? `That is too big for ${limit}.` : "");
  target.reportValidity();
});

// On a slow network a second tap would start a second game.
let sentAt = -Infinity;
document.addEventListener("submit", (event) => {
  if (document.getElementById("game")) return;
  if (event.timeStamp - sentAt < 5000) event.preventDefault();
  else sentAt = event.timeStamp;
});
addEventListener("replaced", () => (sentAt = -Infinity));

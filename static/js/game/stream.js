// Follows the server's stream of changes to the game.

import { gameAt } from "../common/addresses.js";
import { isStaticSite, needsPhone } from "../common/connection.js";
import { gameElement } from "../common/dom.js";
import { listen } from "../common/live.js";
import { hideNotice, offerUpdateTo, showNotice } from "../common/notices.js";
import { catchUp } from "./updates.js";

// The server cannot tell that a phone has lost its stream, so the referee's page checks in.
const CHECK_IN_MS = 3500;

let checkedInAt = 0;

function checkIn() {
  if (gameAt()?.seat === "referee" && Math.abs(Date.now() - checkedInAt) > CHECK_IN_MS) {
    checkedInAt = Date.now();
    fetch("here", { signal: AbortSignal.timeout(CHECK_IN_MS) }).catch(() => null);
  }
}

/** Says since when the referee has been out of touch, or takes that back if `seconds` is null. */
function showRefereeSilence(seconds) {
  if (seconds === null) return hideNotice("referee");
  const since = new Date(Date.now() - seconds * 1000);
  const day = since.toDateString() === new Date().toDateString() ? {} : { dateStyle: "medium" };
  const text =
    `The referee has been out of touch since ${since.toLocaleString([], { ...day, timeStyle: "short" })}. ` +
    "Their phone may just be asleep, or play may have moved on.";
  showNotice("referee", text);
  const shown = document.querySelector("#notice-referee span");
  if (shown && shown.textContent !== text) shown.textContent = text;
}

// A browser has six connections for all tabs, so a hidden tab closes its stream.
listen("stream", () => !document.hidden && !isStaticSite && gameElement(), {
  opening: () => (checkedInAt = Date.now()), // opening the stream counts as checking in
  beat: checkIn,
  message({ rev, version, page, hall }) {
    offerUpdateTo(version);
    dispatchEvent(new CustomEvent("desk-state", { detail: hall }));
    if (needsPhone()) dispatchEvent(new Event("changed-on-server"));
    else catchUp(rev, page);
  },
  referee: (data) => showRefereeSilence(JSON.parse(data)),
  // The server has a page that says so. A phone that has played on brings the game back when it syncs.
  deleted: () => needsPhone() || location.reload(),
  // A game that began on this phone is not on the server yet.
  expectsRefusal: needsPhone,
});

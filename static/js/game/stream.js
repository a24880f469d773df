// Listens to the server's stream of changes to the game, and reconnects when it falls silent.

import { gameAt } from "../common/addresses.js";
import { isStaticSite, needsPhone, setReachable } from "../common/connection.js";
import { gameElement } from "../common/dom.js";
import { hideNotice, offerUpdateTo, showNotice } from "../common/notices.js";
import { retryDelay } from "./back-off.js";
import { catchUp } from "./updates.js";

// The server sends a heartbeat every second, because a phone can lose a stream without any error.
const SILENCE_MS = 2300;
const RETRY_REFUSED_MS = 2000;
// The server cannot tell that a phone has lost its stream either, so the referee's page checks in.
const CHECK_IN_MS = 3500;

let stream = null;
let timer = null;
let checkedInAt = 0;
let lostAt = null; // when the present outage began

function close() {
  clearTimeout(timer);
  stream?.close();
  stream = null;
}

function reconnect(retryIn) {
  close();
  setReachable(false);
  timer = setTimeout(open, retryIn);
}

/** Reconnects after a failure. Time that was spent on a silent stream is given as `waited`. */
function backOff(waited) {
  lostAt ??= Date.now();
  reconnect(Math.max(0, retryDelay(Date.now() - lostAt) - waited));
}

function restartSilenceTimer() {
  clearTimeout(timer);
  timer = setTimeout(backOff, SILENCE_MS, SILENCE_MS);
}

function onHeartbeat() {
  lostAt = null;
  setReachable(true);
  hideNotice("refused");
  restartSilenceTimer();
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

function open() {
  close();
  // A browser has six connections for all tabs, so a hidden tab closes its stream.
  if (document.hidden || isStaticSite || !gameElement()) return;
  stream = new EventSource("stream");
  checkedInAt = Date.now(); // opening the stream counts as checking in
  restartSilenceTimer();
  stream.addEventListener("beat", onHeartbeat);
  stream.addEventListener("message", ({ data }) => {
    const { rev, version, page, hall } = JSON.parse(data);
    onHeartbeat();
    offerUpdateTo(version);
    dispatchEvent(new CustomEvent("desk-state", { detail: hall }));
    if (needsPhone()) dispatchEvent(new Event("changed-on-server"));
    else catchUp(rev, page);
  });
  stream.addEventListener("referee", ({ data }) => showRefereeSilence(JSON.parse(data)));
  stream.addEventListener("deleted", () => {
    reconnect(RETRY_REFUSED_MS);
    // The server has a page that says so. A phone that has played on brings the game back when it syncs.
    if (!needsPhone()) location.reload();
  });
  stream.addEventListener("refused", ({ data }) => {
    reconnect(RETRY_REFUSED_MS);
    // A game that began on this phone is not on the server yet.
    if (!needsPhone()) showNotice("refused", data);
  });
  // EventSource gives up for good after any reply but 200, so this module retries by itself.
  stream.addEventListener("error", () => backOff(0));
}

function openAfresh() {
  lostAt = null;
  open();
}

document.addEventListener("visibilitychange", openAfresh);
addEventListener("online", openAfresh);
addEventListener("replaced", openAfresh);
addEventListener("pageshow", (event) => event.persisted && openAfresh());
addEventListener("pagehide", close);
open();

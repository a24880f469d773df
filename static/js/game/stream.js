// Listens to the server's stream of changes to the game, and reconnects when it falls silent.

import { isStaticSite, needsPhone, setReachable } from "../common/connection.js";
import { gameElement } from "../common/dom.js";
import { hideNotice, offerUpdateTo, showNotice } from "../common/notices.js";
import { catchUp } from "./updates.js";

// The server sends a heartbeat every second, because a phone can lose a stream without any error.
const SILENCE_MS = 2300;
const RETRY_MS = 600;
const RETRY_REFUSED_MS = 2000;

let stream = null;
let timer = null;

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

function restartSilenceTimer() {
  clearTimeout(timer);
  timer = setTimeout(reconnect, SILENCE_MS, 0);
}

function onHeartbeat() {
  setReachable(true);
  hideNotice("refused");
  restartSilenceTimer();
}

function open() {
  close();
  // A browser has six connections for all tabs, so a hidden tab closes its stream.
  if (document.hidden || isStaticSite || !gameElement()) return;
  stream = new EventSource("stream");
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
  stream.addEventListener("refused", ({ data }) => {
    reconnect(RETRY_REFUSED_MS);
    // A game that began on this phone is not on the server yet.
    if (!needsPhone()) showNotice("refused", data);
  });
  // EventSource gives up for good after any reply but 200, so this module retries by itself.
  stream.addEventListener("error", () => reconnect(RETRY_MS));
}

document.addEventListener("visibilitychange", open);
addEventListener("online", open);
addEventListener("replaced", open);
addEventListener("pageshow", (event) => event.persisted && open());
addEventListener("pagehide", close);
open();

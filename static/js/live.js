// Listens for changes, and notices when it no longer hears the server.

import { hideNotice, offerUpdateTo, showInTouch, showNotice } from "./notices.js";
import { alone, needsPhone } from "./place.js";
import { catchUp } from "./requests.js";

// The server beats once a second. A phone can lose a stream without any error.
const SILENCE_MS = 2300;
const RETRY_MS = 600;
const REFUSED_MS = 2000;

let stream = null;
let timer = null;

function close() {
  clearTimeout(timer);
  stream?.close();
  stream = null;
}

function lost(retryIn) {
  close();
  showInTouch(false);
  timer = setTimeout(open, retryIn);
}

function expectWord() {
  clearTimeout(timer);
  timer = setTimeout(lost, SILENCE_MS, 0);
}

function heard() {
  showInTouch(true);
  hideNotice("refused");
  expectWord();
}

function open() {
  close();
  // A browser has six connections for all tabs, so a hidden one gives its own up.
  if (document.hidden || alone || !document.getElementById("game")) return;
  stream = new EventSource("stream");
  expectWord();
  stream.addEventListener("beat", heard);
  stream.addEventListener("message", ({ data }) => {
    const { rev, version, page, hall } = JSON.parse(data);
    heard();
    offerUpdateTo(version);
    dispatchEvent(new CustomEvent("hall", { detail: hall }));
    if (needsPhone()) dispatchEvent(new Event("elsewhere"));
    else catchUp(rev, page);
  });
  stream.addEventListener("refused", ({ data }) => {
    lost(REFUSED_MS);
    // A game that began on this phone is not on the server yet.
    if (!needsPhone()) showNotice("refused", data);
  });
  // EventSource gives up for good after any reply but 200, so the retries are ours.
  stream.addEventListener("error", () => lost(RETRY_MS));
}

document.addEventListener("visibilitychange", open);
addEventListener("online", open);
addEventListener("replaced", open);
addEventListener("pageshow", (event) => event.persisted && open());
addEventListener("pagehide", close);
open();

// Keeps a stream from the server open, and reconnects when it falls silent.

import { retryDelay } from "./back-off.js";
import { setReachable } from "./connection.js";
import { hideNotice, showNotice } from "./notices.js";

// The server sends a heartbeat every second, because a phone can lose a stream without any error.
const SILENCE_MS = 2300;
const RETRY_REFUSED_MS = 2000;

/**
 * Listens to the stream at `address` for as long as `isWanted()`. `on` has a function for each kind of event, which
 * is given its data: `message` for a change, `beat` for any sign of life, `deleted` for a deleted game, and
 * `opening` for each new connection. The reason for a refusal is shown, unless `expectsRefusal()`.
 */
export function listen(address, isWanted, on) {
  const { opening, beat, message, deleted, expectsRefusal, ...others } = on;
  let stream = null;
  let timer = null;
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
    beat?.();
  }

  function refused(reason) {
    if (!expectsRefusal?.()) showNotice("refused", reason);
  }

  function open() {
    close();
    if (!isWanted()) return;
    stream = new EventSource(address);
    opening?.();
    restartSilenceTimer();
    stream.addEventListener("beat", onHeartbeat);
    stream.addEventListener("message", ({ data }) => {
      onHeartbeat();
      message(JSON.parse(data));
    });
    for (const [name, handle] of Object.entries({ refused, deleted })) {
      stream.addEventListener(name, ({ data }) => {
        reconnect(RETRY_REFUSED_MS);
        handle?.(data);
      });
    }
    for (const [name, handle] of Object.entries(others)) stream.addEventListener(name, ({ data }) => handle(data));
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
}

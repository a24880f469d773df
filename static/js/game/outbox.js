// Sends taps one at a time and in order, each until it is answered.
// The browser stores them, so the seat's next page sends any that a reload or a closed tab has left. Two tabs may
// then send the same tap, and its key makes it count once.

import { hideNotice, showNotice } from "../common/notices.js";
import { randomKey, recall, recallForTab, remember, rememberForTab } from "../common/storage.js";
import { ask } from "./requests.js";

export const RETRY_MS = 700;

let queue = Promise.resolve();
let failedTries = 0;
const unanswered = new Set(); // the fields of each waiting tap, without its key

// Each seat of each game has its own list.
const storageKey = (address) => `unanswered ${new URL("./", address).pathname}`;
const storedTaps = (address) => recall(storageKey(address)) ?? [];
const storeTaps = (address, taps) => remember(storageKey(address), taps.length ? taps : null);

/** Runs a task once all earlier ones have ended. */
export function enqueue(task) {
  queue = queue.then(task).catch((error) => console.error(error));
  return queue;
}

async function deliver(tap) {
  let reply;
  while (!(reply = await ask(tap.address, new URLSearchParams(tap.body)))) {
    failedTries += 1;
    showNotice("waiting", "Waiting for the server. Your last tap is kept, and will count once.");
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
  hideNotice("waiting");
  storeTaps(tap.address, storedTaps(tap.address).filter(({ body }) => body !== tap.body));
  return reply;
}

/**
 * Queues a tap, with a key that makes it count once however often it arrives. `label` is what its button says.
 * A tap that equals a waiting one is dropped, unless its button is `repeatable`.
 * `onReply` gets the reply and the tap, which `hasWaited` if the server was out of reach in between.
 */
export function sendTap({ address, fields, formId, label, repeatable }, onReply) {
  const body = new URLSearchParams(fields);
  const withoutKey = body.toString();
  if (unanswered.has(withoutKey) && !repeatable) return;
  unanswered.add(withoutKey);
  body.set("_key", randomKey());
  const tap = { address, body: body.toString(), form: formId, label, at: Date.now() };
  storeTaps(address, [...storedTaps(address), tap]);
  const failedBefore = failedTries;
  enqueue(async () => {
    const reply = await deliver(tap);
    unanswered.delete(withoutKey);
    onReply(reply, { ...tap, hasWaited: failedTries > failedBefore });
  });
}

/** Queues the taps that were still waiting when this seat's page was reloaded, left or closed. */
export function resendTaps(address, onReply) {
  // Release 0.1.0 stored them for the tab alone.
  const taps = [...(recallForTab(storageKey(address)) ?? []), ...storedTaps(address)];
  rememberForTab(storageKey(address), null);
  storeTaps(address, taps);
  for (const tap of taps) enqueue(async () => onReply(await deliver(tap), { ...tap, hasWaited: true }));
}

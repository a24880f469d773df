// Sends taps one at a time and in order, each until it is answered. The tab stores them, so a reload loses none.

import { hideNotice, showNotice } from "../common/notices.js";
import { randomKey, recallForTab, rememberForTab } from "../common/storage.js";
import { ask } from "./requests.js";

export const RETRY_MS = 700;

let queue = Promise.resolve();
const unanswered = new Set(); // the fields of each waiting tap, without its key

// Each seat of each game has its own list.
const storageKey = (address) => `unanswered ${new URL("./", address).pathname}`;
const storedTaps = (address) => recallForTab(storageKey(address)) ?? [];
const storeTaps = (address, taps) => rememberForTab(storageKey(address), taps);

/** Runs a task once all earlier ones have ended. */
export function enqueue(task) {
  queue = queue.then(task).catch((error) => console.error(error));
  return queue;
}

async function deliver(tap) {
  let reply;
  while (!(reply = await ask(tap.address, new URLSearchParams(tap.body)))) {
    showNotice("waiting", "Waiting for the server. Your last tap is kept, and will count once.");
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
  hideNotice("waiting");
  storeTaps(tap.address, storedTaps(tap.address).filter(({ body }) => body !== tap.body));
  return reply;
}

/**
 * Queues a tap, with a key that makes it count once however often it arrives.
 * A tap that equals a waiting one is dropped, unless its button is `repeatable`.
 */
export function sendTap({ address, fields, formId, repeatable }, onReply) {
  const body = new URLSearchParams(fields);
  const withoutKey = body.toString();
  if (unanswered.has(withoutKey) && !repeatable) return;
  unanswered.add(withoutKey);
  body.set("_key", randomKey());
  const tap = { address, body: body.toString(), form: formId };
  storeTaps(address, [...storedTaps(address), tap]);
  enqueue(async () => {
    const reply = await deliver(tap);
    unanswered.delete(withoutKey);
    onReply(reply, tap);
  });
}

/** Queues the taps that were still waiting when this seat's page was reloaded or left. */
export function resendTaps(address, onReply) {
  for (const tap of storedTaps(address)) enqueue(async () => onReply(await deliver(tap), tap));
}

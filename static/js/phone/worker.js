// Runs the app's Python, one call at a time. A call's result leaves only once its writes are stored.

import { StorageTrouble, commit, readFolder, readStamp } from "./database.js";
import { start } from "./python.js";

let phone = null;
let stamp = null; // of the stored games as Python has them
let queue = Promise.resolve();

async function call(message) {
  for (;;) {
    const stored = await readStamp();
    if (stored !== stamp) phone.forget();
    stamp = stored;
    const { load, writes, ...reply } = JSON.parse(phone.call(JSON.stringify(message)));
    if (load) {
      phone.load(load, ...(await readFolder(load)));
    } else if (!writes || !Object.keys(writes).length) {
      return reply;
    } else {
      stamp = null; // until it is stored, Python is ahead of the truth
      if (await commit(writes, stored)) {
        stamp = stored + 1;
        return { ...reply, wrote: true };
      }
    }
  }
}

async function answer({ number, message }) {
  try {
    if (message.call === "start") phone = await start(message.alone, (progress) => postMessage(progress));
    postMessage({ number, ...(await call(message.call === "start" ? { call: "look" } : message)) });
  } catch (error) {
    if (error instanceof StorageTrouble) return postMessage({ number, error: error.message, storage: true });
    console.warn(error);
    postMessage({ number, error: "Python could not be loaded.", broken: true });
  }
}

addEventListener("message", ({ data }) => (queue = queue.then(() => answer(data))));

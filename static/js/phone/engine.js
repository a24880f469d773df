// The page's handle on the worker, and what is known of the games in it.

import { ROOT, alone, remember } from "../place.js";

// A wrong header can make Python hang without an error. Progress starts the wait anew.
const PATIENCE_MS = 90_000;

export const engine = Object.assign(new EventTarget(), {
  state: "off", // then "starting", and "ready" or "failed"
  fetched: null, // from 0 to 1, while it is got ready for the first time
  trouble: "",
  games: {}, // by id
  scenarios: [], // the keys of the referee's own that the server is behind on
});

const changed = () => engine.dispatchEvent(new Event("change"));
const otherTabs = new BroadcastChannel(`companion ${ROOT.pathname}`);
const waiting = new Map();
let worker = null;
let started = null;
let calls = 0;
let timer = null;

function fail(trouble) {
  clearTimeout(timer);
  worker?.terminate();
  Object.assign(engine, { state: "failed", trouble });
  for (const resolve of waiting.values()) resolve({ error: trouble });
  waiting.clear();
  changed();
}

function expectWord() {
  clearTimeout(timer);
  timer = setTimeout(fail, PATIENCE_MS, "Python took too long to load.");
}

function heard({ data }) {
  if ("fetched" in data) {
    expectWord();
    engine.fetched = data.fetched;
    return changed();
  }
  if (data.broken) return fail(data.error);
  if (data.games) {
    engine.games = data.games;
    // The next page must know at once which games the server is behind on.
    remember("ahead", Object.keys(data.games).filter((id) => data.games[id].ahead));
    engine.scenarios = data.scenarios;
    remember("scenarios ahead", data.scenarios.length > 0);
  }
  if (data.wrote) otherTabs.postMessage({ wrote: true });
  waiting.get(data.number)?.(data);
  waiting.delete(data.number);
  changed();
}

/** Resolves with `{ result }` or `{ error }`. */
export function call(message) {
  if (engine.state === "failed") return Promise.resolve({ error: engine.trouble });
  return new Promise((resolve) => {
    waiting.set(++calls, resolve);
    worker.postMessage({ number: calls, message });
  });
}

async function boot() {
  Object.assign(engine, { state: "starting", trouble: "", fetched: null });
  worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.addEventListener("message", heard);
  worker.addEventListener("error", () => fail("Python could not be loaded."));
  expectWord();
  changed();
  const { error } = await call({ call: "start", alone });
  clearTimeout(timer);
  if (error) return fail(error);
  remember("offline", "installed");
  engine.state = "ready";
  changed();
}

/** Whether it is ready. After a failure it tries `again` only when told to. */
export async function start({ again = false } = {}) {
  if (!started || (again && engine.state === "failed")) started = boot();
  await started;
  return engine.state === "ready";
}

export const tellOtherTabs = (message) => otherTabs.postMessage(message);
export const hearOtherTabs = (listener) => otherTabs.addEventListener("message", ({ data }) => listener(data));

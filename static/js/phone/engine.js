// Starts the worker that runs Python, passes calls to it, and tracks what it reports of the stored games.

import { ROOT } from "../common/addresses.js";
import { isStaticSite } from "../common/connection.js";
import { remember } from "../common/storage.js";

// A wrong header can make Python hang without an error. Each report of progress restarts the wait.
const START_TIMEOUT_MS = 90_000;
const CAUSE_LENGTH = 160;

/**
 * The state of Python and of what it stores. It gets "change" on any change, "synced" after a game's sync, and
 * "resumed" once Python has started again on a page that Back has restored.
 */
export const engine = Object.assign(new EventTarget(), {
  state: "off", // then "starting", and "ready" or "failed"
  progress: null, // of the download, from 0 to 1; null if this start needed none
  failure: "",
  games: {}, // a summary of each stored game, by id
  scenarios: [], // the keys of the referee's scenarios that have unsent changes
});

const changed = () => engine.dispatchEvent(new Event("change"));
const otherTabs = new BroadcastChannel(`companion ${ROOT.pathname}`);
const pendingCalls = new Map(); // each `{ message, resolve }`, by its number
let worker = null;
let started = null;
let callCount = 0;
let timer = null;

function endWorker() {
  clearTimeout(timer);
  worker?.terminate();
  worker = null;
}

/** Ends Python, and gives this error to every waiting and later call. */
export function fail(failure) {
  endWorker();
  Object.assign(engine, { state: "failed", failure });
  for (const { resolve } of pendingCalls.values()) resolve({ error: failure });
  pendingCalls.clear();
  changed();
}

/** Fails with the browser's own words for the cause, since a phone has no console to read them in. */
function failBecause(cause) {
  const what = engine.state === "ready" ? "Python stopped working." : "Python could not be loaded.";
  // A traceback ends with its error.
  const detail = cause.trim().split("\n").at(-1).slice(0, CAUSE_LENGTH);
  fail(`${what} If you report this, quote “${detail}”.`);
}

function restartTimeout() {
  clearTimeout(timer);
  timer = setTimeout(fail, START_TIMEOUT_MS, "Python took too long to load.");
}

function onWorkerMessage({ data }) {
  if ("fetched" in data) {
    restartTimeout();
    engine.progress = data.fetched;
    return changed();
  }
  if (data.broken) return failBecause(data.cause);
  if (data.games) {
    engine.games = data.games;
    // The next page must know at once which games have unsent actions.
    remember("ahead", Object.keys(data.games).filter((id) => data.games[id].ahead));
    engine.scenarios = data.scenarios;
    remember("scenarios ahead", data.scenarios.length > 0);
  }
  if (data.wrote) otherTabs.postMessage({ wrote: true });
  pendingCalls.get(data.number)?.resolve(data);
  pendingCalls.delete(data.number);
  changed();
}

/** Sends a message to Python. Resolves with `{ result }` or `{ error }`. */
export function call(message) {
  if (engine.state === "failed") return Promise.resolve({ error: engine.failure });
  return new Promise((resolve) => {
    pendingCalls.set(++callCount, { message, resolve });
    worker?.postMessage({ number: callCount, message });
  });
}

/** Makes a new worker, and sends it the calls that are waiting, the one that starts Python first. */
function startWorker() {
  worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.addEventListener("message", onWorkerMessage);
  // The event has no message if a script could not be fetched.
  worker.addEventListener("error", ({ message }) => failBecause(message || "The worker's scripts did not load"));
  restartTimeout();
  const calls = [...pendingCalls].map(([number, { message }]) => ({ number, message }));
  const isStart = ({ message }) => message.call === "start";
  for (const each of calls.sort((a, b) => isStart(b) - isStart(a))) worker.postMessage(each);
}

async function boot() {
  Object.assign(engine, { state: "starting", failure: "", progress: null });
  const browser = { touchPoints: navigator.maxTouchPoints, hasServiceWorker: !!navigator.serviceWorker?.controller };
  const starting = call({ call: "start", alone: isStaticSite, ...browser });
  startWorker();
  changed();
  const { error } = await starting;
  clearTimeout(timer);
  if (error) return fail(error);
  remember("offline", "installed");
  engine.state = "ready";
  changed();
}

/** Starts Python once, and resolves with whether it is ready. After a failure it starts again only with `retry`. */
export async function start({ retry = false } = {}) {
  if (!started || (retry && engine.state === "failed")) started = boot();
  await started;
  return engine.state === "ready";
}

// WebKit suspends the worker of a page that it keeps for Back. If that is in the middle of a transaction, IndexedDB
// hangs for every later page. A call that is cut short is safe to repeat, since a tap's key makes it count once.
addEventListener("pagehide", endWorker);
addEventListener("pageshow", async () => {
  if (worker) return;
  if (engine.state === "starting") return startWorker();
  if (engine.state !== "ready") return;
  started = boot();
  if (await start()) engine.dispatchEvent(new Event("resumed"));
});

export const tellOtherTabs = (message) => otherTabs.postMessage(message);
export const listenToOtherTabs = (listener) => otherTabs.addEventListener("message", ({ data }) => listener(data));

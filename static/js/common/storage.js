// Keeps small values as JSON in the browser's storage, which may be full or refused.

import { ROOT } from "./addresses.js";

function read(storage, key, ifRefused = null) {
  try {
    return JSON.parse(globalThis[storage].getItem(key));
  } catch {
    return ifRefused;
  }
}

function write(storage, key, value) {
  try {
    if (value === null) globalThis[storage].removeItem(key);
    else globalThis[storage].setItem(key, JSON.stringify(value));
  } catch {
    // The open page works without it, and the phone's database reports its own failures.
  }
}

export const recall = (name) => read("localStorage", `${name} ${ROOT.pathname}`);
export const remember = (name, value) => write("localStorage", `${name} ${ROOT.pathname}`, value);
export const recallForTab = (key, ifRefused) => read("sessionStorage", key, ifRefused);
export const rememberForTab = (key, value) => write("sessionStorage", key, value);

// `crypto.randomUUID` is missing on plain HTTP.
export const randomKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

const TYPING_KEPT_MS = 30 * 24 * 60 * 60 * 1000;

/** Returns what was stored of unsent typing under this key, by any tab. */
export const recallTyping = (key) => recall("typing")?.[key]?.value ?? null;

/** Stores unsent typing so that it outlasts its tab, and drops any that is a month old. Null removes it. */
export function rememberTyping(key, value) {
  const all = Object.entries({ ...recall("typing"), [key]: { value, at: Date.now() } });
  remember("typing", Object.fromEntries(all.filter(([, each]) => each.value && Date.now() - each.at < TYPING_KEPT_MS)));
}

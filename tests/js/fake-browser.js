// Fakes the few parts of a browser that the queue and the sync use. Import it before any of the app's modules.

import { afterEach, beforeEach, mock } from "node:test";

import { ROOT } from "../../static/js/common/addresses.js";

export const address = (path) => new URL(path, ROOT).href;
export const GAME = address("games/a/referee/");

// Every delay in the app is a multiple of this.
const STEP_MS = 100;

/** Moves the fake clock on, and lets promises settle on the way. */
export async function wait(milliseconds = 0) {
  await new Promise(setImmediate);
  for (let passed = 0; passed < milliseconds; passed += STEP_MS) {
    mock.timers.tick(STEP_MS);
    await new Promise(setImmediate);
  }
}

export const after = (milliseconds, value) => new Promise((resolve) => setTimeout(resolve, milliseconds, value));
export const never = () => new Promise(() => {});

/** `rev` is the revision of the game on screen, or null on other pages. `selectors` are those that match an element. */
export const page = { rev: null, selectors: [], notices: new Map() };

export function openPage(href, rev = null) {
  location.href = href;
  page.rev = rev;
}

export const notices = () => [...page.notices.values()].map((notice) => notice.children[0].textContent);

function createElement() {
  return {
    children: [],
    setAttribute() {},
    append(child) {
      this.children.push(child);
    },
    remove() {
      page.notices.delete(this.id);
    },
  };
}

function getElementById(id) {
  if (id === "game") return page.rev === null ? null : { dataset: { rev: String(page.rev) } };
  if (id === "notices") return { append: (notice) => page.notices.set(notice.id, notice) };
  return page.notices.get(id) ?? null;
}

export const errorPage = (problem) => `<p data-problem>${problem}</p>`;

class DOMParser {
  parseFromString(html) {
    const problem = html.match(/<p data-problem>(.*)<\/p>/);
    return { querySelector: () => problem && { textContent: problem[1] } };
  }
}

class Storage extends Map {
  getItem = (key) => this.get(key) ?? null;
  setItem = (key, value) => this.set(key, value);
  removeItem = (key) => this.delete(key);
}

/** A test sets `respond`, which gets each request and returns `{ status, text, headers, url }` or throws. */
export const network = { requests: [], respond: null };

export const posts = () => network.requests.filter(({ method }) => method === "POST");

export function noSignal() {
  throw new TypeError("Failed to fetch");
}

async function fetch(url, { method, body, headers, signal }) {
  const request = { url: String(url), method, headers, body: body?.toString() };
  network.requests.push(request);
  const aborted = new Promise((resolve, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
  const reply = await Promise.race([(async () => network.respond(request))(), aborted]);
  const { status = 200, text = "" } = reply;
  return { status, ok: status < 300, url: reply.url, headers: new Headers(reply.headers), text: async () => text };
}

// Node's own version ignores the fake clock.
AbortSignal.timeout = (milliseconds) => {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), milliseconds);
  return controller.signal;
};

const window = new EventTarget();

Object.assign(globalThis, {
  addEventListener: window.addEventListener.bind(window),
  dispatchEvent: window.dispatchEvent.bind(window),
  document: {
    body: { dataset: { csrf: "token" }, hasAttribute: () => false },
    documentElement: { toggleAttribute() {} },
    createElement,
    getElementById,
    querySelector: (selector) => (page.selectors.includes(selector) ? {} : null),
  },
  DOMParser,
  fetch,
});

beforeEach(() => {
  mock.timers.enable({ apis: ["setTimeout", "Date"], now: Date.UTC(2026, 0) });
  Object.assign(globalThis, {
    location: { href: GAME, assign: mock.fn(), reload: mock.fn() },
    localStorage: new Storage(),
    sessionStorage: new Storage(),
  });
  Object.assign(page, { rev: 1, selectors: [], notices: new Map() });
  Object.assign(network, { requests: [], respond: () => ({}) });
});

// The app's modules outlive a test, so a server that accepts everything lets their queues and retries run out.
afterEach(async () => {
  network.respond = () => ({ headers: { "X-CSRF": "token" }, text: '{"taken": {}}' });
  await wait(60_000);
  mock.timers.reset();
});

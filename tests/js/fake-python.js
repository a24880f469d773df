// Fakes the worker that runs Python, and the channel to other tabs. Import it before any of the phone's modules.

import { afterEach, beforeEach } from "node:test";

/**
 * `games` and `scenarios` are what each reply reports. `calls` are the messages received.
 * A test may replace any of the `handlers`, each of which returns the rest of the reply to one kind of call.
 */
export const python = { games: {}, scenarios: [], calls: [], handlers: {}, workers: [], toOtherTabs: [] };

export const callsOf = (name) => python.calls.filter(({ call }) => call === name);

export const storedGame = (changes) => ({ seats: ["referee"], rev: 1, has: "1", ahead: false, ...changes });

const HANDLERS = {
  start: () => ({}),
  look: () => ({}),
  page: () => ({ result: { status: 200, text: "phone's page", address: "editor/mine" } }),
  outgoing: ({ id }) => ({ result: `rows of ${id}` }),
  news({ id }) {
    python.games[id] = storedGame({ has: "synced" });
    return {};
  },
  scenarios_outgoing: () => ({ result: "scenarios" }),
  scenarios_news() {
    python.scenarios = [];
    return {};
  },
};

globalThis.navigator ??= {}; // Node has one from version 21
navigator.maxTouchPoints = 5;

globalThis.Worker = class extends EventTarget {
  terminated = false;

  constructor() {
    super();
    python.workers.push(this);
  }

  async postMessage({ number, message }) {
    python.calls.push(message);
    const reply = await python.handlers[message.call](message);
    this.send({ number, games: python.games, scenarios: python.scenarios, ...reply });
  }

  send(data) {
    if (!this.terminated) this.dispatchEvent(new MessageEvent("message", { data: structuredClone(data) }));
  }

  terminate() {
    this.terminated = true;
  }
};

globalThis.BroadcastChannel = class extends EventTarget {
  postMessage = (message) => python.toOtherTabs.push(message);
};

export const crashWorker = (message) =>
  python.workers.at(-1)?.dispatchEvent(Object.assign(new Event("error"), { message }));

beforeEach(() => {
  // After a crash, `start({ retry: true })` makes a new worker.
  crashWorker();
  Object.assign(python, { games: {}, scenarios: [], calls: [], workers: [], toOtherTabs: [] });
  python.handlers = { ...HANDLERS };
});

afterEach(() => (python.handlers = { ...HANDLERS }));

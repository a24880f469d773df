// The queue of taps, against a server that may be slow, down or refusing.

import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";

import { GAME, address, after, network, never, noSignal, notices, posts, wait } from "./fake-browser.js";
import { recall, remember } from "../../static/js/common/storage.js";
import { enqueue, resendTaps, sendTap } from "../../static/js/game/outbox.js";

const STORAGE_KEY = `unanswered ${new URL(GAME).pathname}`;

let replies;
beforeEach(() => (replies = []));

const onReply = (reply) => replies.push(reply);
const tap = (action, more) => sendTap({ address: GAME, fields: { _do: action }, formId: "act", ...more }, onReply);
const field = (request, name) => new URLSearchParams(request.body).get(name);
const sent = (name) => posts().map((request) => field(request, name));
const stored = () => recall(STORAGE_KEY) ?? [];

test("taps go out one at a time, in order", async () => {
  network.respond = (request) => after(field(request, "_do") === "a" ? 1000 : 100, { text: field(request, "_do") });
  for (const action of ["a", "b", "c"]) tap(action);
  await wait(900);
  assert.deepEqual(sent("_do"), ["a"]);
  await wait(500);
  assert.deepEqual(replies.map(({ text }) => text), ["a", "b", "c"]);
});

test("a second tap on the same button is dropped while the first waits", async () => {
  tap("next");
  tap("next");
  await wait();
  assert.deepEqual(sent("_do"), ["next"]);
});

test("the same tap counts again once the first is answered", async () => {
  tap("next");
  await wait();
  tap("next");
  await wait();
  assert.equal(new Set(sent("_key")).size, 2);
});

test("each tap on a repeatable button counts", async () => {
  tap("more", { repeatable: true });
  tap("more", { repeatable: true });
  await wait();
  assert.equal(new Set(sent("_key")).size, 2);
});

test("a tap whose reply is lost is sent again with the same key", async () => {
  network.respond = () => (posts().length === 1 ? never() : { text: "done" });
  tap("next");
  await wait(7000);
  assert.equal(posts().length, 2);
  assert.ok(sent("_key")[0]);
  assert.equal(posts()[1].body, posts()[0].body);
  assert.deepEqual(replies, [{ status: 200, text: "done" }]);
});

test("with no signal a tap is retried at intervals, and later taps wait behind it", async () => {
  network.respond = noSignal;
  tap("a");
  tap("b");
  await wait(1500);
  assert.deepEqual(sent("_do"), ["a", "a", "a"]);
  assert.match(notices().join(), /Waiting for the server/);
  network.respond = () => ({});
  await wait(700);
  assert.deepEqual(sent("_do").slice(3), ["a", "b"]);
  assert.deepEqual(notices(), []);
});

test("a refused tap is reported once, and the next one goes out", async () => {
  network.respond = (request) => ({ status: field(request, "_do") === "a" ? 409 : 200 });
  tap("a");
  tap("b");
  await wait(5000);
  assert.deepEqual(sent("_do"), ["a", "b"]);
  assert.deepEqual(replies.map(({ status }) => status), [409, 200]);
  assert.deepEqual(stored(), []);
});

test("a tap is stored from the moment it is made until its own reply", async () => {
  network.respond = () => after(1000, {});
  tap("a");
  tap("b");
  assert.deepEqual(stored().map((each) => field(each, "_do")), ["a", "b"]);
  await wait(1000);
  assert.deepEqual(stored().map(({ body }) => body), [`_do=b&_key=${sent("_key")[1]}`]);
});

test("stored taps are sent by the next page, in order and with their keys", async () => {
  const taps = ["1", "2"].map((key) => ({ address: `${GAME}forces`, body: `_do=next&_key=${key}`, form: "act" }));
  remember(STORAGE_KEY, taps);
  resendTaps(GAME, onReply);
  await wait();
  assert.deepEqual(sent("_key"), ["1", "2"]);
  assert.equal(posts()[0].url, `${GAME}forces`);
  assert.equal(replies.length, 2);
  assert.deepEqual(stored(), []);
});

test("a tap that release 0.1.0 stored for the tab is sent once", async () => {
  sessionStorage.setItem(STORAGE_KEY, JSON.stringify([{ address: GAME, body: "_key=1", form: "act" }]));
  resendTaps(GAME, onReply);
  await wait();
  resendTaps(GAME, onReply);
  await wait();
  assert.deepEqual(sent("_key"), ["1"]);
});

test("an answered tap leaves another tab's waiting taps stored", async () => {
  network.respond = () => after(1000, {});
  tap("a");
  const other = { address: GAME, body: "_key=other" };
  remember(STORAGE_KEY, [...stored(), other]);
  await wait(1000);
  assert.deepEqual(stored(), [other]);
});

test("every tap that sat out an outage is known to have waited, and a later one is not", async () => {
  const waited = [];
  const note = (action) => sendTap({ address: GAME, fields: { _do: action } }, (_, each) => waited.push(each.hasWaited));
  network.respond = noSignal;
  note("a");
  note("b");
  await wait(100);
  network.respond = () => ({});
  await wait(700);
  note("c");
  await wait();
  assert.deepEqual(waited, [true, true, false]);
});

test("one seat's page does not send another seat's stored taps", async () => {
  remember(STORAGE_KEY, [{ address: GAME, body: "_key=1" }]);
  resendTaps(address("games/a/german/"), onReply);
  await wait();
  assert.deepEqual(posts(), []);
});

test("taps are sent even if the browser refuses storage", async () => {
  localStorage.getItem = localStorage.setItem = () => {
    throw new Error("refused");
  };
  tap("a");
  await wait();
  assert.equal(replies.length, 1);
});

test("a task waits for the taps before it", async () => {
  network.respond = () => after(1000, {});
  tap("a");
  enqueue(() => replies.push("task"));
  await wait(1000);
  assert.deepEqual(replies, [{ status: 200, text: "" }, "task"]);
});

test("a task that throws is logged, and does not stop the queue", async (context) => {
  const log = context.mock.method(console, "error", () => {});
  enqueue(() => Promise.reject(new Error("broken")));
  tap("a");
  await wait();
  assert.equal(log.mock.callCount(), 1);
  assert.equal(replies.length, 1);
});

// Starting Python in its worker, and calling it.

import assert from "node:assert/strict";
import { test } from "node:test";

import { crashWorker, python, storedGame } from "./fake-python.js";
import { GAME, address, after, never, wait } from "./fake-browser.js";
import { needsPhone } from "../../static/js/common/connection.js";
import { recall } from "../../static/js/common/storage.js";
import { call, engine, start } from "../../static/js/phone/engine.js";

const restart = () => start({ retry: true });

test("Python starts once, however many ask for it", async () => {
  assert.deepEqual(await Promise.all([restart(), restart(), start()]), [true, true, true]);
  assert.equal(python.workers.length, 1);
  assert.deepEqual(python.calls, [{ call: "start", alone: false, touchPoints: 5, hasServiceWorker: false }]);
  assert.equal(recall("offline"), "installed");
});

test("a failed start is not remembered as installed, and is repeated only on request", async () => {
  python.handlers.start = () => ({ error: "Storage is full." });
  assert.equal(await restart(), false);
  assert.equal(engine.failure, "Storage is full.");
  assert.equal(recall("offline"), null);
  python.handlers.start = () => ({});
  assert.equal(await start(), false);
  assert.equal(await restart(), true);
});

test("a start that hangs fails after 90 seconds without progress", async () => {
  python.handlers.start = never;
  const started = restart();
  await wait(80_000);
  python.workers[0].send({ fetched: 0.5 });
  await wait(80_000);
  assert.deepEqual([engine.state, engine.progress], ["starting", 0.5]);
  await wait(10_000);
  assert.equal(engine.failure, "Python took too long to load.");
  assert.equal(await started, false);
  assert.ok(python.workers[0].terminated);
});

test("the time limit ends once Python has started", async () => {
  await restart();
  await wait(100_000);
  assert.equal(engine.state, "ready");
});

test("each call gets its own reply, in whatever order they come", async () => {
  await restart();
  python.handlers.page = ({ delay }) => after(delay, { result: delay });
  const calls = [call({ call: "page", delay: 200 }), call({ call: "page", delay: 100 })];
  await wait(200);
  assert.deepEqual((await Promise.all(calls)).map(({ result }) => result), [200, 100]);
});

const reportBroken = (cause) => python.workers[0].send({ broken: true, cause });

for (const [name, breakWorker] of Object.entries({ crashes: crashWorker, "reports that it is broken": reportBroken })) {
  test(`when the worker ${name}, waiting and later calls get an error with the cause`, async () => {
    await restart();
    python.handlers.page = never;
    const waiting = call({ call: "page" });
    breakWorker("RangeError: Too deep");
    const error = "Python stopped working. If you report this, quote “RangeError: Too deep”.";
    assert.deepEqual(await waiting, { error });
    assert.deepEqual(await call({ call: "look" }), { error });
  });
}

for (const [name, breakWorker, detail] of [
  ["a traceback's last line", () => reportBroken("Traceback:\n  File a.py\nMemoryError\n"), "MemoryError"],
  ["the start of a long cause", () => reportBroken("x".repeat(500)), "x".repeat(160)],
  ["that the scripts are missing", () => crashWorker(), "The worker's scripts did not load"],
]) {
  test(`a start that breaks tells ${name}`, async () => {
    python.handlers.start = never;
    const started = restart();
    breakWorker();
    assert.equal(await started, false);
    assert.equal(engine.failure, `Python could not be loaded. If you report this, quote “${detail}”.`);
  });
}

test("the next page load can tell what the server lacks, before Python has started", async () => {
  python.games = { a: storedGame({ ahead: true }), b: storedGame() };
  python.scenarios = ["mine"];
  await restart();
  const needs = () => [GAME, address("games/b/referee/"), address("editor/mine")].map((each) => needsPhone(each));
  assert.deepEqual(needs(), [true, false, true]);
  Object.assign(python, { games: { a: storedGame() }, scenarios: [] });
  await call({ call: "look" });
  assert.deepEqual(needs(), [false, false, false]);
});

test("other tabs are told of a write, and of nothing else", async () => {
  await restart();
  python.handlers.page = () => ({ wrote: true });
  await call({ call: "look" });
  await call({ call: "page" });
  assert.deepEqual(python.toOtherTabs, [{ wrote: true }]);
});

const leavePage = () => dispatchEvent(new Event("pagehide"));
const comeBack = () => dispatchEvent(new Event("pageshow"));

test("leaving the page ends the worker, and coming back starts one that reads the games afresh", async () => {
  await restart();
  leavePage();
  assert.ok(python.workers[0].terminated);
  python.games = { a: storedGame({ rev: 5 }) };
  const resumed = new Promise((resolve) => engine.addEventListener("resumed", resolve, { once: true }));
  comeBack();
  await resumed;
  assert.deepEqual([engine.state, engine.games.a.rev, python.workers.length], ["ready", 5, 2]);
});

test("a call that leaving cut short is made again after the start, even if that was cut short too", async () => {
  await restart();
  Object.assign(python.handlers, { page: never, start: never });
  const waiting = call({ call: "page" });
  leavePage();
  comeBack();
  leavePage();
  await wait(100_000);
  python.calls = [];
  Object.assign(python.handlers, { page: () => ({ result: "done" }), start: () => ({}) });
  comeBack();
  assert.equal((await waiting).result, "done");
  assert.equal(await start(), true);
  assert.deepEqual(python.calls.map((each) => each.call), ["start", "page"]);
});

test("a page that is shown for the first time, or whose Python has failed, starts no worker", async () => {
  await restart();
  comeBack();
  crashWorker();
  leavePage();
  comeBack();
  assert.equal(python.workers.length, 1);
});

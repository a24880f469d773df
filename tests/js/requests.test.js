// Tests whether the server or the phone answers a game's request.

import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";

import { callsOf, crashWorker, python, storedGame } from "./fake-python.js";
import { GAME, address, after, network, never, noSignal, notices, openPage, posts, wait } from "./fake-browser.js";
import { server, setPhone } from "../../static/js/common/connection.js";
import { ask } from "../../static/js/game/requests.js";
import * as answers from "../../static/js/phone/answers.js";
import { engine, start } from "../../static/js/phone/engine.js";

const FROM_SERVER = { status: 200, text: "server's page" };

beforeEach(() => {
  Object.assign(server, { reachable: true, csrf: "token" });
  network.respond = () => FROM_SERVER;
  setPhone(null);
});

async function installPhone(game) {
  python.games = { a: storedGame(game) };
  await start({ retry: true });
  setPhone(answers);
}

const tap = (at = GAME) => ask(at, new URLSearchParams({ _do: "next", _key: "1" }));

/** Resolves with a tap's reply if it comes in time, and otherwise with "waiting". */
const tapWithin = (milliseconds) => Promise.race([tap(), wait(milliseconds).then(() => "waiting")]);

test("a form is posted with the latest token", async () => {
  server.csrf = "newer";
  assert.deepEqual(await tap(), FROM_SERVER);
  assert.deepEqual(network.requests, [
    { url: GAME, method: "POST", headers: { "X-In-Page": "1" }, body: "_do=next&_key=1&csrf_token=newer" },
  ]);
});

test("a page is fetched with GET", async () => {
  await ask(GAME);
  assert.equal(network.requests[0].method, "GET");
});

for (const [name, respond] of Object.entries({
  "no signal": noSignal,
  "a 502": () => ({ status: 502 }),
  "a 503": () => ({ status: 503, headers: { "Retry-After": "1" } }),
  "a 504": () => ({ status: 504 }),
})) {
  test(`${name} means that the server is out of reach`, async () => {
    network.respond = respond;
    assert.equal(await tap(), null);
    assert.equal(server.reachable, false);
  });
}

test("the server's own 503 is shown, and the phone does not play on", async () => {
  await installPhone();
  network.respond = () => ({ status: 503, headers: { "X-Problem": "1" }, text: "The disk is full." });
  assert.deepEqual(await tap(), { status: 503, text: "The disk is full." });
  assert.equal(server.reachable, true);
});

test("losing the server is announced once", async () => {
  let announced = 0;
  addEventListener("reachable-changed", () => announced++);
  network.respond = noSignal;
  await tap();
  await tap();
  assert.equal(announced, 1);
});

test("a phone with no copy waits for a slow server", async () => {
  network.respond = () => after(5000, FROM_SERVER);
  assert.deepEqual(await tapWithin(5000), FROM_SERVER);
});

test("a phone with a copy gives up on a silent server sooner, and answers itself", async () => {
  await installPhone();
  network.respond = never;
  assert.equal((await tapWithin(2500)).text, "phone's page");
});

test("the phone gets the same key as the server, so that a lost reply counts once", async () => {
  await installPhone();
  network.respond = noSignal;
  await tap();
  const [{ address, form }] = callsOf("page");
  assert.equal(address, "games/a/referee/");
  assert.equal(new URLSearchParams(form).toString(), posts()[0].body);
});

test("the server's refusal is final: the phone is not asked", async () => {
  await installPhone();
  network.respond = () => ({ status: 409, text: "refused" });
  assert.deepEqual(await tap(), { status: 409, text: "refused" });
  assert.deepEqual(callsOf("page"), []);
});

test("rows that come with a reply go to the phone's copy, and the rest is the page", async () => {
  await installPhone({ has: "7" });
  network.respond = () => ({ headers: { "X-News": "1" }, text: "rows\nfirst\nsecond" });
  assert.equal((await tap()).text, "first\nsecond");
  assert.equal(posts()[0].headers["X-Phone-Has"], "7");
  assert.deepEqual(callsOf("news"), [{ call: "news", id: "a", seat: "referee", text: "rows" }]);
});

test("the page waits until its rows are stored, so that the copy is never behind the screen", async () => {
  await installPhone();
  python.handlers.news = () => after(500, {});
  network.respond = () => ({ headers: { "X-News": "1" }, text: "rows\npage" });
  let reply = null;
  tap().then((answered) => (reply = answered));
  await wait(400);
  assert.equal(reply, null);
  await wait(100);
  assert.equal(reply.text, "page");
});

test("rows that cannot be stored bring a notice, and the page is still shown", async () => {
  await installPhone();
  python.handlers.news = () => ({ error: "Storage is full." });
  network.respond = () => ({ headers: { "X-News": "1" }, text: "rows\npage" });
  assert.equal((await tap()).text, "page");
  assert.match(notices().join(), /safe on the server.*Storage is full/);
});

for (const [name, game, state] of [
  ["the server is known to be out of reach", {}, { reachable: false }],
  ["the page has no token", {}, { csrf: "" }],
  ["it has actions that the server lacks", { ahead: true }, {}],
]) {
  test(`the phone answers without asking the server when ${name}`, async () => {
    await installPhone(game);
    Object.assign(server, state);
    assert.equal((await tap()).text, "phone's page");
    assert.deepEqual(network.requests, []);
  });
}

test("a copy that is older than the page does not answer, and the server is still tried", async () => {
  await installPhone({ rev: 3 });
  openPage(GAME, 4);
  server.reachable = false;
  assert.deepEqual(await tap(), FROM_SERVER);
});

test("a copy with unsent actions answers even if the page is newer", async () => {
  await installPhone({ rev: 3, ahead: true });
  openPage(GAME, 4);
  assert.equal((await tap()).text, "phone's page");
});

test("a copy does not answer for a seat that it lacks", async () => {
  await installPhone();
  network.respond = noSignal;
  assert.equal(await tap(address("games/a/german/")), null);
});

test("the server answers if Python has crashed, even with unsent actions", async () => {
  await installPhone({ ahead: true });
  crashWorker();
  assert.deepEqual(await tap(), FROM_SERVER);
});

test("a tap that the phone cannot store is an error, and does not go to the server", async () => {
  await installPhone({ ahead: true });
  python.handlers.page = () => ({ error: "Storage is full." });
  assert.deepEqual(await tap(), { error: "That was not done. Storage is full. The game is as it was." });
  assert.deepEqual(network.requests, []);
});

test("a tap that the phone stores starts a sync", async () => {
  await installPhone({ ahead: true });
  python.handlers.page = () => ({ result: { status: 200 }, wrote: true });
  await tap();
  await wait();
  assert.deepEqual(posts().map(({ url }) => url), [`${GAME}sync`]);
});

test("a worker that hangs delays the server's page by 2 seconds, and is ended after 90", async () => {
  await installPhone();
  python.handlers.news = never;
  network.respond = () => ({ headers: { "X-News": "1" }, text: "rows\npage" });
  assert.equal((await tapWithin(2000)).text, "page");
  await wait(87_000);
  assert.equal(engine.state, "ready");
  await wait(1000);
  assert.equal(engine.failure, "Python stopped answering.");
});

test("a tap that hangs in the worker goes to the server once that is back, and the worker is ended", async () => {
  await installPhone();
  python.handlers.page = never;
  server.reachable = false;
  const reply = tap();
  await wait(20_000);
  assert.deepEqual(network.requests, []);
  server.reachable = true;
  assert.deepEqual(await Promise.race([reply, wait(5000)]), FROM_SERVER);
  assert.ok(python.workers[0].terminated);
});

test("a tap does not wait for a start that hangs, once the server is back", async () => {
  await installPhone();
  crashWorker();
  python.handlers.start = never;
  start({ retry: true });
  network.respond = noSignal;
  const reply = tap();
  await wait(1000);
  server.reachable = true;
  assert.equal(await Promise.race([reply, wait(4000)]), null); // the outbox then sends it again
});

test("a slow tap that only the phone can answer is waited for", async () => {
  await installPhone({ ahead: true });
  python.handlers.page = () => after(80_000, { result: { text: "at last" } });
  assert.equal((await tapWithin(80_000)).text, "at last");
});

test("a tap that hangs with no server is kept for another try after 90 seconds", async () => {
  await installPhone({ ahead: true });
  python.handlers.page = never;
  network.respond = noSignal;
  assert.equal(await tapWithin(90_000), null);
  assert.equal(engine.failure, "Python stopped answering.");
});

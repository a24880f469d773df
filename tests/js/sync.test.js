// Syncing the phone's games with the server.

import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";

import { callsOf, python, storedGame } from "./fake-python.js";
import {
  GAME, address, after, errorPage, network, never, noSignal, openPage, page, posts, wait,
} from "./fake-browser.js";
import { server } from "../../static/js/common/connection.js";
import { start } from "../../static/js/phone/engine.js";
import { refusals, syncGames } from "../../static/js/phone/sync.js";

const ACCEPTED = { headers: { "X-CSRF": "fresh" }, text: "server's rows" };

beforeEach(() => {
  Object.assign(server, { reachable: true, csrf: "" });
  network.respond = () => ACCEPTED;
});

async function syncWith(games) {
  python.games = games;
  await start({ retry: true });
  syncGames();
  await wait();
}

const unsent = (changes) => storedGame({ ahead: true, ...changes });
const synced = () => callsOf("news").map(({ id }) => id);

test("a sync posts Python's rows, hands the reply back, takes the token and stops", async () => {
  await syncWith({ a: unsent() });
  await wait(60_000);
  assert.deepEqual(network.requests, [
    { url: `${GAME}sync`, method: "POST", headers: { "Content-Type": "application/json" }, body: "rows of a" },
  ]);
  assert.deepEqual(callsOf("news"), [{ call: "news", id: "a", seat: "referee", text: "server's rows" }]);
  assert.equal(server.csrf, "fresh");
});

test("a game's page syncs that game, and those with unsent actions", async () => {
  await syncWith({ a: storedGame(), b: storedGame(), c: unsent() });
  assert.deepEqual(synced(), ["a", "c"]);
});

test("the home page syncs every game", async () => {
  openPage(address(""));
  await syncWith({ a: storedGame(), b: storedGame() });
  assert.deepEqual(synced(), ["a", "b"]);
});

test("a game that the phone lacks is fetched only for a seat that may hold it", async () => {
  await syncWith({});
  assert.deepEqual(synced(), []);
  page.selectors = ["[data-may-hold]"];
  await syncWith({});
  assert.deepEqual(synced(), ["a"]);
});

test("another game that waits for a choice between two histories is left alone", async () => {
  await syncWith({ a: storedGame(), b: unsent({ parted: true }) });
  await wait(5000);
  assert.deepEqual(synced(), ["a"]);
});

test("one sync runs at a time, and those asked for meanwhile become one more", async () => {
  network.respond = () => after(1000, ACCEPTED);
  await syncWith({ a: unsent() });
  syncGames();
  syncGames();
  await wait(900);
  assert.equal(posts().length, 1);
  await wait(10_000);
  assert.equal(posts().length, 2);
});

test("a game that is still ahead after making progress goes on at once", async () => {
  python.handlers.news = () => {
    python.games.a = storedGame({ has: `part ${posts().length}`, ahead: posts().length < 3 });
  };
  await syncWith({ a: unsent() });
  await wait(200);
  assert.equal(posts().length, 3);
});

test("a failed sync is retried after a pause, until it succeeds", async () => {
  network.respond = noSignal;
  await syncWith({ a: storedGame() });
  await wait(1400);
  assert.equal(posts().length, 1);
  network.respond = () => ACCEPTED;
  await wait(100);
  assert.deepEqual(synced(), ["a"]);
});

test("a sync whose reply is lost times out, and is sent again", async () => {
  network.respond = () => (posts().length === 1 ? never() : ACCEPTED);
  await syncWith({ a: unsent() });
  await wait(21_500);
  assert.deepEqual(synced(), ["a"]);
});

test("a game is not packed while the server does not answer a ping", async () => {
  server.reachable = false;
  network.respond = noSignal;
  await syncWith({ a: unsent() });
  await wait(5000);
  assert.deepEqual(callsOf("outgoing"), []);
  network.respond = () => ACCEPTED;
  await wait(1500);
  assert.deepEqual(synced(), ["a"]);
});

test("a refused game keeps its reason and waits 30 seconds, while others sync", async () => {
  network.respond = ({ url }) => (url === `${GAME}sync` ? { status: 403, text: errorPage("Not yours.") } : ACCEPTED);
  await syncWith({ a: unsent(), b: unsent() });
  assert.equal(refusals.get("a").why, "Not yours.");
  network.respond = () => ACCEPTED;
  await wait(29_000);
  assert.deepEqual(synced(), ["b"]);
  await wait(2000);
  assert.deepEqual(synced(), ["b", "a"]);
  assert.equal(refusals.has("a"), false);
});

test("a server that cannot write is tried again within seconds", async () => {
  network.respond = () => ({ status: 503, text: errorPage("The disk is full.") });
  await syncWith({ a: unsent() });
  assert.equal(refusals.get("a").why, "The disk is full.");
  network.respond = () => ACCEPTED;
  await wait(4500);
  assert.deepEqual(synced(), ["a"]);
  assert.equal(refusals.has("a"), false);
});

test("a page from something else, such as a Wi-Fi sign-in, is neither stored nor taken as a refusal", async () => {
  network.respond = () => ({ text: "<h1>Sign in</h1>" });
  await syncWith({ a: unsent() });
  await wait(1500);
  assert.deepEqual(synced(), []);
  assert.equal(posts().length, 2);
});

test("a reply that Python cannot store counts as a refusal", async () => {
  python.handlers.news = () => ({ error: "Storage is full." });
  await syncWith({ a: unsent() });
  await wait(10_000);
  assert.equal(refusals.get("a").why, "Storage is full.");
  assert.equal(posts().length, 1);
});

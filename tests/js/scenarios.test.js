// Syncing the referee's own scenarios with the server.

import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";

import { callsOf, python } from "./fake-python.js";
import { address, after, errorPage, network, noSignal, notices, openPage, page, posts, wait } from "./fake-browser.js";
import { start } from "../../static/js/phone/engine.js";
import { syncScenarios } from "../../static/js/phone/scenarios.js";

const reply = (more) => ({ text: JSON.stringify({ taken: {}, ...more }) });

beforeEach(async () => {
  openPage(address(""));
  network.respond = () => reply();
  python.scenarios = ["mine"];
  await start({ retry: true });
});

test("a sync posts Python's scenarios, hands the reply back and stops", async () => {
  await syncScenarios();
  await wait(60_000);
  assert.deepEqual(posts().map(({ url, body }) => [url, body]), [[address("editor/sync"), "scenarios"]]);
  assert.deepEqual(callsOf("scenarios_news"), [{ call: "scenarios_news", text: reply().text }]);
  assert.equal(location.reload.mock.callCount(), 0);
});

test("one sync runs at a time", async () => {
  network.respond = ({ method }) => (method === "POST" ? after(1000, reply()) : {});
  syncScenarios();
  syncScenarios();
  await wait(900);
  assert.equal(posts().length, 1);
  await wait(100);
  assert.equal(posts().length, 2);
});

test("unsent scenarios are not packed while the server is down, and are sent once it is back", async () => {
  network.respond = noSignal;
  await syncScenarios();
  assert.deepEqual(callsOf("scenarios_outgoing"), []);
  network.respond = () => reply();
  await wait(3000);
  assert.deepEqual(python.scenarios, []);
});

test("an error page is not handed to Python, and the sync is retried", async () => {
  network.respond = ({ method }) => (method === "POST" ? { status: 500, text: errorPage("Broken.") } : {});
  await syncScenarios();
  await wait(3000);
  assert.deepEqual(callsOf("scenarios_news"), []);
  assert.equal(posts().length, 2);
});

test("a refusal is shown, and the next try waits 30 seconds", async () => {
  python.handlers.scenarios_news = () => ({});
  network.respond = () => reply({ refused: "The folder is full." });
  await syncScenarios();
  assert.deepEqual(notices(), ["A scenario is on this phone only. The folder is full."]);
  network.respond = () => reply();
  await wait(29_900);
  assert.equal(posts().length, 1);
  await wait(100);
  assert.deepEqual(notices(), []);
});

for (const [name, path, selectors, reloads] of [
  ["reloads the home page", "", [], 1],
  ["does not reload the home page while the user types", "", ["input:focus"], 0],
  ["does not reload the editor", "editor/mine", [], 0],
]) {
  test(`a scenario that the server takes ${name}`, async () => {
    openPage(address(path));
    page.selectors = selectors;
    network.respond = () => reply({ taken: { mine: "mine" } });
    await syncScenarios();
    assert.equal(location.reload.mock.callCount(), reloads);
  });
}

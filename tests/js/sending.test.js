// Who saves the editor's form: the server, or the phone in its place.

import assert from "node:assert/strict";
import { beforeEach, mock, test } from "node:test";

import { callsOf, python } from "./fake-python.js";
import { address, after, network, never, noSignal, openPage, posts, wait } from "./fake-browser.js";
import { setPhone } from "../../static/js/common/connection.js";
import { post } from "../../static/js/editor/sending.js";
import * as answers from "../../static/js/phone/answers.js";
import { start } from "../../static/js/phone/engine.js";
import { syncScenarios } from "../../static/js/phone/scenarios.js";
import { pingServer } from "../../static/js/phone/server.js";

const EDITOR = address("editor/mine");
const SAVED = { text: "server's page", url: address("editor/renamed") };

beforeEach(() => {
  openPage(EDITOR);
  network.respond = () => SAVED;
  setPhone(null);
});

async function installPhone() {
  await start({ retry: true });
  const phone = { ...answers, pingServer, syncScenarios, openFromPhone: mock.fn() };
  setPhone(phone);
  return phone;
}

const save = (token = "token") => post(EDITOR, new URLSearchParams({ csrf_token: token, text: "title" }));
const savesOnServer = () => posts().filter(({ url }) => url === EDITOR);

test("the server saves, and its reply opens the address that it led to", async () => {
  const reply = await save();
  assert.deepEqual(network.requests.map(({ url, body }) => [url, body]), [[EDITOR, "csrf_token=token&text=title"]]);
  assert.equal(reply.text, "server's page");
  reply.open();
  assert.deepEqual(location.assign.mock.calls[0].arguments, [SAVED.url]);
});

for (const [name, respond] of Object.entries({
  "no signal": noSignal,
  "a 502": () => ({ status: 502 }),
  "a 503": () => ({ status: 503 }),
})) {
  test(`with ${name} and no offline play, the text is not saved`, async () => {
    network.respond = respond;
    assert.deepEqual(await save(), { error: "Not saved: the server is out of reach." });
  });
}

test("a save on the server reaches the phone before the reply is shown", async () => {
  await installPhone();
  network.respond = ({ url }) => (url === EDITOR ? SAVED : { text: '{"taken": {}}' });
  await save();
  assert.equal(callsOf("scenarios_news").length, 1);
  assert.deepEqual(callsOf("page"), []);
});

test("a slow check is left to the server if it answers a ping", async () => {
  await installPhone();
  network.respond = ({ url }) => (url === EDITOR ? after(30_000, SAVED) : {});
  const saving = save();
  await wait(30_000);
  assert.equal((await saving).text, "server's page");
});

test("the phone saves if a ping goes unanswered, and opens its own page", async () => {
  const phone = await installPhone();
  network.respond = never;
  const saving = save();
  await wait(2500);
  assert.deepEqual(callsOf("page").map(({ form }) => form), [[["csrf_token", "token"], ["text", "title"]]]);
  assert.deepEqual(savesOnServer(), []);
  (await saving).open();
  assert.deepEqual(phone.openFromPhone.mock.calls[0].arguments, [EDITOR]);
});

test("the phone saves if the server is lost after the ping", async () => {
  await installPhone();
  network.respond = ({ method }) => (method === "HEAD" ? {} : noSignal());
  assert.equal((await save()).text, "phone's page");
});

test("the phone saves a page that has no token", async () => {
  await installPhone();
  assert.equal((await save("")).text, "phone's page");
  assert.deepEqual(savesOnServer(), []);
});

test("the phone saves while it has unsent scenarios, and then sends them", async () => {
  python.scenarios = ["mine"];
  await installPhone();
  assert.equal((await save()).text, "phone's page");
  await wait();
  assert.deepEqual(posts().map(({ url }) => url), [address("editor/sync")]);
});

test("the phone's error is passed on", async () => {
  await installPhone();
  python.handlers.page = () => ({ error: "Storage is full." });
  assert.deepEqual(await save(""), { error: "That was not done. Storage is full." });
});

test("a worker that hangs does not hold back the server's reply", async () => {
  const phone = await installPhone();
  phone.syncScenarios = never;
  assert.equal((await Promise.race([save(), wait(5000)])).text, "server's page");
});

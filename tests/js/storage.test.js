// How long unsent typing is kept.

import assert from "node:assert/strict";
import { mock, test } from "node:test";

import "./fake-browser.js";
import { recallTyping, rememberTyping } from "../../static/js/common/storage.js";

const DAY_MS = 24 * 60 * 60 * 1000;

test("typing is dropped after 30 days, so that finished games do not fill the storage", () => {
  rememberTyping("old", { text: "a" });
  mock.timers.tick(29 * DAY_MS);
  rememberTyping("new", { text: "b" });
  assert.deepEqual(recallTyping("old"), { text: "a" });
  mock.timers.tick(DAY_MS);
  rememberTyping("other", null);
  assert.deepEqual(["old", "new"].map(recallTyping), [null, { text: "b" }]);
});

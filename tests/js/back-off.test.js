// How long a page waits before it opens its stream again.

import assert from "node:assert/strict";
import { test } from "node:test";

import { retryDelay } from "../../static/js/common/back-off.js";

function range(outageSeconds) {
  const delays = Array.from({ length: 500 }, () => retryDelay(outageSeconds * 1000));
  return [Math.min(...delays), Math.max(...delays)];
}

test("after an outage of up to a minute, the wait leaves half a second of the 3 allowed for catching up", () => {
  for (const seconds of [0, 10, 60]) assert.ok(range(seconds)[1] <= 2500);
});

test("a long outage is tried less often, but at least every 5 seconds", () => {
  assert.ok(range(60)[0] > range(0)[1]);
  assert.ok(range(3600)[0] > range(60)[1]);
  assert.ok(range(3600)[1] <= 5000);
});

test("phones that lost the server together do not come back together", () => {
  const [least, most] = range(0);
  assert.ok(most - least > 200);
});

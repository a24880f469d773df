// Checks the names under which the app's modules show notices.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

const FOLDER = fileURLToPath(new URL("../../static/js/", import.meta.url));

test("no two modules show a notice of the same name, since each would hide the other's", () => {
  const shownBy = new Map();
  for (const file of readdirSync(FOLDER, { recursive: true }).filter((each) => each.endsWith(".js"))) {
    for (const [, name] of readFileSync(join(FOLDER, file), "utf8").matchAll(/(?:show|set)Notice\w*\("([\w-]+)"/g)) {
      assert.equal(shownBy.get(name) ?? file, file, `The notice “${name}”`);
      shownBy.set(name, file);
    }
  }
  assert.ok(shownBy.size, "No notices were found");
});

// Checks how the app's modules import each other.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

const FOLDER = fileURLToPath(new URL("../../static/js/", import.meta.url));
const IMPORT = /\b(?:from|import)\s*\(?\s*["'`](\.[^"'`]+)["'`]/g;
const STATIC_IMPORT = /\b(?:from|import) "(\.[^"]+)"/g;

function importsOf(file, pattern = IMPORT) {
  const source = readFileSync(join(FOLDER, file), "utf8");
  return [...source.matchAll(pattern)].map(([, path]) => join(dirname(file), path));
}

test("no module imports itself, directly, through others or dynamically", () => {
  const checked = new Set();
  function check(file, importers) {
    const chain = [...importers, file];
    assert.ok(!importers.includes(file), `Import circle: ${chain.slice(chain.indexOf(file)).join(" -> ")}`);
    if (checked.has(file)) return;
    checked.add(file);
    for (const imported of importsOf(file)) check(imported, chain);
  }
  const files = readdirSync(FOLDER, { recursive: true }).filter((file) => file.endsWith(".js"));
  for (const file of files) check(file, []);
  assert.ok(files.some((file) => importsOf(file).length), "No imports were found");
});

// A browser learns of a module's imports only once it has fetched that module, so each level costs a round trip.
for (const [entry, limit] of Object.entries({ "home.js": 3, "game.js": 4, "editor/editor.js": 3, "event.js": 3 })) {
  test(`${entry} loads in at most ${limit} round trips`, () => {
    const trips = new Map([[join(entry), 1]]);
    for (const [file, count] of trips) {
      for (const imported of importsOf(file, STATIC_IMPORT)) if (!trips.has(imported)) trips.set(imported, count + 1);
    }
    assert.deepEqual([...trips].filter(([, count]) => count > limit), []);
  });
}

// The app's modules import each other in one direction only. Dynamic imports count too.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

const FOLDER = fileURLToPath(new URL("../../static/js/", import.meta.url));
const IMPORT = /\b(?:from|import)\s*\(?\s*["'`](\.[^"'`]+)["'`]/g;

function importsOf(file) {
  const source = readFileSync(join(FOLDER, file), "utf8");
  return [...source.matchAll(IMPORT)].map(([, path]) => join(dirname(file), path));
}

test("no module imports itself, directly or through others", () => {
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
  assert.ok(files.flatMap(importsOf).length > 0, "No imports were found");
});

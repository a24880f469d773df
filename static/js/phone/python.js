// Starts Pyodide with the app's Python in it. Each is downloaded once, and the app is compiled once.

import { readFile, writeFile } from "./database.js";

const STATIC = new URL("../../", import.meta.url);
const ROOT = new URL("../../", STATIC);
const APP = "/app";
const SCRIPTS = ["loader.js", "python.js"];
const WASM = "pyodide.asm.wasm";

async function fetchOk(address) {
  const reply = await fetch(address);
  if (!reply.ok) throw new Error(`${address}: ${reply.status}`);
  return reply;
}

async function download(runtime, folder, report) {
  const total = Object.values(runtime.sizes).reduce((sum, size) => sum + size);
  const files = {};
  let done = 0;
  for (const name of Object.keys(runtime.sizes)) {
    const counter = new TransformStream({
      transform(chunk, next) {
        report({ fetched: (done += chunk.length) / total });
        next.enqueue(chunk);
      },
    });
    let body = (await fetchOk(folder + name)).body.pipeThrough(counter);
    if (name.endsWith(".bin")) body = body.pipeThrough(new DecompressionStream("gzip"));
    files[name] = await new Response(body).arrayBuffer();
  }
  return files;
}

/** Caches Pyodide's code for the service worker to serve. Plain HTTP has no such cache. */
async function cacheCode(files, folder) {
  if (!self.caches) return;
  const cache = await caches.open(`companion ${ROOT.pathname} runtime`);
  const cached = (await cache.keys()).map((request) => request.url);
  for (const address of cached) if (!address.startsWith(folder)) await cache.delete(address);
  const put = (name, content, type) =>
    cached.includes(folder + name) ||
    cache.put(folder + name, new Response(content, { headers: { "Content-Type": type } }));
  for (const name of SCRIPTS) await put(name, files[name], "text/javascript");
  await put(WASM, files["python.bin"], "application/wasm");
}

async function startRuntime(runtime, hasServiceWorker, report) {
  const folder = new URL(`runtime/${runtime.digest}/`, ROOT).href;
  const stored = await readFile("runtime");
  const files = stored?.digest === runtime.digest ? stored.files : await download(runtime, folder, report);
  if (files !== stored?.files) await writeFile("runtime", { digest: runtime.digest, files });
  await cacheCode(files, folder);
  const [{ loadPyodide }, module] = await Promise.all(SCRIPTS.map((name) => import(folder + name)));

  // Pyodide insists on fetching these two files, so `fetch` is replaced while it loads.
  const downloaded = { "python_stdlib.zip": files["library.bin"] };
  // Chromium keeps the machine code of WebAssembly that comes from a cache, and need not compile it at every start.
  if (!hasServiceWorker) downloaded[WASM] = files["python.bin"];
  const realFetch = self.fetch;
  self.fetch = async (address, options) => {
    const content = downloaded[String(address).slice(folder.length)];
    if (!content) return realFetch(address, options);
    return new Response(content, { headers: { "Content-Type": "application/wasm" } });
  };
  try {
    const lockFileContents = new TextDecoder().decode(files["lock.json"]);
    return await loadPyodide({ indexURL: folder, createPyodideModule: module.default, lockFileContents });
  } finally {
    self.fetch = realFetch;
  }
}

async function sources() {
  const { body } = await fetchOk(new URL("app.bin", STATIC));
  return new Response(body.pipeThrough(new DecompressionStream("gzip"))).json();
}

// Python checks bytecode against its source's modification time, so every start gives the files the same time.
function unpack({ FS }, files) {
  const folders = new Set(Object.keys(files).map((name) => name.replace(/[^/]*$/, "")));
  for (const folder of folders) FS.mkdirTree(`${APP}/${folder}`);
  for (const [name, content] of Object.entries(files)) {
    const path = `${APP}/${name}`;
    FS.writeFile(path, content, { canOwn: true });
    FS.utime(path, 1e12, 1e12);
  }
}

function pack({ FS }, folder = APP, files = {}) {
  for (const name of FS.readdir(folder).filter((each) => !/^\.\.?$/.test(each))) {
    const path = `${folder}/${name}`;
    if (FS.isDir(FS.stat(path).mode)) pack({ FS }, path, files);
    else files[path.slice(APP.length + 1)] = FS.readFile(path);
  }
  return files;
}

/**
 * Starts Python, and resolves with it, the app's `Phone` object and the address of the extra libraries.
 * `report` is called with the download's progress.
 */
export async function start({ alone: isStaticSite, touchPoints, hasServiceWorker }, report) {
  // Pyodide's guard against a crash on iOS tells an iPad from a Mac by this, which only a page is given.
  navigator.maxTouchPoints ??= touchPoints;
  const runtime = await (await fetchOk(new URL("runtime.json", STATIC))).json();
  const [python, stored] = await Promise.all([startRuntime(runtime, hasServiceWorker, report), readFile("app")]);
  const compiled = stored?.address === STATIC.href;
  if (!compiled) report({ fetched: 1 });
  unpack(python, compiled ? stored.files : await sources());
  const Phone = python.runPython(`
import gc, sys
gc.disable()  # starting makes many objects and no garbage
sys.dont_write_bytecode = False
sys.path.insert(0, "${APP}")
from companion.phone import calls, template_cache
template_cache.use_compiled_templates()
gc.freeze()
gc.enable()
calls.Phone`);
  if (!compiled) {
    python.runPython("template_cache.compile_templates()");
    await writeFile("app", { address: STATIC.href, files: pack(python) });
  }
  const phone = Phone(ROOT.pathname, STATIC.pathname, STATIC.pathname.split("/").at(-2), isStaticSite);
  return { phone, python, extrasAddress: new URL(runtime.extras, ROOT).href };
}

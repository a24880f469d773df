// Keeps the app's files, and a shell to show when there is no server to ask.
// Game pages are never kept: an old one would show a game as it no longer is.
// `self.release`, the version and its files, is put in front of this script.

const { version, files, app, shell, alone } = self.release;
const ROOT = new URL("./", location.href).pathname;
const OURS = `companion ${ROOT} `;
const [CACHE, RUNTIME] = [OURS + version, `${OURS}runtime`];
const PATIENCE_MS = 4000;

self.addEventListener("install", (event) => {
  const fill = async () => {
    // A phone that plays alone must be able to start the new version with no signal.
    const wanted = [new Request(shell, { cache: "reload" }), ...files, ...((await caches.has(RUNTIME)) ? [app] : [])];
    await (await caches.open(CACHE)).addAll(wanted);
    // Safe under an open page, which has loaded all of its own version already.
    await self.skipWaiting();
  };
  event.waitUntil(fill());
});

self.addEventListener("activate", (event) => {
  const tidy = async () => {
    const old = (await caches.keys()).filter((name) => name.startsWith(OURS) && ![CACHE, RUNTIME].includes(name));
    await Promise.all(old.map((name) => caches.delete(name)));
    await self.clients.claim();
  };
  event.waitUntil(tidy());
});

/** The static site's shell has relative addresses, and is shown at any depth. */
async function theShell() {
  const kept = await caches.match(shell, { cacheName: CACHE, ignoreVary: true });
  if (!kept || !alone) return kept;
  const html = (await kept.text()).replaceAll('="./', `="${ROOT}`);
  return new Response(html, { headers: { "Content-Type": "text/html; charset=utf-8" } });
}

async function navigate(request) {
  if (alone) return (await theShell()) ?? fetch(request);
  const asked = fetch(request).catch(() => null);
  // Bad Wi-Fi hangs more often than it fails. A file or an event's page may take its time.
  const patient = /\.pdf|\/export|\/file$|\/events\//.test(request.url) || !(await caches.has(RUNTIME));
  const reply = await (patient ? asked : Promise.race([asked, new Promise((end) => setTimeout(end, PATIENCE_MS))]));
  return reply && ![502, 504].includes(reply.status) ? reply : ((await theShell()) ?? reply ?? Response.error());
}

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = new URL(request.url).pathname.slice(ROOT.length);
  if (request.method !== "GET") return;
  if (request.mode === "navigate") {
    // A static host may have other things below the site's folder.
    if (!alone || /^(index\.html)?$|^(games|scenarios|editor)\//.test(path)) event.respondWith(navigate(request));
  } else if (/^(static|runtime)\//.test(path)) {
    event.respondWith(caches.match(request, { ignoreVary: true }).then((kept) => kept ?? fetch(request)));
  }
});

// Caches the app's files, and a fallback page to show when the server cannot be reached.
// Game pages are never cached, since an old one would show an outdated game.
// The server puts `self.release`, which holds the version and its files, in front of this script.

const { version, files, app, shell: fallback, alone: isStaticSite } = self.release;
const ROOT = new URL("./", location.href).pathname;
const PREFIX = `companion ${ROOT} `;
const [CACHE, RUNTIME] = [PREFIX + version, `${PREFIX}runtime`];
const TIMEOUT_MS = 4000;

self.addEventListener("install", (event) => {
  const fillCache = async () => {
    // A phone that plays offline must be able to start the new version with no signal.
    const wanted = [new Request(fallback, { cache: "reload" }), ...files];
    if (await caches.has(RUNTIME)) wanted.push(app);
    await (await caches.open(CACHE)).addAll(wanted);
    // Taking over is safe for an open page, which has loaded all of its own version already.
    await self.skipWaiting();
  };
  event.waitUntil(fillCache());
});

self.addEventListener("activate", (event) => {
  const deleteOldCaches = async () => {
    const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && ![CACHE, RUNTIME].includes(name));
    await Promise.all(old.map((name) => caches.delete(name)));
    await self.clients.claim();
  };
  event.waitUntil(deleteOldCaches());
});

/** Returns the fallback page. A static site's relative addresses are made absolute, since it is shown at any depth. */
async function fallbackPage() {
  const cached = await caches.match(fallback, { cacheName: CACHE, ignoreVary: true });
  if (!cached || !isStaticSite) return cached;
  const html = (await cached.text()).replaceAll('="./', `="${ROOT}`);
  return new Response(html, { headers: { "Content-Type": "text/html; charset=utf-8" } });
}

// This repeats `common/connection.js`, which a service worker that is no module cannot import.
const saysServerIsAway = ({ status, headers }) => [502, 503, 504].includes(status) && !headers.has("X-Problem");

async function navigate(request) {
  if (isStaticSite) return (await fallbackPage()) ?? fetch(request);
  const fetching = fetch(request).catch(() => null);
  // Bad Wi-Fi hangs more often than it fails. A file or an event's page may be slow for a good reason.
  const noTimeout = /\.pdf|\/export|\/file$|\/events\//.test(request.url) || !(await caches.has(RUNTIME));
  const timeout = () => new Promise((resolve) => setTimeout(resolve, TIMEOUT_MS));
  const reply = await (noTimeout ? fetching : Promise.race([fetching, timeout()]));
  return reply && !saysServerIsAway(reply) ? reply : ((await fallbackPage()) ?? reply ?? Response.error());
}

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = new URL(request.url).pathname.slice(ROOT.length);
  if (request.method !== "GET") return;
  if (request.mode === "navigate") {
    // A static host may have other things below the site's folder.
    const isAppPage = /^(index\.html|help|licences)?$|^(games|scenarios|editor|manual|rehearse)\//.test(path);
    if (!isStaticSite || isAppPage) event.respondWith(navigate(request));
  } else if (/^(static|runtime)\//.test(path)) {
    event.respondWith(caches.match(request, { ignoreVary: true }).then((cached) => cached ?? fetch(request)));
  }
});

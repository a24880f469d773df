// Keeps the styles and scripts, and a page to show when the server cannot be reached.
// Game pages are never kept: an old one would show a game as it no longer is.
// The server puts `self.release`, the version and its files, in front of this script.

const CACHE = `companion-${self.release.version}`;
const AWAY = "away";

self.addEventListener("install", (event) => {
  const filled = caches.open(CACHE).then((cache) => cache.addAll([AWAY, ...self.release.files]));
  // Safe under an open page, which has loaded all of its own version already.
  event.waitUntil(filled.then(() => self.skipWaiting()));
});

self.addEventListener("activate", (event) => {
  const tidy = async () => {
    const old = (await caches.keys()).filter((name) => name.startsWith("companion-") && name !== CACHE);
    await Promise.all(old.map((name) => caches.delete(name)));
    await self.clients.claim();
  };
  event.waitUntil(tidy());
});

self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  if (request.mode === "navigate") {
    event.respondWith(fetch(request).catch(() => caches.match(AWAY)));
  } else if (request.url.includes("/static/")) {
    event.respondWith(caches.match(request).then((kept) => kept ?? fetch(request)));
  }
});

// There is no service worker on plain HTTP, and the app works without one.

import { offerUpdateTo } from "./notices.js";
import { ROOT, alone } from "./place.js";

const workers = navigator.serviceWorker;

/** Whether the service worker is in place. Asking again mends an install that lost its signal half-way. */
export async function install() {
  const registration = await workers?.register(new URL("service-worker.js", ROOT)).catch(() => null);
  const coming = registration?.installing ?? registration?.waiting;
  while (coming && !registration.active && coming.state !== "redundant") {
    await new Promise((resolve) => coming.addEventListener("statechange", resolve, { once: true }));
  }
  return !!registration?.active;
}

install();

// A static site has no server to tell of a new version.
let controlled = !!workers?.controller;
workers?.addEventListener("controllerchange", () => {
  if (alone && controlled) offerUpdateTo("another");
  controlled = true;
});

// Installs the service worker. There is none on plain HTTP, and the app works without one.

import { ROOT } from "./addresses.js";
import { isStaticSite } from "./connection.js";
import { offerUpdateTo } from "./notices.js";

const workers = navigator.serviceWorker;

/** Resolves with whether the service worker is active. Calling again repairs an install that was cut short. */
export async function installServiceWorker() {
  const registration = await workers?.register(new URL("service-worker.js", ROOT)).catch(() => null);
  const pending = registration?.installing ?? registration?.waiting;
  while (pending && !registration.active && pending.state !== "redundant") {
    await new Promise((resolve) => pending.addEventListener("statechange", resolve, { once: true }));
  }
  return !!registration?.active;
}

installServiceWorker();

// A static site has no server to announce a new version.
let controlled = !!workers?.controller;
workers?.addEventListener("controllerchange", () => {
  if (isStaticSite && controlled) offerUpdateTo("another");
  controlled = true;
});

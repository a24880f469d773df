// There is no service worker on plain HTTP, and the app works without one.

import { offerUpdateTo } from "./notices.js";
import { ROOT, alone } from "./place.js";

const workers = navigator.serviceWorker;
workers?.register(new URL("service-worker.js", ROOT)).catch(() => {});

// A static site has no server to tell of a new version.
let controlled = !!workers?.controller;
workers?.addEventListener("controllerchange", () => {
  if (alone && controlled) offerUpdateTo("another");
  controlled = true;
});

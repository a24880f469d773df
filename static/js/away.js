// Shown in place of a page that could not be fetched. A phone that can play alone puts its own page here.
// Any other shows its last view, or waits, and brings the page up once the server is back.

import "./install.js";
import { showLastView } from "./last-view.js";
import "./offline.js";
import { alone } from "./place.js";

let replaced = false;
addEventListener("replaced", () => (replaced = true));

async function retry() {
  if (replaced) return;
  const reply = await fetch(location.href, { method: "HEAD", signal: AbortSignal.timeout(3000) }).catch(() => null);
  if (reply && reply.status < 500 && !replaced) location.reload();
  else setTimeout(retry, 1000);
}

if (!alone) {
  showLastView();
  setTimeout(retry, 1000);
}

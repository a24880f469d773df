// The entry script of the fallback page, which is shown in place of one that could not be fetched.
// A phone that can play offline replaces it. Any other shows its last view, and reloads once the server is back.

import "./common/install.js";
import "./phone/load.js";
import { isStaticSite } from "./common/connection.js";
import { showLastView } from "./game/last-view.js";

let replaced = false;
addEventListener("replaced", () => (replaced = true));

async function retry() {
  if (replaced) return;
  const reply = await fetch(location.href, { method: "HEAD", signal: AbortSignal.timeout(3000) }).catch(() => null);
  if (reply && reply.status < 500 && !replaced) location.reload();
  else setTimeout(retry, 1000);
}

if (!isStaticSite) {
  showLastView();
  setTimeout(retry, 1000);
}

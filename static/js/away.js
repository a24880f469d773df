// The entry script of the fallback page, which is shown in place of one that could not be fetched.
// A phone that can play offline replaces it. Any other shows its last view, and reloads once the server is back.

import "./common/install.js";
import "./phone/load.js";
import { isStaticSite, saysServerIsAway } from "./common/connection.js";
import { reloadWhen } from "./common/reload.js";
import { showLastView } from "./game/last-view.js";

const RETRY_MS = 1000;

if (!isStaticSite) {
  showLastView();
  reloadWhen((reply) => !saysServerIsAway(reply), RETRY_MS);
}

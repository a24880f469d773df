// Downloads the code for offline play, but only on a phone that has installed it or on a page that may offer it.
// That code imports the modules of every page, so only entry scripts may import this one.

import { isStaticSite, needsPhone, setPhone } from "../common/connection.js";
import { recall } from "../common/storage.js";

if (isStaticSite || recall("offline") === "installed" || document.querySelector("[data-may-hold]")) {
  // The server's page is out of date, so it is dimmed until the phone's replaces it.
  if (needsPhone()) document.documentElement.setAttribute("data-opening", "");
  setPhone(import("./phone.js").catch(() => null));
}

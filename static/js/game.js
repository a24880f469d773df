// A game's pages. They are plain forms and links; this sends them without leaving the page.

import "./awake.js";
import "./fields.js";
import "./install.js";
import "./keypad.js";
import "./live.js";
import "./save.js";
import { forgetDraft, restoreDrafts } from "./drafts.js";
import { send, visit } from "./requests.js";

const folder = new URL("./", location.href).href;

addEventListener("submit", (event) => {
  event.preventDefault();
  send(event.target, event.submitter);
});

addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  const plainTap = !(event.metaKey || event.ctrlKey || event.shiftKey || event.defaultPrevented);
  if (!plainTap || !link?.href.startsWith(folder) || link.matches("[data-leave], [download]")) return;
  event.preventDefault();
  if (link.hash) return document.getElementById(link.hash.slice(1))?.scrollIntoView();
  if (link.matches("[data-cancel]")) forgetDraft(document.getElementById("asked"));
  visit(link.href);
});

addEventListener("popstate", () => visit(location.href, { replace: true }));

history.replaceState(null, "", document.getElementById("game").dataset.address);
restoreDrafts();
dispatchEvent(new Event("shown"));

// A game's pages. They are plain forms and links; this sends them without leaving the page.

import "./awake.js";
import "./fields.js";
import "./hall.js";
import "./install.js";
import "./keypad.js";
import "./live.js";
import "./save.js";
import { forgetDraft, restoreDrafts } from "./drafts.js";
import { keepLastView } from "./last-view.js";
import { gameAt } from "./place.js";
import { send, sendWhatWaits, visit } from "./requests.js";

// The game's own address, or null: a phone that plays alone shows other pages in this one's place.
let folder = null;

function arrive() {
  const game = document.getElementById("game");
  folder = game && new URL("./", location.href).href;
  if (game) history.replaceState(null, "", game.dataset.address);
  restoreDrafts();
  if (game) sendWhatWaits();
  dispatchEvent(new Event("shown"));
}

addEventListener("submit", (event) => {
  if (!folder) return;
  event.preventDefault();
  send(event.target, event.submitter);
});

addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  const plainTap = !(event.metaKey || event.ctrlKey || event.shiftKey || event.defaultPrevented);
  if (!folder || !plainTap || !link?.href.startsWith(folder) || link.matches("[data-leave], [download]")) return;
  event.preventDefault();
  if (link.hash) return document.getElementById(link.hash.slice(1))?.scrollIntoView();
  if (link.matches("[data-cancel]")) forgetDraft(document.getElementById("asked"));
  visit(link.href);
});

addEventListener("popstate", () => {
  if (folder && location.href.startsWith(folder) && !gameAt().page.includes("/")) visit(location.href, { replace: true });
  else dispatchEvent(new Event("left"));
});

addEventListener("shown", keepLastView);
addEventListener("replaced", arrive);
arrive();

// Sends a game's forms and follows its links without leaving the page. They also work without JavaScript.
// The window gets "shown" after each change to the page, and "replaced" when the phone swaps in a whole new one.

import "./wake-lock.js";
import "./fields.js";
import "./clock-and-desk.js";
import "../common/install.js";
import "./keypad.js";
import "./picture-chooser.js";
import "./stream.js";
import "./save.js";
import { gameAt } from "../common/addresses.js";
import { getPhone } from "../common/connection.js";
import { watchCurtain } from "../common/curtain.js";
import { gameElement } from "../common/dom.js";
import { restoreDrafts } from "./drafts.js";
import { storeLastView } from "./last-view.js";
import { asksFirst } from "./unsent-cards.js";
import { cancelQuestion } from "./unsent.js";
import { resendForms, sendForm, visit } from "./updates.js";

// The address that all of this seat's pages start with. It is null while the phone shows another kind of page.
let seatAddress = null;

function setUpPage() {
  const game = gameElement();
  seatAddress = game && new URL("./", location.href).href;
  if (game) history.replaceState(null, "", game.dataset.address);
  restoreDrafts();
  if (game) resendForms();
  dispatchEvent(new Event("shown"));
}

/** Loads the whole page again, from the phone if need be. */
async function loadAgain() {
  if (await getPhone()) dispatchEvent(new Event("page-needed"));
  else location.reload();
}

addEventListener("submit", (event) => {
  if (!seatAddress) return;
  event.preventDefault();
  if (!asksFirst(event.target, event.submitter)) sendForm(event.target, event.submitter);
});

addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  const plainTap = !(event.metaKey || event.ctrlKey || event.shiftKey || event.defaultPrevented);
  if (!seatAddress || !plainTap || !link?.href.startsWith(seatAddress)) return;
  if (link.matches("[data-leave], [download]")) return;
  event.preventDefault();
  if (link.hash) return document.getElementById(link.hash.slice(1))?.scrollIntoView();
  if (link.matches("[data-cancel]")) cancelQuestion();
  visit(link.href);
});

addEventListener("popstate", () => {
  const sameGame = seatAddress && location.href.startsWith(seatAddress) && !gameAt().page.includes("/");
  if (sameGame) visit(location.href, { replace: true });
  else loadAgain();
});

watchCurtain(loadAgain);

// This turns off pull-to-refresh on plain HTTP, where a page that is reloaded with the server away does not come back.
if (!isSecureContext) document.documentElement.style.overscrollBehaviorY = "none";

addEventListener("shown", storeLastView);
addEventListener("replaced", setUpPage);
setUpPage();

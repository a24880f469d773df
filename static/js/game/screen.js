// Puts a page from the server, or from the phone itself, on the screen.

import { element, gameElement } from "../common/dom.js";
import { morph } from "../common/morph.js";
import { offerUpdateTo } from "../common/notices.js";
import { restoreDrafts } from "./drafts.js";

let game = gameElement();

// The scroll position from which a form was opened. Finishing the form returns to that row of a long list.
let openedFrom = null;

export const isPlayPage = (page) => !!page.getElementById("page-");

/** Scrolls to a new roll's result, which may lie far from the button that asked for it. */
function revealOutcome(before) {
  const outcome = game.querySelector(".outcome");
  if (!outcome || outcome.textContent === before) return;
  measureDock();
  outcome.scrollIntoView({ block: "nearest" });
}

/**
 * Shows a page of the open game. `replace` adds no entry to the browser's history.
 * `keepMessages` is for a change made elsewhere, which must not wipe what the user is reading.
 */
export function show(page, { keepMessages, replace } = {}) {
  const fresh = page.getElementById("game");
  const address = new URL(fresh.dataset.address, location.href);
  const newAddress = address.pathname + address.search !== location.pathname + location.search;
  const newStep = fresh.dataset.place !== game.dataset.place;
  const onPlay = isPlayPage(page);

  if (keepMessages) {
    page.getElementById("said").replaceWith(document.getElementById("said").cloneNode(true));
    if (newStep) {
      // The last message belongs to a step that is over. A screen reader is told the new step instead.
      const textContent = onPlay ? fresh.querySelector("h1").textContent : "";
      Object.assign(page.getElementById("said"), { className: "said unseen", textContent });
    }
  }
  const outcome = game.querySelector(".outcome")?.textContent;
  const leavesForm = document.querySelector("[data-cancel]");
  if (newAddress) {
    if (!leavesForm) openedFrom = { place: game.dataset.place, top: scrollY };
    // Back must not lead to a form that is finished.
    history[leavesForm || replace ? "replaceState" : "pushState"](null, "", address);
    game.querySelector("main").replaceChildren();
  }
  morph(game, fresh);
  document.title = page.title;
  restoreDrafts();
  // A new step scrolls only the Play page: someone who is reading the log or the roster stays where they are.
  if (newAddress || (newStep && onPlay)) {
    scrollTo(0, leavesForm && openedFrom?.place === game.dataset.place ? openedFrom.top : 0);
  }
  if (newAddress) game.querySelector("main").focus({ preventScroll: true });
  else if (!keepMessages && !newStep) revealOutcome(outcome);
  offerUpdateTo(page.body.dataset.version);
  dispatchEvent(new Event("shown"));
}

// Buttons that float above the dock need its height.
function measureDock() {
  if (game) document.documentElement.style.setProperty("--dock", `${game.querySelector(".dock").offsetHeight}px`);
}
const dockObserver = new ResizeObserver(measureDock);
if (game) dockObserver.observe(game.querySelector(".dock"));

// Links are kept by their full address, since a static site's are relative and the page's own address changes.
const styles = new Map([...document.querySelectorAll("[rel=stylesheet]")].map((link) => [link.href, link]));
for (const link of document.querySelectorAll("link:not([rel=stylesheet])")) link.setAttribute("href", link.href);

/** Shows another kind of page in this one's place, with its styles. Its scripts are loaded already. */
export async function replacePage(page) {
  const links = [...page.querySelectorAll("[rel=stylesheet]")];
  const wanted = links.map((link) => new URL(link.getAttribute("href"), location.href).href);
  for (const href of wanted.filter((each) => !styles.has(each))) {
    const link = element("link", { rel: "stylesheet", href, media: "not all" });
    styles.set(href, document.head.appendChild(link));
    await new Promise((resolve) => (link.onload = link.onerror = resolve));
  }
  for (const [href, link] of styles) link.media = wanted.includes(href) ? "all" : "not all";
  const update = document.getElementById("notice-update");
  document.body.replaceWith(page.body);
  if (update) document.getElementById("notices")?.append(update);
  document.title = page.title;
  game = gameElement();
  dockObserver.disconnect();
  if (game) dockObserver.observe(game.querySelector(".dock"));
  scrollTo(0, 0);
  dispatchEvent(new Event("replaced"));
}

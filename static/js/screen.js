// Puts a page from the server, or from the phone itself, on the screen.

import { restoreDrafts } from "./drafts.js";
import { morph } from "./morph.js";
import { offerUpdateTo } from "./notices.js";

let game = document.getElementById("game");

// Where a form was opened from, so that finishing it leads back to the same row of a long list.
let left = null;

export const shownRev = () => Number(game?.dataset.rev);

export function parse(html) {
  return new DOMParser().parseFromString(html, "text/html");
}

/** A roll's result may lie far from the button that asked for it. */
function revealOutcome(before) {
  const outcome = game.querySelector(".outcome");
  if (!outcome || outcome.textContent === before) return;
  measureDock();
  outcome.scrollIntoView({ block: "nearest" });
}

/** `how.keepMessages` is for a change from elsewhere, which must not wipe what the user is reading. */
export function show(page, how = {}) {
  const fresh = page.getElementById("game");
  const address = new URL(fresh.dataset.address, location.href);
  const elsewhere = address.pathname + address.search !== location.pathname + location.search;
  const movedOn = fresh.dataset.place !== game.dataset.place;
  // The step has changed, but someone reading the log or the roster stays where they are.
  const onPlay = fresh.querySelector("main").id === "page-";

  if (how.keepMessages) {
    for (const id of ["error", "said"]) page.getElementById(id).replaceWith(document.getElementById(id).cloneNode(true));
    // What was said belongs to a step that is over. A screen reader is told the new one instead.
    if (movedOn) Object.assign(page.getElementById("said"), { className: "said unseen", textContent: onPlay ? fresh.querySelector("h1").textContent : "" });
  }
  const outcome = game.querySelector(".outcome")?.textContent;
  const asking = document.querySelector("[data-cancel]");
  if (elsewhere) {
    if (!asking) left = { place: game.dataset.place, top: scrollY };
    // A form that is done with is no place to go Back to.
    history[asking || how.replace ? "replaceState" : "pushState"](null, "", address);
    game.querySelector("main").replaceChildren();
  }
  morph(game, fresh);
  document.title = page.title;
  restoreDrafts();
  if (elsewhere || (movedOn && onPlay)) scrollTo(0, asking && left?.place === game.dataset.place ? left.top : 0);
  if (elsewhere) game.querySelector("main").focus({ preventScroll: true });
  else if (!how.keepMessages && !movedOn) revealOutcome(outcome);
  offerUpdateTo(page.body.dataset.version);
  dispatchEvent(new Event("shown"));
}

// Buttons that float above the dock need its height.
function measureDock() {
  if (game) document.documentElement.style.setProperty("--dock", `${game.querySelector(".dock").offsetHeight}px`);
}
const dockWatch = new ResizeObserver(measureDock);
if (game) dockWatch.observe(game.querySelector(".dock"));

// By their full address, since a static site's are relative and the page's own address changes.
const styles = new Map([...document.querySelectorAll("[rel=stylesheet]")].map((link) => [link.href, link]));
for (const link of document.querySelectorAll("link:not([rel=stylesheet])")) link.setAttribute("href", link.href);

/** Shows another kind of page in this one's place, with its styles. Its scripts are here already. */
export async function replacePage(page) {
  const wanted = [...page.querySelectorAll("[rel=stylesheet]")].map((link) => new URL(link.getAttribute("href"), location.href).href);
  for (const href of wanted.filter((each) => !styles.has(each))) {
    const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href, media: "not all" });
    styles.set(href, document.head.appendChild(link));
    await new Promise((resolve) => (link.onload = link.onerror = resolve));
  }
  for (const [href, link] of styles) link.media = wanted.includes(href) ? "all" : "not all";
  const update = document.getElementById("notice-update");
  document.body.replaceWith(page.body);
  if (update) document.getElementById("notices")?.append(update);
  document.title = page.title;
  document.querySelector("[data-print]")?.addEventListener("click", () => print());
  document.querySelector("[data-print]")?.removeAttribute("hidden");
  game = document.getElementById("game");
  dockWatch.disconnect();
  if (game) dockWatch.observe(game.querySelector(".dock"));
  scrollTo(0, 0);
  dispatchEvent(new Event("replaced"));
}

// Puts a page that the server has sent on the screen.

import { restoreDrafts } from "./drafts.js";
import { morph } from "./morph.js";
import { offerUpdateTo } from "./notices.js";

const game = document.getElementById("game");

// Where a form was opened from, so that finishing it leads back to the same row of a long list.
let left = null;

export const shownRev = () => Number(game.dataset.rev);

export function parse(html) {
  return new DOMParser().parseFromString(html, "text/html");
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
  }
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
  offerUpdateTo(page.body.dataset.version);
  dispatchEvent(new Event("shown"));
}

// Buttons that float above the dock need its height.
new ResizeObserver(([entry]) => {
  document.documentElement.style.setProperty("--dock", `${entry.target.offsetHeight}px`);
}).observe(game.querySelector(".dock"));

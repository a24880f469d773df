// Updates what changes on a game's page without a new revision: the clock, and notices from an event's desk.

import { gameElement, shownRev } from "../common/dom.js";
import { recall, remember } from "../common/storage.js";
import { catchUp } from "./updates.js";

// A notice makes every phone at the event fetch its page. A random delay keeps them from all asking at once.
const SPREAD_MS = 1200;
// A phone that has played offline may answer from its own copy until it has synced.
const RETRY_MS = 2000;
const TRIES = 4;

let retryTimer = null;
let clockTimer = null;
let refreshing = false;

const refresh = () => catchUp(shownRev(), null, { force: true });

/** Fetches the page until it carries `mark`, which stands for what the desk has told this table. */
function fetchUntilShown(mark, tries) {
  const game = gameElement();
  if (!game || game.dataset.hall === mark || !tries) return;
  refresh();
  retryTimer = setTimeout(fetchUntilShown, RETRY_MS, mark, tries - 1);
}

addEventListener("desk-state", ({ detail: mark }) => {
  clearTimeout(retryTimer);
  retryTimer = setTimeout(fetchUntilShown, Math.random() * SPREAD_MS, mark, TRIES);
});

/** Refreshes the clock, one request at a time: on a dead network they would pile up ahead of the next tap. */
async function onTick() {
  if (document.hidden || refreshing) return;
  refreshing = true;
  await refresh();
  refreshing = false;
}

function onShown() {
  const notice = document.querySelector("[data-notice]");
  if (notice) notice.hidden = recall("notice read") === notice.dataset.notice;
  for (const each of document.querySelectorAll("[data-local-time]")) {
    const time = new Date(each.dataset.localTime).toLocaleTimeString([], { timeStyle: "short" });
    each.textContent = `, until ${time}`;
  }
  clearInterval(clockTimer);
  const seconds = document.querySelector("[data-ticks]")?.dataset.ticks;
  if (seconds) clockTimer = setInterval(onTick, seconds * 1000);
}

addEventListener("shown", onShown);
document.addEventListener("visibilitychange", () => {
  if (!document.hidden && document.querySelector("[data-ticks]")) refresh();
});

addEventListener("click", ({ target }) => {
  const notice = target.closest("button")?.closest("[data-notice]");
  if (!notice) return;
  remember("notice read", notice.dataset.notice);
  notice.hidden = true;
});

const twoDigits = (number) => String(Math.trunc(Math.abs(number))).padStart(2, "0");

/** Returns when this phone's clock next shows a time such as "18:00", with its day and its offset from UTC. */
function nextOccurrence(time) {
  const end = new Date();
  end.setHours(...time.split(":").map(Number), 0, 0);
  if (end < new Date()) end.setDate(end.getDate() + 1);
  const offset = -end.getTimezoneOffset();
  const local = new Date(end.getTime() + offset * 60_000).toISOString().slice(0, 16);
  return `${local}${offset < 0 ? "-" : "+"}${twoDigits(offset / 60)}:${twoDigits(offset % 60)}`;
}

addEventListener(
  "submit",
  ({ target: form }) => {
    const time = form.querySelector("#end-time");
    if (time) form.elements.ends.value = nextOccurrence(time.value);
  },
  { capture: true },
);

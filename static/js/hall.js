// What changes on a game's page without a new revision: the clock, and word from an event's desk.

import { recall, remember } from "./place.js";
import { catchUp } from "./requests.js";
import { shownRev } from "./screen.js";

// A notice makes every phone in the hall ask for its page, so they do not all ask at once.
const SPREAD_MS = 1200;
// A phone that has played alone may answer from its own copy until it has synced.
const RETRY_MS = 2000;
const TRIES = 4;

let retry = null;
let tick = null;
let ticking = false;

const refresh = () => catchUp(shownRev(), null, { evenSo: true });

function fetchUntilShown(mark, tries) {
  const game = document.getElementById("game");
  if (!game || game.dataset.hall === mark || !tries) return;
  refresh();
  retry = setTimeout(fetchUntilShown, RETRY_MS, mark, tries - 1);
}

addEventListener("hall", ({ detail: mark }) => {
  clearTimeout(retry);
  retry = setTimeout(fetchUntilShown, Math.random() * SPREAD_MS, mark, TRIES);
});

/** One at a time: on a silent network they would pile up ahead of the next tap. */
async function onTick() {
  if (document.hidden || ticking) return;
  ticking = true;
  await refresh();
  ticking = false;
}

function shown() {
  const notice = document.querySelector("[data-notice]");
  if (notice) notice.hidden = recall("notice read") === notice.dataset.notice;
  for (const each of document.querySelectorAll("[data-local-time]")) {
    const time = new Date(each.dataset.localTime).toLocaleTimeString([], { timeStyle: "short" });
    each.textContent = `, until ${time}`;
  }
  clearInterval(tick);
  const seconds = document.querySelector("[data-ticks]")?.dataset.ticks;
  if (seconds) tick = setInterval(onTick, seconds * 1000);
}

addEventListener("shown", shown);
document.addEventListener("visibilitychange", () => !document.hidden && document.querySelector("[data-ticks]") && refresh());

addEventListener("click", ({ target }) => {
  const notice = target.closest("button")?.closest("[data-notice]");
  if (!notice) return;
  remember("notice read", notice.dataset.notice);
  notice.hidden = true;
});

const twoDigits = (number) => String(Math.trunc(Math.abs(number))).padStart(2, "0");

/** The next time that this phone's clock shows "18:00", with its day and its offset from UTC. */
function next(time) {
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
    if (time) form.elements.ends.value = next(time.value);
  },
  { capture: true },
);

// An event's pages. Those that show tables keep themselves up to date.

import { morph } from "./morph.js";
import { offerUpdateTo, showInTouch } from "./notices.js";
import { hold } from "./taps.js";

// They ask, and are not told: a table's pace changes while nothing happens at it.
const EVERY_MS = 2000;
const PATIENCE_MS = 5000;

let timer = null;
let asked = 0;

const parse = (html) => new DOMParser().parseFromString(html, "text/html");
const calls = () => [...document.querySelectorAll(".calls form")].map((form) => form.id).join();

function show(page) {
  const before = calls();
  for (const place of document.querySelectorAll("[data-live]")) {
    const fresh = page.getElementById(place.id);
    if (fresh) morph(place, fresh);
  }
  // A tap that was on its way would clear another table's call.
  if (calls() !== before) hold(".calls button");
  document.title = page.title;
  offerUpdateTo(page.body.dataset.version);
}

async function refresh() {
  clearTimeout(timer);
  const mine = ++asked;
  const reply = await fetch(location.href, { headers: { "X-Again": "1" }, signal: AbortSignal.timeout(PATIENCE_MS) })
    .then(async (each) => ({ status: each.status, text: await each.text() }))
    .catch(() => null);
  if (mine !== asked) return;
  // Deleted, or this device is shut out. The page that comes says which.
  if ([403, 404].includes(reply?.status)) return location.reload();
  showInTouch(reply?.status === 200);
  if (reply?.status === 200) show(parse(reply.text));
  // A hidden desk still counts its calls, in its tab's title.
  timer = setTimeout(refresh, document.hidden ? 5 * EVERY_MS : EVERY_MS);
}

if (document.querySelector("[data-live]")) {
  timer = setTimeout(refresh, EVERY_MS);
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
}

const zone = document.querySelector("[data-guess]");
if (zone) {
  const ours = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if ([...zone.options].some((option) => option.value === ours)) zone.value = ours;
}

async function showOptions(select) {
  const [body, chosen] = [new URLSearchParams(new FormData(select.form)), select.value];
  body.set("change", "show");
  const html = await fetch(location.href, { method: "POST", body }).then((reply) => reply.text(), () => "");
  const place = select.closest("[id^=group-]").querySelector("[id^=options-]");
  if (select.value === chosen) place.replaceChildren(...(parse(html).getElementById(place.id)?.childNodes ?? []));
}

addEventListener("change", ({ target }) => {
  if (target.matches("[data-source]")) showOptions(target);
  if (!target.dataset.largest) return;
  const largest = Number(target.dataset.largest);
  target.setCustomValidity(target.files[0]?.size > largest ? `That is too big: the limit is ${largest / 2 ** 20} MB.` : "");
  target.reportValidity();
});

addEventListener("click", ({ target }) => {
  if (target.dataset.step) target.parentElement.querySelector("input").stepUp(Number(target.dataset.step));
});

// Making or restoring many tables takes a while, and a second tap would do it twice.
const BUSY_MS = 30_000;
const sentAt = new Map();
addEventListener("submit", (event) => {
  if (event.timeStamp - sentAt.get(event.target) < BUSY_MS) return event.preventDefault();
  sentAt.set(event.target, event.timeStamp);
  event.submitter?.setAttribute("aria-busy", "true");
});
addEventListener("pageshow", (event) => {
  if (!event.persisted) return;
  sentAt.clear();
  document.querySelector("[aria-busy]")?.removeAttribute("aria-busy");
});

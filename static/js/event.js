// The entry script of an event's pages. Those that show tables keep themselves up to date.

import { setReachable } from "./common/connection.js";
import { parse } from "./common/dom.js";
import { disableBriefly } from "./common/double-tap.js";
import { morph } from "./common/morph.js";
import { offerUpdateTo } from "./common/notices.js";

// These pages poll and have no stream, because a table's pace changes even while nothing happens at it.
const POLL_MS = 2000;
const TIMEOUT_MS = 5000;

let timer = null;
let latestRequest = 0;

const callIds = () => [...document.querySelectorAll(".calls form")].map((form) => form.id).join();

function show(page) {
  const before = callIds();
  for (const part of document.querySelectorAll("[data-live]")) {
    const fresh = page.getElementById(part.id);
    if (fresh) morph(part, fresh);
  }
  // A tap that was on its way would clear another table's call.
  if (callIds() !== before) disableBriefly(".calls button");
  document.title = page.title;
  offerUpdateTo(page.body.dataset.version);
}

async function refresh() {
  clearTimeout(timer);
  const request = ++latestRequest;
  const reply = await fetch(location.href, { headers: { "X-Again": "1" }, signal: AbortSignal.timeout(TIMEOUT_MS) })
    .then(async (each) => ({ status: each.status, text: await each.text() }))
    .catch(() => null);
  if (request !== latestRequest) return;
  // The event was deleted, or this device has lost its access. The reloaded page says which.
  if ([403, 404].includes(reply?.status)) return location.reload();
  setReachable(reply?.status === 200);
  if (reply?.status === 200) show(parse(reply.text));
  // A hidden desk keeps polling, because its tab's title counts the tables that are calling.
  timer = setTimeout(refresh, document.hidden ? 5 * POLL_MS : POLL_MS);
}

if (document.querySelector("[data-live]")) {
  timer = setTimeout(refresh, POLL_MS);
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
}

const zone = document.querySelector("[data-guess]");
if (zone) {
  const localZone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if ([...zone.options].some((option) => option.value === localZone)) zone.value = localZone;
}

async function showOptions(select) {
  const [body, chosen] = [new URLSearchParams(new FormData(select.form)), select.value];
  body.set("change", "show");
  const html = await fetch(location.href, { method: "POST", body }).then((reply) => reply.text(), () => "");
  const part = select.closest("[id^=group-]").querySelector("[id^=options-]");
  if (select.value === chosen) part.replaceChildren(...(parse(html).getElementById(part.id)?.childNodes ?? []));
}

addEventListener("change", ({ target }) => {
  if (target.matches("[data-source]")) showOptions(target);
  if (!target.dataset.largest) return;
  const largest = Number(target.dataset.largest);
  const tooBig = target.files[0]?.size > largest;
  target.setCustomValidity(tooBig ? `That is too big: the limit is ${largest / 2 ** 20} MB.` : "");
  target.reportValidity();
});

addEventListener("click", ({ target }) => {
  if (target.dataset.step) target.parentElement.querySelector("input").stepUp(Number(target.dataset.step));
});

// Making or restoring many tables takes a while, and a second tap would do it twice.
const DOUBLE_SUBMIT_MS = 30_000;
const sentAt = new Map();
addEventListener("submit", (event) => {
  if (event.timeStamp - sentAt.get(event.target) < DOUBLE_SUBMIT_MS) return event.preventDefault();
  sentAt.set(event.target, event.timeStamp);
  event.submitter?.setAttribute("aria-busy", "true");
});
addEventListener("pageshow", (event) => {
  if (!event.persisted) return;
  sentAt.clear();
  document.querySelector("[aria-busy]")?.removeAttribute("aria-busy");
});

// The entry script of an event's pages. Those that show tables keep themselves up to date.

// The stream imports this. Naming it here saves a round trip on the first visit.
import "./common/connection.js";
import { parse } from "./common/dom.js";
import { disableBriefly } from "./common/double-tap.js";
import { listen } from "./common/live.js";
import { morph } from "./common/morph.js";
import { offerUpdateTo } from "./common/notices.js";

const RETRY_MS = 2000;
const TIMEOUT_MS = 5000;

let retryTimer = null;
let isFetching = false;
let isBehind = false;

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

/** Fetches and shows the page. There is one request at a time, and one more if anything changed meanwhile. */
async function refresh() {
  isBehind = true;
  if (isFetching) return;
  clearTimeout(retryTimer);
  [isFetching, isBehind] = [true, false];
  const reply = await fetch(location.href, { headers: { "X-Again": "1" }, signal: AbortSignal.timeout(TIMEOUT_MS) })
    .then(async (each) => ({ status: each.status, text: await each.text() }))
    .catch(() => null);
  isFetching = false;
  if (reply?.status === 200) show(parse(reply.text));
  // This device has lost its access, and the reloaded page says so.
  if (reply?.status === 403) location.reload();
  else if (!reply || reply.status >= 500) retryTimer = setTimeout(refresh, RETRY_MS);
  else if (isBehind) refresh();
}

if (document.querySelector("[data-live]")) {
  // A hidden desk keeps its stream, because its tab's title counts the tables that are calling.
  listen(document.querySelector("main").dataset.stream, () => !document.hidden || document.querySelector(".calls"), {
    message: refresh,
  });
}

// Enter in one of the plan's fields goes on to the next, as the rest of the form is still to be filled in.
document.getElementById("plan")?.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || !event.target.matches("input")) return;
  event.preventDefault();
  const fields = [...event.target.form.querySelectorAll("input, select, .button.filled")];
  const isShown = (field) => field.offsetParent && !field.closest("details:not([open])");
  fields.slice(fields.indexOf(event.target) + 1).find(isShown)?.focus();
});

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

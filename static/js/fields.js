// Steppers, swaps, picks and previews. They save taps; the rules stay in Python.

import { ask } from "./requests.js";
import { hold } from "./taps.js";

addEventListener("click", ({ target }) => {
  if (!target.dataset.step) return;
  const input = target.parentElement.querySelector("input");
  input.stepUp(Number(target.dataset.step));
  input.dispatchEvent(new Event("input", { bubbles: true }));
});

addEventListener("change", ({ target: { form } }) => {
  if (form?.querySelector("[data-when-two]") && form.querySelectorAll(":checked").length === 2) {
    form.requestSubmit();
    // Picked or refused, the next swap starts afresh.
    for (const box of form.querySelectorAll(":checked")) box.click();
  }
});

const latest = new WeakMap();

/** The odds rise above the dock with their Roll button, perhaps over what was just tapped. */
function keepClear(form, control) {
  const roller = form.querySelector(".roller:has(.odds)");
  const covered = roller && control.getBoundingClientRect().bottom - roller.getBoundingClientRect().top;
  if (!(covered > 0)) return;
  hold(".roller button");
  scrollBy(0, covered + 8);
}

async function preview(form) {
  for (const summary of form.querySelectorAll("[data-picked]")) {
    const picked = [...form.querySelectorAll(":checked")].filter((box) => box.name === summary.dataset.picked);
    summary.textContent = picked.map((box) => box.parentElement.textContent).join(", ");
  }
  const place = form.querySelector("[data-preview]");
  const body = new URLSearchParams(new FormData(form));
  latest.set(form, body);
  const asked = form.querySelector(":checked") && ask(new URL("preview", location.href).href, body);
  const html = await asked?.then((reply) => (reply?.status === 200 ? reply.text : ""));
  // The server's own HTML, in which it has escaped what users typed.
  if (place && latest.get(form) === body) place.innerHTML = html ?? "";
}

addEventListener("input", async ({ target }) => {
  const { form } = target;
  if (!form?.matches("[data-previews]")) return;
  await preview(form);
  keepClear(form, target);
});
addEventListener("shown", () => document.querySelectorAll("[data-previews]").forEach(preview));

// The server knows no time zone.
addEventListener("shown", () => {
  for (const time of document.querySelectorAll("time[datetime]")) {
    time.textContent = new Date(time.dateTime).toLocaleTimeString([], { hour: "2-digit", minute: "2-digit" });
  }
});

// A calculator that has been used starts afresh, with its long lists folded.
addEventListener("reset", ({ target }) => target.querySelectorAll("details[name]").forEach((fold) => (fold.open = false)));

// Makes a game's fields quicker to use: steppers, swaps, picks and previews. The rules stay in Python.

import { disableBriefly } from "../common/double-tap.js";
import { ask } from "./requests.js";

addEventListener("click", ({ target }) => {
  if (!target.dataset.step) return;
  const input = target.parentElement.querySelector("input");
  input.stepUp(Number(target.dataset.step));
  input.dispatchEvent(new Event("input", { bubbles: true }));
});

addEventListener("change", ({ target: { form } }) => {
  if (form?.querySelector("[data-when-two]") && form.querySelectorAll(":checked").length === 2) {
    form.requestSubmit();
    // The next swap starts with nothing picked, whether this one is accepted or refused.
    for (const box of form.querySelectorAll(":checked")) box.click();
  }
});

const latestPreview = new WeakMap();

/** Scrolls a control that was just tapped out from under the odds, which appear above the dock. */
function uncover(form, control) {
  const roller = form.querySelector(".roller:has(.odds)");
  const covered = roller && control.getBoundingClientRect().bottom - roller.getBoundingClientRect().top;
  if (!(covered > 0)) return;
  disableBriefly(".roller button");
  scrollBy(0, covered + 8);
}

async function preview(form) {
  for (const summary of form.querySelectorAll("[data-picked]")) {
    const picked = [...form.querySelectorAll(":checked")].filter((box) => box.name === summary.dataset.picked);
    summary.textContent = picked.map((box) => box.parentElement.textContent.trim()).join(", ");
  }
  const output = form.querySelector("[data-preview]");
  const body = new URLSearchParams(new FormData(form));
  latestPreview.set(form, body);
  const isBegun = form.querySelector(":checked") || !form.querySelector("[type=checkbox], [type=radio]");
  const request = isBegun ? ask(new URL("preview", location.href).href, body) : null;
  const html = await request?.then((reply) => (reply?.status === 200 ? reply.text : ""));
  // This is safe: the server has escaped whatever users typed.
  if (output && latestPreview.get(form) === body) output.innerHTML = html ?? "";
}

addEventListener("input", async ({ target }) => {
  const { form } = target;
  if (!form?.matches("[data-previews]")) return;
  await preview(form);
  uncover(form, target);
});
addEventListener("shown", () => document.querySelectorAll("[data-previews]").forEach(preview));

// The server does not know the phone's time zone.
addEventListener("shown", () => {
  for (const time of document.querySelectorAll("time[datetime]")) {
    time.textContent = new Date(time.dateTime).toLocaleTimeString([], { hour: "2-digit", minute: "2-digit" });
  }
});

// Resetting a calculator's form also folds its long lists.
addEventListener("reset", ({ target }) => {
  for (const list of target.querySelectorAll("details[name]")) list.open = false;
});

// Stores what is typed but not sent, so that it survives a reload, an update and a look at another page.

import { recallForTab, rememberForTab } from "../common/storage.js";

const CONTROLS = "input:not([type=hidden], [type=file]), select, textarea";
const isChoice = (control) => control.matches("[type=radio], [type=checkbox]");
const keyOf = (form) => `draft ${location.pathname}${location.search} ${form.getAttribute("id")}`;
const nameOf = (control) => control.id || (isChoice(control) ? `${control.name}=${control.value}` : control.name);
const read = (form) => recallForTab(keyOf(form)) ?? {};
const write = (form, draft) => rememberForTab(keyOf(form), draft);

const edits = new WeakMap();
export const editCount = (form) => edits.get(form) ?? 0;

addEventListener("input", ({ target }) => {
  // Modes and one roll's choice of dice are not stored: restored unnoticed, they would make a tap do the wrong thing.
  if (!target.form || target.closest("[data-keep], .whose-dice")) return;
  edits.set(target.form, editCount(target.form) + 1);
  const draft = read(target.form);
  for (const control of target.form.querySelectorAll(CONTROLS)) {
    const changed = control === target || (control.type === "radio" && control.name === target.name);
    if (changed) draft[nameOf(control)] = isChoice(control) ? control.checked : control.value;
  }
  write(target.form, draft);
});

export function restoreDrafts() {
  for (const form of document.forms) {
    const draft = read(form);
    for (const control of form.querySelectorAll(CONTROLS)) {
      const [property, value] = [isChoice(control) ? "checked" : "value", draft[nameOf(control)]];
      if (value !== undefined && control[property] !== value) control[property] = value;
    }
  }
}

/** Resets a form that was sent or cancelled to the server's values. */
export function forgetDraft(form) {
  // A form that ends a step keeps its draft, so that the typing is still there after Undo.
  if (form.classList.contains("lasting")) return;
  write(form, null);
  const kept = [...form.querySelectorAll(`[data-keep] :is(${CONTROLS})`)].map((c) => [c, c.checked, c.value]);
  HTMLFormElement.prototype.reset.call(form);
  for (const [control, checked, value] of kept) Object.assign(control, isChoice(control) ? { checked } : { value });
}

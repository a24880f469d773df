// Stores what is typed in a game but not sent, so that it survives a reload, an update, a look at another page and a
// closed tab. Pages outside a game also load this, but nothing would forget their typing once it was sent.

import { recallForTab, recallTyping, rememberForTab, rememberTyping } from "../common/storage.js";

const CONTROLS = "input:not([type=hidden], [type=file]), select, textarea";
export const isChoice = (control) => control.matches("[type=radio], [type=checkbox]");
const nameOf = (control) => control.id || (isChoice(control) ? `${control.name}=${control.value}` : control.name);
const valueOf = (control) => (isChoice(control) ? control.checked : control.value);

function keyOf(address, formId) {
  const { pathname, search } = new URL(address);
  return `draft ${pathname}${search} ${formId}`;
}

// A tab's own draft comes first, so that typing in another tab does not replace it.
function read(form) {
  const key = keyOf(location.href, form.getAttribute("id"));
  return recallForTab(key) ?? recallTyping(key) ?? {};
}

function write(key, draft) {
  rememberForTab(key, draft);
  rememberTyping(key, draft);
}

function defaultOf(control) {
  if (!control.options) return isChoice(control) ? control.defaultChecked : control.defaultValue;
  return ([...control.options].find((option) => option.defaultSelected) ?? control.options[0])?.value;
}

const edits = new WeakMap();
export const editCount = (form) => edits.get(form) ?? 0;

addEventListener("input", ({ target }) => {
  if (!target.form?.closest("#game")) return;
  // Modes and one roll's choice of dice are not stored: restored unnoticed, they would make a tap do the wrong thing.
  if (target.closest("[data-keep], .whose-dice")) return;
  edits.set(target.form, editCount(target.form) + 1);
  const draft = read(target.form);
  for (const control of target.form.querySelectorAll(CONTROLS)) {
    if (control !== target && !(control.type === "radio" && control.name === target.name)) continue;
    draft[nameOf(control)] = valueOf(control);
    // The first default is stored too, because a refused form comes back with what was typed as its default.
    draft[`was ${nameOf(control)}`] ??= defaultOf(control);
  }
  write(keyOf(location.href, target.form.getAttribute("id")), draft);
});

export function restoreDrafts() {
  for (const form of document.querySelectorAll("#game form")) {
    const draft = read(form);
    for (const control of form.querySelectorAll(CONTROLS)) {
      const [property, value] = [isChoice(control) ? "checked" : "value", draft[nameOf(control)]];
      if (value !== undefined && control[property] !== value) control[property] = value;
    }
  }
}

/** Returns the names by which a draft knows a form's controls. */
export const controlNames = (form) => [...form.querySelectorAll(CONTROLS)].map(nameOf);

/** Returns the controls that the user has changed, by name. Of a group of radio buttons, it is the one picked. */
export function changedControls(form) {
  const draft = read(form);
  const isChanged = (control) =>
    control.name &&
    nameOf(control) in draft &&
    valueOf(control) !== (draft[`was ${nameOf(control)}`] ?? defaultOf(control)) &&
    (control.type !== "radio" || control.checked);
  return new Map([...form.querySelectorAll(CONTROLS)].filter(isChanged).map((each) => [nameOf(each), each]));
}

/** Forgets a form's draft, and resets the form to the server's values if it is on the screen. */
export function forgetDraft(address, formId) {
  write(keyOf(address, formId), null);
  const form = address === location.href && document.forms.namedItem(formId);
  if (!form) return;
  const kept = [...form.querySelectorAll(`[data-keep] :is(${CONTROLS})`)].map((c) => [c, c.checked, c.value]);
  HTMLFormElement.prototype.reset.call(form);
  for (const [control, checked, value] of kept) Object.assign(control, isChoice(control) ? { checked } : { value });
}

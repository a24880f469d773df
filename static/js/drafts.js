// What is typed but not sent survives a reload, an update and a look at another tab.

const CONTROLS = "input:not([type=hidden], [type=file]), select, textarea";
const isChoice = (control) => control.matches("[type=radio], [type=checkbox]");
const keyOf = (form) => `draft ${location.pathname}${location.search} ${form.getAttribute("id")}`;
const nameOf = (control) => control.id || (isChoice(control) ? `${control.name}=${control.value}` : control.name);

function read(form) {
  try {
    return JSON.parse(sessionStorage.getItem(keyOf(form))) ?? {};
  } catch {
    return {};
  }
}

function write(form, draft) {
  try {
    if (draft) sessionStorage.setItem(keyOf(form), JSON.stringify(draft));
    else sessionStorage.removeItem(keyOf(form));
  } catch {
    // Storage is full or refused. The input is still on the page.
  }
}

const edits = new WeakMap();
export const editsTo = (form) => edits.get(form) ?? 0;

addEventListener("input", ({ target }) => {
  // A mode that came back unnoticed would make a tap do the wrong thing. So would one roll's choice of dice.
  if (!target.form || target.closest("[data-keep], .whose-dice")) return;
  edits.set(target.form, editsTo(target.form) + 1);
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

/** Once a form is sent or cancelled, it shows the server's values again. */
export function forgetDraft(form) {
  // Undoing a step takes back what it saved too, and that must not cost the typing.
  if (form.classList.contains("lasting")) return;
  write(form, null);
  const kept = [...form.querySelectorAll(`[data-keep] :is(${CONTROLS})`)].map((c) => [c, c.checked, c.value]);
  HTMLFormElement.prototype.reset.call(form);
  for (const [control, checked, value] of kept) Object.assign(control, isChoice(control) ? { checked } : { value });
}

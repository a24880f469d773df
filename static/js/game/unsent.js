// Keeps a record of each form that is filled in but not sent, so that it can be shown and sent once it is gone.

import { gameElement } from "../common/dom.js";
import { recallTyping, rememberTyping } from "../common/storage.js";
import { changedControls, controlNames, forgetDraft } from "./drafts.js";
import { describe, wordsOf } from "./wording.js";

/** The id of the form on a page that asks for the rest of an action. */
export const ASKED = "asked";

// Each seat of each game has its own list.
const storageKey = () => `unsent ${new URL("./", location.href).pathname}`;
const records = () => recallTyping(storageKey()) ?? [];
const storeRecords = (all) => rememberTyping(storageKey(), all.length ? all : null);
const isOf = (record, address, formId) => record.address === address && record.formId === formId;
const requestOf = (form) => new FormData(form).get("_do");

/** Returns the turn and step on the screen. */
export const currentStep = () => gameElement().dataset.place.replace(/^\S*/, "");

/** Returns the button that sends a form as it stands, or undefined if the user must choose among several. */
export function sendButtonOf(form) {
  const buttons = [...document.querySelectorAll("button")].filter((b) => b.form === form && b.type === "submit");
  return buttons.length === 1 ? buttons[0] : buttons.find((button) => !button.name);
}

/** Returns what a form sends. A picture is named by its key, and is added when the tap goes out. */
export function fieldsOf(form, submitter) {
  const fields = new URLSearchParams([...new FormData(form)].filter(([, value]) => typeof value === "string"));
  if (submitter?.name) fields.append(submitter.name, submitter.value);
  return fields;
}

/** Returns the record of a form on the screen, or null if the user has changed nothing in it. */
export function recordOf(form) {
  const changed = changedControls(form);
  if (!changed.size) return null;
  const button = sendButtonOf(form);
  return {
    address: location.href,
    formId: form.getAttribute("id"),
    request: requestOf(form),
    step: currentStep(),
    names: [...changed.keys()],
    lines: describe(changed.values()),
    // The button of a form that ends a step names the next step, which says nothing about the form.
    button: button && (form.classList.contains("lasting") ? "Send it" : wordsOf(button)),
    fields: fieldsOf(form, button).toString(),
  };
}

/** Returns whether the user has entered anything in a form that these fields lack. */
export function holdsMoreThan(form, fields) {
  const now = fieldsOf(form);
  return [...changedControls(form).values()].some(({ name }) => `${now.getAll(name)}` !== `${fields.getAll(name)}`);
}

function isOnScreen(record) {
  const form = record.address === location.href && document.forms.namedItem(record.formId);
  return !!form && requestOf(form) === record.request && controlNames(form).some((n) => record.names.includes(n));
}

/** Brings the records of the forms on the screen up to date. */
export function updateRecords() {
  const present = [...document.forms].map(recordOf).filter(Boolean);
  const others = records().filter((record) => !isOnScreen(record));
  if (!document.forms.namedItem(ASKED)) for (const record of others) delete record.isContinued;
  storeRecords([...others, ...present]);
}

/** Returns the records of the forms that the user will not find again by themselves. */
export function goneForms() {
  return records().filter((record) => {
    if (record.isContinued) return false;
    if (record.address === location.href) return !isOnScreen(record);
    const wasOnPlayPage = new URL(record.address).pathname.endsWith("/");
    return record.formId === ASKED || (wasOnPlayPage && record.step !== currentStep());
  });
}

/** Forgets a form's record and draft. `keepDraft` lets the typing come back with the form. */
export function forgetForm(address, formId, { keepDraft } = {}) {
  storeRecords(records().filter((record) => !isOf(record, address, formId)));
  if (!keepDraft) forgetDraft(address, formId);
}

/** Notes that a form was sent, and that another page now asks for its dice. */
export function markContinued(address, formId) {
  const marked = records().map((record) => (isOf(record, address, formId) ? { ...record, isContinued: true } : record));
  storeRecords(marked);
}

/** Forgets the form of a page that asks for the rest of an action, and the forms that led to it. */
export function forgetQuestion(address) {
  for (const record of records().filter((each) => each.isContinued)) forgetForm(record.address, record.formId);
  forgetForm(address, ASKED);
}

/** Does the same for a question that is cancelled, but what was typed on an ordinary page stays there. */
export function cancelQuestion() {
  for (const { address, formId } of records().filter((each) => each.isContinued && each.formId === ASKED)) {
    forgetForm(address, formId);
  }
  forgetForm(location.href, ASKED);
}

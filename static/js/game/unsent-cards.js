// Asks what is to become of a form that is filled in but not sent: before the user leaves its step, or once it is gone.

import { element, gameElement } from "../common/dom.js";
import { currentStep, fieldsOf, forgetForm, goneForms, recordOf, sendButtonOf, updateRecords } from "./unsent.js";
import { isBeingSent, sendRecord } from "./updates.js";

const MOVES = ["next", "skip", "quick_start"];

// The tap that would have left the step, as `{ form, submitter, meaning }`.
let held = null;

// A live update can give the same button another job.
const meaningOf = ({ form, submitter }) =>
  `${location.href} ${currentStep()} ${(submitter ?? form).isConnected} ${fieldsOf(form, submitter).get("_do")}`;

const formsLeftBehindBy = (sent) =>
  [...document.forms].filter((form) => form !== sent && !isBeingSent(form) && recordOf(form));

/** Holds back a tap that would leave a filled-in form behind, and returns whether it did. A second tap goes ahead. */
export function asksFirst(form, submitter) {
  const movesOn = form.classList.contains("lasting") || (submitter?.name === "_do" && MOVES.includes(submitter.value));
  if (!movesOn) return false;
  const asks = !held && formsLeftBehindBy(form).length > 0;
  held = asks ? { form, submitter, meaning: meaningOf({ form, submitter }) } : null;
  showCards();
  return asks;
}

function card(title, record, send, discardLabel, discard) {
  const text = element("p", { tabIndex: 0 });
  text.append(element("b", { textContent: title }), ` ${record.lines.join("\n")}`);
  const buttons = element("div", { className: "pair" });
  buttons.append(element("button", { className: "button small", textContent: discardLabel, onclick: discard }));
  if (record.button) {
    buttons.append(element("button", { className: "button small filled", textContent: record.button, onclick: send }));
  }
  const note = element("div", { className: "note" });
  note.append(text, buttons);
  return note;
}

function cardBeforeLeaving(form) {
  const record = recordOf(form);
  const send = () => form.requestSubmit(sendButtonOf(form));
  return card("Not sent yet:", record, send, "Discard and go on", () => {
    forgetForm(record.address, record.formId);
    if (formsLeftBehindBy(held.form).length) showCards();
    else held.form.requestSubmit(held.submitter);
  });
}

function cardOfGoneForm(record) {
  return card("Not sent:", record, () => sendRecord(record), "Discard", () => {
    forgetForm(record.address, record.formId);
    showCards();
  });
}

function showCards() {
  if (!gameElement()) return;
  updateRecords();
  const leftBehind = held && held.meaning === meaningOf(held) ? formsLeftBehindBy(held.form) : [];
  if (!leftBehind.length) held = null;
  const cards = [...leftBehind.map(cardBeforeLeaving), ...goneForms().map(cardOfGoneForm)];
  // The curtain has no place for cards, since they may hold secrets.
  const container = document.getElementById("unsent");
  // Cards that read the same stay, so that a live update takes neither the focus nor a tap.
  if (container?.textContent !== cards.map((each) => each.textContent).join("")) container?.replaceChildren(...cards);
}

addEventListener("input", showCards);
addEventListener("shown", showCards);

// Saves each change in the builder as it is made, and shows the reply without disturbing what is being typed.

import { parse, problemIn } from "../common/dom.js";
import { morph } from "../common/morph.js";
import { hideNotice, showNotice } from "../common/notices.js";
import { post } from "./sending.js";

const PAUSE_MS = 800;
const RETRY_MS = 5000;

const form = () => document.getElementById("builder");
const controls = () => [...form().querySelectorAll("main :is(input:not([type=hidden]), select, textarea)")];
const stateOf = (control) => (control.type === "checkbox" ? control.checked : control.value);
const waits = (control) => control.hasAttribute("data-waits");
const isBox = (control) => !!control?.matches("textarea, input:not([type])");

/** Returns the boxes of the field that an element is in. A grid has many. */
const boxesAround = (element) => [...(element?.closest(".control")?.querySelectorAll("input, textarea") ?? [])].filter(isBox);

/** Whether the user is in a grid with an emptied box. A save might remove its row, and move the next under the typing. */
function isClearingARow() {
  const boxes = boxesAround(document.activeElement).filter((each) => !waits(each));
  return boxes.length > 1 && boxes.some((each) => each.defaultValue && !each.value.trim());
}

let queue = Promise.resolve();
let timer = null;
let isUnsaved = false;
let isBusy = false; // a tapped button has not been answered yet
let typedIn = null; // the box whose typing was saved last, while it keeps the focus

function showState(text) {
  const state = document.getElementById("state");
  if (state) state.textContent = text;
}

/** Gives a control the value that the page's HTML has for it. A browser keeps the user's until told to. */
function reset(control) {
  if (control.type === "checkbox") control.checked = control.defaultChecked;
  else if (control.options) control.value = ([...control.options].find((each) => each.defaultSelected) ?? control[0]).value;
  else control.value = control.defaultValue;
}

/** Shows the reply. `sent` has each control's state as it was sent, and the user may have gone on since. */
function show(fresh, sent, isTap) {
  const boxCount = boxesAround(document.activeElement).length;
  morph(form(), fresh);
  const isInPlace = !isTap && boxesAround(document.activeElement).length >= boxCount;
  for (const control of controls()) {
    const isBeingTyped = isInPlace && control === document.activeElement && isBox(control);
    if (sent.get(control) === stateOf(control) && !isBeingTyped) reset(control);
  }
  for (const problem of form().querySelectorAll("details .problem")) problem.closest("details").open = true;
  if (isUnsaved) showState("Saving…");
}

/** Posts the form. `command` is the tapped button's value, or null for a change that saves by itself. */
async function send(command) {
  if (!form() || !(command || isUnsaved)) return;
  clearTimeout(timer);
  const [address, fields, edition] = [form().getAttribute("action"), new FormData(form()), form().edition.value];
  const sent = new Map(controls().filter((each) => command || !waits(each)).map((each) => [each, stateOf(each)]));
  const typing = command ? null : document.activeElement;
  fields.set("do", command ?? "save");
  if (!command) fields.set("by_itself", "yes");
  if (typing && typing === typedIn) fields.set("continues", "yes");
  const [wasUnsaved, action] = [isUnsaved, form().action];
  isUnsaved = false;
  const reply = await post(action, fields);
  if (form()?.getAttribute("action") !== address) return; // the user left during the wait
  const page = parse(reply.text ?? "");
  const fresh = page.getElementById("builder");
  const problem = reply.error ?? problemIn(page);
  hideNotice("unsaved-form");
  if (problem) {
    isUnsaved ||= wasUnsaved;
    if (isUnsaved && reply.error) saveAfter(RETRY_MS);
    showState(isUnsaved ? "Not saved" : "Saved");
    return showNotice("unsaved-form", `${problem}${isUnsaved ? " Keep this page open to keep your changes." : ""}`);
  }
  if (!fresh || new URL(fresh.getAttribute("action"), reply.address).href !== action) {
    // Back can bring this page back, and a name that is left in its box would be added again.
    for (const control of sent.keys()) if (waits(control)) reset(control);
    return reply.open();
  }
  document.title = page.title;
  show(fresh, sent, !!command);
  const changed = form().edition.value !== edition;
  typedIn = isBox(typing) && (changed || typing === typedIn) ? typing : null;
}

const save = (command) => (queue = queue.then(() => send(command)).catch(reportError));

function saveAfter(wait) {
  clearTimeout(timer);
  timer = setTimeout(() => (isClearingARow() ? showState("Not saved yet") : save(null)), wait);
}

function noteChange({ target, type }) {
  if (!form()?.contains(target) || waits(target)) return;
  isUnsaved = true;
  showState("Saving…");
  saveAfter(type === "change" ? 0 : PAUSE_MS);
}

// Capturing puts this listener before those that send other forms.
addEventListener(
  "submit",
  async (event) => {
    if (event.target !== form()) return;
    event.preventDefault();
    event.stopPropagation();
    if (isBusy) return;
    isBusy = true;
    // A save that is on its way may renumber the buttons, but it never moves what they are about.
    await save(event.submitter?.value ?? "save");
    isBusy = false;
  },
  { capture: true },
);

// Capturing keeps the phone from making the whole page again for a link within it.
addEventListener(
  "click",
  (event) => {
    if (!event.target.closest(".to-preview")) return;
    event.preventDefault();
    document.getElementById("preview").scrollIntoView();
  },
  { capture: true },
);

addEventListener("input", noteChange);
addEventListener("change", noteChange);
addEventListener("focusin", () => (typedIn = null));
addEventListener("focusout", () => isUnsaved && saveAfter(0));
addEventListener("replaced", () => (isUnsaved = false));
document.addEventListener("visibilitychange", () => document.hidden && save(null));
addEventListener("beforeunload", (event) => {
  const isWaiting = form() && controls().some((each) => waits(each) && each.matches("input") && each.value !== each.defaultValue);
  if (form() && !isBusy && (isUnsaved || isWaiting)) event.preventDefault();
});

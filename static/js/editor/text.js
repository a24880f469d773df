// Sends a scenario's text without leaving the page, and keeps the referee's place in the text.

import "../common/outside-game.js";
import { parse, problemIn } from "../common/dom.js";
import { hideNotice, showNotice } from "../common/notices.js";
import { saveFile } from "../common/share.js";
import { goToLine, insertText, renumber, textBox, toggleComments } from "./lines.js";
import { post } from "./sending.js";
import { claimDraft, storeDraft } from "./unsaved.js";

const byId = (id) => document.getElementById(id);
const form = () => byId("editor");
const field = (name) => form().elements.namedItem(name);

let savedText = null; // null while the page holds a text that was refused
let draftIsSafe = true; // whether the unsaved text would survive closing this page
let busy = false;
let tab = "text";
let scrollByTab = {};
let lastProblem = null; // the link of the problem that was last shown

function showStatus(text) {
  byId("status").textContent = text;
}

function recordEdits() {
  const edited = textBox().value !== savedText;
  draftIsSafe = storeDraft(edited ? { text: textBox().value, edition: field("edition").value } : null) || !edited;
  // iOS fires no `beforeunload`, so the warning cannot wait until the page is left.
  if (draftIsSafe) hideNotice("unkept");
  else showNotice("unkept", "This browser cannot keep unsaved changes. Save before you leave this page.");
  byId("state").textContent = edited ? "Not saved" : "Saved";
}

function setText(text) {
  textBox().value = text;
  renumber();
}

function setUpPage() {
  if (!form()) return;
  savedText = form().hasAttribute("data-saved") ? textBox().defaultValue : null;
  [tab, scrollByTab] = [field("tab").value, {}];
  const [draft, edition] = [claimDraft(), field("edition").value];
  if (typeof draft?.text === "string" && savedText !== null && draft.text !== savedText) {
    textBox().value = draft.text;
    field("edition").value = draft.edition;
    const dropDraft = () => {
      setText(savedText);
      field("edition").value = edition;
      hideNotice("unsaved");
      recordEdits();
    };
    showNotice("unsaved", "Your unsaved changes are back.", { "Drop them": dropDraft });
  }
  renumber();
  recordEdits();
}

/** Shows the reply to a save. `sent` is the text that was sent, and the user may have typed more since. */
function show(page, sent) {
  const fresh = page.getElementById("editor");
  const text = page.getElementById("text").defaultValue;
  const [top, untouched] = [textBox().getBoundingClientRect().top, textBox().value === sent];
  const saved = fresh.hasAttribute("data-saved");
  for (const part of page.querySelectorAll("[data-part]")) byId(part.id).replaceWith(part);
  showStatus(page.getElementById("status").textContent);
  document.title = page.title;
  if (saved) savedText = text;
  // If the server changed the text while the user typed on, the typing still belongs to the older edition.
  if (saved && (untouched || text === sent)) field("edition").value = fresh.elements.edition.value;
  if (untouched && text !== sent) textBox().value = text;
  hideNotice("unsaved");
  renumber();
  recordEdits();

  const from = tab;
  field("tab").value = tab = "text";
  const problem = form().querySelector(`[data-panel=${tab}] :is([role=alert], #problems, #set-aside)`);
  if (problem) problem.scrollIntoView({ block: "center" });
  else if (from === tab && scrollY) scrollBy(0, textBox().getBoundingClientRect().top - top);
}

function download() {
  saveFile(new File([textBox().value], form().dataset.fileName, { type: "application/toml" }));
}

async function send(command) {
  const [address, fields, sent] = [form().action, new FormData(form()), textBox().value];
  fields.set("do", command);
  showStatus(command === "check" ? "Saving and checking…" : "Saving…");
  hideNotice("failed-save");
  const reply = await post(address, fields);
  if (form()?.action !== address) return; // the user left the editor during the wait
  const page = parse(reply.text ?? "");
  if (page.getElementById("editor")) return show(page, sent);
  const problem = reply.error ?? problemIn(page);
  showStatus("");
  if (problem || new URL(reply.address).pathname === location.pathname) {
    const advice = draftIsSafe ? "Your text is kept in this browser." : "Keep this page open, or download the text.";
    return showNotice("failed-save", `${problem ?? "Not saved."} ${advice}`, { Download: download });
  }
  savedText = sent;
  recordEdits();
  await reply.open();
}

// Capturing puts this listener before those that send other forms.
addEventListener(
  "submit",
  async (event) => {
    if (event.target !== form()) return;
    event.preventDefault();
    event.stopPropagation();
    const command = event.submitter?.value ?? "check";
    if (busy) return;
    busy = true;
    await send(command).finally(() => (busy = false));
  },
  { capture: true },
);

function search(words) {
  const wanted = words.trim().toLowerCase();
  for (const group of byId("reference").children) {
    const whole = group.querySelector("summary code").textContent.toLowerCase().includes(wanted);
    const keys = [...group.querySelectorAll(".key")];
    for (const key of keys) key.hidden = !whole && !key.textContent.toLowerCase().includes(wanted);
    group.hidden = keys.every((key) => key.hidden);
    group.open = !!wanted;
  }
  byId("no-key").hidden = !!byId("reference").querySelector(":scope > :not([hidden])");
}

function nextProblem() {
  const links = [...form().querySelectorAll("a[data-line]")];
  return links[(links.indexOf(lastProblem) + 1) % links.length];
}

addEventListener("input", ({ target }) => {
  if (!form()?.contains(target)) return;
  if (target.id === "find-key") return search(target.value);
  if (target.name === "tab") {
    tab = target.value;
    return scrollTo(0, scrollByTab[tab] ?? 0);
  }
  if (target === textBox()) {
    renumber();
    hideNotice("unsaved"); // its button would drop this typing too
  }
  recordEdits();
});

addEventListener(
  "click",
  (event) => {
    if (!form() || event.defaultPrevented) return;
    const sign = event.target.closest("[data-types]");
    const link = event.target.id === "next-problem" ? nextProblem() : event.target.closest("a[data-line]");
    if (sign?.dataset.types === "#" && textBox().selectionStart < textBox().selectionEnd) toggleComments();
    else if (sign) insertText(sign.dataset.types);
    if (!link) return;
    event.preventDefault();
    lastProblem = link;
    showStatus(link.querySelector(".message").textContent);
    goToLine(Number(link.dataset.line));
  },
  { capture: true },
);

addEventListener("pointerdown", () => (scrollByTab[tab] = scrollY));
// The text box keeps the focus, and so the keyboard stays up.
addEventListener("mousedown", (event) => event.target.closest("[data-types]") && event.preventDefault());
addEventListener("keydown", (event) => {
  if (!form() || !["s", "/"].includes(event.key) || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  if (event.key === "s") form().requestSubmit(byId("check"));
  else if (event.target === textBox()) toggleComments();
});
// The draft is stored again on leaving, since another tab may have taken it over.
addEventListener("pagehide", () => form() && recordEdits());
addEventListener("beforeunload", (event) => form() && !draftIsSafe && event.preventDefault());
addEventListener("replaced", setUpPage);
setUpPage();

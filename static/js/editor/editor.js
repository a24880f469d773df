// The scenario editor is a plain form. This sends it without leaving the page, and keeps the referee's place.

import "../home.js";
import { hideNotice, showNotice } from "../notices.js";
import { canShare } from "../share.js";
import { box, goTo, renumber, toggleRemarks, type } from "./lines.js";
import { post } from "./sending.js";
import { keep, take } from "./unsaved.js";

const PASTE_FIELDS = ["cells", "title", "dice"];
const byId = (id) => document.getElementById(id);
const form = () => byId("editor");
const field = (name) => form().elements.namedItem(name);

let savedText = null; // null while the page holds a text that was refused
let safe = true; // whether what is unsaved would outlive this page
let busy = false;
let tab = "text";
let scrolled = {};
let visited = null; // the problem that was last gone to

function say(text) {
  byId("status").textContent = text;
}

function noteTyping() {
  const paste = Object.fromEntries(PASTE_FIELDS.map((name) => [name, field(name).value]));
  const edited = box().value !== savedText;
  const draft = { text: edited ? box().value : null, edition: field("edition").value, paste, kind: field("kind").value };
  safe = keep(edited || paste.cells ? draft : null) || !edited;
  byId("state").textContent = edited ? "Not saved" : "Saved";
  // It would take later typing with it, and the paste's report leaves little room above a keyboard.
  if (edited && byId("unpaste")) {
    byId("unpaste").remove();
    say("");
  }
}

function showTab(name) {
  field("tab").value = tab = name;
}

function setText(text) {
  box().value = text;
  renumber();
}

function arrive() {
  if (!form()) return;
  savedText = form().hasAttribute("data-saved") ? box().defaultValue : null;
  [tab, scrolled] = [field("tab").value, {}];
  const [draft, edition] = [take(), field("edition").value];
  if (draft?.paste.cells) {
    for (const name of PASTE_FIELDS) field(name).value = draft.paste[name];
    field("kind").value = draft.kind;
  }
  if (typeof draft?.text === "string" && savedText !== null && draft.text !== savedText) {
    box().value = draft.text;
    field("edition").value = draft.edition;
    showNotice("unsaved", "Your unsaved changes are back.", "Drop them", () => {
      setText(savedText);
      field("edition").value = edition;
      hideNotice("unsaved");
      noteTyping();
    });
  }
  renumber();
  noteTyping();
}

/** `sent` is the text that the reply is about. Typing may have gone on since. */
function show(page, sent) {
  const fresh = page.getElementById("editor");
  const text = page.getElementById("text").defaultValue;
  const [top, untouched] = [box().getBoundingClientRect().top, box().value === sent];
  const saved = fresh.hasAttribute("data-saved");
  for (const part of page.querySelectorAll("[data-part]")) byId(part.id).replaceWith(part);
  say(page.getElementById("status").textContent);
  document.title = page.title;
  if (saved) savedText = text;
  // Typing on top of a text that the server has since changed is made from the older one.
  if (saved && (untouched || text === sent)) field("edition").value = fresh.elements.edition.value;
  if (untouched && text !== sent) box().value = text;
  hideNotice("unsaved");
  renumber();
  noteTyping();

  const from = tab;
  showTab(fresh.elements.tab.value);
  if (fresh.dataset.line) return goTo(Number(fresh.dataset.line), { focus: false });
  const trouble = form().querySelector(`[data-panel=${tab}] :is([role=alert], #problems, #set-aside)`);
  if (trouble) trouble.scrollIntoView({ block: "center" });
  else if (from === tab && scrollY) scrollBy(0, box().getBoundingClientRect().top - top);
}

function download() {
  const file = new File([box().value], byId("file-name").textContent, { type: "application/toml" });
  // An installed iOS app has no way back from a download.
  if (navigator.standalone && canShare(file.name, file.type)) return navigator.share({ files: [file] }).catch(() => {});
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

async function send(what) {
  const [address, fields, sent] = [form().action, new FormData(form()), box().value];
  fields.set("do", what);
  say(what === "check" ? "Saving and checking…" : "Saving…");
  hideNotice("failed-save");
  const reply = await post(address, fields);
  if (form()?.action !== address) return; // left meanwhile
  const page = new DOMParser().parseFromString(reply.text ?? "", "text/html");
  if (page.getElementById("editor")) return show(page, sent);
  const trouble = reply.error ?? page.querySelector("[data-problem]")?.textContent;
  say("");
  if (trouble || new URL(reply.address).pathname === location.pathname) {
    const kept = safe ? "Your text is kept in this browser." : "Keep this page open, or download the text under File.";
    return showNotice("failed-save", `${trouble ?? "Not saved."} ${kept}`);
  }
  savedText = sent;
  noteTyping();
  await reply.open();
}

// Before the listeners that send other forms.
addEventListener(
  "submit",
  async (event) => {
    if (event.target !== form()) return;
    event.preventDefault();
    event.stopPropagation();
    const what = event.submitter?.value ?? "check";
    if (what === "download") return download();
    if (busy) return;
    busy = true;
    await send(what).finally(() => (busy = false));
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
  return links[(links.indexOf(visited) + 1) % links.length];
}

addEventListener("input", ({ target }) => {
  if (!form()?.contains(target)) return;
  if (target.id === "find-key") return search(target.value);
  if (target.name === "tab") {
    tab = target.value;
    return scrollTo(0, scrolled[tab] ?? 0);
  }
  if (target === box()) {
    renumber();
    hideNotice("unsaved"); // or dropping them would drop this typing too
  }
  noteTyping();
});

addEventListener(
  "click",
  (event) => {
    if (!form() || event.defaultPrevented) return;
    const sign = event.target.closest("[data-types]");
    const link = event.target.id === "next-problem" ? nextProblem() : event.target.closest("a[data-line]");
    if (sign?.dataset.types === "#" && box().selectionStart < box().selectionEnd) toggleRemarks();
    else if (sign) type(sign.dataset.types);
    if (!link) return;
    event.preventDefault();
    visited = link;
    say(link.querySelector(".message").textContent);
    goTo(Number(link.dataset.line));
  },
  { capture: true },
);

addEventListener("pointerdown", () => (scrolled[tab] = scrollY));
// The text box keeps the focus, and so the keyboard stays up.
addEventListener("mousedown", (event) => event.target.closest("[data-types]") && event.preventDefault());
addEventListener("keydown", (event) => {
  if (!form() || !["s", "/"].includes(event.key) || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  if (event.key === "s") form().requestSubmit(byId("check"));
  else if (event.target === box()) toggleRemarks();
});
// Another tab may have taken this one's draft over.
addEventListener("pagehide", () => form() && noteTyping());
addEventListener("beforeunload", (event) => form() && !safe && event.preventDefault());
addEventListener("replaced", arrive);
arrive();

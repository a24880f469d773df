// Talks to the server, one request at a time and in the order of the taps.

import { editsTo, forgetDraft } from "./drafts.js";
import { hideNotice, showError, showInTouch, showNotice } from "./notices.js";
import { parse, show, shownRev } from "./screen.js";
import { hold } from "./taps.js";

const PATIENCE_MS = 6000;
const RETRY_MS = 700;
const GATEWAY_ERRORS = [502, 504];

let queue = Promise.resolve();
const unanswered = new Set();

function inTurn(task) {
  queue = queue.then(task).catch((error) => console.error(error));
}

// `crypto.randomUUID` is missing on plain HTTP.
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** The reply and its page, or null if the server could not be reached. */
async function ask(address, options = {}) {
  try {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const reply = await fetch(address, { ...options, signal, headers: { "X-In-Page": "1" } });
    if (!GATEWAY_ERRORS.includes(reply.status)) return { status: reply.status, page: parse(await reply.text()) };
  } catch {
    // Out of reach, as below.
  }
  showInTouch(false);
  return null;
}

function present({ page }, how) {
  if (page.getElementById("game")) show(page, how);
  else showError(page.querySelector("[data-problem]")?.textContent ?? "The server's reply could not be read.");
}

/** Sends a form until it is answered. Its key makes it count once, however often it arrives. */
export function send(form, submitter) {
  const body = new URLSearchParams(new FormData(form));
  if (submitter?.name) body.append(submitter.name, submitter.value);
  // Tapping again while waiting means the same thing again, not a second one.
  const meaning = body.toString();
  if (unanswered.has(meaning) && !submitter?.matches("[data-repeats]")) return;
  unanswered.add(meaning);
  body.set("_key", newKey());
  const [address, edits] = [location.href, editsTo(form)];

  inTurn(async () => {
    let reply;
    while (!(reply = await ask(address, { method: "POST", body }))) {
      showNotice("waiting", "Waiting for the server. Your last tap is kept, and will count once.");
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
    hideNotice("waiting");
    unanswered.delete(meaning);
    if (reply.status === 200 && address === location.href) {
      // What was typed during the wait has not been sent.
      if (editsTo(form) === edits) forgetDraft(form);
      // A page that asks is done with, whichever of its buttons answered.
      if (document.forms.asked) forgetDraft(document.forms.asked);
    }
    present(reply);
  });
}

export function visit(address, how) {
  inTurn(async () => {
    const reply = await ask(address);
    if (reply) present(reply, how);
    else showNotice("unreachable", "That page needs the server, which is out of reach.");
  });
}

const whatIsNext = () =>
  `${document.getElementById("game").dataset.place} ${document.querySelector("[data-primary]")?.textContent}`;

/** Brings the page up to a revision that the stream has told of. */
export function catchUp(rev) {
  inTurn(async () => {
    if (rev === shownRev()) return;
    const reply = await ask(location.href);
    if (!reply || reply.status >= 500) return setTimeout(catchUp, RETRY_MS, rev);
    const [before, next] = [shownRev(), whatIsNext()];
    present(reply, { keepMessages: true, replace: true });
    if (shownRev() === before) return;
    hold("#undo, #redo");
    if (whatIsNext() !== next) hold("[data-primary], [value=skip]");
  });
}

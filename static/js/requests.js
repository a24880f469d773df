// Talks to the server, or to the phone in its place, one request at a time and in the order of the taps.

import { editsTo, forgetDraft } from "./drafts.js";
import { hideNotice, showError, showInTouch, showNotice } from "./notices.js";
import { phone } from "./offline.js";
import { forget, keep, waitingAt } from "./outbox.js";
import { server } from "./place.js";
import { parse, show, shownRev } from "./screen.js";
import { hold } from "./taps.js";

const PATIENCE_MS = 6000;
const PATIENCE_WITH_A_COPY_MS = 2500;
const RETRY_MS = 700;
const GATEWAY_ERRORS = [502, 504];

let queue = Promise.resolve();
const unanswered = new Set();

function inTurn(task) {
  queue = queue.then(task).catch((error) => console.error(error));
  return queue;
}

// `crypto.randomUUID` is missing on plain HTTP.
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

async function askServer(address, body, local) {
  const has = local?.has(address);
  if (server.csrf) body?.set("csrf_token", server.csrf);
  try {
    const signal = AbortSignal.timeout(has ? PATIENCE_WITH_A_COPY_MS : PATIENCE_MS);
    const headers = { "X-In-Page": "1", ...(has && { "X-Phone-Has": has }) };
    const reply = await fetch(address, { method: body ? "POST" : "GET", body, signal, headers });
    if (!GATEWAY_ERRORS.includes(reply.status)) {
      const text = await reply.text();
      const split = reply.headers.has("X-News") ? text.indexOf("\n") : -1;
      if (split >= 0) await local.takeNews(address, text.slice(0, split));
      return { status: reply.status, text: text.slice(split + 1) };
    }
  } catch {
    // Out of reach, as below.
  }
  showInTouch(false);
  return null;
}

/** `{ status, text }`, or `{ error }` from the phone, or null if nothing could answer. */
export async function ask(address, body) {
  const local = await phone;
  const first = (await local?.goesFirst(address)) && (await local.answer(address, body));
  return first || ((await askServer(address, body, local)) ?? (await local?.answer(address, body)) ?? null);
}

function present({ text, error }, how) {
  if (!document.getElementById("game")) return; // left meanwhile
  if (error) return showError(error);
  const page = parse(text);
  if (page.getElementById("game")) show(page, how);
  else showError(page.querySelector("[data-problem]")?.textContent ?? "The server's reply could not be read.");
}

/** Sends a tap until it is answered. Its key makes it count once, however often it arrives. */
async function deliver(tap) {
  let reply;
  while (!(reply = await ask(tap.address, new URLSearchParams(tap.body)))) {
    showNotice("waiting", "Waiting for the server. Your last tap is kept, and will count once.");
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
  hideNotice("waiting");
  forget(tap);
  return reply;
}

export function send(form, submitter) {
  const body = new URLSearchParams(new FormData(form));
  if (submitter?.name) body.append(submitter.name, submitter.value);
  // Tapping again while waiting means the same thing again, not a second one.
  const meaning = body.toString();
  if (unanswered.has(meaning) && !submitter?.matches("[data-repeats]")) return;
  unanswered.add(meaning);
  body.set("_key", newKey());
  const tap = { address: location.href, body: body.toString(), form: form.getAttribute("id") };
  const edits = editsTo(form);
  keep(tap);

  inTurn(async () => {
    const reply = await deliver(tap);
    unanswered.delete(meaning);
    if (reply.status === 200 && tap.address === location.href) {
      // What was typed during the wait has not been sent.
      if (editsTo(form) === edits) forgetDraft(form);
      // A page that asks is done with, whichever of its buttons answered.
      if (document.forms.asked) forgetDraft(document.forms.asked);
    }
    present(reply);
  });
}

/** Sends what was still waiting when this seat's page was reloaded or left. */
export function sendWhatWaits() {
  for (const tap of waitingAt(location.href)) {
    inTurn(async () => {
      const reply = await deliver(tap);
      const form = tap.address === location.href && document.getElementById(tap.form);
      if (reply.status === 200 && form) forgetDraft(form);
      present(reply, { replace: true });
    });
  }
}

export function visit(address, how) {
  return inTurn(async () => {
    const reply = await ask(address);
    if (reply) present(reply, how);
    else showNotice("unreachable", "That page needs the server, which is out of reach.");
  });
}

const whatIsNext = () =>
  `${document.getElementById("game").dataset.place} ${document.querySelector("[data-primary]")?.textContent}`;

/**
 * Brings the page up to a revision that the stream has told of. It may have sent the Play page too.
 * `evenSo` fetches a page that is at that revision already.
 */
export function catchUp(rev, playPage, { evenSo } = {}) {
  return inTurn(async () => {
    if ((rev === shownRev() && !evenSo) || !document.getElementById("game")) return;
    // Whoever asked the other side something is told the answer.
    const [address, waiting] = [new URL(location.href), !!document.getElementById("asked-of-us")];
    if (waiting) address.searchParams.set("_said", rev);
    const sent = !waiting && playPage && rev > shownRev() && document.getElementById("page-");
    const reply = sent ? { status: 200, text: playPage } : await ask(address.href);
    if (!reply || reply.status >= 500) return setTimeout(catchUp, RETRY_MS, rev);
    if (!document.getElementById("game")) return;
    const [before, next] = [shownRev(), whatIsNext()];
    present(reply, { keepMessages: !waiting, replace: true });
    if (shownRev() === before) return;
    hold("#undo, #redo");
    if (whatIsNext() !== next) hold("[data-primary], [value=skip]");
  });
}

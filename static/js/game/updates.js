// Updates a game's page after a form, a link or a change made elsewhere. All three share the outbox's queue.

import { gameElement, parse, problemIn, shownRev } from "../common/dom.js";
import { disableBriefly } from "../common/double-tap.js";
import { showNotice } from "../common/notices.js";
import { editCount } from "./drafts.js";
import { addError, clearErrors } from "./errors.js";
import { RETRY_MS, enqueue, resendTaps, sendTap } from "./outbox.js";
import { ask } from "./requests.js";
import { isPlayPage, show } from "./screen.js";
import { ASKED, fieldsOf, forgetForm, forgetQuestion, holdsMoreThan, markContinued, sendButtonOf } from "./unsent.js";
import { wordsOf } from "./wording.js";

const buttonOf = (tap) => tap.form && `${tap.form} ${tap.label}`;

/** Shows a reply. `tap` is the tap or the link that asked for it, and is left out for a change made elsewhere. */
function showReply({ text, error }, tap, options) {
  if (!gameElement()) return; // the user left the game during the wait
  const page = parse(text ?? "");
  const isGamePage = !!page.getElementById("game");
  const message = isGamePage
    ? page.getElementById("error").textContent
    : (error ?? problemIn(page) ?? "The server's reply could not be read.");
  if (tap) clearErrors({ at: tap.at, button: buttonOf(tap) });
  if (message) {
    // The user has looked away from a tap that waited, and expects no failure that the rules did not cause.
    const stays = !!tap?.form && (tap.hasWaited || !isGamePage);
    const isPublic = !!(isGamePage ? page : document).querySelector(".curtain");
    const named = stays && tap.label && !isPublic ? `“${tap.label}”: ${message}` : message;
    addError(named, { button: tap && buttonOf(tap), stays, isPublic });
  }
  if (isGamePage) show(page, options);
}

/** Forgets what was typed for a tap that has counted, unless the user `typedMore` while it waited. */
function settleForm({ status }, tap, typedMore) {
  if (status === 202) markContinued(tap.address, tap.form);
  if (status !== 200) return;
  // A form that ends a step keeps its draft, so that the typing is still there after Undo.
  const keepDraft = document.forms.namedItem(tap.form)?.classList.contains("lasting");
  if (!typedMore) forgetForm(tap.address, tap.form, { keepDraft });
  // A question's form is finished, whichever of the page's buttons answered it.
  const isDismissal = new URLSearchParams(tap.body).get("_do")?.startsWith("dismiss_notice");
  const asks = tap.form === ASKED || (tap.address === location.href && document.forms.namedItem(ASKED));
  if (asks && !isDismissal) forgetQuestion(tap.address);
}

const editsWhenSent = new WeakMap();

/** Returns whether all that a form holds is on its way. */
export const isBeingSent = (form) => editsWhenSent.get(form) === editCount(form);

export function sendForm(form, submitter) {
  const [formId, fields, edits] = [form.getAttribute("id"), fieldsOf(form, submitter), editCount(form)];
  const label = wordsOf(submitter ?? sendButtonOf(form));
  const repeatable = submitter?.matches("[data-repeats]");
  editsWhenSent.set(form, edits);
  sendTap({ address: location.href, fields, formId, label, repeatable }, (reply, tap) => {
    if (editsWhenSent.get(form) === edits) editsWhenSent.delete(form);
    settleForm(reply, tap, editCount(form) !== edits);
    showReply(reply, tap);
  });
}

/** Sends a form that has gone from the screen. It counts as a late tap from the last screen that showed it. */
export function sendRecord({ address, fields, formId, button }) {
  sendTap({ address, fields, formId, label: button }, (reply, tap) => {
    settleForm(reply, tap);
    showReply(reply, tap);
  });
}

export function resendForms() {
  resendTaps(location.href, (reply, tap) => {
    const form = tap.address === location.href && document.forms.namedItem(tap.form);
    settleForm(reply, tap, form && holdsMoreThan(form, new URLSearchParams(tap.body)));
    showReply(reply, tap, { replace: true });
  });
}

export function visit(address, options) {
  const at = Date.now();
  return enqueue(async () => {
    const reply = await ask(address);
    if (reply) showReply(reply, { at }, options);
    else showNotice("unreachable", "That page needs the server, which is out of reach.");
  });
}

const primaryAction = () => `${gameElement().dataset.place} ${document.querySelector("[data-primary]")?.textContent}`;

/**
 * Brings the page up to a revision. `playPage` is the Play page's HTML, if the stream sent it.
 * `force` fetches the page even if it is at that revision already.
 */
export function catchUp(rev, playPage, { force } = {}) {
  return enqueue(async () => {
    if ((rev === shownRev() && !force) || !gameElement()) return;
    const address = new URL(location.href);
    // With `_said`, the page tells a player who asked for the other side's agreement what the answer was.
    const awaitsAnswer = !!document.getElementById("asked-of-us");
    if (awaitsAnswer) address.searchParams.set("_said", rev);
    const usePlayPage = !awaitsAnswer && playPage && rev > shownRev() && isPlayPage(document);
    const reply = usePlayPage ? { status: 200, text: playPage } : await ask(address.href);
    if (!reply || reply.status >= 500) return setTimeout(catchUp, RETRY_MS, rev);
    if (!gameElement()) return;
    const [oldRev, oldAction] = [shownRev(), primaryAction()];
    showReply(reply, null, { keepMessages: !awaitsAnswer, replace: true });
    if (shownRev() === oldRev) return;
    disableBriefly("#undo, #redo");
    if (primaryAction() !== oldAction) disableBriefly("[data-primary], [value=skip]");
  });
}

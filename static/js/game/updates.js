// Updates a game's page after a form, a link or a change made elsewhere. All three share the outbox's queue.

import { gameElement, parse, problemIn, shownRev } from "../common/dom.js";
import { disableBriefly } from "../common/double-tap.js";
import { showError, showNotice } from "../common/notices.js";
import { editCount, forgetDraft } from "./drafts.js";
import { RETRY_MS, enqueue, resendTaps, sendTap } from "./outbox.js";
import { ask } from "./requests.js";
import { isPlayPage, show } from "./screen.js";

function showReply({ text, error }, options) {
  if (!gameElement()) return; // the user left the game during the wait
  if (error) return showError(error);
  const page = parse(text);
  if (page.getElementById("game")) show(page, options);
  else showError(problemIn(page) ?? "The server's reply could not be read.");
}

const succeededHere = (reply, tap) => reply.status === 200 && tap.address === location.href;

export function sendForm(form, submitter) {
  const fields = new URLSearchParams(new FormData(form));
  if (submitter?.name) fields.append(submitter.name, submitter.value);
  const repeatable = submitter?.matches("[data-repeats]");
  const edits = editCount(form);
  sendTap({ address: location.href, fields, formId: form.getAttribute("id"), repeatable }, (reply, tap) => {
    if (succeededHere(reply, tap)) {
      // What was typed during the wait has not been sent, so it stays.
      if (editCount(form) === edits) forgetDraft(form);
      // A question's form is finished, whichever of the page's buttons answered it.
      if (document.forms.asked) forgetDraft(document.forms.asked);
    }
    showReply(reply);
  });
}

export function resendForms() {
  resendTaps(location.href, (reply, tap) => {
    const form = document.getElementById(tap.form);
    if (form && succeededHere(reply, tap)) forgetDraft(form);
    showReply(reply, { replace: true });
  });
}

export function visit(address, options) {
  return enqueue(async () => {
    const reply = await ask(address);
    if (reply) showReply(reply, options);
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
    showReply(reply, { keepMessages: !awaitsAnswer, replace: true });
    if (shownRev() === oldRev) return;
    disableBriefly("#undo, #redo");
    if (primaryAction() !== oldAction) disableBriefly("[data-primary], [value=skip]");
  });
}

// Keeps a game's errors on the screen until they can have been read. No reply or live update wipes one.

import { element } from "../common/dom.js";

const READING_MS = 2000;

// What is known of each line: `{ at, button, stays }`. A line that came with the page has no entry.
const details = new WeakMap();

const container = () => document.getElementById("error");
const lines = () => [...container().childNodes].filter((node) => node.nodeName !== "BUTTON");

function showLines(shown) {
  const ok = element("button", { className: "button small", textContent: "OK", onclick: () => showLines([]) });
  container().replaceChildren(...(shown.some((line) => details.get(line)?.stays) ? [ok] : []), ...shown);
}

/**
 * Adds an error. `button` identifies what was tapped, and an error that `stays` waits for OK.
 * The curtain hides every error that is not marked `isPublic`.
 */
export function addError(text, { button, stays, isPublic }) {
  const line = element("span", { textContent: text, className: isPublic ? "public" : "" });
  details.set(line, { at: Date.now(), button, stays });
  showLines([...lines().filter((each) => each.textContent !== text), line]);
}

/** Removes the errors that the user had read, or was trying again, when they tapped `button` at the time `at`. */
export function clearErrors({ at, button }) {
  const isDealtWith = (error = { at: 0 }) =>
    button && button === error.button ? at >= error.at : !error.stays && at >= error.at + READING_MS;
  showLines(lines().filter((line) => !isDealtWith(details.get(line))));
}

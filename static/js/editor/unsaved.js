// Stores the editor's unsaved text, so that it survives a reload and a closed tab. Each tab has its own draft.

import { randomKey } from "../common/storage.js";

// Release 0.1.0 stored the text under the scenario's own address, which is where it is still looked for.
const prefix = () => `unsaved ${location.pathname.replace(/\/text$/, "")} `;
let tab = randomKey();

function orNull(work) {
  try {
    return work();
  } catch {
    return null; // storage is full or refused
  }
}

/** Stores this tab's draft, or removes it if given null. Returns whether that worked. */
export const storeDraft = (draft) =>
  !!orNull(() => {
    if (draft) localStorage.setItem(prefix() + tab, JSON.stringify({ ...draft, at: Date.now() }));
    else localStorage.removeItem(prefix() + tab);
    sessionStorage.setItem("editor tab", tab);
    return true;
  });

/** Returns this tab's draft from before a reload, or else the latest of any tab's, and makes it this tab's. */
export const claimDraft = () =>
  orNull(() => {
    const before = prefix() + sessionStorage.getItem("editor tab");
    const names = Object.keys(localStorage).filter((name) => name.startsWith(prefix()));
    const read = (name) => JSON.parse(localStorage.getItem(name));
    const name = names.includes(before) ? before : names.sort((a, b) => read(b).at - read(a).at)[0];
    if (!name) return null;
    const draft = read(name);
    // A duplicated tab inherits the original tab's key, so each claim takes a new one.
    tab = randomKey();
    if (storeDraft(draft)) localStorage.removeItem(name);
    return draft;
  });

// Keeps the cookie that says who has a shared phone, as `companion/pages/curtain.py` describes it.

import { ROOT, gameAt } from "./addresses.js";

const KEPT_SECONDS = 30 * 24 * 60 * 60;

const nameFor = (address) => `curtain_${gameAt(address)?.id}`;

/** Returns the state of the curtain in the game at an address. */
export function curtainAt(address) {
  const start = `${nameFor(address)}=`;
  return document.cookie?.split("; ").find((each) => each.startsWith(start))?.slice(start.length) ?? "";
}

export function setCurtainAt(address, state) {
  document.cookie = `${nameFor(address)}=${state}; Path=${ROOT.pathname}; Max-Age=${KEPT_SECONDS}; SameSite=Lax`;
}

function showsHiddenSeat() {
  const seat = gameAt()?.seat;
  if (!seat || ["referee", "table"].includes(seat) || ["", seat].includes(curtainAt(location.href))) return false;
  return !!document.querySelector("#game main:not(#page-curtain), [data-print]");
}

/**
 * Blanks this page and calls `reload` whenever the curtain should hide it. That happens to a page in another tab,
 * and to one that Back has taken from the browser's cache.
 */
export function watchCurtain(reload) {
  const otherTabs = new BroadcastChannel("curtain");
  function check() {
    if (document.body.hidden || !showsHiddenSeat()) return;
    document.body.hidden = true;
    reload();
  }
  otherTabs.onmessage = check;
  addEventListener("pageshow", check);
  document.addEventListener("visibilitychange", check);
  addEventListener("shown", () => curtainAt(location.href) && otherTabs.postMessage("changed"));
}

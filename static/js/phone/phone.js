// Playing alone: when to get ready, and when the phone answers in the server's place.

import "../editor/editor.js";
import "../game.js";
import "../home.js";
import { install } from "../install.js";
import { hideNotice, showNotice } from "../notices.js";
import { gameAt, needsPhone, recall, server, within } from "../place.js";
import { catchUp, visit } from "../requests.js";
import { shownRev } from "../screen.js";
import { call, engine, hearOtherTabs, start, tellOtherTabs } from "./engine.js";
import { takeOverLeaving } from "./leaving.js";
import { syncScenarios } from "./scenarios.js";
import { setup, showStatus } from "./status.js";
import { sync } from "./sync.js";

const STATIC = new URL("../../", import.meta.url);
const inShell = !!document.querySelector("script[src$='/away.js']");
const onAGame = () => !!document.getElementById("game");

/** This phone's copy of the game at an address, if it has one for that seat. */
function copyAt(address) {
  const open = gameAt(address);
  const game = open && engine.games[open.id];
  return engine.state === "ready" && game?.seats.includes(open.seat) ? game : null;
}

async function page(address, form, file) {
  await start();
  const reply = await call({ call: "page", address: within(address), form, file });
  if (reply.wrote) sync();
  if (engine.scenarios.length) syncScenarios();
  const unharmed = gameAt(address) ? " The game is as it was." : "";
  return reply.error ? { error: `That was not done. ${reply.error}${unharmed}` } : reply;
}

const go = takeOverLeaving(page);

export { go, page, syncScenarios };

/** Whether the phone can answer without a download first. */
export const isInstalled = () => recall("offline") === "installed" && engine.state !== "failed";

/** What to tell the server, so that its reply brings the rows that this phone lacks. */
export const has = (address) => copyAt(address)?.has;

export async function takeNews(address, text) {
  const { id, seat } = gameAt(address);
  const { error } = await call({ call: "news", id, seat, text });
  if (error) showNotice("storage", `This game is safe on the server, but cannot go on without it. ${error}`);
  else hideNotice("storage");
}

/** Whether the phone answers without asking the server first. */
export async function goesFirst(address) {
  if (needsPhone(address)) return start();
  return !!copyAt(address) && (!server.inTouch || !server.csrf);
}

/** `{ status, text }` or `{ error }`; null if the phone has no copy, or one that is behind the screen. */
export async function answer(address, body) {
  if (recall("offline") === "installed") await start();
  const copy = copyAt(address);
  if (!copy || (copy.rev < shownRev() && !needsPhone(address))) return null;
  const { result, error } = await page(address, body && [...body]);
  return result ?? { error };
}

/** Everything that a page may need later must be at hand before the phone says that it is ready. */
async function cacheTheRest() {
  const files = ["css/print.css", "icons/icon.svg"].map((name) => fetch(new URL(name, STATIC)).then((reply) => reply.blob()));
  await Promise.allSettled(files);
  setup.opensCold = !!navigator.serviceWorker?.controller || (await install()) || (await install());
  setup.cached = true;
  showStatus();
}

async function begin() {
  const stale = document.documentElement.hasAttribute("data-opening");
  // Until it is known whether the phone has the page, it is too early to say that the server is missed.
  const excuses = inShell && recall("offline") === "installed" ? document.querySelectorAll("[data-excuse]") : [];
  for (const excuse of excuses) excuse.hidden = true;
  const ready = await start({ again: true });
  if (ready) {
    const open = gameAt();
    if (stale && onAGame()) await visit(location.href, { replace: true });
    else if (stale || (inShell && !onAGame() && (!open || copyAt(location.href)))) await go(location.href, { replace: true });
    sync();
    // The phone is not ready until it has the referee's scenarios.
    syncScenarios().then(cacheTheRest);
    // Firefox asks the user about this, so only once.
    if (engine.fetched !== null) navigator.storage?.persist?.();
  }
  for (const excuse of excuses) excuse.hidden = false;
  document.documentElement.removeAttribute("data-opening");
  showStatus();
}

async function offer() {
  const runtime = await fetch(new URL("runtime.json", STATIC)).then((reply) => reply.json()).catch(() => undefined);
  if (runtime === undefined) return setTimeout(offer, 5000);
  if (runtime === null) {
    setup.missing = true;
    document.documentElement.removeAttribute("data-opening");
    return showStatus();
  }
  const { connection } = navigator;
  const metered = connection?.saveData || connection?.type === "cellular";
  const choice = recall("offline");
  if (choice === "installed" || (choice !== "declined" && !metered)) return begin();
  setup.offer = Math.ceil(Object.values(runtime.sizes).reduce((sum, size) => sum + size) / 1e6);
  showStatus();
}

function refresh() {
  const copy = copyAt(location.href);
  if (copy && onAGame() && copy.rev > shownRev()) catchUp(copy.rev);
}

function secondTab({ opened, alsoOpen, wrote }) {
  const id = onAGame() && gameAt().id;
  if (wrote && engine.state === "ready") call({ call: "look" }).then(refresh);
  if (!id || (opened ?? alsoOpen) !== id) return;
  if (opened) tellOtherTabs({ alsoOpen: id });
  const text = "This game is also open in another tab. Both show the same game, and either may be used.";
  if (engine.state !== "off") showNotice("tab", text, "OK", () => hideNotice("tab"));
}

Object.assign(setup, { begin, open: visit });
engine.addEventListener("change", showStatus);
engine.addEventListener("synced", showStatus);
engine.addEventListener("synced", refresh);
hearOtherTabs(secondTab);
addEventListener("shown", () => {
  showStatus();
  if (onAGame() && !(copyAt(location.href)?.rev >= shownRev())) sync();
});
addEventListener("touch", () => {
  showStatus();
  if (server.inTouch) sync();
  if (server.inTouch) syncScenarios();
  if (server.inTouch && setup.cached && !setup.opensCold) cacheTheRest();
});
addEventListener("replaced", () => onAGame() && tellOtherTabs({ opened: gameAt().id }));
// While two histories wait for a choice, the server's may grow.
addEventListener("elsewhere", () => needsPhone() && sync());
if (onAGame()) tellOtherTabs({ opened: gameAt().id });
if (inShell) server.inTouch = false;
offer();

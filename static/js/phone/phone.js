// Sets up offline play: starts Python, and syncs when the page or the connection changes.
// Its exports are what the pages get from `getPhone`.

// The phone can show any kind of page in this one's place, so it needs the modules of them all.
import "../editor/builder.js";
import "../editor/text.js";
import "../game/page.js";
import "../rehearsal/page.js";
import "../common/outside-game.js";
import "../common/print-toolbar.js";
import "./pictures.js";
import { gameAt } from "../common/addresses.js";
import { needsPhone, server } from "../common/connection.js";
import { gameElement, shownRev } from "../common/dom.js";
import { installServiceWorker } from "../common/install.js";
import { showNoticeWithOk } from "../common/notices.js";
import { recall } from "../common/storage.js";
import { catchUp, visit } from "../game/updates.js";
import { copyAt } from "./answers.js";
import { call, engine, listenToOtherTabs, start, tellOtherTabs } from "./engine.js";
import { openFromPhone } from "./navigation.js";
import { syncScenarios } from "./scenarios.js";
import { setup, showStatus } from "./status.js";
import { syncGames } from "./sync.js";

export { answer, answersFirst, askPython, isInstalled, positionOf, storeRows } from "./answers.js";
export { pingServer } from "./server.js";
export { openFromPhone, syncScenarios };

const STATIC = new URL("../../", import.meta.url);
const RETRY_MS = 5000;

// The service worker shows the fallback page in place of one that it could not fetch.
const onFallbackPage = !!document.querySelector("script[src$='/away.js']");

/** Caches the files that a later page may need. Until that is done, the phone does not say that it is ready. */
async function cacheRemainingFiles() {
  const download = (name) => fetch(new URL(name, STATIC)).then((reply) => reply.blob());
  await Promise.allSettled(["css/print.css", "icons/icon.svg"].map(download));
  // A referee who has never printed may first want to once the signal has gone.
  setup.makesPdfs = !!(await call({ call: "keep_extras" })).result;
  // The second try repairs an install that lost its signal half-way.
  setup.opensOffline =
    !!navigator.serviceWorker?.controller || (await installServiceWorker()) || (await installServiceWorker());
  setup.cached = true;
  showStatus();
}

async function startOfflinePlay() {
  const outdated = document.documentElement.hasAttribute("data-opening");
  // The text that says the server is out of reach stays hidden while the phone may yet show the page itself.
  const mayShowPage = onFallbackPage && recall("offline") === "installed";
  const unreachableText = mayShowPage ? document.querySelectorAll("[data-excuse]") : [];
  for (const part of unreachableText) part.hidden = true;
  if (await start({ retry: true })) {
    const replacesFallback = onFallbackPage && !gameElement() && (!gameAt() || copyAt(location.href));
    if (outdated && gameElement()) await visit(location.href, { replace: true });
    else if (outdated || replacesFallback) await openFromPhone(location.href, { replace: true });
    syncGames();
    // The phone is not ready until it has the referee's scenarios.
    syncScenarios().then(cacheRemainingFiles);
    // Firefox asks the user about persistent storage, so it is requested only after a download.
    if (engine.progress !== null) navigator.storage?.persist?.();
  }
  for (const part of unreachableText) part.hidden = false;
  document.documentElement.removeAttribute("data-opening");
  showStatus();
}

/** Starts offline play, or only offers it if the connection is metered or the user has declined before. */
async function startOrOffer() {
  const runtime = await fetch(new URL("runtime.json", STATIC)).then((reply) => reply.json()).catch(() => undefined);
  if (runtime === undefined) return setTimeout(startOrOffer, RETRY_MS);
  if (runtime === null) {
    setup.runtimeMissing = true;
    document.documentElement.removeAttribute("data-opening");
    return showStatus();
  }
  const { connection } = navigator;
  const metered = connection?.saveData || connection?.type === "cellular";
  const choice = recall("offline");
  if (choice === "installed" || (choice !== "declined" && !metered)) return startOfflinePlay();
  setup.offeredMegabytes = Math.ceil(Object.values(runtime.sizes).reduce((sum, size) => sum + size) / 1e6);
  showStatus();
}

function catchUpWithCopy() {
  const copy = copyAt(location.href);
  if (copy && gameElement() && copy.rev > shownRev()) catchUp(copy.rev);
}

function announceOpenGame() {
  if (gameElement()) tellOtherTabs({ opened: gameAt().id });
}

function onMessageFromOtherTab({ opened, alsoOpen, wrote }) {
  const id = gameElement() && gameAt().id;
  if (wrote && engine.state === "ready") call({ call: "look" }).then(catchUpWithCopy);
  if (!id || (opened ?? alsoOpen) !== id) return;
  if (opened) tellOtherTabs({ alsoOpen: id });
  const text = "This game is also open in another tab. Both show the same game, and either may be used.";
  if (engine.state !== "off") showNoticeWithOk("tab", text);
}

setup.start = startOfflinePlay;
engine.addEventListener("change", showStatus);
engine.addEventListener("synced", showStatus);
engine.addEventListener("synced", catchUpWithCopy);
engine.addEventListener("resumed", catchUpWithCopy);
engine.addEventListener("resumed", syncGames);
engine.addEventListener("resumed", syncScenarios);
listenToOtherTabs(onMessageFromOtherTab);
addEventListener("shown", () => {
  showStatus();
  const copyIsCurrent = copyAt(location.href)?.rev >= shownRev();
  if (gameElement() && !copyIsCurrent) syncGames();
});
addEventListener("reachable-changed", () => {
  showStatus();
  if (!server.reachable) return;
  syncGames();
  syncScenarios();
  if (setup.cached && !(setup.opensOffline && setup.makesPdfs)) cacheRemainingFiles();
});
addEventListener("replaced", announceOpenGame);
// While the referee has yet to choose between two histories, the server's may grow.
addEventListener("changed-on-server", () => needsPhone() && syncGames());
announceOpenGame();
if (onFallbackPage) server.reachable = false;
startOrOffer();

// Shows the state of offline play: a status line, notices that need the referee, and the help under More.

import { gameAt } from "../common/addresses.js";
import { isStaticSite, server } from "../common/connection.js";
import { element } from "../common/dom.js";
import { hideNotice, showNotice } from "../common/notices.js";
import { recall, remember } from "../common/storage.js";
import { visit } from "../game/updates.js";
import { engine } from "./engine.js";
import { refusals } from "./sync.js";

const READY = "Ready to play offline";
const READY_SHOWN_MS = 8000;
const ALL_WORKS = "The app opens and plays with no signal at all.";
const NO_PDFS = " The part that makes PDFs has yet to be downloaded. Print works without it.";
const OPEN_PAGE_ONLY =
  `${isSecureContext ? "This browser has not kept the app" : "This address is plain HTTP"}, so only an open page ` +
  "plays on. Do not reload or close it while the server is away: nothing would be lost, but the game would not " +
  "open until the server is back.";
const NO_RUNTIME = "This server cannot give phones offline play. Its start-up message says how to add it.";
const TESTED = "Tested on a computer, in Chromium, Firefox and WebKit. Not yet tested on a real phone.";

/** How far offline play is set up. `phone.js` fills this in. */
export const setup = {
  offeredMegabytes: null, // the download's size, if the user must agree to it
  runtimeMissing: false, // whether the server has no Python to give
  cached: false, // whether every file that a page may need has been fetched
  opensOffline: false, // whether a service worker can open the app with no server
  makesPdfs: false, // whether the libraries that write PDFs are stored
  start: null, // the function that starts offline play
};

let readySince = null;
const noticeTexts = new Map();

const actions = (count) => (count === 1 ? "1 action" : `${count} actions`);
const isOffered = () => setup.offeredMegabytes && engine.state === "off";
const isDownloading = () => engine.state === "starting" && engine.progress !== null;

function isReady() {
  const open = gameAt();
  return engine.state === "ready" && setup.cached && (!open || open.id in engine.games);
}

function statusLine(game) {
  if (isDownloading()) {
    const progress = engine.progress < 1 ? `${Math.floor(engine.progress * 100)}%` : "nearly there";
    return `Getting ready to play offline: ${progress}`;
  }
  if (engine.state === "starting" && document.querySelector("[data-opening], [data-excuse]")) {
    return "Opening this phone's copy…";
  }
  if (game && !isStaticSite && (game.waiting || !server.reachable)) {
    const warning = setup.cached && !setup.opensOffline ? ". Keep this page open." : "";
    return `On this phone · ${game.waiting ? actions(game.waiting) : "nothing"} waiting to be sent${warning}`;
  }
  if (game?.lacksPictures && !isStaticSite) return "Copying this game's pictures to this phone…";
  if (engine.progress !== null && isReady() && Date.now() - readySince < READY_SHOWN_MS) {
    return setup.opensOffline ? READY : `${READY}, while this page stays open`;
  }
  return "";
}

/** Shows a notice with this text, or hides it if there is no text. */
function setNotice(name, text, buttons) {
  if (noticeTexts.get(name) !== text) hideNotice(name);
  noticeTexts.set(name, text);
  if (text) showNotice(name, text, buttons);
}

function decline() {
  remember("offline", "declined");
  showStatus();
}

function showNotices(open, game) {
  const asking = isOffered() && recall("offline") !== "declined";
  const offer = `This connection may be metered. Download ${setup.offeredMegabytes} MB, once, to play with no signal?`;
  const choices = isStaticSite ? { Download: setup.start } : { Download: setup.start, "Not now": decline };
  setNotice("offer", asking && offer, choices);

  const failed = engine.state === "failed" && engine.failure;
  setNotice("python", failed && `Cannot play offline. ${failed} No game is lost.`, { "Try again": setup.start });

  const refused = open && refusals.get(open.id)?.why;
  setNotice("sync", refused && `Not in step with the server. ${refused} Nothing on this phone is lost.`);

  const canLink = game && open.page !== "histories";
  const show = () => visit("histories");
  setNotice("parted", canLink && game.parted && "Some actions clash with what was done elsewhere.", { Compare: show });
  const toRedo = canLink && !game.parted && game.toRedo;
  setNotice("redo", toRedo && `${actions(toRedo)} set aside.`, { Show: show });
}

function helpText() {
  if (isReady()) return `${READY}. ${setup.opensOffline ? ALL_WORKS : OPEN_PAGE_ONLY}${setup.makesPdfs ? "" : NO_PDFS}`;
  if (setup.runtimeMissing) return NO_RUNTIME;
  if (engine.state === "failed") return engine.failure;
  if (!isOffered()) return "Getting ready to play offline…";
  return `This phone can play on without the server, after a download of ${setup.offeredMegabytes} MB.`;
}

function showHelp(container) {
  const text = helpText();
  if (container.firstChild?.textContent === text) return;
  const hint = element("p", { className: "hint", textContent: TESTED });
  container.replaceChildren(element("p", { textContent: text }), hint);
  if (isOffered()) {
    const textContent = "Get ready to play offline";
    container.append(element("button", { className: "button", textContent, onclick: setup.start }));
  }
}

export function showStatus() {
  const open = gameAt();
  const game = open && engine.games[open.id];
  if (isReady() && readySince === null) {
    readySince = Date.now();
    setTimeout(showStatus, READY_SHOWN_MS + 50);
  }
  document.documentElement.toggleAttribute("data-offline-ready", isReady());

  const container = document.getElementById("phone-state");
  if (!container) return; // a print page has no status line
  const text = statusLine(game);
  if (container.textContent !== text) {
    container.textContent = text;
    if (isDownloading()) container.append(element("progress", { value: engine.progress }));
  }
  showNotices(open, game);
  const help = document.getElementById("offline-help");
  if (help) showHelp(help);
}

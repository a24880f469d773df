// Says how things stand: a quiet line, a notice for what needs the referee, and the help under More.

import { hideNotice, showNotice } from "../notices.js";
import { alone, gameAt, recall, remember, server } from "../place.js";
import { engine } from "./engine.js";
import { refusals } from "./sync.js";

const READY = "Ready to play offline";
const SAID_FOR_MS = 8000;
const ALL_WORKS = "The app opens and plays with no signal at all. Only PDFs need a server: use Print.";
const OPEN_PAGE_ONLY =
  `${isSecureContext ? "This browser has not kept the app" : "This address is plain HTTP"}, so only an open page ` +
  "plays on. Do not reload or close it while the server is away: nothing would be lost, but the game would not " +
  "open until the server is back.";
const TESTED = "Tested in Chromium on a computer. Not yet tested in Safari, in Firefox or on a real phone.";

export const setup = {
  offer: null, // the download's size in MB, while it waits for a yes
  missing: false, // the server has no Python to give
  cached: false,
  opensCold: false,
  begin: null,
  open: null,
};

let readySince = null;
const said = new Map();

const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
const actions = (count) => (count === 1 ? "1 action" : `${count} actions`);

function isReady() {
  const open = gameAt();
  return engine.state === "ready" && setup.cached && (!open || open.id in engine.games);
}

function line(game) {
  if (engine.state === "starting" && engine.fetched !== null) {
    const progress = engine.fetched < 1 ? `${Math.floor(engine.fetched * 100)}%` : "nearly there";
    return `Getting ready to play offline: ${progress}`;
  }
  if (engine.state === "starting" && document.querySelector("[data-opening], [data-excuse]")) {
    return "Opening this phone's copy…";
  }
  if (game && !alone && (game.waiting || !server.inTouch)) {
    const warning = setup.cached && !setup.opensCold ? ". Keep this page open." : "";
    return `On this phone · ${game.waiting ? actions(game.waiting) : "nothing"} waiting to be sent${warning}`;
  }
  if (engine.fetched !== null && isReady() && Date.now() - readySince < SAID_FOR_MS) {
    return setup.opensCold ? READY : `${READY}, while this page stays open`;
  }
  return "";
}

function notice(name, text, ...buttons) {
  if (said.get(name) !== text) hideNotice(name);
  said.set(name, text);
  if (text) showNotice(name, text, ...buttons);
}

function decline() {
  remember("offline", "declined");
  showStatus();
}

function showNotices(open, game) {
  const asking = setup.offer && engine.state === "off" && recall("offline") !== "declined";
  const offer = `This connection may be metered. Download ${setup.offer} MB, once, to play with no signal?`;
  notice("offer", asking && offer, "Download", setup.begin, ...(alone ? [] : ["Not now", decline]));

  const failed = engine.state === "failed" && engine.trouble;
  notice("failed", failed && `Cannot play offline. ${failed} No game is lost.`, "Try again", setup.begin);

  const refused = open && refusals.get(open.id)?.why;
  notice("refused", refused && `Not in step with the server. ${refused} Nothing on this phone is lost.`);

  const elsewhere = game && open.page !== "histories";
  const show = () => setup.open("histories");
  notice("parted", elsewhere && game.parted && "This game also moved on elsewhere.", "Compare", show);
  const left = elsewhere && !game.parted && game.toRedo;
  notice("redo", left && `${actions(left)} from the other history to redo.`, "Show", show);
}

function showHelp(place) {
  let text = "Getting ready to play offline…";
  if (isReady()) text = `${READY}. ${setup.opensCold ? ALL_WORKS : OPEN_PAGE_ONLY}`;
  else if (setup.missing) text = "This server cannot give phones offline play. Its start-up message says how to add it.";
  else if (engine.state === "failed") text = engine.trouble;
  else if (setup.offer && engine.state === "off") text = `This phone can play on without the server, after a download of ${setup.offer} MB.`;
  if (place.firstChild?.textContent === text) return;
  place.replaceChildren(element("p", { textContent: text }), element("p", { className: "hint", textContent: TESTED }));
  if (setup.offer && engine.state === "off") {
    place.append(element("button", { className: "button", textContent: "Get ready to play offline", onclick: setup.begin }));
  }
}

export function showStatus() {
  const open = gameAt();
  const game = open && engine.games[open.id];
  if (isReady() && readySince === null) {
    readySince = Date.now();
    setTimeout(showStatus, SAID_FOR_MS + 50);
  }
  document.documentElement.toggleAttribute("data-offline-ready", isReady());

  const place = document.getElementById("phone-state");
  if (!place) return; // a print page
  const text = line(game);
  if (place.textContent !== text) {
    place.textContent = text;
    if (engine.state === "starting" && engine.fetched !== null) place.append(element("progress", { value: engine.fetched }));
  }
  showNotices(open, game);
  const help = document.getElementById("offline-help");
  if (help) showHelp(help);
}

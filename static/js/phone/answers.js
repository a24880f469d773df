// Decides when the phone answers a request in the server's place, and asks Python for that answer.

import { gameAt, relativeAddress } from "../common/addresses.js";
import { needsPhone, server } from "../common/connection.js";
import { curtainAt, setCurtainAt } from "../common/curtain.js";
import { shownRev } from "../common/dom.js";
import { hideNotice, showNotice } from "../common/notices.js";
import { recall } from "../common/storage.js";
import { within } from "../common/waiting.js";
import { call, engine, fail, start } from "./engine.js";
import { toBase64 } from "./files.js";
import { syncScenarios } from "./scenarios.js";
import { syncGames } from "./sync.js";

// How long a page from the server waits for its rows to be stored.
const STORING_MS = 2000;
// Python gets 90 s in short waits, so that a phone which sleeps meanwhile uses up only one of them.
const WAIT_MS = 5000;
const WAITS = 18;
const NO_ANSWER = "Python stopped answering.";

/** Resolves as `working` does, or with undefined if it takes too long or, after any wait, is not `stillNeeded`. */
async function waitFor(working, stillNeeded = () => true) {
  for (let waits = 0; waits < WAITS; waits++) {
    const outcome = await within(WAIT_MS, working);
    if (outcome !== undefined || !stillNeeded()) return outcome;
  }
}

/** Returns the phone's copy of the game at an address, or null if it has none for that seat. */
export function copyAt(address) {
  const open = gameAt(address);
  const game = open && engine.games[open.id];
  return engine.state === "ready" && game?.seats.includes(open.seat) ? game : null;
}

/** Asks Python for a page, posting `form` if there is one. Resolves with `{ result }` or `{ error }`. */
export async function askPython(address, form, file) {
  await start();
  const curtain = curtainAt(address);
  const reply = await call({ call: "page", address: relativeAddress(address), form, file, curtain });
  if (reply.result?.curtain && reply.result.curtain !== curtain) setCurtainAt(address, reply.result.curtain);
  if (reply.wrote) syncGames();
  if (engine.scenarios.length) syncScenarios();
  const reassurance = gameAt(address) ? " The game is as it was." : "";
  return reply.error ? { error: `That was not done. ${reply.error}${reassurance}` } : reply;
}

/** Returns whether the phone can answer without a download first. */
export const isInstalled = () => recall("offline") === "installed" && engine.state !== "failed";

/** Returns how far the phone's copy of a game has got. Told this, the server adds the later rows to its reply. */
export const positionOf = (address) => copyAt(address)?.has;

async function store(address, text) {
  const { id, seat } = gameAt(address);
  const reply = await waitFor(call({ call: "news", id, seat, text }));
  if (!reply) return fail(NO_ANSWER);
  if (engine.games[id]?.lacksPictures) syncGames();
  if (!reply.error) return hideNotice("storage");
  showNotice("storage", `This game is safe on the server, but cannot go on without it. ${reply.error}`);
}

/** Adds the rows that came with the server's reply to the phone's copy. If that is slow, it ends in the background. */
export const storeRows = (address, text) => within(STORING_MS, store(address, text));

const serverCanAnswer = (address) => server.reachable && !!server.csrf && !needsPhone(address);

/** Resolves with whether the phone should answer without the server being asked first. */
export async function answersFirst(address) {
  if (needsPhone(address)) return start();
  return !!copyAt(address) && !serverCanAnswer(address);
}

/**
 * Resolves with `{ status, text }` or `{ error }`. It resolves with null, which leaves the request to the server,
 * if the copy is missing or older than the page, or if Python has failed.
 */
export async function answer(address, body, picture) {
  const stillNeeded = () => !serverCanAnswer(address);
  if (recall("offline") === "installed") await waitFor(start(), stillNeeded);
  const copy = copyAt(address);
  if (!copy || (copy.rev < shownRev() && !needsPhone(address))) return null;
  const file = picture && (await toBase64(picture));
  const reply = await waitFor(askPython(address, body && [...body], file), stillNeeded);
  // A worker that lived on might yet run the tap, with other dice than the server's.
  if (!reply) fail(NO_ANSWER);
  return engine.state === "failed" ? null : (reply.result ?? { error: reply.error });
}

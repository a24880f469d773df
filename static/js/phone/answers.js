// Decides when the phone answers a request in the server's place, and asks Python for that answer.

import { gameAt, relativeAddress } from "../common/addresses.js";
import { needsPhone, server } from "../common/connection.js";
import { curtainAt, setCurtainAt } from "../common/curtain.js";
import { shownRev } from "../common/dom.js";
import { hideNotice, showNotice } from "../common/notices.js";
import { recall } from "../common/storage.js";
import { call, engine, start } from "./engine.js";
import { syncScenarios } from "./scenarios.js";
import { syncGames } from "./sync.js";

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

/** Adds the rows that came with the server's reply to the phone's copy. */
export async function storeRows(address, text) {
  const { id, seat } = gameAt(address);
  const { error } = await call({ call: "news", id, seat, text });
  if (error) showNotice("storage", `This game is safe on the server, but cannot go on without it. ${error}`);
  else hideNotice("storage");
}

/** Resolves with whether the phone should answer without the server being asked first. */
export async function answersFirst(address) {
  if (needsPhone(address)) return start();
  return !!copyAt(address) && (!server.reachable || !server.csrf);
}

/** Resolves with `{ status, text }` or `{ error }`, or with null if the copy is missing or older than the page. */
export async function answer(address, body) {
  if (recall("offline") === "installed") await start();
  const copy = copyAt(address);
  if (!copy || (copy.rev < shownRev() && !needsPhone(address))) return null;
  const { result, error } = await askPython(address, body && [...body]);
  return result ?? { error };
}

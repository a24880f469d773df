// Syncs games with the server, one at a time. Python decides what to send, and what to do with the reply.

import { gameAt } from "../common/addresses.js";
import { isStaticSite, server } from "../common/connection.js";
import { gameElement, parse, problemIn } from "../common/dom.js";
import { call, engine } from "./engine.js";
import { pingServer, postJson } from "./server.js";

const CONTINUE_MS = 100;
const RETRY_MS = 1500;
const RETRY_REFUSED_MS = 30_000;
// The server's own 503, as for a full disk, may clear at any moment, and the players' pages are waiting.
const RETRY_UNAVAILABLE_MS = 3000;

/** Why a game's last sync was refused and when to try again, as `{ why, until }` by the game's id. */
export const refusals = new Map();

const noteRefusal = (id, why, wait = RETRY_REFUSED_MS) => refusals.set(id, { why, until: Date.now() + wait });

const due = new Map(); // the seat to sync as, by the game's id
let running = false;
let timer = null;

/** Syncs one game, and resolves with whether that succeeded. */
async function exchange(id, seat) {
  // Only a game's page has a stream that watches the server. Packing a long game in vain would delay the next tap.
  if (!(server.reachable && gameElement()) && !(await pingServer())) return false;
  const { result: body } = await call({ call: "outgoing", id });
  const reply = body && (await postJson(`games/${id}/${seat}/sync`, body));
  if (!reply) return false;
  // Only an accepted sync brings a token.
  if (!reply.headers.has("X-CSRF")) {
    const why = problemIn(parse(reply.text));
    if (why !== undefined) noteRefusal(id, why, reply.status === 503 ? RETRY_UNAVAILABLE_MS : RETRY_REFUSED_MS);
    return false;
  }
  server.csrf = reply.headers.get("X-CSRF");
  const { error } = await call({ call: "news", id, seat, text: reply.text });
  if (error) noteRefusal(id, error);
  else refusals.delete(id);
  return !error;
}

// A game is `parted` when its history differs from the server's. It then waits for the referee to choose one.
const gamesOutOfStep = () =>
  Object.entries(engine.games).filter(([, game]) => (game.ahead && !game.parted) || game.lacksPictures);

const progressOf = (id) => `${engine.games[id]?.has} ${engine.games[id]?.lacksPictures}`;

async function syncDueGames() {
  if (running || isStaticSite || engine.state !== "ready") return;
  running = true;
  clearTimeout(timer);
  for (const [id, game] of gamesOutOfStep()) due.set(id, game.seats[0]);
  let stalled = false;
  for (const [id, seat] of [...due]) {
    due.delete(id);
    const justRefused = Date.now() < (refusals.get(id)?.until ?? 0);
    const before = progressOf(id);
    if (justRefused || !(await exchange(id, seat))) due.set(id, seat);
    stalled ||= progressOf(id) === before;
    engine.dispatchEvent(new CustomEvent("synced", { detail: id }));
  }
  running = false;
  if (due.size || gamesOutOfStep().length) timer = setTimeout(syncDueGames, stalled ? RETRY_MS : CONTINUE_MS);
}

/** Syncs the open game, or every game if none is open. Games with unsent actions are always included. */
export function syncGames() {
  const open = gameAt();
  if (!open) for (const [id, game] of Object.entries(engine.games)) due.set(id, game.seats[0]);
  else if (document.querySelector("[data-may-hold]") || engine.games[open.id]) due.set(open.id, open.seat);
  syncDueGames();
}

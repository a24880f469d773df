// Sends what the server lacks and takes what the phone lacks. What they make of it is Python's business.

import { ROOT, alone, gameAt, server } from "../place.js";
import { call, engine } from "./engine.js";

const PATIENCE_MS = 20_000;
const PING_MS = 2000;
const RETRY_MS = 1500;
const RETRY_REFUSED_MS = 30_000;

/** Why the server would not take a game's actions, by its id. */
export const refusals = new Map();

const due = new Map(); // id -> seat
let running = false;
let timer = null;

export async function serverAnswers() {
  if (alone) return false;
  const asked = fetch(new URL("manifest.webmanifest", ROOT), { method: "HEAD", signal: AbortSignal.timeout(PING_MS) });
  return asked.then((reply) => reply.ok).catch(() => false);
}

/** Whether the exchange went through. */
async function exchange(id, seat) {
  // Packing a long game for a server that is not there would hold up the next tap.
  if (!(server.inTouch && document.getElementById("game")) && !(await serverAnswers())) return false;
  const { result: body } = await call({ call: "outgoing", id });
  if (!body) return false;
  let reply, text;
  try {
    const [headers, signal] = [{ "Content-Type": "application/json" }, AbortSignal.timeout(PATIENCE_MS)];
    reply = await fetch(new URL(`games/${id}/${seat}/sync`, ROOT), { method: "POST", body, headers, signal });
    text = await reply.text();
  } catch {
    return false;
  }
  if (!reply.headers.has("X-CSRF")) {
    const problem = new DOMParser().parseFromString(text, "text/html").querySelector("[data-problem]");
    if (problem) refusals.set(id, { why: problem.textContent, at: Date.now() });
    return false;
  }
  server.csrf = reply.headers.get("X-CSRF");
  const { error } = await call({ call: "news", id, seat, text });
  if (error) refusals.set(id, { why: error, at: Date.now() });
  else refusals.delete(id);
  return !error;
}

async function run() {
  if (running || alone || engine.state !== "ready") return;
  running = true;
  clearTimeout(timer);
  const ahead = () => Object.entries(engine.games).filter(([, game]) => game.ahead && !game.parted);
  for (const [id, game] of ahead()) due.set(id, game.seats[0]);
  let stuck = false;
  for (const [id, seat] of [...due]) {
    due.delete(id);
    const resting = Date.now() - (refusals.get(id)?.at ?? 0) < RETRY_REFUSED_MS;
    const had = engine.games[id]?.has;
    if (resting || !(await exchange(id, seat))) due.set(id, seat);
    stuck ||= engine.games[id]?.has === had;
    engine.dispatchEvent(new CustomEvent("synced", { detail: id }));
  }
  running = false;
  if (due.size || ahead().length) timer = setTimeout(run, stuck ? RETRY_MS : 100);
}

/** The open game, or on any other page every game; and any that the server is behind on. */
export function sync() {
  const open = gameAt();
  if (!open) for (const [id, game] of Object.entries(engine.games)) due.set(id, game.seats[0]);
  else if (document.querySelector("[data-may-hold]") || engine.games[open.id]) due.set(open.id, open.seat);
  run();
}

// Sends one of a game's requests to the server, or to the phone in its place.

import { getPhone, saysServerIsAway, server, setReachable } from "../common/connection.js";

const TIMEOUT_MS = 6000;
const TIMEOUT_WITH_A_COPY_MS = 2500;

async function askServer(address, body, phone) {
  const position = phone?.positionOf(address);
  if (server.csrf) body?.set("csrf_token", server.csrf);
  try {
    const signal = AbortSignal.timeout(position ? TIMEOUT_WITH_A_COPY_MS : TIMEOUT_MS);
    const headers = { "X-In-Page": "1" };
    if (position) headers["X-Phone-Has"] = position;
    const reply = await fetch(address, { method: body ? "POST" : "GET", body, signal, headers });
    if (!saysServerIsAway(reply)) {
      const text = await reply.text();
      // With X-News, the first line holds the rows that the phone's copy lacks.
      const split = reply.headers.has("X-News") ? text.indexOf("\n") : -1;
      if (split >= 0) await phone.storeRows(address, text.slice(0, split));
      return { status: reply.status, text: text.slice(split + 1) };
    }
  } catch {
    // A failed request is treated like a gateway error.
  }
  setReachable(false);
  return null;
}

/** Resolves with `{ status, text }`, with `{ error }` from the phone, or with null if neither could answer. */
export async function ask(address, body) {
  const phone = await getPhone();
  if (await phone?.answersFirst(address)) {
    const reply = await phone.answer(address, body);
    if (reply) return reply;
  }
  return (await askServer(address, body, phone)) ?? (await phone?.answer(address, body)) ?? null;
}

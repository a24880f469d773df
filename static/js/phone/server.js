// The requests that the phone makes of the server in order to sync.

import { ROOT } from "../common/addresses.js";
import { isStaticSite } from "../common/connection.js";

const PING_TIMEOUT_MS = 2000;
const POST_TIMEOUT_MS = 20_000;

/** Resolves with whether the server answers a small request in time. */
export async function pingServer(timeout = PING_TIMEOUT_MS) {
  if (isStaticSite) return false;
  const options = { method: "HEAD", signal: AbortSignal.timeout(timeout) };
  return fetch(new URL("manifest.webmanifest", ROOT), options).then((reply) => reply.ok).catch(() => false);
}

/** Posts JSON text. Resolves with the reply's `{ status, headers, text }`, or with null if none arrived whole. */
export async function postJson(path, body) {
  try {
    const [headers, signal] = [{ "Content-Type": "application/json" }, AbortSignal.timeout(POST_TIMEOUT_MS)];
    const reply = await fetch(new URL(path, ROOT), { method: "POST", body, headers, signal });
    return { status: reply.status, headers: reply.headers, text: await reply.text() };
  } catch {
    return null;
  }
}

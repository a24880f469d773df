// Posts the editor's form to the server or, in its place, to the phone.

import { ROOT } from "../common/addresses.js";
import { getPhone, needsPhone, saysServerIsAway } from "../common/connection.js";
import { within } from "../common/waiting.js";

const TIMEOUT_MS = 60_000;
const PING_TIMEOUT_MS = 2500;
const SYNC_TIMEOUT_MS = 5000;

async function askServer(address, fields) {
  const body = new URLSearchParams(fields);
  try {
    const reply = await fetch(address, { method: "POST", body, signal: AbortSignal.timeout(TIMEOUT_MS) });
    return saysServerIsAway(reply) ? null : { text: await reply.text(), address: reply.url };
  } catch {
    return null;
  }
}

/** Resolves with `{ error }`, or with the reply's `{ text, address, open }`, where `open()` goes to that address. */
export async function post(address, fields) {
  const phone = await getPhone();
  const installed = phone?.isInstalled();
  // A page that the phone made has no token for the server.
  const serverMayAccept = fields.get("csrf_token") && !needsPhone(address);
  // Checking a scenario can be slow, so only a ping can tell quickly that the server is out of reach.
  if (!installed || (serverMayAccept && (await phone.pingServer(PING_TIMEOUT_MS)))) {
    const reply = await askServer(address, fields);
    if (reply && installed) await within(SYNC_TIMEOUT_MS, phone.syncScenarios());
    if (reply) return { ...reply, open: () => location.assign(reply.address) };
  }
  if (!installed) return { error: "Not saved: the server is out of reach." };
  const { result, error } = await phone.askPython(address, [...fields]);
  if (error) return { error };
  const destination = new URL(result.address, ROOT).href;
  return { text: result.text, address: destination, open: () => phone.openFromPhone(destination) };
}

// Posts the editor's form to the server or, in its place, to the phone.

import { phone } from "../offline.js";
import { ROOT, needsPhone } from "../place.js";

const PATIENCE_MS = 60_000;
const PING_MS = 2500;
const GATEWAY_ERRORS = [502, 504];

async function askServer(address, fields) {
  const body = new URLSearchParams(fields);
  try {
    const reply = await fetch(address, { method: "POST", body, signal: AbortSignal.timeout(PATIENCE_MS) });
    return GATEWAY_ERRORS.includes(reply.status) ? null : { text: await reply.text(), address: reply.url };
  } catch {
    return null;
  }
}

// A check may take a while, so a slow reply is no sign that the server is away.
const isThere = () =>
  fetch(new URL("manifest.webmanifest", ROOT), { method: "HEAD", signal: AbortSignal.timeout(PING_MS) }).then(
    (reply) => reply.ok,
    () => false,
  );

/** `{ text, address, open }`, where `open` shows that address. Or `{ error }`. */
export async function post(address, form) {
  const local = await phone;
  const ready = local?.isInstalled();
  // A page that the phone made has no token for the server.
  if (!ready || (form.get("csrf_token") && !needsPhone(address) && (await isThere()))) {
    const reply = await askServer(address, form);
    if (reply && ready) await local.syncScenarios();
    if (reply) return { ...reply, open: () => location.assign(reply.address) };
  }
  if (!ready) return { error: "Not saved: the server is out of reach." };
  const { result, error } = await local.page(address, [...form]);
  if (error) return { error };
  const arrived = new URL(result.address, ROOT).href;
  return { text: result.text, address: arrived, open: () => local.go(arrived) };
}

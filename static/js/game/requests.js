// Sends one of a game's requests to the server, or to the phone in its place.

import { getPhone, saysServerIsAway, server, setReachable } from "../common/connection.js";
import { forgetPicture, keptPicture } from "./unsent-pictures.js";

const TIMEOUT_MS = 6000;
const TIMEOUT_WITH_A_COPY_MS = 2500;
const PICTURE_WAITS = 5; // A tap with a picture gets this many times as long.
const PICTURE_GONE = "That picture could not be kept. Choose it again.";

function withPicture(fields, picture) {
  const body = new FormData();
  for (const [name, value] of fields) body.append(name, value);
  body.append("_picture", picture, "picture.jpg");
  return body;
}

async function askServer(address, fields, picture, phone) {
  const position = phone?.positionOf(address);
  if (server.csrf) fields?.set("csrf_token", server.csrf);
  const body = picture ? withPicture(fields, picture) : fields;
  try {
    const signal = AbortSignal.timeout((position ? TIMEOUT_WITH_A_COPY_MS : TIMEOUT_MS) * (picture ? PICTURE_WAITS : 1));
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

async function askEither(address, body, picture) {
  const phone = await getPhone();
  if (await phone?.answersFirst(address)) {
    const reply = await phone.answer(address, body, picture);
    if (reply) return reply;
  }
  return (await askServer(address, body, picture, phone)) ?? (await phone?.answer(address, body, picture)) ?? null;
}

/** Resolves with `{ status, text }`, with `{ error }` from the phone, or with null if neither could answer. */
export async function ask(address, body) {
  const key = body?.get("_chosen");
  if (!key) return askEither(address, body);
  const picture = await keptPicture(key);
  if (!picture) return { error: PICTURE_GONE };
  const reply = await askEither(address, body, picture);
  if (reply?.status === 200) forgetPicture(key);
  return reply;
}

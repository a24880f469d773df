// Tracks whether the server can be reached, and whether the phone's own Python must answer in its place.

import { gameAt, relativeAddress } from "./addresses.js";
import { hideNotice } from "./notices.js";
import { recall } from "./storage.js";

/** Returns whether a proxy has replied that the server is down. The server's own 503, as for a full disk, is marked. */
export const saysServerIsAway = ({ status, headers }) => [502, 503, 504].includes(status) && !headers.has("X-Problem");

/** Resolves with the server's own reply, or with null if the request fails or a proxy answers in its place. */
export async function fetchFromServer(address, options) {
  const reply = await fetch(address, options).catch(() => null);
  return reply && !saysServerIsAway(reply) ? reply : null;
}

/** A static site has no server at all. */
export const isStaticSite = document.body.hasAttribute("data-alone");

/** A page that the phone made has no CSRF token until it has synced. */
export const server = { reachable: !isStaticSite, csrf: document.body.dataset.csrf };

export function setReachable(reachable) {
  document.documentElement.toggleAttribute("data-out-of-touch", !reachable);
  if (reachable) hideNotice("unreachable");
  if (server.reachable === reachable) return;
  server.reachable = reachable;
  dispatchEvent(new Event("reachable-changed"));
}

let phone = null;

export const setPhone = (loading) => (phone = loading);

/** Resolves with the module `phone/phone.js`, or with null if this page does without it. */
export const getPhone = async () => phone;

/** Returns whether the server lacks this address's page, or changes to its game or scenarios. */
export function needsPhone(address = location.href) {
  if (/^(editor|rehearse)\//.test(relativeAddress(address)) && recall("scenarios ahead")) return true;
  const game = gameAt(address);
  return isStaticSite || (game !== null && (game.page === "histories" || !!recall("ahead")?.includes(game.id)));
}

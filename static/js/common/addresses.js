// Reads the app's addresses.

export const ROOT = new URL("../../../../", import.meta.url);

/** Returns an address's path and query, relative to the app's root. */
export function relativeAddress(address) {
  const { pathname, search } = new URL(address, location.href);
  return pathname.slice(ROOT.pathname.length) + search;
}

/** Returns `{ id, seat, page }` for any of a game's addresses, or null. */
export const gameAt = (address = location.href) =>
  relativeAddress(address).match(/^games\/(?<id>[^/]+)\/(?<seat>[^/]+)\/(?<page>[^?]*)/)?.groups ?? null;

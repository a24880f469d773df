// Where this page is, and the little that the browser remembers outside the phone's database.

export const ROOT = new URL("../../../", import.meta.url);

/** A static site: there is no server at all. */
export const alone = document.body.hasAttribute("data-alone");

export const within = (address) => {
  const { pathname, search } = new URL(address, location.href);
  return pathname.slice(ROOT.pathname.length) + search;
};

/** `{ id, seat, page }` for any of a game's addresses, or null. */
export const gameAt = (address = location.href) =>
  within(address).match(/^games\/(?<id>[^/]+)\/(?<seat>[^/]+)\/(?<page>[^?]*)/)?.groups ?? null;

export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(`${name} ${ROOT.pathname}`));
  } catch {
    return null;
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(`${name} ${ROOT.pathname}`, JSON.stringify(value));
  } catch {
    // Storage is full or refused, which the phone's database reports for itself.
  }
}

/** Whether the server lacks something of this address's game or scenarios, or has no such page. */
export function needsPhone(address = location.href) {
  if (within(address).startsWith("editor/") && recall("scenarios ahead")) return true;
  const game = gameAt(address);
  return alone || (game !== null && (game.page === "histories" || !!recall("ahead")?.includes(game.id)));
}

/** What the page knows of the server. A page made on the phone has no token until it has synced. */
export const server = { inTouch: !alone, csrf: document.body.dataset.csrf };

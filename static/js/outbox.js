// Taps that the server has not answered yet. They are kept for the tab, so that a reload does not lose them.

// One for each seat of each game.
const boxOf = (address) => `unanswered ${new URL("./", address).pathname}`;

/** An `{ address, body }` for each, oldest first. */
export function waitingAt(address) {
  try {
    return JSON.parse(sessionStorage.getItem(boxOf(address))) ?? [];
  } catch {
    return [];
  }
}

function write(address, taps) {
  try {
    sessionStorage.setItem(boxOf(address), JSON.stringify(taps));
  } catch {
    // Storage is full or refused. The open page still sends them.
  }
}

export const keep = (tap) => write(tap.address, [...waitingAt(tap.address), tap]);

export const forget = (tap) => write(tap.address, waitingAt(tap.address).filter(({ body }) => body !== tap.body));

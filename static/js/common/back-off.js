// Says how long to wait before opening a stream again.

const FIRST_MS = 600;
const LONGEST_MS = 5000;
// After a minute's outage the wait is still at most 2.1 s, so a page catches up within 3 s.
const GROWTH = 1 / 40;

/** Returns a wait that grows with the outage so far. It is partly random, so that a hall's phones spread out. */
export const retryDelay = (outageMs) => Math.min(FIRST_MS + outageMs * GROWTH, LONGEST_MS) * (1 - Math.random() / 2);

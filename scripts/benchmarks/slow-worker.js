// Runs in the worker that holds Python, to slow it down and to time it. DevTools' throttling does not reach workers.
//
// Each call begins with an IndexedDB transaction. From then on the worker computes until it either begins another
// or replies. Before it may do so, it is kept busy for long enough to multiply its computing time by `slowdown`.

(slowdown) => {
  const now = () => performance.timeOrigin + performance.now();
  let computingSince = null;
  self.spans = [];

  function finishComputing() {
    if (computingSince === null) return;
    const until = computingSince + (now() - computingSince) * slowdown;
    while (now() < until);
    self.spans.push({ part: "python", start: computingSince, end: now() });
    computingSince = null;
  }

  const { transaction } = IDBDatabase.prototype;
  IDBDatabase.prototype.transaction = function (...details) {
    finishComputing();
    const start = now();
    const opened = transaction.apply(this, details);
    opened.addEventListener("complete", () => {
      computingSince = now();
      self.spans.push({ part: "storage", start, end: computingSince });
    });
    return opened;
  };

  const { postMessage } = self;
  self.postMessage = (...details) => {
    finishComputing();
    postMessage(...details);
  };
};

// Runs before the app's scripts, and notes when a tap reaches each stage. `window.tapTimes` holds the latest tap's.
// Times count from 1970, so that they can be compared with the worker's.

(() => {
  const now = () => performance.timeOrigin + performance.now();
  const note = (stage) => window.tapTimes && (window.tapTimes[stage] ??= now());

  // The event's time stamp is when the finger lifted, however late the page hears of it.
  const onTap = (event) => (window.tapTimes = { tapped: performance.timeOrigin + event.timeStamp });
  addEventListener("pointerup", onTap, { capture: true });

  const { fetch } = window;
  const replies = new WeakSet();
  window.fetch = async (address, options) => {
    if (!new Headers(options?.headers).has("X-In-Page")) return fetch(address, options);
    note("requested");
    const reply = await fetch(address, options);
    replies.add(reply);
    return reply;
  };

  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (...details) {
    note("calledWorker");
    postMessage.apply(this, details);
  };

  const { text } = Response.prototype;
  Response.prototype.text = async function () {
    const body = await text.call(this);
    if (replies.has(this)) note("received");
    return body;
  };

  const { parseFromString } = DOMParser.prototype;
  DOMParser.prototype.parseFromString = function (...details) {
    note("parsing");
    return parseFromString.apply(this, details);
  };

  addEventListener("shown", () => {
    // A microtask runs once the app's own listeners have finished.
    queueMicrotask(() => note("patched"));
    // A task that is queued during a frame runs once that frame has been laid out and painted.
    requestAnimationFrame(() => scheduler.postTask(() => note("painted"), { priority: "user-blocking" }));
  });
})();

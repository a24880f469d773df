// Reloads a page that stands in for another, once the server has the real one.

const TIMEOUT_MS = 3000;

let replaced = false;
addEventListener("replaced", () => (replaced = true));

/** Asks for this address until `isBack` accepts the reply, and then reloads. It stops if the phone shows a page. */
export function reloadWhen(isBack, retryIn) {
  async function retry() {
    if (replaced) return;
    const options = { method: "HEAD", signal: AbortSignal.timeout(TIMEOUT_MS) };
    const reply = !document.hidden && (await fetch(location.href, options).catch(() => null));
    if (reply && isBack(reply) && !replaced) location.reload();
    else setTimeout(retry, retryIn);
  }
  setTimeout(retry, retryIn);
}

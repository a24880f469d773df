// An installed iOS app has no way back from an opened file, so files go to the share sheet instead.

async function fetchFile(link, { what, type, ending }) {
  const response = await fetch(link.href, { signal: AbortSignal.timeout?.(20_000) });
  if (!response.ok || !response.headers.get("Content-Type")?.startsWith(type)) {
    throw new Error(`No ${what} at ${link.href}`);
  }
  const title = document.title.replace(/[^\p{L}\p{N}]+/gu, " ").trim().slice(0, 60);
  return new File([await response.blob()], title + ending(link), { type });
}

export const canShare = (name, type) => navigator.canShare?.({ files: [new File([], name, { type })] });

/** `kind` is `{ what, type, ending(link), advice }`. `say` shows how it is going, or nothing for "". */
export function shareLinks(selector, kind, say) {
  let waiting = null; // fetched, but too late for the tap that asked for it
  let busy = false;
  addEventListener("shown", () => {
    // The game may have moved on from what the file holds.
    if (waiting) say("");
    waiting = null;
  });

  async function share(link) {
    const secondTap = waiting?.link === link;
    const file = secondTap ? waiting.file : await fetchFile(link, kind);
    waiting = null;
    say("");
    try {
      await navigator.share({ files: [file] });
    } catch (error) {
      if (error.name === "AbortError") return; // the user closed the share sheet
      if (error.name === "NotAllowedError" && !secondTap) {
        waiting = { link, file };
        say(`The ${kind.what} is ready: tap “${(link.firstElementChild ?? link).textContent}” again.`);
      } else {
        location.assign(link.href);
      }
    }
  }

  addEventListener("click", async (event) => {
    const link = event.target.closest(selector);
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    if (busy) return;
    busy = true;
    say(`Making the ${kind.what}…`);
    try {
      await share(link);
    } catch {
      say(`The ${kind.what} could not be fetched. ${kind.advice}`);
    } finally {
      busy = false;
    }
  });
}

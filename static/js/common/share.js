// Hands files to the share sheet, because an installed iOS app has no way back from an opened or downloaded file.

const fromServer = (link) => fetch(link.href, { signal: AbortSignal.timeout?.(20_000) });

/** Resolves with a link's file, named after the page. An error's `cause`, if any, is a message for the user. */
export async function fetchFile(link, { name, type, suffix, get = fromServer }) {
  const response = await get(link, fromServer);
  if (!response.ok || !response.headers.get("Content-Type")?.startsWith(type)) {
    throw new Error(`No ${name} at ${link.href}`);
  }
  const title = document.title.replace(/[^\p{L}\p{N}]+/gu, " ").trim().slice(0, 60);
  return new File([await response.blob()], title + suffix(link), { type });
}

export const canShare = (name, type) => navigator.canShare?.({ files: [new File([], name, { type })] });

export function download(file) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Downloads a file that the page has made, or shares it in an installed iOS app. */
export function saveFile(file) {
  if (navigator.standalone && canShare(file.name, file.type)) navigator.share({ files: [file] }).catch(() => {});
  else download(file);
}

/**
 * Makes the matching links share their files. `kind` is `{ name, type, suffix(link), advice }`, and may have
 * `get(link, fromServer)` to find the file's Response.
 * `showStatus` gets a text to show, or "" to show none.
 */
export function shareLinks(selector, kind, showStatus) {
  let waiting = null; // a file that came too long after its tap for the browser to allow sharing
  let busy = false;
  addEventListener("shown", () => {
    // The game may have moved on from what the file holds.
    if (waiting) showStatus("");
    waiting = null;
  });

  async function share(link) {
    const secondTap = waiting?.link === link;
    const file = secondTap ? waiting.file : await fetchFile(link, kind);
    waiting = null;
    showStatus("");
    try {
      await navigator.share({ files: [file] });
    } catch (error) {
      if (error.name === "AbortError") return; // the user closed the share sheet
      if (error.name === "NotAllowedError" && !secondTap) {
        waiting = { link, file };
        showStatus(`The ${kind.name} is ready: tap “${(link.firstElementChild ?? link).textContent}” again.`);
      } else {
        download(file);
      }
    }
  }

  addEventListener("click", async (event) => {
    const link = event.target.closest(selector);
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    if (busy) return;
    busy = true;
    showStatus(`Making the ${kind.name}…`);
    try {
      await share(link);
    } catch (error) {
      showStatus(error.cause ?? `The ${kind.name} could not be fetched. ${kind.advice}`);
    } finally {
      busy = false;
    }
  });
}

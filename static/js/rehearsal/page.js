// Asks for a rehearsal's page again until all of its games are played. Without scripts, the page reloads itself.

import { fetchFromServer, getPhone, needsPhone } from "../common/connection.js";
import { parse, problemIn } from "../common/dom.js";
import { morph } from "../common/morph.js";
import { hideNotice, showNotice } from "../common/notices.js";

const TIMEOUT_MS = 10_000;
const RETRY_MS = 3000;
const OUT_OF_REACH = "The server is out of reach. The rehearsal goes on when it is back.";

/** Resolves with the page's next text, or with undefined. Once the phone has answered, it has the games so far. */
async function nextText(shown, address) {
  if (!shown.hasAttribute("data-on-phone") && !needsPhone(address)) {
    const reply = await fetchFromServer(address, { signal: AbortSignal.timeout(TIMEOUT_MS) });
    const text = await reply?.text().catch(() => undefined);
    if (text) return text;
  }
  const phone = await getPhone();
  return phone?.isInstalled() ? (await phone.askPython(address)).result?.text : undefined;
}

async function playOn() {
  const [shown, address] = [document.getElementById("rehearsal"), location.href];
  const isRunning = () => shown?.isConnected && shown.hasAttribute("data-running");
  while (isRunning()) {
    const text = await nextText(shown, address);
    if (!isRunning()) return;
    const page = text && parse(text);
    const fresh = page?.getElementById("rehearsal");
    if (fresh) {
      hideNotice("rehearsal");
      morph(shown, fresh);
    } else {
      showNotice("rehearsal", page ? (problemIn(page) ?? "The scenario has changed. Reload this page.") : OUT_OF_REACH);
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

addEventListener("replaced", playOn);
playOn();

// The list of events, which shows how far a restore has got. Without this script the form waits for it in silence.

import "./event.js";
import { withProgress } from "./progress.js";

const form = document.getElementById("restore");

async function restore() {
  // With X-Again the desk keeps its message for the visit that follows.
  const reply = await fetch(form.action, { method: "POST", body: new FormData(form), headers: { "X-Again": "1" } }).catch(() => {
    throw new Error("The server is out of reach. Reload this page to see whether the event is restored.");
  });
  if (!reply.ok) {
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    throw new Error(page.querySelector("[role=alert], main p")?.textContent ?? "Nothing was restored. Try again.");
  }
  location.assign(reply.url);
  return "The event is restored.";
}

form?.addEventListener("submit", (event) => withProgress(event, "Checking the file", restore));

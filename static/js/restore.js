// The entry script of the list of events. It shows a restore's progress; without it, the form simply waits.

import "./event.js";
import { fetchFromServer } from "./common/connection.js";
import { parse } from "./common/dom.js";
import { withProgress } from "./common/progress.js";

const form = document.getElementById("restore");

async function restore() {
  // X-Again makes the server keep its flashed message for the page load that follows.
  const headers = { "X-Again": "1" };
  const reply = await fetchFromServer(form.action, { method: "POST", body: new FormData(form), headers });
  if (!reply) throw new Error("The server is out of reach. Reload this page to see whether the event is restored.");
  if (!reply.ok) {
    const page = parse(await reply.text());
    throw new Error(page.querySelector("[role=alert], main p")?.textContent ?? "Nothing was restored. Try again.");
  }
  location.assign(reply.url);
  return "The event is restored.";
}

form?.addEventListener("submit", (event) => withProgress(event, "Checking the file", restore));

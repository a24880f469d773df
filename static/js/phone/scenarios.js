// Syncs the referee's own scenarios with the server. Python decides what to send, and what to do with the reply.

import { gameAt, relativeAddress } from "../common/addresses.js";
import { isStaticSite } from "../common/connection.js";
import { hideNotice, showNotice } from "../common/notices.js";
import { call, engine } from "./engine.js";
import { pingServer, postJson } from "./server.js";

const RETRY_MS = 3000;
const RETRY_REFUSED_MS = 30_000;

let queue = Promise.resolve();
let timer = null;

/** Resolves with the server's reply once Python has stored it, or with null. */
async function exchange() {
  if (engine.scenarios.length && !(await pingServer())) return null;
  const { result: body } = await call({ call: "scenarios_outgoing" });
  const reply = body && (await postJson("editor/sync", body));
  if (!reply) return null;
  try {
    const parsed = JSON.parse(reply.text);
    return (await call({ call: "scenarios_news", text: reply.text })).error ? null : parsed;
  } catch {
    return null; // an error page is not JSON
  }
}

async function syncOnce() {
  if (isStaticSite || engine.state !== "ready") return;
  clearTimeout(timer);
  const reply = await exchange();
  if (reply) hideNotice("scenarios");
  if (reply?.refused && !gameAt()) showNotice("scenarios", `A scenario is on this phone only. ${reply.refused}`);
  if (engine.scenarios.length) timer = setTimeout(syncScenarios, reply?.refused ? RETRY_REFUSED_MS : RETRY_MS);
  // A home page that the server made does not list the scenarios that the server has only just taken.
  const onServersHomePage = relativeAddress(location.href) === "" && document.body.dataset.csrf;
  const outdated = reply && Object.keys(reply.taken).length && onServersHomePage;
  if (outdated && !document.querySelector("input:focus")) location.reload();
}

export const syncScenarios = () => (queue = queue.then(syncOnce));

// Keeps the referee's own scenarios the same here and on the server. Python decides what that takes.

import { hideNotice, showNotice } from "../notices.js";
import { ROOT, alone, gameAt, within } from "../place.js";
import { call, engine } from "./engine.js";
import { serverAnswers } from "./sync.js";

const PATIENCE_MS = 20_000;
const RETRY_MS = 3000;
const RETRY_REFUSED_MS = 30_000;

let queue = Promise.resolve();
let timer = null;

/** The server's reply, or null. */
async function exchange() {
  if (engine.scenarios.length && !(await serverAnswers())) return null;
  const { result: body } = await call({ call: "scenarios_outgoing" });
  if (!body) return null;
  try {
    const [headers, signal] = [{ "Content-Type": "application/json" }, AbortSignal.timeout(PATIENCE_MS)];
    const reply = await fetch(new URL("editor/sync", ROOT), { method: "POST", body, headers, signal });
    const text = await reply.text();
    const news = JSON.parse(text);
    return (await call({ call: "scenarios_news", text })).error ? null : news;
  } catch {
    return null;
  }
}

async function run() {
  if (alone || engine.state !== "ready") return;
  clearTimeout(timer);
  const news = await exchange();
  if (news) hideNotice("scenarios");
  if (news?.refused && !gameAt()) showNotice("scenarios", `A scenario is on this phone only. ${news.refused}`);
  if (engine.scenarios.length) timer = setTimeout(syncScenarios, news?.refused ? RETRY_REFUSED_MS : RETRY_MS);
  // A home page that the server made a moment ago lacks what it has just been sent.
  const outdated = news && Object.keys(news.taken).length && within(location.href) === "" && document.body.dataset.csrf;
  if (outdated && !document.querySelector("input:focus")) location.reload();
}

export const syncScenarios = () => (queue = queue.then(run));

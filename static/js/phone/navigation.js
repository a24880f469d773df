// Handles the links and forms that load a whole page or a file: the home page, a print page, another game.
// If the server can answer, the browser loads it as usual. Otherwise the phone makes the page and shows it within
// this document, because on plain HTTP no other document would load.

import { ROOT, gameAt } from "../common/addresses.js";
import { needsPhone, server } from "../common/connection.js";
import { element, gameElement, parse } from "../common/dom.js";
import { showError } from "../common/notices.js";
import { saveFile } from "../common/share.js";
import { replacePage } from "../game/screen.js";
import { askPython } from "./answers.js";
import { engine } from "./engine.js";
import { fileIn, toBase64 } from "./files.js";
import { pingServer } from "./server.js";

let pageIsFromPhone = false;
let busy = false;

/** Shows the page that Python makes for an address, or saves its file. */
export async function openFromPhone(address, { form, file, replace = false } = {}) {
  const { result, error } = await askPython(address, form, file);
  if (error) return showError(error);
  if (result.file_name) return saveFile(fileIn(result));
  const { hash } = new URL(address, location.href);
  history[replace ? "replaceState" : "pushState"](null, "", new URL(result.address + hash, ROOT));
  pageIsFromPhone = true;
  await replacePage(parse(result.text));
  if (hash) document.getElementById(hash.slice(1))?.scrollIntoView();
}

async function unlessBusy(task) {
  if (busy) return;
  busy = true;
  await task().finally(() => (busy = false));
}

const phoneMustAnswer = async (address) => needsPhone(address) || !(await pingServer());
const phoneCanAnswer = () => engine.state === "ready" || (engine.state === "starting" && engine.progress === null);

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (!link || event.defaultPrevented || event.metaKey || event.ctrlKey || event.shiftKey || !phoneCanAnswer()) return;
  const [from, to, isFile] = [gameAt(), gameAt(link.href), link.hasAttribute("download")];
  const sameGame = gameElement() && to?.id === from.id && to.seat === from.seat;
  if (!link.href.startsWith(ROOT.href) || link.matches("[data-pdf]")) return;
  if (sameGame && !isFile && !link.matches("[data-leave]")) return;
  if (isFile && server.reachable && !needsPhone(link.href)) return;
  event.preventDefault();
  event.stopPropagation();
  unlessBusy(async () => {
    if (isFile || (await phoneMustAnswer(link.href))) await openFromPhone(link.href);
    else location.assign(link.href);
  });
});

addEventListener("submit", (event) => {
  if (event.defaultPrevented || gameElement() || !phoneCanAnswer()) return;
  event.preventDefault();
  const { target: form, submitter } = event;
  const fields = [...new FormData(form)];
  if (submitter?.name) fields.push([submitter.name, submitter.value]);
  unlessBusy(async () => {
    if (pageIsFromPhone || (await phoneMustAnswer(form.action))) {
      const file = fields.find(([, value]) => value instanceof File && value.name)?.[1];
      const texts = fields.filter(([, value]) => typeof value === "string");
      return openFromPhone(form.action, { form: texts, file: file && (await toBase64(file)) });
    }
    if (submitter?.name) {
      form.append(element("input", { type: "hidden", name: submitter.name, value: submitter.value }));
    }
    form.submit();
  });
});

addEventListener("page-needed", async () => {
  if (await phoneMustAnswer(location.href)) openFromPhone(location.href, { replace: true });
  else location.reload();
});

// Going from a game to the home page, a print page or a file, and back. The browser does it by itself
// when the server can answer. Otherwise the phone answers, within this page: on plain HTTP no other would load.

import { showError } from "../notices.js";
import { ROOT, gameAt, needsPhone, server } from "../place.js";
import { parse, replacePage } from "../screen.js";
import { canShare } from "../share.js";
import { engine } from "./engine.js";
import { serverAnswers } from "./sync.js";

async function save({ text, file_name: name }) {
  const file = new File([text], name, { type: name.endsWith(".json") ? "application/json" : "application/toml" });
  // An installed iOS app has no way back from a download.
  if (navigator.standalone && canShare(name, file.type)) return navigator.share({ files: [file] }).catch(() => {});
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

const inBase64 = (file) =>
  new Promise((resolve) => {
    const reader = Object.assign(new FileReader(), { onloadend: () => resolve(reader.result?.split(",")[1] ?? "") });
    reader.readAsDataURL(file);
  });

/** `answer(address, form, file)` asks the phone for a page. Returns `go`, which shows one. */
export function takeOverLeaving(answer) {
  let madeHere = false;
  let busy = false;

  async function go(address, { form, file, replace = false } = {}) {
    const { result, error } = await answer(address, form, file);
    if (error) return showError(error);
    if (result.file_name) return save(result);
    history[replace ? "replaceState" : "pushState"](null, "", new URL(result.address, ROOT));
    madeHere = true;
    await replacePage(parse(result.text));
  }

  async function oneAtATime(task) {
    if (busy) return;
    busy = true;
    await task().finally(() => (busy = false));
  }

  const isHere = async (address) => needsPhone(address) || !(await serverAnswers());
  const usable = () => engine.state === "ready" || (engine.state === "starting" && engine.fetched === null);

  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href]");
    if (!link || event.defaultPrevented || event.metaKey || event.ctrlKey || event.shiftKey || !usable()) return;
    const [from, to, isFile] = [gameAt(), gameAt(link.href), link.hasAttribute("download")];
    const sameGame = document.getElementById("game") && to?.id === from.id && to.seat === from.seat;
    if (!link.href.startsWith(ROOT.href) || link.matches("[data-pdf]")) return;
    if (sameGame && !isFile && !link.matches("[data-leave]")) return;
    if (isFile && server.inTouch && !needsPhone(link.href)) return;
    event.preventDefault();
    event.stopPropagation();
    oneAtATime(async () => (isFile || (await isHere(link.href)) ? go(link.href) : location.assign(link.href)));
  });

  addEventListener("submit", (event) => {
    if (event.defaultPrevented || document.getElementById("game") || !usable()) return;
    event.preventDefault();
    const { target: form, submitter } = event;
    const fields = [...new FormData(form), ...(submitter?.name ? [[submitter.name, submitter.value]] : [])];
    oneAtATime(async () => {
      if (madeHere || (await isHere(form.action))) {
        const file = fields.find(([, value]) => value instanceof File && value.name)?.[1];
        const texts = fields.filter(([, value]) => typeof value === "string");
        return go(form.action, { form: texts, file: file && (await inBase64(file)) });
      }
      if (submitter?.name) {
        form.append(Object.assign(document.createElement("input"), { type: "hidden", name: submitter.name, value: submitter.value }));
      }
      form.submit();
    });
  });

  addEventListener("left", async () => ((await isHere(location.href)) ? go(location.href, { replace: true }) : location.reload()));
  return go;
}

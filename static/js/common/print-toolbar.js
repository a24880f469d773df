// Works a print page's toolbar. A PDF comes from the server or, in its place, from the phone.
// It goes to the share sheet where there is one.

import { canShare, download, fetchFile, shareLinks } from "./share.js";
import { recall } from "./storage.js";
import { fileIn } from "../phone/files.js";
import { pingServer } from "../phone/server.js";

const PDF = {
  name: "PDF",
  type: "application/pdf",
  suffix: (link) => ` ${link.dataset.pdf}.pdf`,
  advice: "Try again, or use Print.",
  get: async (link, fromServer) => ((await phoneMustAnswer(link)) ? fromPhone(link) : fromServer(link)),
};

const phoneMayAnswer = (link) => link.matches("[data-on-phone]") || recall("offline") === "installed";
const phoneMustAnswer = async (link) =>
  link.matches("[data-on-phone]") || (phoneMayAnswer(link) && !(await pingServer()));

function showStatus(text) {
  const status = document.querySelector(".toolbar [role=status]");
  if (status) status.textContent = text;
}

async function fromPhone(link) {
  const { askPython } = await import("../phone/answers.js");
  const { result, error } = await askPython(link.href);
  if (!result?.file_name) throw new Error("The phone made no PDF.", { cause: error });
  const line = document.querySelector(".toolbar .missing"); // The user may have gone Back by now.
  if (line) line.textContent = result.warning && `${result.warning} Print uses this device's own fonts.`;
  return new Response(fileIn(result));
}

let busy = false;

async function downloadOrOpen(event) {
  const link = event.target.closest("[data-pdf]");
  if (!link || !phoneMayAnswer(link)) return;
  event.preventDefault();
  if (busy) return;
  busy = true;
  try {
    if (!(await phoneMustAnswer(link))) return location.assign(link.href);
    showStatus("Making the PDF…");
    download(await fetchFile(link, PDF));
    showStatus("The PDF is ready. It is in your downloads.");
  } catch (error) {
    showStatus(error.cause ?? `The PDF could not be fetched. ${PDF.advice}`);
  } finally {
    busy = false;
  }
}

const showPrintButton = () => document.querySelector("[data-print]")?.removeAttribute("hidden");

showPrintButton();
addEventListener("replaced", showPrintButton);
addEventListener("click", ({ target }) => target.closest("[data-print]") && print());
if (canShare("sheet.pdf", PDF.type)) shareLinks("[data-pdf]", PDF, showStatus);
else addEventListener("click", downloadOrOpen);

// The entry script of the print pack's page. It shows the PDF's progress; without it, the form simply opens the PDF.

import "./event.js";
import { fetchFromServer } from "./common/connection.js";
import { withProgress } from "./common/progress.js";

const form = document.getElementById("pack");

async function downloadPdf(file) {
  const link = document.getElementById("pack-file");
  link.hidden = true;
  const reply = await fetchFromServer(`${file}?${new URLSearchParams(new FormData(form))}`);
  if (!reply) throw new Error("The server is out of reach. Try again.");
  if (!reply.ok) throw new Error("The PDF could not be made. Reload this page, and try again.");
  const pdf = await reply.blob();
  URL.revokeObjectURL(link.href);
  Object.assign(link, { href: URL.createObjectURL(pdf), download: `${form.dataset.name} ${file}`, hidden: false });
  link.click();
  const warning = decodeURIComponent(reply.headers.get("X-Warning") ?? "");
  return `The PDF is ready. It is in your downloads. ${warning}`.trim();
}

form?.addEventListener("submit", (event) => {
  if (event.submitter?.matches("[data-page]")) return;
  withProgress(event, "Making the PDF", () => downloadPdf(event.submitter?.getAttribute("formaction") ?? "pack.pdf"));
});
form?.elements.address?.addEventListener("change", ({ target }) => {
  for (const note of document.querySelectorAll(".note[data-address]")) {
    note.hidden = note.dataset.address !== target.value;
  }
});

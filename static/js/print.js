// The print page's toolbar. Without this script the PDF links are plain links.

import { canShare, shareLinks } from "./share.js";

const PDF = {
  what: "PDF",
  type: "application/pdf",
  ending: (link) => ` ${link.dataset.pdf}.pdf`,
  advice: "Try again, or use Print.",
};

const status = document.querySelector(".toolbar [role=status]");
const printButton = document.querySelector("[data-print]");
printButton.hidden = false;
printButton.addEventListener("click", () => window.print());

if (canShare("sheet.pdf", PDF.type)) shareLinks("[data-pdf]", PDF, (text) => (status.textContent = text));

// The entry script of a print page. It shows the Print button, and sends PDFs to the share sheet where there is one.

import { watchCurtain } from "./common/curtain.js";
import { canShare, shareLinks } from "./common/share.js";

const PDF = {
  name: "PDF",
  type: "application/pdf",
  suffix: (link) => ` ${link.dataset.pdf}.pdf`,
  advice: "Try again, or use Print.",
};

const status = document.querySelector(".toolbar [role=status]");
const printButton = document.querySelector("[data-print]");
printButton.hidden = false;
printButton.addEventListener("click", () => window.print());

watchCurtain(() => location.reload());

if (canShare("sheet.pdf", PDF.type)) shareLinks("[data-pdf]", PDF, (text) => (status.textContent = text));

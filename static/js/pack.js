// The print pack's page, which shows how far the PDF has got. Without this script the form leads straight to it.

import "./event.js";

const ASK_EVERY_MS = 300;
const form = document.getElementById("pack");

async function follow(bar, say, making) {
  while (!making.aborted) {
    const progress = await fetch("pack/progress", { signal: making }).then((reply) => reply.json()).catch(() => null);
    if (progress?.of && !making.aborted) {
      Object.assign(bar, { max: progress.of, value: progress.done });
      say(`Making the PDF: ${progress.done} of ${progress.of} tables done…`);
    }
    await new Promise((end) => setTimeout(end, ASK_EVERY_MS));
  }
}

async function fetchPdf(address) {
  const reply = await fetch(address).catch(() => {
    throw new Error("The server is out of reach. Try again.");
  });
  if (reply.ok) return reply.blob();
  throw new Error("The PDF could not be made. Reload this page, and try again.");
}

async function make(event) {
  if (event.submitter?.matches("[data-page]")) return;
  event.preventDefault();
  event.stopPropagation(); // the buttons are off meanwhile, so a second tap needs no other guard
  const [bar, link] = [form.querySelector("progress"), document.getElementById("pack-file")];
  const say = (text) => (document.getElementById("pack-status").textContent = text);
  const show = (busy) => {
    bar.hidden = !busy;
    for (const button of form.querySelectorAll("button")) button.disabled = busy;
  };
  const file = event.submitter?.getAttribute("formaction") ?? "pack.pdf";
  const making = new AbortController();
  bar.removeAttribute("value");
  link.hidden = true;
  show(true);
  say("Making the PDF…");
  follow(bar, say, making.signal);
  try {
    const pdf = await fetchPdf(`${file}?${new URLSearchParams(new FormData(form))}`);
    URL.revokeObjectURL(link.href);
    Object.assign(link, { href: URL.createObjectURL(pdf), download: `${form.dataset.name} ${file}`, hidden: false });
    say("The PDF is ready. It is in your downloads.");
    link.click();
  } catch (error) {
    say(error.message);
  } finally {
    making.abort();
    show(false);
  }
}

form?.addEventListener("submit", make);
form?.elements.address?.addEventListener("change", ({ target }) => {
  for (const note of document.querySelectorAll(".note[data-address]")) note.hidden = note.dataset.address !== target.value;
});

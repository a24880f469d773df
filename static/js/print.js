// The print page's toolbar. Without this script the PDF links are plain links.

const status = document.querySelector(".toolbar [role=status]");
const printButton = document.querySelector("[data-print]");
printButton.hidden = false;
printButton.addEventListener("click", () => window.print());

const pdfFile = (parts, name) => new File(parts, `${name}.pdf`, { type: "application/pdf" });

async function fetchPdf(link) {
  const response = await fetch(link.href, { signal: AbortSignal.timeout?.(20_000) });
  if (!response.ok || !response.headers.get("Content-Type")?.startsWith("application/pdf")) {
    throw new Error(`No PDF at ${link.href}`);
  }
  const title = document.title.replace(/[^\p{L}\p{N}]+/gu, " ").trim().slice(0, 60);
  return pdfFile([await response.blob()], `${title} ${link.dataset.pdf}`);
}

// An installed iOS app has no way back from an opened PDF, so it goes to the share sheet instead.
function shareOnClick(link) {
  let waiting = null; // fetched, but too late for the tap that asked for it
  let busy = false;

  async function share() {
    const secondTap = waiting !== null;
    const file = waiting ?? (await fetchPdf(link));
    waiting = null;
    status.textContent = "";
    try {
      await navigator.share({ files: [file] });
    } catch (error) {
      if (error.name === "AbortError") return; // the user closed the share sheet
      if (error.name === "NotAllowedError" && !secondTap) {
        waiting = file;
        status.textContent = `The PDF is ready: tap ${link.textContent} again.`;
      } else {
        location.assign(link.href);
      }
    }
  }

  link.addEventListener("click", async (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    if (busy) return;
    busy = true;
    status.textContent = "Making the PDF…";
    try {
      await share();
    } catch {
      status.textContent = "The PDF could not be fetched. Try again, or use Print.";
    } finally {
      busy = false;
    }
  });
}

if (navigator.canShare?.({ files: [pdfFile([], "sheet")] })) {
  document.querySelectorAll("[data-pdf]").forEach(shareOnClick);
}

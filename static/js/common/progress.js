// Shows the progress of a form's long job in its bar and status line. The server says how many tables are done.

const POLL_MS = 300;

function showStatus(form, text, failed = false) {
  const status = form.querySelector("[role=status]");
  status.textContent = text;
  status.classList.toggle("error", failed);
}

async function pollProgress(form, label, signal) {
  while (!signal.aborted) {
    const request = fetch(form.dataset.progress, { signal });
    const progress = await request.then((reply) => reply.json()).catch(() => null);
    if (progress?.of && !signal.aborted) {
      Object.assign(form.querySelector("progress"), { max: progress.of, value: progress.done });
      showStatus(form, `${label}: ${progress.done} of ${progress.of} tables done…`);
    }
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}

/** Runs `work` in place of a form's submit. `work` resolves with the closing message, or throws an error with it. */
export async function withProgress(event, label, work) {
  event.preventDefault();
  event.stopPropagation(); // the buttons are disabled meanwhile, so a second tap needs no other guard
  const [form, polling] = [event.target, new AbortController()];
  const bar = form.querySelector("progress");
  const setBusy = (busy) => {
    bar.hidden = !busy;
    for (const button of form.querySelectorAll("button")) button.disabled = busy;
  };
  bar.removeAttribute("value");
  setBusy(true);
  showStatus(form, `${label}…`);
  pollProgress(form, label, polling.signal);
  const [message, failed] = await work().then((text) => [text, false], (error) => [error.message, true]);
  polling.abort();
  showStatus(form, message, failed);
  setBusy(false);
}

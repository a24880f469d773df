// A form whose job is long. It holds a progress bar and a status line, and the server says how many tables are done.

const ASK_EVERY_MS = 300;

function say(form, text, failed = false) {
  const status = form.querySelector("[role=status]");
  status.textContent = text;
  status.classList.toggle("error", failed);
}

async function follow(form, doing, working) {
  while (!working.aborted) {
    const asked = fetch(form.dataset.progress, { signal: working });
    const progress = await asked.then((reply) => reply.json()).catch(() => null);
    if (progress?.of && !working.aborted) {
      Object.assign(form.querySelector("progress"), { max: progress.of, value: progress.done });
      say(form, `${doing}: ${progress.done} of ${progress.of} tables done…`);
    }
    await new Promise((end) => setTimeout(end, ASK_EVERY_MS));
  }
}

// Takes the place of the form's own submit. `work` returns what to say at the end, or throws it.
export async function withProgress(event, doing, work) {
  event.preventDefault();
  event.stopPropagation(); // the buttons are off meanwhile, so a second tap needs no other guard
  const [form, working] = [event.target, new AbortController()];
  const bar = form.querySelector("progress");
  const show = (busy) => {
    bar.hidden = !busy;
    for (const button of form.querySelectorAll("button")) button.disabled = busy;
  };
  bar.removeAttribute("value");
  show(true);
  say(form, `${doing}…`);
  follow(form, doing, working.signal);
  const [said, failed] = await work().then((text) => [text, false], (error) => [error.message, true]);
  working.abort();
  say(form, said, failed);
  show(false);
}

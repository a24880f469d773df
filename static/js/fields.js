// Steppers, swaps and previews. They save taps; the rules stay on the server.

addEventListener("click", ({ target }) => {
  if (!target.dataset.step) return;
  const input = target.parentElement.querySelector("input");
  input.stepUp(Number(target.dataset.step));
  input.dispatchEvent(new Event("input", { bubbles: true }));
});

addEventListener("change", ({ target: { form } }) => {
  if (form?.querySelector("[data-when-two]") && form.querySelectorAll(":checked").length === 2) {
    form.requestSubmit();
    // Picked or refused, the next swap starts afresh.
    for (const box of form.querySelectorAll(":checked")) box.click();
  }
});

const latest = new WeakMap();

async function preview(form) {
  const place = form.querySelector("[data-preview]");
  const body = new URLSearchParams(new FormData(form));
  latest.set(form, body);
  let outcome = { text: "", allowed: true };
  if (form.querySelector(":checked")) {
    const asked = fetch("preview", { method: "POST", body }).then((reply) => reply.json());
    outcome = await asked.catch(() => outcome);
  }
  if (!place || latest.get(form) !== body) return;
  place.textContent = outcome.text;
  place.classList.toggle("refused", !outcome.allowed);
}

addEventListener("change", ({ target: { form } }) => form?.matches("[data-previews]") && preview(form));
addEventListener("shown", () => document.querySelectorAll("[data-previews]").forEach(preview));

// Reads the words on a page's buttons and controls, to say later what was tapped or typed.

import { isChoice } from "./drafts.js";

/** Returns the words that an element shows, without its signs, tags, previews and text for screen readers. */
export function wordsOf(node) {
  if (!node) return "";
  if (node.ariaLabel) return node.ariaLabel;
  const copy = node.cloneNode(true);
  for (const part of copy.querySelectorAll("[aria-hidden], [data-ours], .unseen, .tag, small, select, textarea")) {
    part.remove();
  }
  return copy.textContent.replace(/[\s›»]+/g, " ").trim();
}

/** Returns a line for each field among these controls, such as "Route: by the mill". */
export function describe(controls) {
  const fields = new Map();
  for (const control of controls) {
    const label = control.closest("label");
    const name = control.ariaLabel ?? wordsOf(label?.querySelector("b") ?? label);
    const group = control.closest("[role=radiogroup]") ?? control.closest("fieldset")?.querySelector("legend");
    const [field, value] = isChoice(control)
      ? [wordsOf(group), control.checked ? name : `not ${name}`]
      : [name, control.dataset.described ?? ((control.selectedOptions?.[0].text ?? control.value) || "nothing")];
    fields.set(field, [...(fields.get(field) ?? []), value]);
  }
  return [...fields].map(([field, values]) => [field, values.join(", ")].filter(Boolean).join(": "));
}

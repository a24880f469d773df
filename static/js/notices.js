// Messages in the dock. None of them is a dialog, and none takes the focus.

import { server } from "./place.js";

export function showError(text) {
  const place = document.getElementById("error");
  hideNotice("error");
  if (place) place.textContent = text;
  else showNotice("error", text, "OK", () => hideNotice("error"));
}

export function hideNotice(name) {
  document.getElementById(`notice-${name}`)?.remove();
}

/** `buttons` are a label and what a tap does, for each. */
export function showNotice(name, text, ...buttons) {
  if (document.getElementById(`notice-${name}`)) return;
  const notice = Object.assign(document.createElement("div"), { id: `notice-${name}`, className: "note split" });
  notice.setAttribute("role", "status");
  notice.append(Object.assign(document.createElement("span"), { textContent: text }));
  while (buttons.length) {
    const [label, onTap] = buttons.splice(0, 2);
    const button = Object.assign(document.createElement("button"), { textContent: label, className: "button small" });
    button.addEventListener("click", onTap);
    notice.append(button);
  }
  document.getElementById("notices")?.append(notice);
}

export function showInTouch(inTouch) {
  document.documentElement.toggleAttribute("data-out-of-touch", !inTouch);
  if (inTouch) hideNotice("unreachable");
  if (server.inTouch === inTouch) return;
  server.inTouch = inTouch;
  dispatchEvent(new Event("touch"));
}

export function offerUpdateTo(version) {
  if (version !== document.body.dataset.version) {
    showNotice("update", "A new version of Companion is ready.", "Update", () => location.reload());
  }
}
